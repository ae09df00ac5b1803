/* A threaded region's total against the union of the intervals that its threads record themselves.
 * Calls and the gaps between them have random lengths, so the threads overlap only in part. */
#include <flopwatch.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 4, MOST_CALLS = 100000, ROUNDS = 5 };
#define LONGEST_CALL_SECONDS 10e-6

typedef struct {
    double start, end;
} interval;

static interval intervals[THREADS * MOST_CALLS];
static int calls;
static pthread_barrier_t all_started;

static double spin(unsigned *seed)
{
    const double end = fw_wtime() + LONGEST_CALL_SECONDS * rand_r(seed) / RAND_MAX;
    double now;
    while ((now = fw_wtime()) < end)
        ;
    return now;
}

static void *make_calls(void *first)
{
    interval *own = first;
    unsigned seed = (unsigned)fw_ticks();
    fw_count("threads", 1);
    pthread_barrier_wait(&all_started);
    for (int i = 0; i < calls; i++) {
        spin(&seed);
        own[i].start = fw_wtime();
        fw_begin("work");
        own[i].end = spin(&seed);
        fw_end("work");
    }
    return NULL;
}

static int by_start(const void *first, const void *second)
{
    const interval *one = first, *other = second;
    return (one->start > other->start) - (one->start < other->start);
}

static double error_of_one_run(void)
{
    pthread_t threads[THREADS];
    fw_reset();
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, make_calls, &intervals[(size_t)i * calls]))
            exit(1);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    qsort(intervals, (size_t)THREADS * calls, sizeof *intervals, by_start);
    double truth = 0, reached = 0;
    for (int i = 0; i < THREADS * calls; i++) {
        truth += fmax(0, intervals[i].end - fmax(intervals[i].start, reached));
        reached = fmax(reached, intervals[i].end);
    }
    return fw_region_seconds("work") / truth - 1;
}

int main(void)
{
    setenv("FLOPWATCH_OUTPUT", "none", false);
    pthread_barrier_init(&all_started, NULL, THREADS);
    printf("calls a thread   worst error of %d runs\n", ROUNDS);
    for (calls = 1000; calls <= MOST_CALLS; calls *= 10) {
        double worst = 0;
        for (int round = 0; round < ROUNDS; round++) {
            const double error = error_of_one_run();
            worst = fabs(error) > fabs(worst) ? error : worst;
        }
        printf("%14d   %+.2f%%\n", calls, 100 * worst);
    }
    return 0;
}
