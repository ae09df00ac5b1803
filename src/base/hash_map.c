#include "base/hash_map.h"

#include <stdlib.h>

/* Each collision costs a mispredicted branch, so a table that fits in the cache is kept sparse. */
enum { FEWEST_SLOTS = 64, MOST_SPARSE_SLOTS = 1 << 14 };

void fw_slots_insert(fw_slots *table, uint64_t hash, void *item)
{
    fw_hash_slot *slot = fw_slots_first(table, hash);
    while (slot->item)
        slot = fw_slots_next(table, slot);
    *slot = (fw_hash_slot){hash, item};
    table->count++;
}

bool fw_slots_reserve(fw_slots *table)
{
    const size_t size = table->slots ? table->mask + 1 : 0;
    if (table->count < size / (size < MOST_SPARSE_SLOTS ? 8 : 2))
        return true;
    const size_t new_size = size ? 2 * size : FEWEST_SLOTS;
    fw_slots larger = {.slots = calloc(new_size, sizeof(fw_hash_slot)), .mask = new_size - 1};
    if (!larger.slots)
        return false;
    for (size_t i = 0; i < size; i++)
        if (table->slots[i].item)
            fw_slots_insert(&larger, table->slots[i].hash, table->slots[i].item);
    free(table->slots);
    *table = larger;
    return true;
}
