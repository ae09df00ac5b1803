/* Gives each distinct key a row number, counting from 0. */
#ifndef FW_RESULTS_KEY_INDEX_H
#define FW_RESULTS_KEY_INDEX_H

#include "base/hash_map.h"
#include "results/record.h"

/* All zeros is empty. */
typedef struct {
    fw_hash_map keys;
    FW_LIST(char) parts; /* of the key being put together */
    bool out_of_memory;
} fw_key_index;

/* Add parts to a key. A text may be NULL; a member is that of any field but a record or a list. */
void fw_key_add(fw_key_index *index, const void *bytes, size_t size);
void fw_key_add_text(fw_key_index *index, const char *text);
void fw_key_add_member(fw_key_index *index, const fw_field *field, const void *member);

/* The row of the key made of the parts added since the last call, and then of `count` texts.
 * FW_MISSING without memory. */
int64_t fw_key_row(fw_key_index *index, const char *const *texts, size_t count);

void fw_key_index_free(fw_key_index *index);

#endif
