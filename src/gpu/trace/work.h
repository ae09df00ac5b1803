/* A piece of work that a GPU did, and the time that many pieces cover. */
#ifndef FW_GPU_TRACE_WORK_H
#define FW_GPU_TRACE_WORK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    FW_WORK_KERNEL,
    FW_WORK_TO_DEVICE,
    FW_WORK_TO_HOST,
    FW_WORK_ON_DEVICE,
    FW_WORK_BETWEEN_DEVICES,
    FW_WORK_ON_HOST,
    FW_WORK_FILL
} fw_gpu_work_kind;

/* Further kernels share the symbol FW_OTHER_KERNELS. */
enum { FW_MOST_KERNEL_SYMBOLS = 20000 };
#define FW_OTHER_KERNELS "(other kernels)"

/* What counting knows of a launch; all zeros if nothing. See gpu/count/shapes.h. */
typedef struct fw_launch_shape fw_launch_shape;
typedef struct {
    fw_launch_shape *shape;
    fw_launch_shape *passed; /* the shape whose count it was a pass of */
    uint8_t role;
} fw_launch_tag;

typedef struct {
    uint64_t launched; /* or 0 if the launch is unknown */
    uint64_t start;
    uint64_t end;
    const char *symbol; /* a kernel's, mangled. It lasts, and equal symbols are one pointer. */
    uint64_t bytes;     /* of a copy or fill */
    uint32_t device;
    uint32_t stream; /* CUPTI's number for it */
    fw_gpu_work_kind kind;
    bool pageable; /* a copy from or to such memory */
    fw_launch_tag tag;
} fw_gpu_work;

/* The time in which a device ran any of some work, for each device. All zeros is empty. */
typedef struct fw_gpu_busy {
    uint64_t ticks;
    uint64_t first_start;
    uint64_t last_start;
    uint64_t last_end; /* 0 while it is empty */
    uint32_t device;
    struct fw_gpu_busy *next;
} fw_gpu_busy;

/* Exact for work in the order of its starts. A straggler counts in full, so that the time is never
 * too short. */
void fw_gpu_busy_add(fw_gpu_busy *all, const fw_gpu_work *work);

/* The sum over the devices. */
uint64_t fw_gpu_busy_ticks(const fw_gpu_busy *busy);

void fw_gpu_busy_clear(fw_gpu_busy *busy);

#endif
