#include "regions/probes.h"

#include "gpu/trace/tracer.h"
#include "regions/platform.h"
#include "regions/record/thread.h"

/* A thread's root stands for the region below it, if it has one. */
static const fw_region_node *probe_innermost(const fw_thread *thread)
{
    const fw_region_node *node =
        thread ? __atomic_load_n(&thread->current, __ATOMIC_ACQUIRE) : NULL;
    return !node || node->parent ? node : node->link ? node->link->below : NULL;
}

static const void *probe_open_region(void)
{
    const fw_region_node *node = probe_innermost(fw_this_thread.state);
    if (!node) {
        const fw_thread *main_thread = fw_threads();
        while (main_thread && main_thread->number != 0)
            main_thread = main_thread->next;
        /* What it has opened inside a parallel region is its own share of the work. */
        node = probe_innermost(main_thread);
        while (node && FW_LOAD(node->level) > 0)
            node = fw_node_outer(node);
    }
    const fw_call_path *path = node ? node->path : NULL;
    return path && path->kind != FW_PATH_REGION ? path->parent : path;
}

static const char *probe_region_name(const void *region, const void **parent)
{
    const fw_call_path *path = region;
    *parent = path->parent;
    return path->name;
}

void fw_attach_preloaded_sampler(void)
{
    static const fw_sample_probes probes = {.open_region = probe_open_region,
                                            .describe_region = probe_region_name,
                                            .waits_for_gpu = fw_tracer_thread_is_waiting};
    void (*const attach)(const fw_sample_probes *) =
        fw_program_symbol("fw_internal_attach_sampler");
    if (attach)
        attach(&probes);
}
