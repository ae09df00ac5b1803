#include "results/machine/describe.h"
#include "results/machine/host.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

static void describe_from_registry(char **field, const char *key, const char *value)
{
    char text[256];
    DWORD bytes = sizeof text;
    if (RegGetValueA(HKEY_LOCAL_MACHINE, key, value, RRF_RT_REG_SZ, NULL, text, &bytes) ==
        ERROR_SUCCESS)
        fw_set_text(field, text);
}

void fw_describe_machine(fw_machine *machine)
{
    char host[256];
    DWORD length = sizeof host;
    if (GetComputerNameExA(ComputerNameDnsHostname, host, &length))
        fw_set_text(&machine->host, host);
    describe_from_registry(&machine->system, "SOFTWARE\\Microsoft\\Windows NT\\CurrentVersion",
                           "ProductName");
    describe_from_registry(&machine->cpu, "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\0",
                           "ProcessorNameString");

    machine->cpu_threads = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    if (GlobalMemoryStatusEx(&memory))
        machine->memory_bytes = (int64_t)memory.ullTotalPhys;
}

const char *fw_host_program_name(void)
{
    const char *path = _pgmptr ? _pgmptr : "";
    const char *separator = strrchr(path, '\\');
    return separator ? separator + 1 : path;
}
