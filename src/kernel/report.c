#include "kernel/report.h"

#include "flopwatch/kernel_stats.h"
#include "kernel/site.h"
#include "kernel/timeline.h"

static void settle_context(fw_kernel_context *context, fw_site_reading reading)
{
    if (reading != FW_READ_RUNNING && !fw_kernel_context_wait(context))
        reading = FW_READ_RUNNING;
    pthread_mutex_lock(&fw_kernel_sites.lock);
    /* Blocks first, so that a snapshot never has more of them than the tables have counted. */
    fw_block_timeline_read(context, reading != FW_READ_RUNNING);
    for (size_t i = 0; i < fw_kernel_sites.count; i++)
        if (fw_kernel_sites.numbered[i]->context == context)
            fw_kernel_site_read(fw_kernel_sites.numbered[i], reading);
    pthread_mutex_unlock(&fw_kernel_sites.lock);
}

static void settle_contexts(fw_site_reading reading)
{
    pthread_mutex_lock(&fw_kernel_sites.lock);
    fw_kernel_context *contexts = fw_kernel_sites.contexts;
    pthread_mutex_unlock(&fw_kernel_sites.lock);
    for (fw_kernel_context *context = contexts; context; context = context->next)
        settle_context(context, reading);
}

static void settle_kernels(bool wait)
{
    settle_contexts(wait ? FW_READ_FINISHED : FW_READ_RUNNING);
}

void fw_kernel_collect(void)
{
    settle_contexts(FW_READ_LAST);
}

static bool copy_region_path(fw_text_list *path, const fw_region_list *regions, int64_t row)
{
    for (; row != FW_MISSING; row = regions->items[row].path.parent)
        if (!fw_texts_add(path, regions->items[row].path.name))
            return false;
    for (size_t i = 0; i < path->count / 2; i++) {
        char *outer = path->items[path->count - 1 - i];
        path->items[path->count - 1 - i] = path->items[i];
        path->items[i] = outer;
    }
    return true;
}

static bool site_has_results(const fw_kernel_site *site)
{
    return site->read.warps.count || site->host_counters.count || site->unread || site->lost;
}

static bool add_kernel_site(fw_results *results, fw_merge_index *index, fw_collection *collection,
                            const fw_kernel_site *site)
{
    const int64_t row = fw_collection_row(collection, site->region);
    fw_kernel_record record;
    fw_record_init(&fw_kernel_record_type, &record);
    bool added = fw_record_copy(&fw_kernel_record_type, &record, &site->read) &&
                 fw_set_text(&record.name, site->name) &&
                 copy_region_path(&record.path, &results->regions, row) &&
                 fw_kernel_site_add_host_counters(site, &record);
    record.incomplete |= site->unread || site->lost;
    if (record.timeline_blocks > site->kept_blocks)
        record.dropped_blocks = record.timeline_blocks - site->kept_blocks;
    added = added && fw_list_merge(index, &fw_kernel_record_type, &results->kernels, &record);
    fw_record_free(&fw_kernel_record_type, &record);
    return added;
}

static bool add_refused_probes(fw_results *results, fw_merge_index *index)
{
    char name[] = "(not recorded)";
    fw_kernel_record record;
    fw_record_init(&fw_kernel_record_type, &record);
    record.name = name;
    record.launches = fw_kernel_sites.refused_probes;
    record.incomplete = true;
    return record.launches == 0 ||
           fw_list_merge(index, &fw_kernel_record_type, &results->kernels, &record);
}

static bool collect_kernels(fw_results *results, fw_collection *collection)
{
    fw_merge_index index = {0};
    bool added = true;
    pthread_mutex_lock(&fw_kernel_sites.lock);
    for (size_t i = 0; added && i < fw_kernel_sites.count; i++)
        if (site_has_results(fw_kernel_sites.numbered[i]))
            added = add_kernel_site(results, &index, collection, fw_kernel_sites.numbered[i]);
    added = added && add_refused_probes(results, &index);
    pthread_mutex_unlock(&fw_kernel_sites.lock);
    fw_merge_index_free(&index);
    return added;
}

static void trace_kernels(fw_trace *trace, double seconds_per_tick)
{
    pthread_mutex_lock(&fw_kernel_sites.lock);
    for (const fw_kernel_context *context = fw_kernel_sites.contexts; context;
         context = context->next)
        fw_block_timeline_trace(context, trace, seconds_per_tick);
    pthread_mutex_unlock(&fw_kernel_sites.lock);
}

static void reset_kernels(void)
{
    pthread_mutex_lock(&fw_kernel_sites.lock);
    fw_kernel_sites.refused_probes = 0;
    for (size_t i = 0; i < fw_kernel_sites.count; i++)
        fw_kernel_site_clear(fw_kernel_sites.numbered[i]);
    for (fw_kernel_context *context = fw_kernel_sites.contexts; context; context = context->next)
        fw_block_timeline_clear(context);
    pthread_mutex_unlock(&fw_kernel_sites.lock);
}

/* Another thread may have been changing the sites, so they are dropped unread. */
static void forget_kernels_after_fork(void)
{
    fw_kernel_sites = (fw_kernel_site_registry){0};
    pthread_mutex_init(&fw_kernel_sites.lock, NULL);
}

/* Written once, by register_kernel_contributor(). */
static bool kernels_are_reported;

static void register_kernel_contributor(void)
{
    static fw_contributor contributor = {.settle = settle_kernels,
                                         .collect = collect_kernels,
                                         .trace = trace_kernels,
                                         .reset = reset_kernels,
                                         .forked = forget_kernels_after_fork};
    kernels_are_reported = fw_internal_contribute(&contributor);
}

bool fw_kernel_join_report(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_kernel_contributor);
    return kernels_are_reported;
}
