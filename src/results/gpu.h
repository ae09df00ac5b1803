/* What the GPUs did, as traced. docs/results-format.md describes the fields. Everything adds up
 * over devices and processes. */
#ifndef FW_RESULTS_GPU_H
#define FW_RESULTS_GPU_H

#include "results/count.h"
#include "results/region.h"

/* The part of a kernel's or a copy's launches that one region made. */
typedef struct {
    fw_text_list path; /* of the innermost region; empty outside all */
    int64_t launches;
    double seconds;
} fw_gpu_share;

typedef FW_LIST(fw_gpu_share) fw_gpu_share_list;

typedef struct {
    char *name;   /* as people write it */
    char *symbol; /* as the compiler wrote it */
    int64_t launches;
    double seconds; /* the sum, also of launches that overlap */
    double min_seconds;
    double max_seconds;
    fw_counted counted;
    fw_gpu_share_list regions;
} fw_gpu_kernel;

typedef enum {
    FW_COPY_TO_DEVICE,
    FW_COPY_TO_HOST,
    FW_COPY_ON_DEVICE,
    FW_COPY_BETWEEN_DEVICES,
    FW_COPY_ON_HOST,
    FW_COPY_FILL
} fw_copy_direction;

typedef struct {
    fw_copy_direction direction;
    bool pageable;
    int64_t copies;
    double bytes;
    double seconds;
    double gbytes_per_second; /* see fw_gpu_finish() */
    fw_gpu_share_list regions;
} fw_gpu_copy;

typedef FW_LIST(fw_gpu_kernel) fw_gpu_kernel_list;
typedef FW_LIST(fw_gpu_copy) fw_gpu_copy_list;

typedef struct {
    int64_t devices;         /* that ran work; one that several processes use counts for each */
    double observed_seconds; /* the time traced, times the devices; missing if none was */
    double kernel_seconds;   /* in which a kernel ran */
    double busy_seconds;     /* in which a kernel, a copy or a fill did */
    double waiting_seconds;  /* of all host threads */
    int64_t dropped_launches;
    int64_t untraced_launches;
    char *not_traced; /* why CUDA was used and not traced, as a clause with its cure */
    fw_counting counting;
    fw_gpu_kernel_list kernels;
    fw_gpu_copy_list copies;
} fw_gpu_activity;

extern const fw_record_type fw_gpu_share_type;
extern const fw_record_type fw_gpu_kernel_type;
extern const fw_record_type fw_gpu_copy_type;
extern const fw_record_type fw_gpu_activity_type;

/* Fills an empty list with the names from the root to a region. False without memory. */
bool fw_region_path(const fw_region_list *regions, size_t region, fw_text_list *path);

/* Appends the share of regions->items[region], which may be FW_MISSING. False without memory. */
bool fw_gpu_share_add(fw_gpu_share_list *shares, const fw_region_list *regions, int64_t region,
                      int64_t launches, double seconds);

/* Joins the shares of one path, derives the rates, and puts every list's heaviest first. Call it
 * when the records are complete. False without memory. */
bool fw_gpu_finish(fw_gpu_activity *gpu);

/* "host to device, pageable" */
const char *fw_gpu_copy_name(const fw_gpu_copy *copy);

#endif
