/* Keeps apart the benchmarks of one run that were given the same name. */
#ifndef FW_RESULTS_CASE_REPEATS_H
#define FW_RESULTS_CASE_REPEATS_H

#include "results/case.h"
#include "results/key_index.h"

/* All zeros at first. */
typedef struct {
    fw_key_index keys;
    FW_LIST(int64_t) counts; /* one for each key */
} fw_case_repeats;

/* Adds to a key the fields on which comparisons pair cases. */
void fw_key_add_paired(fw_key_index *index, const fw_case *record);

/* Renames a case to "name #2", "name #3" and so on, if an earlier one of the same `group` pairs
 * with it. False without memory. */
bool fw_case_number_repeat(fw_case_repeats *seen, int64_t group, fw_case *record);

void fw_case_repeats_free(fw_case_repeats *seen);

#endif
