/* A hash map of pointers. An item holds its own key, so the caller gives the hash and says which
 * item matches. Items are never removed, and the map does not own them. */
#ifndef FW_BASE_HASH_MAP_H
#define FW_BASE_HASH_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t hash;
    void *item; /* NULL in an empty slot */
} fw_hash_slot;

/* All zeros is empty. A hash's upper half picks the slot, and collisions take the next free one. */
typedef struct {
    fw_hash_slot *slots;
    size_t mask; /* the number of slots, less one */
    size_t count;
} fw_hash_map;

typedef bool fw_hash_match(const void *item, const void *key);

/* The item with that hash which matches `key`, or NULL. Inline, so that `matches` is too. */
static inline __attribute__((always_inline)) void *
fw_hash_map_find(const fw_hash_map *map, uint64_t hash, fw_hash_match *matches, const void *key)
{
    if (!map->slots)
        return NULL;
    for (size_t at = hash >> 32 & map->mask; map->slots[at].item; at = (at + 1) & map->mask)
        if (map->slots[at].hash == hash && matches(map->slots[at].item, key))
            return map->slots[at].item;
    return NULL;
}

/* Makes room for one more item, so that the next fw_hash_map_add() succeeds. */
bool fw_hash_map_reserve(fw_hash_map *map);

/* Adds an item, which is not NULL. Both functions return false without memory. */
bool fw_hash_map_add(fw_hash_map *map, uint64_t hash, void *item);

/* For a map of texts: its own copy of `text`, so that equal texts are one pointer. NULL for a new
 * text if the map holds `most` already, and without memory. */
const char *fw_hash_map_keep_text(fw_hash_map *map, const char *text, size_t most);

/* Empties the map, and leaves the items alone. */
void fw_hash_map_free(fw_hash_map *map);

/* Mixes a word into a hash: one wide multiplication, whose halves are folded together. The
 * constants keep small inputs from making a factor zero; the second holds a NUL, as no text does.
 */
static inline uint64_t fw_hash_word(uint64_t hash, uint64_t word)
{
    __extension__ const unsigned __int128 product =
        (unsigned __int128)(hash ^ 0x9e3779b97f4a7c15u) * (word ^ 0xd6e8feb80059fd93u);
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

/* Mix bytes, or a text that may be NULL, into a hash. Start from 0, or from any number. */
uint64_t fw_hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t fw_hash_text(uint64_t hash, const char *text);

#endif
