#include "preload/record/gpu_trace.h"

#include "base/system.h"
#include "clock/clock.h"
#include "gpu/trace/system.h"
#include "preload/record/regions_link.h"

#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Snapshots are what is left of a process that is killed. They start often, and slow down. */
#define FIRST_SNAPSHOT_SECONDS 0.125
#define LONGEST_SNAPSHOT_PAUSE 1.0
#define MOST_SNAPSHOT_SHARE 0.01

/* The lock is held during a snapshot. A forked child has no such thread, and leaves it alone. */
static pthread_mutex_t snapshot_lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic pid_t snapshot_process;

static void *take_snapshots(void *unused)
{
    for (double pause = FIRST_SNAPSHOT_SECONDS; snapshot_process;) {
        poll(NULL, 0, (int)(pause * 1e3));
        const double start = fw_clock_seconds();
        pthread_mutex_lock(&snapshot_lock);
        if (snapshot_process)
            fw_save_linked_regions(fw_linked_regions->hooks.snapshot);
        pthread_mutex_unlock(&snapshot_lock);
        pause = fmax(fmin(2 * pause, LONGEST_SNAPSHOT_PAUSE),
                     (fw_clock_seconds() - start) / MOST_SNAPSHOT_SHARE);
    }
    return unused;
}

static void stop_snapshots(void)
{
    if (atomic_exchange(&snapshot_process, 0) == getpid()) {
        pthread_mutex_lock(&snapshot_lock);
        pthread_mutex_unlock(&snapshot_lock);
    }
}

static void start_snapshots(void)
{
    pthread_t thread;
    if (atomic_exchange(&snapshot_process, getpid()) == getpid())
        return;
    atexit(stop_snapshots);
    if (fw_start_quiet_thread(&thread, take_snapshots))
        pthread_detach(thread);
}

const char *fw_setting_for_driver(const char *name, const char *value)
{
    fw_object self;
    const bool ours = strcmp(name, FW_INJECTION_VARIABLE) == 0 &&
                      !fw_another_tool_is_coming(value) && fw_object_at(&snapshot_lock, &self);
    return ours ? self.path : value;
}

int InitializeInjection(void)
{
    const int error = errno;
    fenv_t floating_point; /* the program may trap exceptions */
    feholdexcept(&floating_point);
    const fw_regions_link *link = fw_regions_link_open();
    if (link) {
        link->hooks.cuda_starts();
        start_snapshots();
    }
    fesetenv(&floating_point);
    errno = error;
    return 1;
}

bool fw_is_claim_to_cupti(const fw_object *caller, const char *name)
{
    if (strncmp(name, "cupti", strlen("cupti")) != 0 ||
        strncmp(name, "cuptiGet", strlen("cuptiGet")) == 0)
        return false;
    const fw_regions_link *link = fw_linked_regions;
    return !strstr(basename(caller->path), "libcupti") &&
           !(link && fw_object_segment_at(caller, PT_LOAD, (const void *)link->hooks.report));
}

void fw_leave_cupti_to_program(void)
{
    static const fw_regions_link *_Atomic yielded;
    const int error = errno;
    const fw_regions_link *link = fw_regions_link_open();
    if (link && link != yielded)
        link->hooks.yield_cupti();
    yielded = link;
    errno = error;
}
