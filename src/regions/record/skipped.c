#include "regions/record/skipped.h"

/* The ends of further names are taken as any other end. */
enum { MOST_SKIPPED_NAMES = 4096 };

typedef struct fw_skipped_name {
    uint64_t hash;
    uint64_t begins;
    int depth;
} skipped_name;

static skipped_name *find_skipped(const fw_skipped *skipped, uint64_t hash, int depth)
{
    for (size_t i = skipped->count; i-- > 0 && skipped->items[i].depth == depth;)
        if (skipped->items[i].hash == hash)
            return &skipped->items[i];
    return NULL;
}

bool fw_skipped_add(fw_skipped *skipped, fw_name name, int depth)
{
    const uint64_t hash = fw_name_hash(name, 0);
    skipped_name *entry = find_skipped(skipped, hash, depth);
    if (!entry && skipped->count < MOST_SKIPPED_NAMES)
        entry = fw_list_grow(skipped, sizeof *entry);
    if (entry)
        *entry = (skipped_name){hash, entry->begins + 1, depth};
    return entry != NULL;
}

bool fw_skipped_take(fw_skipped *skipped, fw_name name, int depth)
{
    skipped_name *entry = find_skipped(skipped, fw_name_hash(name, 0), depth);
    if (entry && --entry->begins == 0)
        *entry = skipped->items[--skipped->count];
    return entry != NULL;
}

bool fw_skipped_trim(fw_skipped *skipped, int depth)
{
    while (skipped->count > 0 && skipped->items[skipped->count - 1].depth > depth)
        skipped->count--;
    return skipped->count > 0;
}
