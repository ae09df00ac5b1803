#include "regions/report/rates.h"

#include "flopwatch/timers.h"
#include "regions/settings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A rate is marked as a lower bound if intercepted calls without a count took more of its time. */
#define TOLERABLE_UNCOUNTED_SHARE 0.1

/* What a region has from those inside it, and then from itself too. */
typedef struct {
    fw_work declared;
    fw_work intercepted;      /* and not replaced by declared work */
    fw_work everything;       /* as the spans count it */
    double uncounted_seconds; /* of intercepted calls whose work is not known */
    bool nominal;             /* some of the intercepted flops */
    bool lost_work;           /* declared, so no enclosing declaration replaces it */

    int64_t pieces;
    int64_t waiting_ticks;
    double span_seconds;
    bool has_gpu_calls;
    bool captured;     /* launches, beside work that was counted */
    bool time_lacking; /* some of the work was not done in any time that was observed */
} subtree_sums;

static void add_work_to(fw_work *sum, fw_work work)
{
    sum->flops += work.flops;
    sum->bytes += work.bytes;
}

static bool has_work(fw_work work)
{
    return work.flops > 0 || work.bytes > 0;
}

static void add_own_work(fw_region_record *region, const fw_region_facts *facts, subtree_sums *sums)
{
    add_work_to(&sums->everything, facts->own);
    add_work_to(region->intercepted ? &sums->intercepted : &sums->declared, facts->own);
    /* An MPI call has no flops to count. */
    if (region->intercepted && !has_work(facts->own) &&
        strncmp(region->path.name, "MPI_", strlen("MPI_")) != 0)
        sums->uncounted_seconds = fmax(region->total_seconds, region->gpu_seconds);
    sums->nominal |= region->nominal_flops;
    if (!region->intercepted && facts->own.flops > 0) {
        sums->intercepted.flops = sums->uncounted_seconds = 0;
        sums->nominal = false;
    }
    sums->lost_work |= facts->lost_work;
    region->nominal_flops = sums->nominal;
    if (!region->intercepted && facts->own.bytes > 0)
        sums->intercepted.bytes = 0;
    region->flops = sums->declared.flops + sums->intercepted.flops;
    region->bytes = sums->declared.bytes + sums->intercepted.bytes;
}

static void add_own_gpu_time(fw_region_record *region, const fw_region_facts *facts,
                             subtree_sums *sums, double seconds_per_tick)
{
    const fw_gpu_totals *gpu = &facts->gpu;
    sums->pieces += gpu->pieces;
    sums->waiting_ticks += gpu->waiting_ticks;
    if (gpu->spans.timed > 0)
        sums->span_seconds = gpu->spans.seconds;
    sums->has_gpu_calls |= gpu->gpu_calls > 0;
    sums->captured |= gpu->captured_beside_work;
    sums->time_lacking |= gpu->unresolved_launches > 0 || (sums->captured && has_work(facts->own));

    if (sums->pieces > 0 || sums->span_seconds > 0 || gpu->spans.timed > 0)
        region->gpu_seconds = facts->gpu_busy_seconds + sums->span_seconds;
    if (sums->waiting_ticks > 0)
        region->waiting_seconds = (double)sums->waiting_ticks * seconds_per_tick;
    region->gpu_launches = sums->pieces;
    region->gpu_calls = gpu->spans.timed;
    region->captured_calls = gpu->spans.captured + gpu->captured_launches;
    region->unresolved_calls = gpu->spans.unresolved + gpu->unresolved_launches;
}

static void set_rates(fw_region_record *region, fw_work work, double seconds, fw_rate_basis basis)
{
    if (!has_work(work) || !(seconds > 0))
        return;
    region->gflops = work.flops > 0 ? work.flops / seconds * 1e-9 : NAN;
    region->gbytes_per_second = work.bytes > 0 ? work.bytes / seconds * 1e-9 : NAN;
    region->rate_seconds = seconds;
    region->rate_basis = basis;
}

/* Only the work that the timed spans covered counts. */
static void set_span_rates(fw_region_record *region, const fw_span_totals *spans,
                           const subtree_sums *sums)
{
    const fw_work timed = {region->flops * fmin(1, spans->work.flops / sums->everything.flops),
                           region->bytes * fmin(1, spans->work.bytes / sums->everything.bytes)};
    set_rates(region, timed, spans->seconds, FW_RATE_GPU);
}

/* Beside a GPU that is not traced, only a wait at the end shows that declared work was done. */
static bool host_time_covers_work(const fw_region_record *region, const subtree_sums *sums)
{
    const bool all_in_host_libraries = !has_work(sums->declared) && !sums->has_gpu_calls;
    return all_in_host_libraries ||
           (fw_settings.sync && region->open_calls == 0 && !fw_gpu_error());
}

static void derive_region_rates(fw_region_record *region, const fw_region_facts *facts,
                                const subtree_sums *sums, bool gpu_is_unseen)
{
    const fw_work work = {region->flops, region->bytes};
    if (!has_work(work))
        return;
    region->rate_basis = FW_RATE_WITHHELD;
    const fw_gpu_totals *gpu = &facts->gpu;
    if (gpu->spans.timed + gpu->spans.unresolved > 0)
        set_span_rates(region, &gpu->spans, sums);
    else if (sums->time_lacking)
        return;
    else if (gpu->gpu_calls >= region->calls && sums->pieces > 0)
        set_rates(region, work, facts->gpu_busy_seconds, FW_RATE_GPU);
    else if (!gpu_is_unseen || host_time_covers_work(region, sums))
        set_rates(region, work, facts->busy_seconds, FW_RATE_HOST);
    region->lower_bound = region->rate_basis != FW_RATE_WITHHELD &&
                          (sums->lost_work || sums->uncounted_seconds >
                                                  TOLERABLE_UNCOUNTED_SHARE * region->rate_seconds);
}

static void add_sums_to_parent(subtree_sums *parent, const subtree_sums *sums)
{
    add_work_to(&parent->declared, sums->declared);
    add_work_to(&parent->intercepted, sums->intercepted);
    add_work_to(&parent->everything, sums->everything);
    parent->uncounted_seconds += sums->uncounted_seconds;
    parent->nominal |= sums->nominal;
    parent->lost_work |= sums->lost_work;
    parent->pieces += sums->pieces;
    parent->waiting_ticks += sums->waiting_ticks;
    parent->span_seconds += sums->span_seconds;
    parent->has_gpu_calls |= sums->has_gpu_calls;
    parent->captured |= sums->captured;
    parent->time_lacking |= sums->time_lacking;
}

bool fw_derive_rates(fw_region_list *regions, const fw_region_facts *facts, double seconds_per_tick)
{
    subtree_sums *sums = calloc(regions->count + 1, sizeof *sums);
    if (!sums)
        return false;
    const bool gpu_is_unseen = fw_regions_gpu_is_unseen();
    for (size_t i = regions->count; i-- > 0;) {
        fw_region_record *region = &regions->items[i];
        add_own_gpu_time(region, &facts[i], &sums[i], seconds_per_tick);
        add_own_work(region, &facts[i], &sums[i]);
        derive_region_rates(region, &facts[i], &sums[i], gpu_is_unseen);
        if (region->path.parent != FW_MISSING)
            add_sums_to_parent(&sums[region->path.parent], &sums[i]);
    }
    free(sums);
    return true;
}
