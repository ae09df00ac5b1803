#include "regions/platform.h"

#include "regions/record/name.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

#include <psapi.h>

int64_t fw_process_id(void)
{
    return GetCurrentProcessId();
}

double fw_thread_age_seconds(void)
{
    return 0;
}

char *fw_absolute_path(const char *path)
{
    return _fullpath(NULL, path, 0);
}

void *fw_program_symbol(const char *name)
{
    enum { MOST_MODULES = 1024 };
    HMODULE modules[MOST_MODULES];
    DWORD bytes;
    if (!K32EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &bytes))
        return NULL;
    for (size_t i = 0; i < bytes / sizeof(HMODULE) && i < MOST_MODULES; i++) {
        void *function = (void *)GetProcAddress(modules[i], name);
        if (function)
            return function;
    }
    return NULL;
}

/* The claim is a named event, which ends with the last process that holds it. */
bool fw_claim_path(const char *path)
{
    char name[32];
    snprintf(name, sizeof name, "flopwatch-%llx",
             (unsigned long long)fw_name_hash(fw_name_of_string(path), 0));
    HANDLE claim = CreateEventA(NULL, FALSE, FALSE, name);
    const bool taken = claim && GetLastError() == ERROR_ALREADY_EXISTS;
    if (taken)
        CloseHandle(claim);
    return !taken;
}

void fw_monotonic_clock_name(char *name, size_t size)
{
    (void)size;
    *name = '\0';
}
