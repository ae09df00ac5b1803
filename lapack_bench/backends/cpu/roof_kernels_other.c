/* Arm's NEON and POWER's VSX have 32 or more registers of 16 bytes. */
#include "backends/cpu/roof_kernels.h"

FW_ROOF_KERNELS(narrow, , 16, 24)

fw_roof_kernel *const *fw_roof_kernels(void)
{
    return narrow;
}
