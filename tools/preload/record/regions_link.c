#include "preload/record/regions_link.h"

#include "base/warn.h"
#include "clock/clock.h"
#include "preload/bind/object.h"
#include "preload/record/counts_writer.h"

#include <dlfcn.h>
#include <fenv.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* It has no lock, which a thread could await while it holds the dynamic linker's. */
const fw_regions_link *_Atomic fw_linked_regions;

static atomic_bool loading_has_failed;

/* With the process's number it names the file, since exec() keeps that number. */
static uint64_t first_link_tick;

enum { REGIONS_PATH_BYTES = PATH_MAX + 64 };

static const char *regions_path(char path[REGIONS_PATH_BYTES])
{
    snprintf(path, REGIONS_PATH_BYTES, "%s/" FW_COUNTS_REGIONS "%d-%llx.json", fw_counts_folder(),
             getpid(), (unsigned long long)first_link_tick);
    return path;
}

void fw_save_linked_regions(int (*report)(const char *path))
{
    char path[REGIONS_PATH_BYTES];
    fenv_t floating_point; /* the program may trap exceptions */
    feholdexcept(&floating_point);
    if (access(fw_counts_folder(), W_OK) == 0)
        report(regions_path(path));
    fesetenv(&floating_point);
}

static void save_regions(void)
{
    fw_save_linked_regions(fw_linked_regions->hooks.report);
    if (fw_linked_regions->hooks.prints_tree()) /* with the ranges in it */
        fw_withdraw_marker(FW_MARKER_RANGES);
}

/* A plug-in may hold a static copy of the library, whose hooks are called until exit. */
static void keep_loaded(const void *address)
{
    fw_object object;
    if (fw_object_at(address, &object) && *object.path)
        dlopen(object.path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/* The latest copy of the library wins: one that the program has, over one that was loaded for it.
 */
void fw_internal_attach_profiler_1(const fw_profiler_hooks *hooks)
{
    const fw_regions_link *earlier = fw_linked_regions;
    fw_regions_link *link =
        earlier && earlier->hooks.report == hooks->report ? NULL : malloc(sizeof *link);
    if (!link)
        return;
    keep_loaded((const void *)hooks->report);
    /* It takes a millisecond, which would otherwise fall in the region around the first call. */
    fw_clock_seconds_per_tick();
    hooks->ticks(); /* the first reading is slow */
    const uint64_t own_ticks = fw_clock_ticks();
    *link = (fw_regions_link){*hooks, hooks->ticks() - own_ticks, earlier};
    if (!atomic_exchange(&fw_linked_regions, link)) {
        first_link_tick = own_ticks;
        atexit(save_regions);
    }
    char path[REGIONS_PATH_BYTES];
    if (*fw_counts_folder())
        hooks->snapshot_when_stopped(regions_path(path));
}

/* The program's own, or the one beside the profiler. */
static void *open_library(void)
{
    void *library = dlopen(FW_LIBRARY_SONAME, RTLD_LAZY | RTLD_NOLOAD);
    fw_object self;
    char folder[PATH_MAX], path[PATH_MAX + sizeof FW_LIBRARY_SONAME];
    if (library || !fw_object_at(&loading_has_failed, &self) || !realpath(self.path, folder))
        return library;
    *strrchr(folder, '/') = '\0';
    snprintf(path, sizeof path, "%s/%s", folder, FW_LIBRARY_SONAME);
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

const fw_regions_link *fw_regions_link_open(void)
{
    if (fw_linked_regions || loading_has_failed)
        return fw_linked_regions;
    void *library = open_library();
    __typeof__(fw_internal_profiler_hooks) *hooks =
        library ? dlsym(library, "fw_internal_profiler_hooks") : NULL;
    if (hooks)
        fw_internal_attach_profiler_1(hooks());
    else if (!atomic_exchange(&loading_has_failed, true))
        fw_warn("cannot load %s, so the GPU's work is not timed", FW_LIBRARY_SONAME);
    return fw_linked_regions;
}
