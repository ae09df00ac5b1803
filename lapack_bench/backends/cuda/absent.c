/* The CUDA back end of a build without the toolkit. */
#include "engine/backend.h"

int fw_cuda_device_count(char reason[FW_REASON_SIZE])
{
    fw_decline(reason, "this program was built without CUDA");
    return 0;
}

fw_backend *fw_backend_open_cuda(int device, char reason[FW_REASON_SIZE])
{
    (void)device;
    fw_cuda_device_count(reason);
    return NULL;
}
