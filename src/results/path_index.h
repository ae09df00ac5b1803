/* Finds the records of a tree-shaped list by parent and name, in constant time. */
#ifndef FW_RESULTS_PATH_INDEX_H
#define FW_RESULTS_PATH_INDEX_H

#include "base/hash_map.h"
#include "results/record.h"

/* All zeros is empty. It serves one list, whose records must not be reordered or renamed; it
 * catches up by itself with those that were appended behind its back. */
typedef struct {
    fw_hash_map rows; /* a list moves as it grows, so an item is a row plus one, not an address */
} fw_path_index;

/* The index in `list`, an FW_LIST of records with an FW_FIELD_PATH, of the child `name` of
 * `parent`. An initialised record is appended if there is none. FW_MISSING without memory. */
int64_t fw_path_find_or_add(fw_path_index *index, const fw_record_type *type, void *list,
                            int64_t parent, const char *name);

/* Sets `names` to those from the root down to items[index]. They are borrowed, so free only
 * names->items. False without memory. */
bool fw_path_names(const fw_record_type *type, const void *items, size_t index,
                   fw_text_list *names);

void fw_path_index_free(fw_path_index *index);

#endif
