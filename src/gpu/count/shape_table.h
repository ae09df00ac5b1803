/* Sorts launches into shapes: those with the same kernel, grid and arguments.
 *
 * An argument may differ each time and not matter, as a time step does, or the uninitialised parts
 * of CuPy's. So launches that differ only in words that have had three values also share a wide
 * shape, whose count must first show that those words leave the work as it is. */
#ifndef FW_GPU_COUNT_SHAPE_TABLE_H
#define FW_GPU_COUNT_SHAPE_TABLE_H

#include "gpu/count/launch_key.h"
#include "gpu/count/passes.h"
#include "gpu/trace/work.h"

#include <stdatomic.h>

/* Launches that would need more are not counted. The last holds for each kind of shape. */
enum { FW_MOST_SHAPES = 32768, FW_MOST_GRIDS_OF_A_KERNEL = 128, FW_MOST_SHAPES_OF_A_GRID = 64 };

enum { FW_MOST_CHECKED_VARIANTS = 4, FW_MOST_SHAPE_SAMPLES = 12 };

struct fw_launch_shape {
    uint64_t hash;
    bool is_wide;
    fw_launch_shape *_Atomic wide; /* that of a shape which is not wide itself, or NULL */
    fw_launch_shape *next_of_grid;
    _Atomic int64_t launches;
    atomic_bool is_counted, is_void;

    /* These change only during a pass, which keeps all other launches out. */
    int64_t next_pass;
    uint64_t variants[FW_MOST_CHECKED_VARIANTS]; /* hashes of what its launches may differ in */
    size_t variant_count;
    fw_gpu_count count;

    /* The tracer's lock guards these too. A sample is a launch whose bytes were read. */
    double flops[FW_UNIT_COUNT];
    size_t sample_count;
    struct {
        uint64_t ticks;
        double bytes;
    } samples[FW_MOST_SHAPE_SAMPLES];
    fw_gpu_work first_sample;

    uint32_t words[]; /* of the arguments, unless it is wide */
};

/* Either may be NULL. Shapes last. */
typedef struct {
    fw_launch_shape *exact, *wide;
} fw_shapes_of_launch;

fw_shapes_of_launch fw_shape_table_find(const fw_launch_key *key);

#endif
