/* A libcuda.so.1 with two devices that only keeps time. A test that links it finds it loaded when
 * the library looks for the driver. It runs on the fake clock or on the real one.
 *
 * Device memory is host memory, and copies and sets happen at once. A kernel lasts the nanoseconds
 * in its first argument if it is named fw_hold or test_spin; test_fault spoils its context. Using a
 * handle that was destroyed, or that a reset took, aborts. */
#ifndef TEST_FAKE_CUDA_H
#define TEST_FAKE_CUDA_H

#include <stdbool.h>
#include <stdint.h>

enum { FAKE_CUDA_DEVICES = 2, FAKE_CUDA_L2_BYTES = 1 << 16, FAKE_CUDA_HIGHEST_MHZ = 2000 };
enum { FAKE_CUDA_BYTES_PER_NS = 10, FAKE_CUDA_PEAK_GBYTES_PER_SECOND = 1000 };

/* A kernel, or else a copy or fill of some bytes. */
typedef struct {
    enum { FAKE_KERNEL, FAKE_TO_DEVICE, FAKE_TO_HOST, FAKE_FILL } kind;
    const char *kernel;
    uint64_t bytes;
    int64_t start_ns, end_ns; /* the end is INT64_MAX after a fault */
    int device;
    uint32_t stream;
} fake_cuda_work;

/* What the fake CUPTI hears, on the calling thread. */
typedef struct {
    /* `status` is NULL at the entry. `launch` is cuLaunchKernel's parameters, or NULL. */
    void (*on_call)(const char *function, void *context, const int *status, const void *launch);
    void (*on_work)(const fake_cuda_work *work); /* NULL if captured */
} fake_cuda_tool;

typedef struct {
    /* Without one the driver's version is 0, which no real CUPTI suits. */
    const fake_cuda_tool *tool;

    /* Settings. Each time is in nanoseconds. */
    int64_t launch_ns;      /* the host's time in a launch */
    int64_t latency_ns;     /* from there until an idle stream starts the kernel */
    int64_t event_ns;       /* the stream's time after an event */
    int64_t graph_start_ns; /* the stream's time before a graph's first kernel */
    int64_t gap_ns;         /* the stream's time after a kernel that is not in a graph */
    int64_t write_back_ns;  /* added to a test_spin that follows another with no fw_sweep between */
    int sm_mhz;
    bool is_hopper; /* else its capability is one that does not exist */
    uint64_t most_allocation_bytes;
    bool no_memory_for_events;
    /* Hears of every launch, with the time at which the kernel starts. */
    void (*on_launch)(const char *kernel, void **arguments, int64_t start_ns);

    /* Counts. */
    int contexts_made, device_waits, stream_waits, event_waits, events_made, event_queries;
    int live_events, live_allocations, live_graphs;
} fake_cuda_state;

extern __attribute__((visibility("default"))) fake_cuda_state fake_cuda;

#endif
