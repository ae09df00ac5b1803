/* The FFT plans that the program has made. One thread may make a plan and any other execute it, so
 * all share one table, which needs no lock. */
#ifndef FW_PRELOAD_INTERFACES_PLANS_H
#define FW_PRELOAD_INTERFACES_PLANS_H

#include <stdint.h>

/* All are integers of a shape's key. A batch of 0 says that the plan is not known. */
typedef struct {
    int64_t routine;   /* an fw_routine_id, or FW_UNRATED */
    int64_t precision; /* an fw_precision, or FW_ANY_PRECISION */
    int64_t rank;
    int64_t m; /* the points that lie side by side */
    int64_t n;
    int64_t k; /* all further dimensions together */
    int64_t batch;
    int64_t input_step; /* from one point to the next; 0 if it is not given */
    int64_t output_step;
    int64_t manner; /* these bits: */
} fw_transform;

enum { FW_FFT_ESTIMATED = 1, FW_FFT_IN_PLACE = 2, FW_FFT_INTERLEAVED = 4 };

typedef struct fw_fft_plan {
    uintptr_t handle;
    fw_transform transform;
    void *stream;
    struct fw_fft_plan *next;
} fw_fft_plan;

/* NULL if there is none. */
fw_fft_plan *fw_fft_plan_find(uintptr_t handle);

/* The same, or a blank one. None is freed: a destroyed plan's handle soon comes again. NULL without
 * memory. Keeps errno. */
fw_fft_plan *fw_fft_plan_get(uintptr_t handle);

#endif
