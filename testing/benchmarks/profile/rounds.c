#include "rounds.h"

#include "base/median.h"
#include "clock/clock.h"
#include "common/usage.h"

#include <dlfcn.h>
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
