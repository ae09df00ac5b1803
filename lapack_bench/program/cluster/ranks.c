#include "program/cluster/ranks.h"

#include <mpi.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/usage.h"
#include "results/read/reader.h"
#include "results/write/json.h"

static MPI_Comm split_by_host(int *rank, int *count)
{
    MPI_Comm host;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    MPI_Comm_rank(host, rank);
    MPI_Comm_size(host, count);
    return host;
}

fw_ranks fw_ranks_join(void)
{
    int provided, local_count;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    fw_ranks ranks;
    MPI_Comm_rank(MPI_COMM_WORLD, &ranks.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks.count);
    MPI_Comm host = split_by_host(&ranks.local_rank, &local_count);
    MPI_Comm_free(&host);
    return ranks;
}

void fw_ranks_leave(void)
{
    MPI_Finalize();
}

int64_t fw_ranks_max(int64_t value)
{
    int64_t largest;
    MPI_Request request;
    MPI_Iallreduce(&value, &largest, 1, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD, &request);
    for (int done = 0; !done;) {
        MPI_Request_get_status(request, &done, MPI_STATUS_IGNORE);
        if (!done)
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return largest;
}

/* The ranks of this host that pass the same bytes as this one. */
typedef struct {
    int count;
    int before; /* how many of them come before this one */
} sharers;

static sharers find_sharers(const void *own, int size)
{
    int rank, count;
    MPI_Comm host = split_by_host(&rank, &count);
    char *all = calloc(count, size);
    FW_NEED_MEMORY(all);
    MPI_Allgather(own, size, MPI_BYTE, all, size, MPI_BYTE, host);
    sharers found = {0};
    for (int other = 0; other < count; other++) {
        const bool shares = memcmp(all + (size_t)other * size, own, size) == 0;
        found.count += shares;
        found.before += shares && other < rank;
    }
    free(all);
    MPI_Comm_free(&host);
    return found;
}

int fw_ranks_turn(const char *device)
{
    char name[64] = "";
    snprintf(name, sizeof name, "%s", device);
    return find_sharers(name, sizeof name).before;
}

int fw_ranks_on_own_processors(void)
{
    cpu_set_t allowed;
    CPU_ZERO(&allowed);
    sched_getaffinity(0, sizeof allowed, &allowed);
    return find_sharers(&allowed, sizeof allowed).count;
}

/* The results travel in the file's format, which hosts of any architecture read alike. */
fw_results *fw_ranks_gather(const fw_results *own)
{
    char *text;
    size_t length, total = 0;
    FILE *stream = open_memstream(&text, &length);
    FW_NEED_MEMORY(stream && fw_write_json(stream, own) && fclose(stream) == 0);
    int own_rank, count, size = (int)length;
    MPI_Comm_rank(MPI_COMM_WORLD, &own_rank);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    int *sizes = calloc(count, sizeof *sizes), *offsets = calloc(count, sizeof *offsets);
    fw_results *all = own_rank == 0 ? calloc(count, sizeof *all) : NULL;
    FW_NEED_MEMORY(sizes && offsets && (all || own_rank != 0));
    MPI_Gather(&size, 1, MPI_INT, sizes, 1, MPI_INT, 0, MPI_COMM_WORLD);
    for (int rank = 0; rank < count; total += sizes[rank++])
        offsets[rank] = (int)total;
    char *texts = total <= INT32_MAX ? malloc(total + 1) : NULL;
    FW_NEED_MEMORY(texts);
    MPI_Gatherv(text, size, MPI_CHAR, texts, sizes, offsets, MPI_CHAR, 0, MPI_COMM_WORLD);
    for (int rank = 0; all && rank < count; rank++) {
        fw_read_error error;
        if (!fw_parse_results("results", texts + offsets[rank], sizes[rank], &all[rank], &error))
            fw_refuse("rank %d sent unreadable %s", rank, error.text);
    }
    free(texts);
    free(offsets);
    free(sizes);
    free(text);
    return all;
}
