#include "driver/roofline.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

/* Flops per multiprocessor and clock, dense, from NVIDIA's architecture papers. FP64 counts the
 * tensor cores where they have it, as cuBLAS uses them. 0 is unknown: cards of capability 7.5, 8.6,
 * 8.9 and 12.0 are sold with their tensor cores at full or at half rate. */
typedef struct {
    int compute_capability;
    int fp32, fp64, tf32, fp16;
} architecture;

static const architecture architectures[] = {
    {70, 128, 64, 0, 1024}, {75, 128, 4, 0, 0},         {80, 128, 128, 1024, 2048},
    {86, 256, 4, 0, 0},     {89, 256, 4, 0, 0},         {90, 256, 256, 2048, 4096},
    {120, 256, 4, 0, 0},    {100, 256, 128, 4096, 8192}};

static int flops_per_clock(const architecture *chip, fw_precision precision)
{
    switch (precision) {
    case FW_PRECISION_S:
    case FW_PRECISION_C:
        return chip->fp32;
    case FW_PRECISION_D:
    case FW_PRECISION_Z:
        return chip->fp64;
    case FW_PRECISION_TF32:
        return chip->tf32;
    default:
        return chip->fp16;
    }
}

/* These have Hopper's capability, but were sold with much of its arithmetic turned off. */
static bool is_cut_down(const char *name)
{
    const char *h20 = strstr(name, " H20");
    return strstr(name, " H800") || (h20 && !isdigit((unsigned char)h20[strlen(" H20")]));
}

double fw_peak_gflops(const fw_backend_info *gpu, fw_precision precision)
{
    double peak = 0;
    for (size_t i = 0; i < sizeof architectures / sizeof *architectures; i++)
        if (architectures[i].compute_capability == gpu->compute_capability)
            peak = gpu->max_sm_clock_khz / 1e6 * gpu->multiprocessors *
                   flops_per_clock(&architectures[i], precision);
    return peak > 0 && !is_cut_down(gpu->device) ? peak : NAN;
}

double fw_peak_gbytes_per_second(const fw_backend_info *gpu)
{
    return fw_memory_peak(gpu->memory_clock_khz, gpu->memory_bus_bits);
}

void fw_set_roofline(fw_case *record, const fw_backend_info *gpu, const fw_call *call)
{
    if (!gpu->gpu || fw_routines[call->routine].crosses_bus)
        return;
    /* Emulation does the arithmetic on other units than the precision's own. */
    if (strcmp(gpu->math_mode, "default") == 0)
        record->peak_gflops = fw_peak_gflops(gpu, call->precision);
    /* One roof alone would do only for the routines that memory always bounds. */
    const fw_family family = fw_routines[call->routine].family;
    if (!isnan(record->peak_gflops) || !fw_family_is_dense(family))
        record->peak_gbytes_per_second = fw_peak_gbytes_per_second(gpu);
}
