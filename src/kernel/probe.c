#include "base/warn.h"
#include "flopwatch/kernel_stats.h"
#include "kernel/report.h"
#include "kernel/site.h"
#include "kernel/timeline.h"

#include <string.h>

/* This and the next need the lock of the sites. */
static fw_probe refuse_probe(bool bad_name)
{
    static bool warned_of_name, warned_of_room;
    bool *warned = bad_name ? &warned_of_name : &warned_of_room;
    if (!*warned && bad_name)
        fw_warn("a kernel is not recorded: its name must have 1 to %d bytes",
                FW_KERNEL_SITE_NAME_BYTES);
    else if (!*warned)
        fw_warn("some kernels are not recorded: there is room for %d pairs of kernel and region",
                FW_MOST_KERNEL_SITES);
    *warned = true;
    fw_kernel_sites.refused_probes++;
    return (fw_probe){0};
}

static fw_probe probe_of_site(fw_kernel_site *site, size_t trace_room)
{
    fw_probe probe = {.site = site->number};
    if (!site->table) {
        /* Without a driver no kernel can run, so nothing is missed. */
        site->lost |= fw_cuda() != NULL;
        return probe;
    }
    site->unread = true;
    probe.table = site->table;
    probe.tallies = site->context->tallies;
    if (trace_room)
        probe.timeline = fw_block_timeline_address(site->context, trace_room);
    if (!probe.timeline) /* which needs every warp */
        probe.short_warp_nanoseconds = FW_KERNEL_SHORT_WARP_NANOSECONDS;
    return probe;
}

static fw_probe make_probe(const char *name, bool with_timeline)
{
    if (!fw_kernel_join_report())
        return (fw_probe){0};
    const fw_region_node *region = fw_regions_current();
    const size_t trace_room = with_timeline ? fw_regions_trace_room() : 0;
    const bool bad_name = !name || !*name || strlen(name) > FW_KERNEL_SITE_NAME_BYTES;

    pthread_mutex_lock(&fw_kernel_sites.lock);
    fw_kernel_site *site = bad_name ? NULL : fw_kernel_site_for(region, name);
    const fw_probe probe = site ? probe_of_site(site, trace_room) : refuse_probe(bad_name);
    pthread_mutex_unlock(&fw_kernel_sites.lock);
    if (probe.table)
        fw_regions_settle_at_exit();
    return probe;
}

fw_probe fw_kernel_probe(const char *name)
{
    return make_probe(name, false);
}

fw_probe fw_kernel_timeline_probe(const char *name)
{
    return make_probe(name, true);
}

bool fw_internal_kernel_lacks_context(void)
{
    uint64_t id;
    if (!fw_kernel_join_report())
        return false;
    pthread_mutex_lock(&fw_kernel_sites.lock);
    const void *handle = fw_launch_context(fw_kernel_sites.contexts, &id);
    pthread_mutex_unlock(&fw_kernel_sites.lock);
    return !handle;
}
