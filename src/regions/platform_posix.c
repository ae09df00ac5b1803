#include "regions/platform.h"

#include "regions/record/name.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

int64_t fw_process_id(void)
{
    return getpid();
}

/* The start is the 22nd field, in whole ticks since boot. The second, a name, may hold anything. */
double fw_thread_age_seconds(void)
{
    enum { START_FIELD = 22 };
    char text[1024] = "";
    const int file = open("/proc/thread-self/stat", O_RDONLY | O_CLOEXEC);
    const char *field =
        file >= 0 && read(file, text, sizeof text - 1) > 0 ? strrchr(text, ')') : NULL;
    if (file >= 0)
        close(file);
    for (int number = 2; field && number < START_FIELD; number++)
        field = strchr(field + 1, ' ');
    struct timespec now;
    if (!field || clock_gettime(CLOCK_BOOTTIME, &now) != 0)
        return 0;
    const double start = (double)(strtoull(field, NULL, 10) + 1) / (double)sysconf(_SC_CLK_TCK);
    const double age = (double)now.tv_sec + (double)now.tv_nsec * 1e-9 - start;
    return age > 0 ? age : 0;
}

char *fw_absolute_path(const char *path)
{
    char folder[PATH_MAX]; /* getcwd() would allocate, which the last report may not */
    if (path[0] == '/' || !getcwd(folder, sizeof folder))
        return strdup(path);
    char *absolute;
    return asprintf(&absolute, "%s/%s", folder, path) < 0 ? NULL : absolute;
}

void *fw_program_symbol(const char *name)
{
    return dlsym(RTLD_DEFAULT, name);
}

/* The claim is a lock on one byte of the folder, chosen by the name, so it leaves no file and ends
 * with the process. A folder takes only shared locks: each process locks, then looks for others. */
bool fw_claim_path(const char *path)
{
    const char *slash = strrchr(path, '/');
    char *folder = slash ? strndup(path, (size_t)(slash - path) + 1) : NULL;
    const int descriptor = folder ? open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    free(folder);
    if (descriptor < 0)
        return true;
    const off_t byte = (off_t)(fw_name_hash(fw_name_of_string(slash), 0) >> 33);
    struct flock own = {.l_type = F_RDLCK, .l_start = byte, .l_len = 1};
    struct flock other = {.l_type = F_WRLCK, .l_start = byte, .l_len = 1};
    const bool locked = fcntl(descriptor, F_OFD_SETLK, &own) == 0;
    const bool taken =
        locked && fcntl(descriptor, F_OFD_GETLK, &other) == 0 && other.l_type != F_UNLCK;
    if (!locked || taken)
        close(descriptor);
    return !taken;
}

/* The clock starts at each boot, and a time namespace shifts it. */
void fw_monotonic_clock_name(char *name, size_t size)
{
    char boot[37] = ""; /* a UUID */
    const int file = open("/proc/sys/kernel/random/boot_id", O_RDONLY | O_CLOEXEC);
    const bool known = file >= 0 && read(file, boot, sizeof boot - 1) == sizeof boot - 1;
    if (file >= 0)
        close(file);
    struct stat space;
    const unsigned long long number = stat("/proc/self/ns/time", &space) == 0 ? space.st_ino : 0;
    *name = '\0';
    if (known)
        snprintf(name, size, "%s/%llu", boot, number);
}
