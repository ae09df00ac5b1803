#include "rounds.h"

#include "base/median.h"
#include "clock/clock.h"
#include "common/usage.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

void bench_rounds(const bench_side *sides, int count, int rounds, double *seconds)
{
    double *samples = calloc((size_t)count * rounds, sizeof *samples);
    FW_NEED_MEMORY(samples);
    for (int round = 0; round < rounds; round++) {
        for (int side = 0; side < count; side++) {
            const double start = fw_clock_seconds();
            sides[side].loop(sides[side].function);
            fw_sorted_insert(samples + side * rounds, round, fw_clock_seconds() - start);
        }
    }
    for (int side = 0; side < count; side++)
        seconds[side] = fw_median_of_sorted(samples + side * rounds, rounds).median;
    free(samples);
}

/* The profiler leaves RTLD_NEXT alone. */
void *bench_unprofiled(const char *symbol, const void *profiled)
{
    void *function = dlsym(RTLD_NEXT, symbol);
    if (!function || function == profiled)
        fw_refuse("run this program under `flopwatch profile`");
    return function;
}

static void read_counter(void *unused)
{
    (void)unused;
    for (int i = 0; i < 2 * BENCH_CALLS; i++)
        fw_internal_counter();
}

void bench_compare(const char *title, bench_loop *loop, void *profiled, const char *symbol)
{
    const bench_side sides[] = {{read_counter, NULL},
                                {loop, profiled},
                                {loop, symbol ? bench_unprofiled(symbol, profiled) : NULL}};
    double seconds[3] = {0};
    bench_rounds(sides, symbol ? 3 : 2, 501, seconds);
    const double added = seconds[1] - seconds[2], scale = 1e9 / BENCH_CALLS;
    printf("%-30s %8.1f %8.1f %8.1f %8.2fx\n", title, seconds[0] * scale, seconds[2] * scale,
           added * scale, added / seconds[0]);
}

void bench_print_heading(void)
{
    printf("%-30s %8s %8s %8s %9s\n", "ns", "floor", "call", "added", "of floor");
}
