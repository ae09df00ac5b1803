/* Sixty regions for rehearsing `flopwatch compare`. As in real programs, a few take nearly all the
 * time. Usage: workload_loops [PERCENT]. PERCENT more work makes every one really slower. */
#include <flopwatch.h>

#include <stdio.h>
#include <stdlib.h>

enum { REGIONS = 60, STEPS = 4, HEAVIEST_TERMS = 400000 };

int main(int argc, char **argv)
{
    const long percent = argc > 1 ? strtol(argv[1], NULL, 10) : 0;
    volatile double sum = 0;
    for (int step = 0; step < STEPS; step++) {
        for (long region = 1; region <= REGIONS; region++) {
            char name[32];
            snprintf(name, sizeof name, "loop %ld", region);
            const long terms = HEAVIEST_TERMS / (region * region) * (100 + percent) / 100;
            fw_begin(name);
            for (long term = 1; term <= terms; term++)
                sum += 1.0 / (double)term;
            fw_end(name);
        }
    }
    return 0;
}
