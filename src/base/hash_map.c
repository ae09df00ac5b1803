#include "base/hash_map.h"

#include <stdlib.h>
#include <string.h>

/* Each collision costs a mispredicted branch, so a map that fits in the cache is kept sparse. */
enum { FEWEST_SLOTS = 64, MOST_SPARSE_SLOTS = 1 << 14 };

static void fill_free_slot(fw_hash_map *map, fw_hash_slot slot)
{
    size_t at = slot.hash >> 32 & map->mask;
    while (map->slots[at].item)
        at = (at + 1) & map->mask;
    map->slots[at] = slot;
    map->count++;
}

bool fw_hash_map_reserve(fw_hash_map *map)
{
    const size_t size = map->slots ? map->mask + 1 : 0;
    if (map->count < size / (size < MOST_SPARSE_SLOTS ? 8 : 2))
        return true;
    const size_t new_size = size ? 2 * size : FEWEST_SLOTS;
    fw_hash_map larger = {.slots = calloc(new_size, sizeof(fw_hash_slot)), .mask = new_size - 1};
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < size; i++)
        if (map->slots[i].item)
            fill_free_slot(&larger, map->slots[i]);
    free(map->slots);
    *map = larger;
    return true;
}

bool fw_hash_map_add(fw_hash_map *map, uint64_t hash, void *item)
{
    if (!fw_hash_map_reserve(map))
        return false;
    fill_free_slot(map, (fw_hash_slot){hash, item});
    return true;
}

void fw_hash_map_free(fw_hash_map *map)
{
    free(map->slots);
    *map = (fw_hash_map){0};
}

uint64_t fw_hash_bytes(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = fw_hash_word(hash, word);
    }
    return fw_hash_word(hash, size);
}

uint64_t fw_hash_text(uint64_t hash, const char *text)
{
    return fw_hash_bytes(hash, text, text ? strlen(text) : 0);
}

static bool is_same_kept_text(const void *item, const void *text)
{
    return strcmp(item, text) == 0;
}

const char *fw_hash_map_keep_text(fw_hash_map *map, const char *text, size_t most)
{
    const uint64_t hash = fw_hash_text(0, text);
    char *kept = fw_hash_map_find(map, hash, is_same_kept_text, text);
    if (!kept && map->count < most && fw_hash_map_reserve(map) && (kept = strdup(text)))
        fw_hash_map_add(map, hash, kept);
    return kept;
}
