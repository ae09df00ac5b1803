/* Region names, compared and hashed by content without a call or a copy. */
#ifndef FW_REGIONS_RECORD_NAME_H
#define FW_REGIONS_RECORD_NAME_H

#include "base/hash_map.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { FW_MAX_NAME_BYTES = 4096 };

/* With the length, these two words are the whole of a name of up to 16 bytes. */
typedef struct {
    uint64_t head;
    uint64_t tail;
} fw_name_ends;

typedef struct {
    const char *text; /* need not end in NUL */
    size_t length;
    fw_name_ends ends;
} fw_name;

static inline uint64_t fw_read_word(const char *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline uint64_t fw_read_half_word(const char *bytes)
{
    uint32_t half;
    memcpy(&half, bytes, sizeof half);
    return half;
}

/* In a name of under 16 bytes the two reads overlap, rather than pass the name's end. `text` may be
 * NULL if `length` is 0. */
static inline fw_name fw_name_of(const char *text, size_t length)
{
    fw_name_ends ends = {0, 0};
    if (length >= 8)
        ends = (fw_name_ends){fw_read_word(text), fw_read_word(text + length - 8)};
    else if (length >= 4)
        ends = (fw_name_ends){fw_read_half_word(text), fw_read_half_word(text + length - 4)};
    else if (length > 0)
        ends = (fw_name_ends){(uint8_t)text[0] << 8 | (uint8_t)text[length / 2],
                              (uint8_t)text[length - 1]};
    return (fw_name){text, length, ends};
}

static inline fw_name fw_name_of_string(const char *text)
{
    return fw_name_of(text, text ? strlen(text) : 0);
}

/* Compares what lies between the ends of two names of one length. */
static inline bool fw_same_middle(const char *first, const char *second, size_t length)
{
    for (size_t at = 8; at + 8 < length; at += 8)
        if (fw_read_word(first + at) != fw_read_word(second + at))
            return false;
    return true;
}

static inline uint64_t fw_name_hash(fw_name name, uint64_t seed)
{
    uint64_t hash = (seed + (name.length << 48)) ^ name.ends.head;
    for (size_t at = 8; at + 8 < name.length; at += 8)
        hash = fw_hash_word(hash, fw_read_word(name.text + at));
    return fw_hash_word(hash, name.ends.tail);
}

#endif
