/* What the figures of cases share. */
#ifndef FW_CLI_PLOT_CASES_H
#define FW_CLI_PLOT_CASES_H

#include "plot/figure.h"

/* Its GFLOP/s, or else GB/s, or else seconds, with their interval; x is left 0. */
fw_point fw_case_speed(const fw_case *record);
const char *fw_case_unit(const fw_case *record);

/* The words of its name after the first, without the sizes, and what qualifies its rate. For
 * free(). */
char *fw_case_options(const fw_case *record);

/* The threads that its library was given, or FW_MISSING. */
int64_t fw_case_threads(const fw_case *record);

/* Masks for fw_setup_label(). */
typedef struct {
    unsigned varying;
    unsigned colouring; /* the libraries, if they differ; else all that varies */
} fw_setup_masks;

fw_setup_masks fw_masks_along_size(const fw_plot_input *input);

/* Without the threads; and without the files, if they differ in their threads. */
fw_setup_masks fw_masks_along_threads(const fw_plot_input *input);

/* A curve in the colour of its setup's `colouring` label, or in its own if that is NULL. */
fw_curve *fw_setup_curve(fw_figure *figure, fw_panel *panel, const char *label, fw_curve_kind kind,
                         const char *colouring);

/* What to draw against size in place of the speed. A case whose y is NaN is left out. */
typedef struct {
    const char *unit;
    fw_point (*value)(const fw_case *record, void *data);
    void *data;
} fw_quantity;

void fw_build_size_figure(const fw_plot_input *input, const fw_quantity *quantity,
                          fw_figure *figure);

#endif
