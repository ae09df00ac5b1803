/* The error rates of `flopwatch compare --run`, from a pool of recorded runs.
 * Usage: replay_compare BASE_FOLDER NEW_FOLDER TRIALS random|consecutive
 *
 * Each trial is one comparison with the default settings, by the program's own code, whose runs are
 * drawn from the folders: at random, or in the recorded order from a random start. No place in the
 * pool serves a trial twice, so the two folders may be the same, or come from the same processes.
 */
#include "commands.h"
#include "compare/sequence.h"
#include "inputs.h"

#include <stdlib.h>

typedef struct {
    fw_text_list files[2];
    size_t *order;
    size_t count;
    size_t drawn;
} pool;

static void draw_run(fw_timings *timings, fw_side side, void *data)
{
    pool *runs = data;
    if (runs->drawn == runs->count)
        fw_refuse("the pool is too small for one comparison");
    char **path = &runs->files[side].items[runs->order[runs->drawn++]];
    fw_timings_add_run(timings, side, &(fw_text_list){path, 1, 1});
}

static void start_trial(pool *runs, bool at_random)
{
    size_t first = (size_t)lrand48();
    runs->drawn = 0;
    for (size_t i = 0; i < runs->count; i++) {
        size_t other = at_random ? (size_t)lrand48() % (i + 1) : i;
        runs->order[i] = runs->order[other];
        runs->order[other] = (first + i) % runs->count;
    }
}

int main(int argc, char **argv)
{
    fw_name_program(argv[0]);
    if (argc != 5)
        fw_refuse("usage: replay_compare BASE_FOLDER NEW_FOLDER TRIALS random|consecutive");
    pool runs = {0};
    fw_list_input(argv[1], &runs.files[FW_BASE]);
    fw_list_input(argv[2], &runs.files[FW_NEW]);
    int64_t trials = fw_integer_argument("TRIALS", argv[3], 1, 1000000);
    bool at_random =
        fw_choice_argument("the order", argv[4], (const char *[]){"consecutive", "random", NULL});
    runs.count = runs.files[runs.files[FW_NEW].count < runs.files[FW_BASE].count].count;
    FW_NEED_MEMORY(runs.order = calloc(runs.count, sizeof *runs.order));

    fw_sequence sequence = FW_DEFAULT_SEQUENCE;
    sequence.run = draw_run;
    sequence.data = &runs;
    size_t counts[FW_VERDICT_KINDS] = {0}, alarms = 0, all_slower = 0, processes = 0;
    for (int64_t trial = 0; trial < trials; trial++) {
        fw_timings timings = {.filter = &(fw_filter){0}};
        fw_verdicts verdicts = FW_DEFAULT_VERDICTS;
        verdicts.interleaved = true;
        fw_timings_init(&timings);
        start_trial(&runs, at_random);
        fw_run_sequence(&sequence, &timings, &verdicts);
        for (fw_compare_verdict verdict = 0; verdict < FW_VERDICT_KINDS; verdict++)
            counts[verdict] += fw_count_verdicts(&verdicts, verdict);
        size_t slower = fw_count_verdicts(&verdicts, FW_VERDICT_SLOWER);
        alarms += slower || fw_count_verdicts(&verdicts, FW_VERDICT_FASTER);
        all_slower +=
            slower + fw_count_verdicts(&verdicts, FW_VERDICT_LIGHT) == verdicts.rows.count;
        processes += runs.drawn;
        fw_record_free(&fw_verdicts_type, &verdicts);
        fw_timings_free(&timings);
    }
    printf("%lld comparisons from %zu runs, %.1f runs each: %zu with a change, %zu with every case "
           "slower\n",
           (long long)trials, runs.count, (double)processes / (double)trials, alarms, all_slower);
    for (fw_compare_verdict verdict = 0; verdict < FW_VERDICT_KINDS; verdict++)
        if (counts[verdict])
            printf("%8zu %s\n", counts[verdict], fw_verdict_names[verdict]);
    free(runs.order);
    fw_texts_free(&runs.files[FW_BASE]);
    fw_texts_free(&runs.files[FW_NEW]);
    return 0;
}
