/* The shapes that one thread has seen, each with its tally in the counts file. */
#ifndef FW_PRELOAD_RECORD_SHAPES_H
#define FW_PRELOAD_RECORD_SHAPES_H

#include "base/hash_map.h"
#include "preload/record/counts_writer.h"
#include "preload/record/key.h"
#include "regions/hooks.h"

typedef struct fw_shape_record {
    fw_tally *tally;
    struct fw_shape_record *successor; /* what came next last time */
    bool is_brief;                     /* see fw_time_busy_call() */
    fw_library_call work;
    fw_shape_key key;
    char routine[FW_SYMBOL_NAME_SIZE];
} fw_shape_record;

/* All zeros is empty. */
typedef struct {
    fw_shape_record *latest;
    fw_hash_map table;
    fw_counts_page page;
    int32_t rank;
    int32_t ranks;
    uint64_t ticks_per_microsecond;
    fw_shape_record over_limit; /* the latest shape that there was no room for */
} fw_shapes;

/* For a key that is not in the table. Keeps errno and the floating-point flags. NULL if the call
 * cannot be counted. */
fw_shape_record *fw_shapes_add(fw_shapes *shapes, const fw_shape_key *key);

/* In the child of a fork, which has none. */
void fw_shapes_forget_count(void);

/* Sizes are small, so a rotation keeps them apart, and one multiplication (by 2^64 over the golden
 * ratio) at the end mixes them. */
static inline uint64_t fw_shape_key_hash(const fw_shape_key *key)
{
    uint64_t hash = (uintptr_t)key->map + key->variant.bits;
    for (size_t i = 0; i < key->map->field_count; i++)
        hash = (hash << 11 | hash >> 53) + (uint64_t)key->values[i];
    return (hash ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15);
}

static inline bool fw_shape_has_key(const void *shape, const void *key)
{
    const fw_shape_key *first = &((const fw_shape_record *)shape)->key, *second = key;
    if (first->map != second->map)
        return false;
    uint64_t difference = first->variant.bits ^ second->variant.bits;
    for (size_t i = 0; i < second->map->field_count; i++)
        difference |= (uint64_t)(first->values[i] ^ second->values[i]);
    return difference == 0;
}

static inline fw_shape_record *fw_shapes_search(const fw_shapes *shapes, const fw_shape_key *key)
{
    return fw_hash_map_find(&shapes->table, fw_shape_key_hash(key), fw_shape_has_key, key);
}

static inline fw_shape_record *fw_shapes_find(fw_shapes *shapes, const fw_shape_key *key)
{
    fw_shape_record *shape = fw_shapes_search(shapes, key);
    return __builtin_expect(shape != NULL, 1) ? shape : fw_shapes_add(shapes, key);
}

/* Programs repeat their sequences of calls, so the shape that came next last time is tried first.
 */
static inline fw_shape_record *fw_shapes_guess(const fw_shapes *shapes)
{
    return shapes->latest ? shapes->latest->successor : NULL;
}

static inline fw_shape_record *fw_shapes_follow_key(fw_shapes *shapes, const fw_shape_key *key)
{
    fw_shape_record *shape = fw_shapes_guess(shapes);
    if (!shape || !fw_shape_has_key(shape, key)) {
        shape = fw_shapes_find(shapes, key);
        if (shapes->latest)
            shapes->latest->successor = shape;
    }
    return shapes->latest = shape;
}

/* The same straight from the arguments, so that a right guess needs no key. */
static inline fw_shape_record *fw_shapes_follow(fw_shapes *shapes, const fw_argument_map *map,
                                                fw_variant variant, const fw_frame *frame)
{
    fw_shape_record *shape = fw_shapes_guess(shapes);
    if (!shape || shape->key.map != map || shape->key.variant.bits != variant.bits ||
        fw_scan_fields(map, frame, NULL, shape->key.values) != 0) {
        fw_shape_key key; /* an initialiser would also clear the values that are not used */
        key.map = map;
        key.variant = variant;
        fw_shape_key_read(map, frame, &key);
        shape = fw_shapes_find(shapes, &key);
        if (shapes->latest)
            shapes->latest->successor = shape;
    }
    return shapes->latest = shape;
}

#endif
