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
        union {
            int32_t math_mode; /* a cuBLAS or cuSOLVER handle's */
            int32_t ranks;     /* in ScaLAPACK's grid */
        };
    };
    uint64_t bits;
} fw_variant;

typedef struct fw_shape_key {
    const fw_argument_map *map;
    fw_variant variant;
    int64_t values[FW_MOST_FIELDS]; /* as many as the map has fields */
} fw_shape_key;

/* For reading half of a word in a frame, against the rules of aliasing. */
typedef int32_t __attribute__((may_alias)) fw_aliased_int32;

/* Where an argument's value is. Both processors keep a word's low bytes first. */
static inline const void *fw_value_at(const fw_argument_map *map, const fw_frame *frame,
                                      size_t place)
{
    return map->by_reference ? (const void *)fw_word_at(frame, place) : (const char *)frame + place;
}

/* An element of an array of the library's integers. */
static inline int64_t fw_integer_in(const fw_argument_map *map, const void *array, int64_t index)
{
    return map->library.wide ? ((const int64_t *)array)[index]
                             : ((const fw_aliased_int32 *)array)[index];
}

static inline int64_t fw_integer_at(const fw_argument_map *map, const fw_frame *frame, size_t place)
{
    return fw_integer_in(map, fw_value_at(map, frame, place), 0);
}

/* An argument that is an int whatever the library's integers are. */
static inline int fw_int_at(const fw_argument_map *map, const fw_frame *frame, size_t place)
{
    return *(const fw_aliased_int32 *)fw_value_at(map, frame, place);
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

enum { FW_NOT_YET_FOUND = -1 };

/* A routine that selects eigenvalues has its shape only once it has found them. Its range is not
 * read, since a program may leave out the bounds that it does not use. */
static inline void fw_shape_key_read_found(const fw_frame *frame, bool succeeded, fw_shape_key *key)
{
    const fw_argument_map *map = key->map;
    if (map->found)
        key->values[map->field_count - 1] =
            succeeded ? fw_integer_in(map, (const void *)fw_word_at(frame, map->found), 0)
                      : FW_NOT_YET_FOUND;
}

#endif
