/* A tree of times, drawn with each frame under its parent and as wide as its time. */
#ifndef FW_CLI_PAGE_ICICLE_H
#define FW_CLI_PAGE_ICICLE_H

#include "results/key_index.h"

#include <stdio.h>

enum { FW_ROOT_FRAME = 0 };

typedef struct {
    size_t parent;
    const char *name; /* borrowed */
    const char *colour;
    double seconds; /* with its children's. If it is NaN, it becomes their sum */
    double gflops;  /* 0 or NaN for none */
    bool nominal, lower_bound;
} fw_frame;

/* All zeros is empty. The first frame is the root. */
typedef struct {
    FW_LIST(fw_frame) frames;
    fw_key_index index;
} fw_icicle;

/* Returns the frame's place. One with the same parent, name and colour gains its seconds. */
size_t fw_icicle_add(fw_icicle *icicle, fw_frame frame);

/* Draws the `top` widest frames and sums the rest, with times divided by `processes`; or nothing if
 * the root has no children to see. Frees the icicle. */
void fw_write_icicle(FILE *stream, fw_icicle *icicle, const char *heading, double processes,
                     size_t top);

#endif
