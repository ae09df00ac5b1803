#include "compare/sequence.h"

#include "common/status_line.h"
#include "flopwatch.h"

#include <stdlib.h>

/* Nine runs a side are the fewest whose ranks can settle 20 cases. */
enum { FIRST_LOOK = 9, FEWEST_RUNS = 3 };

/* The runs are judged only at a few counts, fixed beforehand: 9, 14, 21, 32, 48 and so on. */
static int64_t next_look(int64_t runs)
{
    return runs + (runs + 1) / 2;
}

static int count_looks(const fw_sequence *sequence)
{
    int looks = 1;
    for (int64_t runs = FIRST_LOOK; !sequence->fixed && runs < sequence->max_runs;
         runs = next_look(runs))
        looks++;
    return looks;
}

static bool all_settled(const fw_verdicts *verdicts)
{
    for (size_t i = 0; i < verdicts->rows.count; i++) {
        const fw_verdict_row *row = &verdicts->rows.items[i];
        /* Against stored runs a busy spell looks like a slow-down, so that has to last. */
        if (!row->settled || (row->verdict == FW_VERDICT_SLOWER && !verdicts->interleaved))
            return false;
    }
    return true;
}

void fw_run_sequence(const fw_sequence *sequence, fw_timings *timings, fw_verdicts *verdicts)
{
    const int looks = count_looks(sequence);
    const double start = fw_wtime();
    /* A coin picks who goes first, so that neither side is always the one that warms the machine.
     */
    unsigned short coin[3] = {1, 2, 3};
    int64_t look = FIRST_LOOK;
    bool done = false;
    for (int64_t runs = 1; !done; runs++) {
        bool base_first = erand48(coin) < 0.5;
        if (verdicts->interleaved && base_first)
            sequence->run(timings, FW_BASE, sequence->data);
        sequence->run(timings, FW_NEW, sequence->data);
        if (verdicts->interleaved && !base_first)
            sequence->run(timings, FW_BASE, sequence->data);

        bool out_of_time = runs >= FEWEST_RUNS && fw_wtime() - start > sequence->max_seconds;
        done = runs == sequence->max_runs || (out_of_time && !sequence->fixed);
        if (done || (runs == look && !sequence->fixed)) {
            fw_judge(timings, looks, verdicts);
            done = done || all_settled(verdicts);
            look = next_look(look);
        }
        fw_show_status("run %lld of at most %lld", (long long)runs, (long long)sequence->max_runs);
    }
    fw_clear_status();
}
