#include "engine/host.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LINE_SIZE = 1024, PATH_SIZE = 2 * LINE_SIZE };

/* What follows `key` on the first line that starts with it; NULL if there is none. */
static const char *find_line(const char *folder, const char *name, const char *key,
                             char line[LINE_SIZE])
{
    char path[PATH_SIZE + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "r");
    if (!file)
        return NULL;
    bool found = false;
    while (!found && fgets(line, LINE_SIZE, file))
        found = strncmp(line, key, strlen(key)) == 0;
    fclose(file);
    return found ? line + strlen(key) : NULL;
}

static double number_in_file(const char *folder, const char *name, const char *key)
{
    char line[LINE_SIZE], *end = NULL;
    const char *text = find_line(folder, name, key, line);
    const double number = text ? strtod(text, &end) : NAN;
    return end == text ? NAN : number;
}

typedef struct {
    const char *marker; /* in a line of /proc/self/cgroup, before the group's path */
    const char *mount, *limit, *resident_key;
} cgroup_version;

static const cgroup_version cgroup_versions[] = {
    {"0::", "/sys/fs/cgroup", "memory.max", "anon "},
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "total_rss "},
};

/* The tightest of the group and its ancestors, as a batch system limits a job. NaN for none. */
static double room_in_group(const cgroup_version *version, const char *group)
{
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%s%.*s", version->mount, (int)strcspn(group, "\n"), group);
    double room = NAN;
    while (strlen(folder) >= strlen(version->mount)) {
        const double limit = number_in_file(folder, version->limit, "");
        if (!isnan(limit))
            room =
                fmin(room,
                     limit - fmax(number_in_file(folder, "memory.stat", version->resident_key), 0));
        *strrchr(folder, '/') = '\0';
    }
    return room;
}

static double room_in_container(void)
{
    FILE *groups = fopen("/proc/self/cgroup", "r");
    if (!groups)
        return NAN;
    double room = NAN;
    for (char line[LINE_SIZE]; fgets(line, sizeof line, groups);) {
        for (size_t i = 0; i < sizeof cgroup_versions / sizeof cgroup_versions[0]; i++) {
            const cgroup_version *version = &cgroup_versions[i];
            const char *marker = strstr(line, version->marker);
            if (marker)
                room = fmin(room, room_in_group(version, marker + strlen(version->marker)));
        }
    }
    fclose(groups);
    return room;
}

double fw_host_free_bytes(void)
{
    const double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    const double available = 1024 * number_in_file("/proc", "meminfo", "MemAvailable:");
    return fmax(fmin(fmin(installed, available), room_in_container()), 0);
}
