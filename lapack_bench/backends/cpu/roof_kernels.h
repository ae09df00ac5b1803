/* Loops that keep one core's arithmetic or its way to memory full. A file for each kind of
 * processor makes them for its widest vectors. */
#ifndef FW_BACKENDS_CPU_ROOF_KERNELS_H
#define FW_BACKENDS_CPU_ROOF_KERNELS_H

#include <stddef.h>

typedef enum {
    FW_ROOF_FP64,
    FW_ROOF_FP32,
    FW_ROOF_READ,
    FW_ROOF_UPDATE,
    FW_ROOF_KINDS
} fw_roof_kind;

/* Returns the flops done, or the bytes read and written. `memory` is aligned to a page, and is a
 * whole number of pages. Results are left in it, so that the compiler cannot drop the work. */
typedef double fw_roof_kernel(void *memory, size_t bytes);

/* One for each kind. */
fw_roof_kernel *const *fw_roof_kernels(void);

enum { FW_ROOF_STEPS = 200000, FW_ROOF_STREAMS = 4 };

/* `chains` independent sums hide the latency of a multiply-add, and must fit in the registers. */
#define FW_ARITHMETIC_KERNEL(name, attributes, type, width, chains)                                \
    attributes static double name(void *memory, size_t bytes)                                      \
    {                                                                                              \
        (void)bytes;                                                                               \
        const volatile type half = 0.5;                                                            \
        typedef type vector __attribute__((vector_size(width)));                                   \
        vector *const given = memory, factor = (vector){0} + (type)half, sums[chains];             \
        _Pragma("GCC unroll 32") for (int i = 0; i < (chains); i++) sums[i] =                      \
            factor + (type)(i + 1);                                                                \
        for (int step = 0; step < FW_ROOF_STEPS; step++)                                           \
            _Pragma("GCC unroll 32") for (int i = 0; i < (chains); i++) sums[i] =                  \
                sums[i] * factor + factor;                                                         \
        _Pragma("GCC unroll 32") for (int i = 0; i < (chains); i++) given[i + 1] = sums[i];        \
        return 2.0 * FW_ROOF_STEPS * (chains) * (width) / sizeof(type);                            \
    }

/* Several streams keep more lines in flight than the prefetcher does for one. Integers, since no
 * value of theirs is slower than another. */
#define FW_MEMORY_KERNEL(name, attributes, width, passes, statement)                               \
    attributes static double name(void *memory, size_t bytes)                                      \
    {                                                                                              \
        typedef unsigned long vector __attribute__((vector_size(width)));                          \
        vector *const data = memory, sum = {1};                                                    \
        const size_t length = bytes / (width) / FW_ROOF_STREAMS;                                   \
        for (size_t i = 0; i < length; i++)                                                        \
            _Pragma("GCC unroll 32") for (size_t stream = 0; stream < FW_ROOF_STREAMS; stream++)   \
                statement;                                                                         \
        data[1] = sum;                                                                             \
        return (double)bytes * (passes);                                                           \
    }

#define FW_ROOF_KERNELS(name, attributes, width, chains)                                           \
    FW_ARITHMETIC_KERNEL(name##_fp64, attributes, double, width, chains)                           \
    FW_ARITHMETIC_KERNEL(name##_fp32, attributes, float, width, chains)                            \
    FW_MEMORY_KERNEL(name##_read, attributes, width, 1, sum += data[stream * length + i])          \
    FW_MEMORY_KERNEL(name##_update, attributes, width, 2, data[stream * length + i] += sum)        \
    static fw_roof_kernel *const name[] = {name##_fp64, name##_fp32, name##_read, name##_update};

#endif
