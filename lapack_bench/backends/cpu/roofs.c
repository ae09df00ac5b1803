/* Measures the processor's roofs with loops of our own, since a library need not come near them. */
#include "backends/cpu/library.h"
#include "backends/cpu/roof_kernels.h"
#include "engine/host.h"
#include "engine/threads.h"
#include "measure/host_cache.h"

#include <flopwatch.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>

enum { HUGE_PAGE_BYTES = 2 << 20, LEAST_BYTES_A_THREAD = 64 << 20, CACHES_TO_OUTGROW = 3 };

#define SECONDS_A_KERNEL 0.02

/* The workers wait at `turn` twice for each call: to start, and to be seen to have finished. */
typedef struct {
    pthread_mutex_t starting; /* held until the barrier is made for the workers that exist */
    pthread_barrier_t turn;
    fw_roof_kernel *kernel; /* NULL ends them */
    size_t bytes;           /* of one worker */
    struct worker *workers;
    int count;
} team;

typedef struct worker {
    team *team;
    pthread_t thread;
    char *memory;
    double work;         /* of one call */
    double best_seconds; /* of its own time, which other programs do not lengthen */
} worker;

static double own_seconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static void *work(void *argument)
{
    worker *self = argument;
    team *all = self->team;
    pthread_mutex_lock(&all->starting);
    pthread_mutex_unlock(&all->starting);
    while (pthread_barrier_wait(&all->turn), all->kernel) {
        const double start = own_seconds();
        self->work = all->kernel(self->memory, all->bytes);
        self->best_seconds = fmin(self->best_seconds, own_seconds() - start);
        pthread_barrier_wait(&all->turn);
    }
    return NULL;
}

static int take_a_turn(void *data, int64_t copy)
{
    (void)copy;
    team *all = data;
    pthread_barrier_wait(&all->turn);
    pthread_barrier_wait(&all->turn);
    return 0;
}

/* A roof is the best that can be done: for arithmetic by each core, and for memory, which they
 * share, by all at once, on the wall clock. Threads beyond the cores add nothing. */
static double giga_rate(team *all, int cores, fw_roof_kind kind)
{
    all->kernel = fw_roof_kernels()[kind];
    for (int i = 0; i < all->count; i++)
        all->workers[i].best_seconds = INFINITY;
    const fw_benchmark benchmark = {
        .run = take_a_turn, .data = all, .warm = true, .budget_seconds = SECONDS_A_KERNEL};
    fw_measurement turn;
    fw_measure(&benchmark, &turn);
    if (kind == FW_ROOF_READ || kind == FW_ROOF_UPDATE)
        return fw_giga_rate(all->workers[0].work * all->count, turn.min_seconds);
    double rate = 0;
    for (const worker *each = all->workers; each < all->workers + all->count; each++)
        rate += fw_giga_rate(each->work, each->best_seconds);
    return rate * fmin((double)cores / all->count, 1);
}

static void run_team(team *all, worker *workers, int count, char *memory, fw_roofs *roofs)
{
    /* An OpenMP run time may have bound this thread, whose one core the workers would inherit. */
    const cpu_set_t cores = fw_cores_of_all_threads();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setaffinity_np(&attributes, sizeof cores, &cores);
    pthread_mutex_lock(&all->starting);
    all->workers = workers;
    all->count = count;
    int started = 0;
    for (; started < count; started++) {
        workers[started] = (worker){.team = all};
        workers[started].memory = memory + started * all->bytes;
        if (pthread_create(&workers[started].thread, &attributes, work, &workers[started]) != 0)
            break;
    }
    pthread_attr_destroy(&attributes);
    pthread_barrier_init(&all->turn, NULL, started + 1);
    pthread_mutex_unlock(&all->starting);

    if (started == count) {
        /* The update comes first: its first call has each worker touch its own pages. */
        const double update = giga_rate(all, CPU_COUNT(&cores), FW_ROOF_UPDATE);
        roofs->gbytes_per_second = fmax(update, giga_rate(all, CPU_COUNT(&cores), FW_ROOF_READ));
        roofs->gflops[FW_UNIT_FP64] = giga_rate(all, CPU_COUNT(&cores), FW_ROOF_FP64);
        roofs->gflops[FW_UNIT_FP32] = giga_rate(all, CPU_COUNT(&cores), FW_ROOF_FP32);
    }
    all->kernel = NULL;
    pthread_barrier_wait(&all->turn);
    while (started > 0)
        pthread_join(workers[--started].thread, NULL);
    pthread_barrier_destroy(&all->turn);
}

void fw_cpu_measure_roofs(int threads, fw_roofs *roofs)
{
    const size_t uncached = CACHES_TO_OUTGROW * fw_host_cache_bytes().of_core / threads;
    const size_t share = uncached > LEAST_BYTES_A_THREAD ? uncached : LEAST_BYTES_A_THREAD;
    team all = {.starting = PTHREAD_MUTEX_INITIALIZER,
                .bytes = share / HUGE_PAGE_BYTES * HUGE_PAGE_BYTES};
    const size_t bytes = all.bytes * threads;
    if ((double)bytes > fw_host_free_bytes() / 2)
        return;
    char *memory = aligned_alloc(HUGE_PAGE_BYTES, bytes);
    worker *workers = calloc(threads, sizeof *workers);
    if (memory && workers) {
        madvise(memory, bytes, MADV_HUGEPAGE);
        fw_await_idle_threads(1);
        run_team(&all, workers, threads, memory, roofs);
    }
    free(workers);
    free(memory);
}
