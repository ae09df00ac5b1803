#include "measure/device_kernels.h"

#include "gpu/driver.h"

#include <pthread.h>

/* PTX, so that the library builds without nvcc. A stamp counts cycles up to steps of the global
 * timer, which makes it exact however coarse those are. */
static const char measure_ptx[] =
    ".version 6.0\n"
    ".target sm_50\n"
    ".address_size 64\n"

    ".visible .entry fw_hold(.param .u64 nanoseconds) {\n"
    "  .reg .u64 %end, %now;\n"
    "  .reg .pred %again;\n"
    "  ld.param.u64 %end, [nanoseconds];\n"
    "  mov.u64 %now, %globaltimer;\n"
    "  add.u64 %end, %end, %now;\n"
    "wait:\n"
    "  mov.u64 %now, %globaltimer;\n"
    "  setp.lt.u64 %again, %now, %end;\n"
    "  @%again bra wait;\n"
    "}\n"

    ".visible .entry fw_sweep(.param .u64 buffer, .param .u64 bytes) {\n"
    "  .reg .u32 %block, %blocks, %thread, %threads, %word<4>;\n"
    "  .reg .u64 %at, %end, %step;\n"
    "  .reg .pred %done;\n"
    "  ld.param.u64 %at, [buffer];\n"
    "  ld.param.u64 %end, [bytes];\n"
    "  add.u64 %end, %end, %at;\n"
    "  mov.u32 %block, %ctaid.x;\n"
    "  mov.u32 %blocks, %nctaid.x;\n"
    "  mov.u32 %thread, %tid.x;\n"
    "  mov.u32 %threads, %ntid.x;\n"
    "  mad.lo.u32 %thread, %block, %threads, %thread;\n"
    "  mul.lo.u32 %threads, %blocks, %threads;\n"
    "  mad.wide.u32 %at, %thread, 16, %at;\n"
    "  mul.wide.u32 %step, %threads, 16;\n"
    "next:\n"
    "  setp.ge.u64 %done, %at, %end;\n"
    "  @%done ret;\n"
    "  ld.volatile.global.v4.u32 {%word0, %word1, %word2, %word3}, [%at];\n"
    "  add.u64 %at, %at, %step;\n"
    "  bra next;\n"
    "}\n"

    ".visible .entry fw_stamp(.param .u64 stamp, .param .u64 nanoseconds) {\n"
    "  .reg .u64 %stamp, %least, %entry, %before, %step, %lead, %first, %span, %cycles;\n"
    "  .reg .pred %again;\n"
    "  mov.u64 %entry, %clock64;\n"
    "  mov.u64 %before, %globaltimer;\n"
    "  ld.param.u64 %stamp, [stamp];\n"
    "  ld.param.u64 %least, [nanoseconds];\n"
    "step:\n"
    "  mov.u64 %step, %globaltimer;\n"
    "  mov.u64 %first, %clock64;\n"
    "  setp.eq.u64 %again, %step, %before;\n"
    "  @%again bra step;\n"
    "count:\n"
    "  mov.u64 %span, %globaltimer;\n"
    "  mov.u64 %cycles, %clock64;\n"
    "  sub.u64 %span, %span, %step;\n"
    "  setp.lt.u64 %again, %span, %least;\n"
    "  @%again bra count;\n"
    "  sub.u64 %lead, %first, %entry;\n"
    "  sub.u64 %cycles, %cycles, %first;\n"
    "  st.global.v2.u64 [%stamp], {%step, %lead};\n"
    "  st.global.v2.u64 [%stamp + 16], {%span, %cycles};\n"
    "}\n";

enum { SWEEP_BLOCK_THREADS = 256, SWEEP_BLOCKS_PER_MULTIPROCESSOR = 8 };

/* A CUlibrary's kernels belong to no context, so they outlive cudaDeviceReset and are kept. */
static void *hold_kernel, *sweep_kernel, *stamp_kernel;
static pthread_mutex_t device_kernels_lock = PTHREAD_MUTEX_INITIALIZER;

static int compile_device_kernels(const fw_cuda_driver *cuda)
{
    void *library;
    int status = cuda->library_load(&library, measure_ptx, NULL, NULL, 0, NULL, NULL, 0);
    if (status == FW_CUDA_SUCCESS)
        status = cuda->library_kernel(&hold_kernel, library, "fw_hold");
    if (status == FW_CUDA_SUCCESS)
        status = cuda->library_kernel(&sweep_kernel, library, "fw_sweep");
    if (status == FW_CUDA_SUCCESS)
        status = cuda->library_kernel(&stamp_kernel, library, "fw_stamp");
    return status;
}

int fw_load_device_kernels(void)
{
    pthread_mutex_lock(&device_kernels_lock);
    const int status = stamp_kernel ? FW_CUDA_SUCCESS : compile_device_kernels(fw_cuda());
    pthread_mutex_unlock(&device_kernels_lock);
    return status;
}

static int launch_device_kernel(void *kernel, unsigned blocks, unsigned threads, void *stream,
                                void **arguments)
{
    return fw_cuda()->launch(kernel, blocks, 1, 1, threads, 1, 1, 0, stream, arguments, NULL);
}

int fw_launch_hold(void *stream, double seconds)
{
    uint64_t nanoseconds = (uint64_t)(seconds * 1e9);
    return launch_device_kernel(hold_kernel, 1, 1, stream, (void *[]){&nanoseconds});
}

int fw_launch_sweep(void *stream, uint64_t buffer, size_t bytes, int multiprocessors)
{
    uint64_t size = bytes;
    return launch_device_kernel(sweep_kernel, multiprocessors * SWEEP_BLOCKS_PER_MULTIPROCESSOR,
                                SWEEP_BLOCK_THREADS, stream, (void *[]){&buffer, &size});
}

int fw_launch_stamp(void *stream, uint64_t stamp, uint64_t nanoseconds)
{
    return launch_device_kernel(stamp_kernel, 1, 1, stream, (void *[]){&stamp, &nanoseconds});
}
