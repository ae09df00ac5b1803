#include "results/machine/describe.h"
#include "results/machine/host.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

/* x86 gives a model name, POWER a "cpu", and Arm only the number of the part. Without fopen(),
 * which is not safe in a signal handler. */
static void describe_processor(fw_machine *machine)
{
    char text[4096];
    const int file = open("/proc/cpuinfo", O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return;
    const ssize_t length = read(file, text, sizeof text - 1);
    close(file);
    text[length > 0 ? length : 0] = '\0';
    char name[256];
    char part[64];
    char *rest;
    for (const char *line = strtok_r(text, "\n", &rest); line && !machine->cpu;
         line = strtok_r(NULL, "\n", &rest)) {
        if (sscanf(line, "model name : %255[^\n]", name) == 1 ||
            sscanf(line, "cpu : %255[^\n]", name) == 1) {
            fw_set_text(&machine->cpu, name);
        } else if (sscanf(line, "CPU part : %63s", part) == 1) {
            snprintf(name, sizeof name, "Arm part %s", part);
            fw_set_text(&machine->cpu, name);
        }
    }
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
