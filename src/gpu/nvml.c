#include "gpu/nvml.h"

#include "base/dynamic.h"

bool fw_nvml_open(fw_nvml *nvml, const char *pci_bus_id)
{
    void *library = fw_dynamic_open("libnvidia-ml.so.1");
    if (!library)
        return false;
    bool whole = true;
#define FW_NVML_LOAD(field, name, parameters)                                                      \
    whole &= (nvml->field = fw_dynamic_symbol(library, #name)) != 0;
    FW_NVML_FUNCTIONS(FW_NVML_LOAD)
#undef FW_NVML_LOAD
    if (!whole || nvml->init() != 0)
        return false;
    if (nvml->find(pci_bus_id, &nvml->device) == 0)
        return true;
    nvml->shutdown();
    return false;
}
