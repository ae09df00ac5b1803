#include "regions/report/rates.h"

#include "flopwatch/timers.h"
#include "gpu/driver.h"
#include "regions/settings.h"

#include <math.h>
#include <stdlib.h>

#define TOLERABLE_GAP_SHARE 0.1
#define TOLERABLE_LAUNCHED_SHARE 0.1

/* What a region has from those inside it, and then from itself too. */
typedef struct {
    fw_work declared;
    fw_work intercepted;      /* and not replaced by declared work */
    fw_work everything;       /* as the spans count it */
    fw_work launched;         /* declared in calls that looked like launches */
    double uncounted_seconds; /* of intercepted calls whose work is not known */
    bool nominal;             /* some of the intercepted flops */
    bool lost_work;           /* declared, so no enclosing declaration replaces it */
    bool beside_cuda; /* some work that no events cover was declared in a thread that uses CUDA */
    bool has_spans;
    bool in_flight; /* some GPU work may not be finished even now */
    bool unchecked; /* another thread's GPU work, whose end this region could not see */

    /* The children that are rated by GPU time, and whether any with work is not. */
    fw_work gpu_work;
    double gpu_seconds;
    bool gpu_lower_bound;
    bool has_host_work;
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
    if (region->intercepted && !has_work(facts->own))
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
    /* With spans inside, their events have shown whether the work was finished. */
    if (facts->beside_cuda && has_work(facts->own) && !sums->has_spans) {
        sums->beside_cuda = true;
        add_work_to(&sums->launched, facts->launched);
    }
    region->flops = sums->declared.flops + sums->intercepted.flops;
    region->bytes = sums->declared.bytes + sums->intercepted.bytes;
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

static void set_host_rates(fw_region_record *region, const fw_region_facts *facts)
{
    set_rates(region, (fw_work){region->flops, region->bytes}, facts->busy_seconds, FW_RATE_HOST);
}

/* Only the work that the timed spans covered counts. */
static void set_span_rates(fw_region_record *region, const fw_region_facts *facts,
                           const subtree_sums *sums)
{
    const fw_span_totals *spans = &facts->spans;
    if (fw_settings.sync && spans->timed > 0 && spans->seconds < region->total_seconds / 2) {
        set_host_rates(region, facts); /* most of the work was not on the stream */
        region->lower_bound = true;
        return;
    }
    const fw_work timed = {region->flops * fmin(1, spans->work.flops / sums->everything.flops),
                           region->bytes * fmin(1, spans->work.bytes / sums->everything.bytes)};
    set_rates(region, timed, spans->seconds, FW_RATE_GPU);
    region->lower_bound = region->rate_basis == FW_RATE_GPU &&
                          spans->gap_seconds > TOLERABLE_GAP_SHARE * spans->seconds;
}

static bool may_be_a_launch(const fw_region_record *region, const subtree_sums *sums)
{
    return sums->launched.flops > TOLERABLE_LAUNCHED_SHARE * region->flops ||
           sums->launched.bytes > TOLERABLE_LAUNCHED_SHARE * region->bytes;
}

/* Also true once CUDA has shut down. */
static bool cuda_was_started(void)
{
    void *context;
    const int status = fw_cuda() ? fw_cuda()->context_current(&context) : FW_CUDA_NOT_INITIALIZED;
    return status == FW_CUDA_SUCCESS || status == FW_CUDA_DEINITIALIZED;
}

/* A call that is still open has had no end at which to check its work. */
static bool has_work_in_flight(const fw_region_record *region, const fw_region_facts *facts)
{
    return facts->spans.unresolved > 0 ||
           (has_work(facts->own) &&
            (facts->async || (region->open_calls > 0 && cuda_was_started())));
}

static bool host_time_covers_work(const fw_region_record *region, const fw_region_facts *facts,
                                  const subtree_sums *sums)
{
    if (facts->async || (region->open_calls > 0 && sums->in_flight) ||
        (fw_gpu_error() && (sums->has_spans || sums->beside_cuda)))
        return false;
    return fw_settings.sync || !(sums->unchecked || may_be_a_launch(region, sums));
}

static void derive_region_rates(fw_region_record *region, const fw_region_facts *facts,
                                const subtree_sums *sums)
{
    if (region->flops == 0 && region->bytes == 0)
        return;
    region->rate_basis = FW_RATE_WITHHELD;
    if (facts->spans.timed + facts->spans.unresolved > 0) {
        set_span_rates(region, facts, sums);
    } else if (host_time_covers_work(region, facts, sums)) {
        set_host_rates(region, facts);
        region->if_on_host = sums->beside_cuda && !fw_settings.sync;
    } else if (!has_work(facts->own) && !sums->has_host_work) {
        set_rates(region, sums->gpu_work, sums->gpu_seconds, FW_RATE_GPU);
        region->lower_bound = sums->gpu_lower_bound;
        return; /* that time is only the rated children's */
    }
    region->lower_bound |= (sums->lost_work && region->rate_basis != FW_RATE_WITHHELD) ||
                           sums->uncounted_seconds > TOLERABLE_GAP_SHARE * region->rate_seconds;
}

static void add_rates_to_parent(subtree_sums *parent, const fw_region_record *region)
{
    if (region->rate_basis == FW_RATE_GPU) {
        const double giga_seconds = 1e9 * region->rate_seconds;
        add_work_to(&parent->gpu_work,
                    (fw_work){fmax(0, region->gflops * giga_seconds),
                              fmax(0, region->gbytes_per_second * giga_seconds)});
        parent->gpu_seconds += region->rate_seconds;
        parent->gpu_lower_bound |= region->lower_bound;
    } else if (region->rate_basis != FW_RATE_NONE) {
        parent->has_host_work = true;
    }
}

static void add_sums_to_parent(subtree_sums *parent, const subtree_sums *sums,
                               const fw_region_facts *facts)
{
    const bool own_spans = facts->spans.timed + facts->spans.unresolved > 0;
    add_work_to(&parent->declared, sums->declared);
    add_work_to(&parent->intercepted, sums->intercepted);
    add_work_to(&parent->everything, sums->everything);
    parent->uncounted_seconds += sums->uncounted_seconds;
    parent->nominal |= sums->nominal;
    parent->lost_work |= sums->lost_work;
    if (!own_spans) {
        add_work_to(&parent->launched, sums->launched);
        parent->beside_cuda |= sums->beside_cuda;
    }
    parent->has_spans |= sums->has_spans || own_spans;
    parent->in_flight |= sums->in_flight;
    parent->unchecked |= sums->unchecked || (facts->outermost && (own_spans || facts->async));
}

bool fw_derive_rates(fw_region_list *regions, const fw_region_facts *facts)
{
    subtree_sums *sums = calloc(regions->count + 1, sizeof *sums);
    if (!sums)
        return false;
    for (size_t i = regions->count; i-- > 0;) {
        fw_region_record *region = &regions->items[i];
        if (facts[i].spans.timed > 0)
            region->gpu_seconds = facts[i].spans.seconds;
        add_own_work(region, &facts[i], &sums[i]);
        sums[i].in_flight |= has_work_in_flight(region, &facts[i]);
        derive_region_rates(region, &facts[i], &sums[i]);
        const int64_t parent = region->path.parent;
        if (parent == FW_MISSING)
            continue;
        regions->items[parent].gpu_seconds =
            fw_sum_of_known(regions->items[parent].gpu_seconds, region->gpu_seconds);
        add_sums_to_parent(&sums[parent], &sums[i], &facts[i]);
        add_rates_to_parent(&sums[parent], region);
    }
    free(sums);
    return true;
}
