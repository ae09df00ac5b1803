#include "gpu/error.h"

#include "base/warn.h"
#include "flopwatch/timers.h"
#include "gpu/driver.h"

#include <stdatomic.h>

/* Only the first: a kernel's fault makes every later call fail too. */
static atomic_int first_cuda_error;

const char *fw_cuda_error_name(int status)
{
    const char *name = NULL;
    return fw_cuda()->error_name(status, &name) == FW_CUDA_SUCCESS ? name : "an unknown CUDA error";
}

bool fw_cuda_check(int status, const char *doing)
{
    if (status == FW_CUDA_SUCCESS)
        return true;
    const bool gone = status == FW_CUDA_NOT_INITIALIZED || status == FW_CUDA_DEINITIALIZED ||
                      status == FW_CUDA_CONTEXT_IS_DESTROYED;
    int none = 0;
    if (!gone && atomic_compare_exchange_strong(&first_cuda_error, &none, status))
        fw_warn("%s (%d) while %s; times taken since do not measure the GPU's work",
                fw_cuda_error_name(status), status, doing);
    return false;
}

int fw_gpu_error(void)
{
    return first_cuda_error;
}

const char *fw_gpu_error_name(void)
{
    const int error = first_cuda_error;
    return error ? fw_cuda_error_name(error) : "";
}
