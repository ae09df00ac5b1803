/* A call's shape as raw numbers, which is all that a repeated call needs. */
#ifndef FW_PRELOAD_RECORD_KEY_H
#define FW_PRELOAD_RECORD_KEY_H

#include "preload/record/argument_map.h"
#include "preload/record/counts_file.h"

/* What tells calls apart besides their arguments. It is compared as one word. */
typedef union {
    struct {
        uint16_t outcome;
        int16_t device;
        int32_t math_mode; /* the cuBLAS handle's */
    };
    uint64_t bits;
} fw_variant;

typedef struct {
    const fw_argument_map *map;
    fw_variant variant;
    int64_t values[FW_MOST_FIELDS]; /* as many as the map has fields */
} fw_shape_key;

/* For reading half of a word in a frame, against the rules of aliasing. */
typedef int32_t __attribute__((may_alias)) fw_aliased_int32;

static inline int64_t fw_referred_integer(const fw_argument_map *map, const fw_frame *frame,
                                          size_t place)
{
    const void *integer = (const void *)fw_word_at(frame, place);
    return map->library.wide ? *(const int64_t *)integer : *(const int32_t *)integer;
}

/* Reads the fields into `values`, or else returns how they differ from `expected`. Inlining
 * removes that choice, and the differences are ORed together so that only their sum is a branch. */
__attribute__((always_inline)) static inline uint64_t fw_scan_fields(const fw_argument_map *map,
                                                                     const fw_frame *frame,
                                                                     int64_t *values,
                                                                     const int64_t *expected)
{
    const size_t bytes = map->byte_count, fields = map->field_count;
    const bool by_reference = map->by_reference, wide = map->library.wide;
    uint64_t difference = 0;
    for (size_t i = 0; i < fields; i++) {
        const void *place = (const char *)frame + map->fields[i];
        if (by_reference)
            place = *(const void *const *)place;
        /* Both processors keep a word's low bytes first. */
        const int64_t value = i < bytes ? *(const uint8_t *)place
                              : wide    ? *(const int64_t *)place
                                        : *(const fw_aliased_int32 *)place;
        if (values)
            values[i] = value;
        else
            difference |= (uint64_t)(value ^ expected[i]);
    }
    return difference;
}

static inline void fw_shape_key_read(const fw_argument_map *map, const fw_frame *frame,
                                     fw_shape_key *key)
{
    fw_scan_fields(map, frame, key->values, NULL);
}

#endif
