#include "backends/cpu/roof_kernels.h"

FW_ROOF_KERNELS(avx512, __attribute__((target("avx512f"))), 64, 16)
FW_ROOF_KERNELS(avx2, __attribute__((target("avx2,fma"))), 32, 12)
FW_ROOF_KERNELS(avx, __attribute__((target("avx"))), 32, 12)
FW_ROOF_KERNELS(sse2, , 16, 12)

fw_roof_kernel *const *fw_roof_kernels(void)
{
    return __builtin_cpu_supports("avx512f")                                 ? avx512
           : __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? avx2
           : __builtin_cpu_supports("avx")                                   ? avx
                                                                             : sse2;
}
