#include "base/warn.h"
#include "flopwatch/mpi.h"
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
    return MPI_Send(message->items, size, MPI_BYTE, to, RESULTS_TAG,
                    *(MPI_Comm *)ranks->transport) == MPI_SUCCESS;
}

/* Without memory the message is still taken, cut to nothing, so that its sender goes on. */
static bool receive_by_mpi(const fw_ranks *ranks, int from, fw_message *message)
{
    MPI_Comm comm = *(MPI_Comm *)ranks->transport;
    MPI_Status status;
    int size;
    if (MPI_Probe(from, RESULTS_TAG, comm, &status) != MPI_SUCCESS ||
        MPI_Get_count(&status, MPI_BYTE, &size) != MPI_SUCCESS)
        return false;
    message->count = fw_list_reserve(message, 1, (size_t)size) ? (size_t)size : 0;
    return MPI_Recv(message->items, (int)message->count, MPI_BYTE, from, RESULTS_TAG, comm,
                    MPI_STATUS_IGNORE) == MPI_SUCCESS;
}

static int merge_and_report(MPI_Comm comm, const char *path)
{
    fw_ranks ranks = {.send = send_by_mpi, .receive = receive_by_mpi, .transport = &comm};
    MPI_Comm_rank(comm, &ranks.rank);
    MPI_Comm_size(comm, &ranks.size);
    fw_results own;
    const bool collected = fw_internal_collect(&own);
    own.run.rank = ranks.rank;
    own.run.ranks = ranks.size;

    fw_results_merger merger;
    fw_results_merger_init(&merger);
    const bool merged = fw_reduce_results(&ranks, collected ? &own : NULL, &merger) &&
                        (ranks.rank > 0 || fw_gpu_finish(&merger.results.gpu));
    fw_results_free(&own);
    int status = -1;
    if (merged)
        status = fw_internal_report_merged(ranks.rank == 0 ? &merger.results : NULL, path);
    else if (ranks.rank == 0)
        fw_warn("the ranks' reports could not be merged: memory ran out, or MPI failed");
    fw_results_merger_free(&merger);
    return MPI_Bcast(&status, 1, MPI_INT, 0, comm) == MPI_SUCCESS ? status : -1;
}

static bool mpi_is_running(void)
{
    int initialised = 0, finalised = 0;
    MPI_Initialized(&initialised);
    MPI_Finalized(&finalised);
    if (!initialised || finalised)
        fw_warn("fw_mpi_report must be called between MPI_Init and MPI_Finalize");
    return initialised && !finalised;
}

int fw_mpi_report(MPI_Comm comm, const char *path)
{
    if (!mpi_is_running())
        return -1;
    /* A communicator of its own keeps these messages from the program's receives. */
    MPI_Comm own;
    int is_inter = 0;
    if (comm == MPI_COMM_NULL || MPI_Comm_test_inter(comm, &is_inter) != MPI_SUCCESS || is_inter ||
        MPI_Comm_dup(comm, &own) != MPI_SUCCESS) {
        fw_warn("fw_mpi_report needs an intracommunicator");
        return -1;
    }
    MPI_Comm_set_errhandler(own, MPI_ERRORS_RETURN);
    fenv_t floating_point; /* the program may trap on NaN, which stands for a missing figure */
    feholdexcept(&floating_point);
    const int status = merge_and_report(own, path);
    fesetenv(&floating_point);
    MPI_Comm_free(&own);
    return status;
}

/* For module flopwatch_mpi, which leaves the blanks to C so as to need no Fortran run time. */
FW_API int fw_internal_mpi_report_padded(int comm, const char *path, size_t length);

int fw_internal_mpi_report_padded(int comm, const char *path, size_t length)
{
    if (!mpi_is_running())
        return -1;
    while (length > 0 && path[length - 1] == ' ')
        length--;
    char *text = strndup(path, length);
    const int status = fw_mpi_report(MPI_Comm_f2c((MPI_Fint)comm), text);
    free(text);
    return status;
}
