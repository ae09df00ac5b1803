/* An open-addressed table of pointers by hash. The caller walks a run and compares the items:
 *
 *     for (const fw_hash_slot *slot = fw_slots_first(table, hash); slot->item;
 *          slot = fw_slots_next(table, slot))
 */
#ifndef FW_BASE_HASH_MAP_H
#define FW_BASE_HASH_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t hash;
    void *item;
} fw_hash_slot;

/* All zeros is empty, but needs one fw_slots_reserve() before a search. */
typedef struct {
    fw_hash_slot *slots;
    size_t mask;
    size_t count;
} fw_slots;

static inline fw_hash_slot *fw_slots_first(const fw_slots *table, uint64_t hash)
{
    return &table->slots[hash >> 32 & table->mask];
}

static inline fw_hash_slot *fw_slots_next(const fw_slots *table, const fw_hash_slot *slot)
{
    return &table->slots[(size_t)(slot - table->slots + 1) & table->mask];
}

/* Makes room for one more item. False without memory. */
bool fw_slots_reserve(fw_slots *table);

void fw_slots_insert(fw_slots *table, uint64_t hash, void *item);

#endif
