/* What the profiler adds to an MPI call. Run it as: flopwatch profile -q -- bench_profile_mpi
 * Each round times the same calls through the profiler and past it, and the floor. */
#include "rounds.h"

#include <mpi.h>

static double from[8], to[8];

static void reduce(void *function)
{
    __typeof__(MPI_Allreduce) *allreduce = function;
    for (int i = 0; i < BENCH_CALLS; i++)
        allreduce(from, to, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_SELF);
}

static void exchange_sizes(void *function)
{
    __typeof__(MPI_Alltoall) *alltoall = function;
    for (int i = 0; i < BENCH_CALLS; i++)
        alltoall(from, 1 + i % 8, MPI_DOUBLE, to, 1 + i % 8, MPI_DOUBLE, MPI_COMM_SELF);
}

static void wait_for_nothing(void *function)
{
    __typeof__(MPI_Wait) *wait = function;
    MPI_Request request = MPI_REQUEST_NULL;
    for (int i = 0; i < BENCH_CALLS; i++)
        wait(&request, MPI_STATUS_IGNORE);
}

static void poll(void *function)
{
    __typeof__(MPI_Test) *test = function;
    MPI_Request request = MPI_REQUEST_NULL;
    for (int i = 0, done; i < BENCH_CALLS; i++)
        test(&request, &done, MPI_STATUS_IGNORE);
}

int main(void)
{
    MPI_Init(NULL, NULL);
    bench_print_heading();
    bench_compare("MPI_Allreduce", reduce, MPI_Allreduce, "MPI_Allreduce");
    bench_compare("MPI_Alltoall, 8 sizes in order", exchange_sizes, MPI_Alltoall, "MPI_Alltoall");
    bench_compare("MPI_Wait", wait_for_nothing, MPI_Wait, "MPI_Wait");
    bench_compare("MPI_Test, timed by samples", poll, MPI_Test, "MPI_Test");
    MPI_Finalize();
    return 0;
}
