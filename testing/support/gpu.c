#include "support/gpu.h"

#include "base/dynamic.h"
#include "gpu/driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static const char test_ptx[] = ".version 6.0\n"
                               ".target sm_50\n"
                               ".address_size 64\n"
                               ".visible .entry test_spin(.param .u64 nanoseconds) {\n"
                               "  .reg .u64 %span, %start, %spent;\n"
                               "  .reg .pred %short;\n"
                               "  ld.param.u64 %span, [nanoseconds];\n"
                               "  mov.u64 %start, %globaltimer;\n"
                               "spin:\n"
                               "  mov.u64 %spent, %globaltimer;\n"
                               "  sub.u64 %spent, %spent, %start;\n"
                               "  setp.lt.u64 %short, %spent, %span;\n"
                               "  @%short bra spin;\n"
                               "}\n"
                               ".visible .entry test_fault(.param .u64 nowhere) {\n"
                               "  .reg .u64 %nowhere;\n"
                               "  ld.param.u64 %nowhere, [nowhere];\n"
                               "  st.global.u64 [%nowhere], %nowhere;\n"
                               "}\n";

/* Loaded with the first context. */
static void *spin_kernel, *fault_kernel;

#define MUST(call)                                                                                 \
    do {                                                                                           \
        const int status = (call);                                                                 \
        if (status) {                                                                              \
            fprintf(stderr, "%s returned %d\n", #call, status);                                    \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

/* For what the library's own table rightly lacks. */
static void *driver_symbol(const char *name)
{
    return fw_cuda() ? fw_dynamic_symbol(fw_dynamic_open("libcuda.so.1"), name) : NULL;
}

bool test_gpu_is_fake(void)
{
    return driver_symbol("fake_cuda") != NULL;
}

int test_gpu_count(void)
{
    int (*const initialise)(unsigned) = driver_symbol("cuInit");
    int count = 0;
    return initialise && initialise(0) == 0 && fw_cuda()->device_count(&count) == 0 ? count : 0;
}

void test_gpu_require(void)
{
    if (test_gpu_count() > 0)
        return;
    printf("there is no GPU\n");
    exit(77);
}

void test_gpu_use(int device)
{
    int (*const set_current)(void *) = driver_symbol("cuCtxSetCurrent");
    void *context, *library;
    test_gpu_require();
    MUST(fw_cuda()->primary_retain(&context, device));
    MUST(set_current(context));
    if (!spin_kernel) {
        MUST(fw_cuda()->library_load(&library, test_ptx, NULL, NULL, 0, NULL, NULL, 0));
        MUST(fw_cuda()->library_kernel(&spin_kernel, library, "test_spin"));
        MUST(fw_cuda()->library_kernel(&fault_kernel, library, "test_fault"));
    }
    /* Loads the kernel into this context now, rather than inside a test's timed span. */
    MUST(test_gpu_spin(NULL, 0));
    MUST(test_gpu_wait(NULL));
}

bool test_gpu_is_active(int device)
{
    unsigned flags;
    int active = 0;
    return fw_cuda() && fw_cuda()->primary_state(device, &flags, &active) == 0 && active;
}

int test_gpu_current(void)
{
    int device;
    return fw_cuda()->context_device(&device) == 0 ? device : -1;
}

void test_gpu_reset(int device)
{
    int (*const reset)(int) = driver_symbol("cuDevicePrimaryCtxReset_v2");
    MUST(reset(device));
}

void *test_gpu_stream(void)
{
    void *stream;
    MUST(fw_cuda()->stream_create(&stream, FW_CUDA_STREAM_NON_BLOCKING));
    return stream;
}

static int launch_test_kernel(void *kernel, void *stream, uint64_t argument)
{
    return fw_cuda()->launch(kernel, 1, 1, 1, 1, 1, 1, 0, stream, (void *[]){&argument}, NULL);
}

int test_gpu_spin(void *stream, double seconds)
{
    return launch_test_kernel(spin_kernel, stream, (uint64_t)(seconds * 1e9 + 0.5));
}

int test_gpu_fault(void *stream)
{
    return launch_test_kernel(fault_kernel, stream, 8);
}

int test_gpu_wait(void *stream)
{
    return fw_cuda()->stream_synchronize(stream);
}

bool test_gpu_is_busy(void *stream)
{
    return fw_cuda()->stream_query(stream) == FW_CUDA_NOT_READY;
}

void test_gpu_begin_capture(void *stream)
{
    MUST(fw_cuda()->capture_begin(stream, 0));
}

bool test_gpu_end_capture(void *stream)
{
    void *graph;
    return fw_cuda()->capture_end(stream, &graph) == 0 && fw_cuda()->graph_destroy(graph) == 0;
}

void test_sleep(double seconds)
{
    const int64_t nanoseconds = (int64_t)(seconds * 1e9 + 0.5);
    const struct timespec span = {nanoseconds / 1000000000, nanoseconds % 1000000000};
    clock_nanosleep(CLOCK_MONOTONIC, 0, &span, NULL);
}

double test_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void test_host_work(double seconds)
{
    const double end = test_clock() + seconds;
    if (test_gpu_is_fake())
        test_sleep(seconds);
    else
        while (test_clock() < end)
            continue;
}
