/* The entry points for Fortran, whose names are padded with blanks and have no final NUL. */
#include "flopwatch/regions.h"
#include "regions/record/fast_path.h"
#include "regions/record/work.h"

FW_API void fw_internal_begin_padded(const char *name, size_t length);
FW_API void fw_internal_gpu_begin_padded(const char *name, size_t length, void *stream);
FW_API void fw_internal_end_padded(const char *name, size_t length);
FW_API void fw_internal_count_padded(const char *name, size_t length, double amount);

/* Padding is blanks, or the NULs that callers used to C append. The two differ in one bit, so with
 * that bit masked off a word of padding is zero. */
#define NOT_PADDING_BITS 0xdfdfdfdfdfdfdfdfu

/* Skips 32 bytes at a time, then 8; in the last word, the leading zero bits count the padding. */
FW_ALWAYS_INLINE size_t unpadded_length(const char *name, size_t length)
{
    if (length == 0 || name[length - 1] & (char)NOT_PADDING_BITS)
        return length;
    while (length >= 32 && !((fw_read_word(name + length - 8) | fw_read_word(name + length - 16) |
                              fw_read_word(name + length - 24) | fw_read_word(name + length - 32)) &
                             NOT_PADDING_BITS))
        length -= 32;
    for (; length >= 8; length -= 8) {
        const uint64_t text = fw_read_word(name + length - 8) & NOT_PADDING_BITS;
        if (text)
            return length - (size_t)(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
                                         ? __builtin_clzll(text) / 8
                                         : __builtin_ctzll(text) / 8);
    }
    while (length > 0 && !(name[length - 1] & (char)NOT_PADDING_BITS))
        length--;
    return length;
}

void fw_internal_begin_padded(const char *name, size_t length)
{
    if (!__atomic_load_n(&fw_internal_off, __ATOMIC_RELAXED))
        fw_begin_fast(name, unpadded_length(name, length));
}

void fw_internal_end_padded(const char *name, size_t length)
{
    if (!__atomic_load_n(&fw_internal_off, __ATOMIC_RELAXED))
        fw_end_fast(name, unpadded_length(name, length));
}

void fw_internal_gpu_begin_padded(const char *name, size_t length, void *stream)
{
    fw_gpu_begin_sized(name, unpadded_length(name, length), stream);
}

void fw_internal_count_padded(const char *name, size_t length, double amount)
{
    fw_count_named(fw_name_of(name, unpadded_length(name, length)), amount);
}

/* For `call fw_begin("solve")` without the module: Fortran compilers pass the length last. */
FW_API void fw_begin_(const char *name, size_t length)
    __attribute__((alias("fw_internal_begin_padded")));
FW_API void fw_end_(const char *name, size_t length)
    __attribute__((alias("fw_internal_end_padded")));
