#include "results/key_index.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t row;
    size_t size;
    char bytes[];
} indexed_key;

void fw_key_add(fw_key_index *index, const void *bytes, size_t size)
{
    index->out_of_memory |= !fw_list_reserve(&index->parts, 1, size);
    if (index->out_of_memory)
        return;
    memcpy(index->parts.items + index->parts.count, bytes, size);
    index->parts.count += size;
}

void fw_key_add_text(fw_key_index *index, const char *text)
{
    const bool present = text != NULL;
    fw_key_add(index, &present, sizeof present);
    if (text)
        fw_key_add(index, text, strlen(text) + 1);
}

void fw_key_add_member(fw_key_index *index, const fw_field *field, const void *member)
{
    if (field->kind == FW_FIELD_TEXT) {
        fw_key_add_text(index, *(char *const *)member);
    } else if (field->kind == FW_FIELD_TEXTS) {
        const fw_text_list *texts = member;
        for (size_t i = 0; i <= texts->count; i++)
            fw_key_add_text(index, i < texts->count ? texts->items[i] : NULL);
    } else if (field->kind == FW_FIELD_NUMBER) {
        /* NaN and zero each have several patterns of bits. */
        const double number = isnan(*(const double *)member) ? NAN : *(const double *)member + 0.0;
        fw_key_add(index, &number, sizeof number);
    } else {
        fw_key_add(index, member,
                   field->kind == FW_FIELD_INTEGER  ? sizeof(int64_t)
                   : field->kind == FW_FIELD_CHOICE ? sizeof(int)
                                                    : sizeof(bool));
    }
}

static bool key_has_parts(const void *item, const void *owner)
{
    const indexed_key *key = item;
    const fw_key_index *index = owner;
    return key->size == index->parts.count && !memcmp(key->bytes, index->parts.items, key->size);
}

int64_t fw_key_row(fw_key_index *index, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        fw_key_add_text(index, texts[i]);
    if (index->out_of_memory)
        return FW_MISSING;
    const size_t size = index->parts.count;
    const uint64_t hash = fw_hash_bytes(0, index->parts.items, size);
    indexed_key *key = fw_hash_map_find(&index->keys, hash, key_has_parts, index);
    index->parts.count = 0;
    if (key)
        return key->row;
    key = fw_hash_map_reserve(&index->keys) ? malloc(sizeof *key + size) : NULL;
    if (!key)
        return FW_MISSING;
    key->row = (int64_t)index->keys.count;
    key->size = size;
    memcpy(key->bytes, index->parts.items, size);
    fw_hash_map_add(&index->keys, hash, key);
    return key->row;
}

void fw_key_index_free(fw_key_index *index)
{
    for (size_t i = 0; index->keys.slots && i <= index->keys.mask; i++)
        free(index->keys.slots[i].item);
    fw_hash_map_free(&index->keys);
    free(index->parts.items);
    *index = (fw_key_index){0};
}
