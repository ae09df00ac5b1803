/* Each rank asks its parent in a binomial tree for the time, so a job takes log2(ranks) rounds. */
#include "mpi/clocks.h"

#include "flopwatch/timers.h"
#include "regions/hooks.h"

#include <math.h>

enum { CLOCK_TAG = 2, CLOCK_QUESTIONS = 16 };

/* An answer: rank 0's time, at most how wrong it is, and rank 0's time when this began. */
enum { JOB_NOW, JOB_ERROR, JOB_START, ANSWER_LENGTH };

typedef struct {
    double offset, error, start;
} job_time;

/* An answer was given after its question left and before it arrived. That bounds the offset on both
 * sides, however unequal the two ways are. */
static job_time ask_for_time(MPI_Comm comm, int parent)
{
    double low = -INFINITY, high = INFINITY, answer[ANSWER_LENGTH];
    for (int i = 0; i < CLOCK_QUESTIONS; i++) {
        const double asked = fw_wtime();
        if (PMPI_Send(NULL, 0, MPI_BYTE, parent, CLOCK_TAG, comm) != MPI_SUCCESS ||
            PMPI_Recv(answer, ANSWER_LENGTH, MPI_DOUBLE, parent, CLOCK_TAG, comm,
                      MPI_STATUS_IGNORE) != MPI_SUCCESS)
            return (job_time){NAN, NAN, NAN};
        low = fmax(low, answer[JOB_NOW] - fw_wtime());
        high = fmin(high, answer[JOB_NOW] - asked);
    }
    return (job_time){(low + high) / 2, answer[JOB_ERROR] + fabs(high - low) / 2,
                      answer[JOB_START]};
}

static void tell_time(MPI_Comm comm, int child, job_time job)
{
    for (int i = 0; i < CLOCK_QUESTIONS; i++) {
        PMPI_Recv(NULL, 0, MPI_BYTE, child, CLOCK_TAG, comm, MPI_STATUS_IGNORE);
        const double answer[ANSWER_LENGTH] = {fw_wtime() + job.offset, job.error, job.start};
        PMPI_Send(answer, ANSWER_LENGTH, MPI_DOUBLE, child, CLOCK_TAG, comm);
    }
}

void fw_mpi_compare_clocks(MPI_Comm comm)
{
    int wanted = fw_internal_keeps_trace(), rank, size;
    if (PMPI_Allreduce(MPI_IN_PLACE, &wanted, 1, MPI_INT, MPI_MAX, comm) != MPI_SUCCESS || !wanted)
        return;
    PMPI_Comm_rank(comm, &rank);
    PMPI_Comm_size(comm, &size);
    job_time job = {.start = fw_wtime()};
    for (int64_t known = 1; known < size; known *= 2) { /* the ranks below it have the time */
        if (rank < known && rank + known < size)
            tell_time(comm, (int)(rank + known), job);
        else if (rank >= known && rank < 2 * known)
            job = ask_for_time(comm, (int)(rank - known));
    }
    fw_internal_set_job_clock(job.offset, job.error, job.start);
}
