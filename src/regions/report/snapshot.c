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

/* An exit() from a handler may hold a lock for which the thread waits. */
#define SNAPSHOT_PATIENCE_SECONDS 5.0

static pthread_t snapshot_thread;
static atomic_bool snapshots_wanted;
static atomic_bool snapshots_ended;

static void *write_snapshots(void *unused)
{
    double due = fw_clock_seconds() + fw_settings.snapshot_seconds;
    while (snapshots_wanted) {
        const double left = due - fw_clock_seconds();
        if (left > 0) {
            fw_pause(fmin(left, SNAPSHOT_NAP_SECONDS));
        } else {
            fw_report_snapshot(true);
            due = fw_clock_seconds() + fw_settings.snapshot_seconds;
        }
    }
    snapshots_ended = true;
    return unused;
}

void fw_snapshots_start(void)
{
    snapshots_ended = false;
    snapshots_wanted = fw_settings.snapshot_seconds > 0;
    if (snapshots_wanted && !fw_start_quiet_thread(&snapshot_thread, write_snapshots)) {
        snapshots_wanted = false;
        fw_warn("there will be no snapshots: their thread could not be started");
    }
}

void fw_snapshots_stop(void)
{
    if (!atomic_exchange(&snapshots_wanted, false))
        return;
    const double limit = fw_clock_seconds() + SNAPSHOT_PATIENCE_SECONDS;
    while (!snapshots_ended && fw_clock_seconds() < limit)
        fw_pause(SNAPSHOT_NAP_SECONDS / 50);
    if (snapshots_ended)
        pthread_join(snapshot_thread, NULL);
}
