#include "kernel/context.h"

#include "gpu/error.h"

#include <stdlib.h>

/* Asking a destroyed context for its id would tell too, but as an error in compute-sanitizer. */
static bool context_is_shut_down(const fw_kernel_context *context)
{
    unsigned flags;
    int active = 0;
    return context->primary &&
           (fw_cuda()->primary_state(context->device, &flags, &active) || !active);
}

void *fw_launch_context(const fw_kernel_context *known_contexts, uint64_t *id)
{
    void *handle;
    fw_context first;
    /* The runtime gives device 0 to a thread that has chosen none. */
    if (fw_cuda_in_use(&handle) && !handle && fw_context_enter_device(&first, 0)) {
        handle = first.handle;
        fw_context_leave(&first);
    }
    const fw_kernel_context *context = known_contexts;
    while (context && context->handle != handle)
        context = context->next;
    *id = handle && !(context && context_is_shut_down(context)) ? fw_context_id(handle) : 0;
    return *id ? handle : NULL;
}

bool fw_kernel_context_enter(const fw_kernel_context *context, fw_context_visit *visit)
{
    if (context_is_shut_down(context) ||
        !fw_context_reenter(&visit->entered, context->handle, context->id))
        return false;
    visit->capture_mode = fw_capture_relax(visit->entered.cuda);
    return true;
}

void fw_kernel_context_leave(const fw_context_visit *visit)
{
    fw_capture_restore(visit->entered.cuda, visit->capture_mode);
    fw_context_leave(&visit->entered);
}

void fw_kernel_context_identify(fw_kernel_context *context)
{
    fw_context_visit visit;
    fw_context primary;
    if (!fw_kernel_context_enter(context, &visit))
        return;
    if (visit.entered.cuda->context_device(&context->device) == FW_CUDA_SUCCESS &&
        fw_context_enter_device(&primary, context->device)) {
        context->primary = primary.handle == context->handle;
        fw_context_leave(&primary);
    }
    fw_kernel_context_leave(&visit);
}

bool fw_kernel_context_wait(const fw_kernel_context *context)
{
    fw_context_visit visit;
    if (!fw_kernel_context_enter(context, &visit))
        return false;
    const int status = visit.entered.cuda->context_synchronize();
    fw_kernel_context_leave(&visit);
    return fw_cuda_check(status, "waiting for kernels' results");
}

static int finish_context_transfer(const fw_kernel_context *context, int status)
{
    return status == FW_CUDA_SUCCESS ? fw_cuda()->stream_synchronize(context->stream) : status;
}

int fw_kernel_context_read(const fw_kernel_context *context, void *to, uint64_t from, size_t bytes)
{
    return finish_context_transfer(context,
                                   fw_cuda()->copy_to_host(to, from, bytes, context->stream));
}

int fw_kernel_context_write(const fw_kernel_context *context, uint64_t to, const void *from,
                            size_t bytes)
{
    return finish_context_transfer(context,
                                   fw_cuda()->copy_to_device(to, from, bytes, context->stream));
}

/* A copy, since a memset is a kernel, and would wait for room on a full GPU. */
int fw_kernel_context_zero(const fw_kernel_context *context, uint64_t address, size_t bytes)
{
    void *zeros = calloc(bytes, 1);
    const int status =
        zeros ? fw_kernel_context_write(context, address, zeros, bytes) : FW_CUDA_OUT_OF_MEMORY;
    free(zeros);
    return status;
}

int fw_kernel_context_allocate(fw_kernel_context *context, size_t bytes, uint64_t *address)
{
    const fw_cuda_driver *cuda = fw_cuda();
    uint64_t memory = 0;
    int status = context->stream
                     ? FW_CUDA_SUCCESS
                     : cuda->stream_create(&context->stream, FW_CUDA_STREAM_NON_BLOCKING);
    if (status == FW_CUDA_SUCCESS)
        status = cuda->memory_allocate(&memory, bytes);
    if (status == FW_CUDA_SUCCESS)
        status = fw_kernel_context_zero(context, memory, bytes);
    if (status == FW_CUDA_SUCCESS)
        *address = memory;
    else if (memory)
        cuda->memory_free(memory);
    return status;
}
