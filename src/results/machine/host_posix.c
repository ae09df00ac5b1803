#include "results/machine/describe.h"
#include "results/machine/host.h"

#include <errno.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

/* x86 gives a model name, POWER a "cpu", and Arm only the number of the part. */
static void describe_processor(fw_machine *machine)
{
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file)
        return;
    char line[256];
    char name[256];
    char part[64];
    while (!machine->cpu && fgets(line, sizeof line, file)) {
        if (sscanf(line, "model name : %255[^\n]", name) == 1 ||
            sscanf(line, "cpu : %255[^\n]", name) == 1) {
            fw_set_text(&machine->cpu, name);
        } else if (sscanf(line, "CPU part : %63s", part) == 1) {
            snprintf(name, sizeof name, "Arm part %s", part);
            fw_set_text(&machine->cpu, name);
        }
    }
    fclose(file);
}

void fw_describe_machine(fw_machine *machine)
{
    struct utsname names;
    if (uname(&names) == 0) {
        char system[sizeof names];
        snprintf(system, sizeof system, "%s %s %s", names.sysname, names.release, names.machine);
        fw_set_text(&machine->host, names.nodename);
        fw_set_text(&machine->system, system);
    }
    describe_processor(machine);

    cpu_set_t allowed;
    bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    machine->cpu_threads = known ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
    int64_t pages = sysconf(_SC_PHYS_PAGES);
    if (pages > 0)
        machine->memory_bytes = pages * sysconf(_SC_PAGESIZE);
}

const char *fw_host_program_name(void)
{
    return program_invocation_short_name;
}

bool fw_host_date(struct tm *date)
{
    time_t now = time(NULL);
    return gmtime_r(&now, date) != NULL;
}
