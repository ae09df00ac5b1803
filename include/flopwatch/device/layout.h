/* Private: the device memory that kernel.cuh writes and the library reads. It starts as zeros. */
#ifndef FLOPWATCH_DEVICE_LAYOUT_H
#define FLOPWATCH_DEVICE_LAYOUT_H

#include <stdint.h>

enum {
    FW_KERNEL_NAMES = 64,
    FW_KERNEL_NAME_BYTES = 128, /* with the closing zero */
    FW_KERNEL_KEYS = 1024,      /* the names, then those that did not fit and are only counted */
    FW_KERNEL_SHARDS = 80,      /* copies of each sum, since atomics on one address queue */
    FW_KERNEL_WARP_PLACES = 256 * 64
};

/* See sampling.cuh. The times of drawn warps go to the first shards, at random, and all else to
 * the rest. */
enum { FW_KERNEL_SAMPLE_SHARDS = 16, FW_KERNEL_SHORT_WARP_NANOSECONDS = 50000 };

/* The two lowest bits of a key. The rest is a hash of the name, and 0 is a free slot. */
enum { FW_KEY_PHASE = 1, FW_KEY_LANES = 2, FW_KEY_COUNTER = 3, FW_KEY_KIND_MASK = 3 };

/* The type of CUDA's 64-bit atomics. */
typedef unsigned long long fw_word;

/* A phase: visits and their nanoseconds. A lane mark: visits and their active lanes. A counter:
 * the times that it was set, and its value. */
typedef struct {
    fw_word count;
    fw_word sum;
} fw_kernel_sums;

typedef struct {
    fw_word longest;
    fw_word shortest_inverted; /* so that zero is its neutral value too */
} __attribute__((aligned(16))) fw_kernel_extremes;

/* After the names' slots: one that nobody reads, the whole kernel as a phase, and padding. */
enum {
    FW_KERNEL_SURPLUS_SLOT = FW_KERNEL_NAMES,
    FW_KERNEL_WARPS_SLOT,
    FW_KERNEL_SLOTS = FW_KERNEL_NAMES + 8
};

/* Extremes are mostly read and sums only written, so they lie in different cache lines. */
typedef struct {
    fw_kernel_sums sums[FW_KERNEL_SLOTS];
    fw_kernel_extremes extremes[FW_KERNEL_SLOTS];
    fw_word exceptions[FW_KERNEL_SLOTS + 8]; /* a phase's early exits; a lane mark's overflows */
} fw_kernel_shard;

typedef struct {
    char name[FW_KERNEL_NAME_BYTES];
    fw_word order; /* of declaration, from 1; written last */
} fw_kernel_label;

/* The results of one kernel under one region. A reset clears what stands before the keys. */
typedef struct {
    fw_kernel_shard shards[FW_KERNEL_SHARDS];
    fw_word launches;
    fw_word launched_warps;
    fw_word timeline_blocks; /* that ran with a timeline, whether or not it had room */
    fw_word padding[13];
    uint32_t common_phases; /* every warp reads it, so it has a cache line to itself */
    uint32_t common_padding[31];
    fw_word keys[FW_KERNEL_KEYS];
    fw_kernel_label labels[FW_KERNEL_NAMES];
} fw_kernel_table;

/* Where the parts of a divided warp count their exits, for each warp that a card can hold. */
typedef struct {
    fw_word of_place[FW_KERNEL_WARP_PLACES];
} fw_kernel_tallies;

/* One warp's run, in nanoseconds of the card's clock. */
typedef struct {
    uint64_t start;
    uint64_t end;
    uint64_t block;  /* its index in the grid */
    uint16_t launch; /* the low bits of a number that differs between launches */
    uint16_t site;
    uint16_t multiprocessor;
    uint16_t warps_in_block;
} fw_warp_span;

/* The spans follow this. */
typedef struct {
    fw_word claimed; /* goes on counting when they are full */
    fw_word capacity;
    fw_word clock_reading; /* for the library's own use */
    fw_word padding;
} fw_kernel_timeline;

#endif
