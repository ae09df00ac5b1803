/* What was counted inside kernels. docs/kernels.md describes the fields. */
#ifndef FW_RESULTS_KERNEL_H
#define FW_RESULTS_KERNEL_H

#include "results/record_merge.h"

/* The visits of warps to a section. Warps run side by side, so the total exceeds the kernel's time.
 */
typedef struct {
    int64_t count;
    double total_seconds;
    double min_seconds;
    double max_seconds;
    double error_seconds; /* of a total that was scaled up from a sample, at 95% confidence */
} fw_warp_times;

typedef struct {
    char *name;
    fw_warp_times times;
    double share; /* of the kernel's warps' total */
    int64_t early_exits;
} fw_phase_record;

typedef struct {
    char *name;
    int64_t count;
    int64_t active_lanes;
    double utilisation;
} fw_lanes_record;

typedef struct {
    char *name;
    int64_t value;
} fw_kernel_counter_record;

typedef struct {
    fw_text_list path; /* of the region that launched it; empty outside all regions */
    char *name;
    int64_t launches;
    fw_warp_times warps;
    int64_t untimed_warps; /* those that a sample stands for */
    FW_LIST(fw_phase_record) phases;
    FW_LIST(fw_lanes_record) lanes;
    FW_LIST(fw_kernel_counter_record) counters;
    int64_t dropped_names;
    int64_t timeline_blocks;
    int64_t dropped_blocks;
    bool incomplete;
} fw_kernel_record;

typedef FW_LIST(fw_kernel_record) fw_kernel_list;

extern const fw_record_type fw_phase_record_type;
extern const fw_record_type fw_lanes_record_type;
extern const fw_record_type fw_kernel_counter_record_type;
extern const fw_record_type fw_kernel_record_type;

/* Works out the shares and utilisations. */
void fw_kernel_update_ratios(fw_kernel_record *kernel);

#endif
