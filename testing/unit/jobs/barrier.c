/* For test_traces.py. The ranks start their regions at different times, and take turns to be late
 * for a barrier. */
#include <flopwatch.h>

#include <mpi.h>
#include <unistd.h>

enum { BARRIERS = 30 };

int main(int argc, char **argv)
{
    int rank, ranks;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    usleep(30000 * (unsigned)rank);
    for (int i = 0; i < BARRIERS; i++) {
        if (i % ranks == rank)
            usleep(1000);
        fw_begin("barrier");
        MPI_Barrier(MPI_COMM_WORLD);
        fw_end("barrier");
    }
    return MPI_Finalize();
}
