/* The one merge of records: each field by the rule in its row of the table. Functions return false
 * without memory. */
#ifndef FW_RESULTS_RECORD_MERGE_H
#define FW_RESULTS_RECORD_MERGE_H

#include "results/key_index.h"

/* What the merges into one record, or into one list, remember: where the items of its lists stand,
 * which must not be reordered meanwhile, and the values behind its medians. All zeros at first. */
typedef struct {
    fw_key_index keys;
    FW_LIST(struct fw_merge_node) nodes; /* one for each key */
    uint64_t random;
} fw_merge_index;

/* Merges `from` into an initialised record, which takes its values if it is the `first`. */
bool fw_record_merge(fw_merge_index *index, const fw_record_type *type, void *into,
                     const void *from, bool first);

/* The same without an index, for a type that has no medians, and short lists. */
bool fw_record_add(const fw_record_type *type, void *into, const void *from);

/* Merges a record into the item of an FW_LIST that has the same keys, or else appends it. */
bool fw_list_merge(fw_merge_index *index, const fw_record_type *type, void *list, const void *from);

void fw_merge_index_free(fw_merge_index *index);

#endif
