#include "regions/record/skipped.h"

#include <stdlib.h>

enum { MOST_SKIPPED_NAMES = 256, SKIPPED_FILTER_BYTES = 1 << 16 };

typedef struct {
    uint64_t hash;
    uint64_t begins;
    int depth;
} skipped_name;

/* Sorted by depth. Once it is full, the last entry stands for any name whose bit is in the filter.
 */
struct fw_skipped {
    size_t count;
    skipped_name names[MOST_SKIPPED_NAMES];
    uint8_t filter[SKIPPED_FILTER_BYTES];
};

static uint8_t *skipped_filter_byte(fw_skipped *skipped, uint64_t hash)
{
    return &skipped->filter[(hash >> 40) % SKIPPED_FILTER_BYTES];
}

static skipped_name *find_skipped(fw_skipped *skipped, uint64_t hash, int depth)
{
    if (skipped->count == MOST_SKIPPED_NAMES)
        return &skipped->names[MOST_SKIPPED_NAMES - 1];
    for (size_t i = skipped->count; i-- > 0 && skipped->names[i].depth == depth;)
        if (skipped->names[i].hash == hash)
            return &skipped->names[i];
    return NULL;
}

bool fw_skipped_add(fw_skipped **skipped, fw_name name, int depth)
{
    if (!*skipped)
        *skipped = calloc(1, sizeof **skipped);
    if (!*skipped)
        return false;
    const uint64_t hash = fw_name_hash(name, 0);
    *skipped_filter_byte(*skipped, hash) |= (uint8_t)(1u << (hash >> 61));
    skipped_name *entry = find_skipped(*skipped, hash, depth);
    if (entry)
        entry->begins++;
    else
        (*skipped)->names[(*skipped)->count++] = (skipped_name){hash, 1, depth};
    return true;
}

bool fw_skipped_take(fw_skipped *skipped, fw_name name, int depth)
{
    const uint64_t hash = fw_name_hash(name, 0);
    skipped_name *entry = find_skipped(skipped, hash, depth);
    if (!entry || entry->depth != depth ||
        !(*skipped_filter_byte(skipped, hash) >> (hash >> 61) & 1))
        return false;
    if (--entry->begins == 0)
        *entry = skipped->names[--skipped->count];
    return true;
}

bool fw_skipped_trim(fw_skipped *skipped, int depth)
{
    while (skipped->count > 0 && skipped->names[skipped->count - 1].depth > depth)
        skipped->count--;
    return skipped->count > 0;
}
