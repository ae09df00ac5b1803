/* MPI is called by its PMPI names, so that a profiler does not count these calls. */
#include "mpi/report.h"

#include "base/warn.h"
#include "flopwatch/mpi.h"
#include "mpi/clocks.h"
#include "mpi/reduce.h"
#include "regions/hooks.h"

#include <fenv.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { RESULTS_TAG = 1 };

static bool send_by_mpi(const fw_ranks *ranks, int to, const fw_message *message)
{
    const int size = message->count <= INT_MAX ? (int)message->count : 0;
    return PMPI_Send(message->items, size, MPI_BYTE, to, RESULTS_TAG,
                     *(MPI_Comm *)ranks->transport) == MPI_SUCCESS;
}

/* Without memory the message is still taken, cut to nothing, so that its sender goes on. */
static bool receive_by_mpi(const fw_ranks *ranks, int from, fw_message *message)
{
    MPI_Comm comm = *(MPI_Comm *)ranks->transport;
    MPI_Status status;
    int size;
    if (PMPI_Probe(from, RESULTS_TAG, comm, &status) != MPI_SUCCESS ||
        PMPI_Get_count(&status, MPI_BYTE, &size) != MPI_SUCCESS)
        return false;
    message->count = fw_list_reserve(message, 1, (size_t)size) ? (size_t)size : 0;
    return PMPI_Recv(message->items, (int)message->count, MPI_BYTE, from, RESULTS_TAG, comm,
                     MPI_STATUS_IGNORE) == MPI_SUCCESS;
}

/* Whether any rank has calls that no merged report has had. */
static bool any_rank_has_unmerged(MPI_Comm comm, const fw_results *own)
{
    int any = fw_internal_has_unmerged(own);
    return PMPI_Allreduce(MPI_IN_PLACE, &any, 1, MPI_INT, MPI_MAX, comm) == MPI_SUCCESS && any;
}

/* `own` is NULL if it could not be collected. */
static int merge_and_report(MPI_Comm comm, fw_results *own, const char *path, bool last)
{
    fw_ranks ranks = {.send = send_by_mpi, .receive = receive_by_mpi, .transport = &comm};
    PMPI_Comm_rank(comm, &ranks.rank);
    PMPI_Comm_size(comm, &ranks.size);
    if (own) {
        own->run.rank = ranks.rank;
        own->run.ranks = ranks.size;
    }
    fw_results_merger merger;
    fw_results_merger_init(&merger);
    struct {
        int merged, status;
    } outcome = {fw_reduce_results(&ranks, own, &merger), -1};
    if (ranks.rank == 0 && outcome.merged)
        outcome.merged = fw_gpu_finish(&merger.results.gpu);
    if (ranks.rank == 0 && outcome.merged)
        outcome.status = fw_internal_report_merged(&merger.results, path, last);
    else if (ranks.rank == 0)
        fw_warn("the ranks' reports could not be merged: memory ran out, or MPI failed");
    fw_results_merger_free(&merger);
    if (PMPI_Bcast(&outcome, 1, MPI_2INT, 0, comm) != MPI_SUCCESS)
        return -1;
    if (own && outcome.merged)
        fw_internal_note_merged(own);
    return outcome.status;
}

int fw_mpi_merge(MPI_Comm comm, const char *path, bool last)
{
    /* A communicator of its own keeps these messages from the program's receives. */
    MPI_Comm inner;
    int is_inter = 0;
    if (comm == MPI_COMM_NULL || PMPI_Comm_test_inter(comm, &is_inter) != MPI_SUCCESS || is_inter ||
        PMPI_Comm_dup(comm, &inner) != MPI_SUCCESS) {
        fw_warn("fw_mpi_report needs an intracommunicator");
        return -1;
    }
    PMPI_Comm_set_errhandler(inner, MPI_ERRORS_RETURN);
    fenv_t floating_point; /* the program may trap on NaN, which stands for a missing figure */
    feholdexcept(&floating_point);
    fw_results own;
    const bool collected = fw_internal_collect(&own);
    const int status = last && !any_rank_has_unmerged(inner, &own)
                           ? 0
                           : merge_and_report(inner, collected ? &own : NULL, path, last);
    fw_results_free(&own);
    if (last)
        fw_mpi_compare_clocks(inner);
    fesetenv(&floating_point);
    PMPI_Comm_free(&inner);
    return status;
}

bool fw_mpi_is_running(void)
{
    int initialised = 0, finalised = 0;
    PMPI_Initialized(&initialised);
    PMPI_Finalized(&finalised);
    return initialised && !finalised;
}

static bool may_report_now(void)
{
    const bool running = fw_mpi_is_running();
    if (!running)
        fw_warn("fw_mpi_report must be called between MPI_Init and MPI_Finalize");
    return running;
}

int fw_mpi_report(MPI_Comm comm, const char *path)
{
    return may_report_now() ? fw_mpi_merge(comm, path, false) : -1;
}

/* For module flopwatch_mpi, which leaves the blanks to C so as to need no Fortran run time. */
FW_API int fw_internal_mpi_report_padded(int comm, const char *path, size_t length);

int fw_internal_mpi_report_padded(int comm, const char *path, size_t length)
{
    if (!may_report_now())
        return -1;
    while (length > 0 && path[length - 1] == ' ')
        length--;
    char *text = strndup(path, length);
    const int status = fw_mpi_report(MPI_Comm_f2c((MPI_Fint)comm), text);
    free(text);
    return status;
}
