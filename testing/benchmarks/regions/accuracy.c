/* A region of dependent cache misses against their true time, and an empty region right after them.
 * With an unordered clock the first reads next to nothing, and the second gets the misses' time. */
#include "base/median.h"

#include <flopwatch.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINKS = 1 << 22, MISSES = 32, CALLS = 20, ROUNDS = 1001 };

typedef struct link {
    _Alignas(64) struct link *volatile next;
} link;

/* One cycle through all the links, in random order: Sattolo's shuffle. */
static void make_cycle(link *links)
{
    unsigned seed = 1;
    for (int i = 0; i < LINKS; i++)
        links[i].next = &links[i];
    for (int i = LINKS - 1; i > 0; i--) {
        link *other = &links[rand_r(&seed) % i], *next = other->next;
        other->next = links[i].next;
        links[i].next = next;
    }
}

static link *follow(link *at, int steps)
{
    while (steps-- > 0)
        at = at->next;
    return at;
}

/* Of many short rounds, so that the machine's other work is left out. */
static double median_call_seconds(const double *sorted)
{
    return fw_median_of_sorted(sorted, ROUNDS).median / CALLS;
}

int main(void)
{
    setenv("FLOPWATCH_OUTPUT", "none", false);
    static link links[LINKS];
    make_cycle(links);
    link *at = links;
    static double truths[ROUNDS], misses_rounds[ROUNDS], empty_rounds[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        const double start = fw_wtime();
        at = follow(at, CALLS * MISSES);
        fw_sorted_insert(truths, round, fw_wtime() - start);

        fw_reset();
        for (int call = 0; call < CALLS; call++) {
            fw_begin("misses");
            at = follow(at, MISSES);
            fw_end("misses");
            at = follow(at, MISSES);
            fw_begin("empty");
            fw_end("empty");
        }
        fw_sorted_insert(misses_rounds, round, fw_region_seconds("misses"));
        fw_sorted_insert(empty_rounds, round, fw_region_seconds("empty"));
    }
    const double truth = median_call_seconds(truths), misses = median_call_seconds(misses_rounds);
    printf("%d misses take %.0f ns; their region reads %.0f ns (%+.1f%%); an empty one %.0f ns\n",
           MISSES, truth * 1e9, misses * 1e9, 100 * (misses / truth - 1),
           median_call_seconds(empty_rounds) * 1e9);
    return 0;
}
