#include "regions/report/snapshot.h"

#include "base/warn.h"
#include "clock/clock.h"
#include "regions/platform.h"
#include "regions/report/report.h"
#include "regions/settings.h"

#include <math.h>
#include <stdatomic.h>

/* The longest that an exit waits for the thread to wake. A timed wait on a condition would follow
 * the calendar on some systems. */
#define SNAPSHOT_NAP_SECONDS 0.05

static pthread_t snapshot_thread;
static atomic_bool snapshots_wanted;

static void *write_snapshots(void *unused)
{
    double due = fw_clock_seconds() + fw_settings.snapshot_seconds;
    while (snapshots_wanted) {
        const double left = due - fw_clock_seconds();
        if (left > 0) {
            fw_pause(fmin(left, SNAPSHOT_NAP_SECONDS));
        } else {
            fw_report_snapshot();
            due = fw_clock_seconds() + fw_settings.snapshot_seconds;
        }
    }
    return unused;
}

void fw_snapshots_start(void)
{
    snapshots_wanted = fw_settings.snapshot_seconds > 0;
    if (snapshots_wanted && !fw_start_quiet_thread(&snapshot_thread, write_snapshots)) {
        snapshots_wanted = false;
        fw_warn("there will be no snapshots: their thread could not be started");
    }
}

void fw_snapshots_stop(void)
{
    if (atomic_exchange(&snapshots_wanted, false))
        pthread_join(snapshot_thread, NULL);
}
