#ifndef BENCH_ROUNDS_H
#define BENCH_ROUNDS_H

typedef void bench_loop(void *function);

typedef struct {
    bench_loop *loop;
    void *function;
} bench_side;

/* Runs the sides in turn, and gives each one's median seconds. */
void bench_rounds(const bench_side *sides, int count, int rounds, double *seconds);

/* The library's own function. Ends the program unless `profiled` is the profiler's. */
void *bench_unprofiled(const char *symbol, const void *profiled);

enum { BENCH_CALLS = 1000 }; /* in a loop that is compared */

/* Prints a row: the floor of two readings of the counter, the loop with `symbol` past the profiler,
 * and what the loop with `profiled` adds to that. Without a symbol all of its time is added. */
void bench_compare(const char *title, bench_loop *loop, void *profiled, const char *symbol);
void bench_print_heading(void);

#endif
