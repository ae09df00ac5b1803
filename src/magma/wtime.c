/* Many programs have a wtime of their own. This one is weak, alone in its object file, and never
 * called by the library. */
#include "flopwatch/magma.h"

#include "base/linkage.h"
#include "clock/clock.h"
#include "gpu/wait.h"

FW_REPLACEABLE double wtime(void)
{
    fw_gpu_wait_device();
    return fw_clock_seconds();
}
