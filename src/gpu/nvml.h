/* NVML, loaded at run time. This is the little of nvml.h that is needed, since not every CUDA
 * Toolkit installs it. Its functions return 0 for success. */
#ifndef FW_GPU_NVML_H
#define FW_GPU_NVML_H

#include <stdbool.h>

enum { FW_NVML_CLOCK_SM = 1, FW_NVML_FIELD_POWER_INSTANT = 186 };

typedef struct {
    unsigned id, scope;
    long long timestamp, latency;
    int type, status;
    union {
        unsigned milliwatts;
        double widest;
    } value;
} fw_nvml_field;

/* X(field, exported name, parameters) */
/* clang-format off */
#define FW_NVML_FUNCTIONS(X) \
    X(init, nvmlInit_v2, (void)) \
    X(shutdown, nvmlShutdown, (void)) \
    X(find, nvmlDeviceGetHandleByPciBusId_v2, (const char *pci_bus_id, void **device)) \
    X(fields, nvmlDeviceGetFieldValues, (void *device, int count, fw_nvml_field *fields)) \
    X(clock, nvmlDeviceGetClockInfo, (void *device, int domain, unsigned *mhz)) \
    X(highest_clock, nvmlDeviceGetMaxClockInfo, (void *device, int domain, unsigned *mhz)) \
    X(power, nvmlDeviceGetPowerUsage, (void *device, unsigned *milliwatts)) \
    X(power_limit, nvmlDeviceGetEnforcedPowerLimit, (void *device, unsigned *milliwatts)) \
    X(reasons, nvmlDeviceGetCurrentClocksThrottleReasons, \
      (void *device, unsigned long long *reasons))
/* clang-format on */

/* NVML's functions, and its handle of one card. */
typedef struct {
#define FW_NVML_FIELD(field, name, parameters) int(*field) parameters;
    FW_NVML_FUNCTIONS(FW_NVML_FIELD)
#undef FW_NVML_FIELD
    void *device;
} fw_nvml;

/* False without NVML or such a card. Otherwise end with nvml->shutdown(). */
bool fw_nvml_open(fw_nvml *nvml, const char *pci_bus_id);

#endif
