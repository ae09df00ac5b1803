/* An NVML whose card draws 650 of 700 W, held back by its power cap. Like a driver from before
 * instant power readings, it has no field values. */
#include <stddef.h>

#define NVML_FUNCTION(name, ...)                                                                   \
    __attribute__((visibility("default"))) int name(__VA_ARGS__);                                  \
    int name(__VA_ARGS__)
#define UNUSED __attribute__((unused))

enum { SUCCESS = 0, NOT_SUPPORTED = 3 };

NVML_FUNCTION(nvmlInit_v2, void)
{
    return SUCCESS;
}

NVML_FUNCTION(nvmlShutdown, void)
{
    return SUCCESS;
}

NVML_FUNCTION(nvmlDeviceGetHandleByPciBusId_v2, UNUSED const char *id, void **device)
{
    *device = NULL;
    return SUCCESS;
}

NVML_FUNCTION(nvmlDeviceGetFieldValues, UNUSED void *device, UNUSED int count, UNUSED void *fields)
{
    return NOT_SUPPORTED;
}

NVML_FUNCTION(nvmlDeviceGetClockInfo, UNUSED void *device, UNUSED int domain, unsigned *mhz)
{
    *mhz = 1410;
    return SUCCESS;
}

NVML_FUNCTION(nvmlDeviceGetMaxClockInfo, UNUSED void *device, UNUSED int domain, unsigned *mhz)
{
    *mhz = 2100;
    return SUCCESS;
}

NVML_FUNCTION(nvmlDeviceGetPowerUsage, UNUSED void *device, unsigned *milliwatts)
{
    *milliwatts = 650000;
    return SUCCESS;
}

NVML_FUNCTION(nvmlDeviceGetEnforcedPowerLimit, UNUSED void *device, unsigned *milliwatts)
{
    *milliwatts = 700000;
    return SUCCESS;
}

NVML_FUNCTION(nvmlDeviceGetCurrentClocksThrottleReasons, UNUSED void *device,
              unsigned long long *reasons)
{
    const unsigned long long idle = 0x1, power_cap = 0x4;
    *reasons = idle | power_cap;
    return SUCCESS;
}
