/* The C entry points that open and close regions. */
#include "flopwatch/regions.h"
#include "regions/record/fast_path.h"

__attribute__((noinline)) void fw_open_by_system_clock(fw_thread *thread, fw_region_node *node)
{
    fw_node_open(thread, node);
}

__attribute__((noinline)) void fw_close_by_system_clock(fw_thread *thread, fw_region_node *node)
{
    fw_node_close(thread, node, fw_clock_ticks());
}

void fw_begin_by_search(const char *text, size_t length, uint64_t head, uint64_t tail)
{
    fw_thread *thread = fw_this_thread.state;
    fw_region_node *node = fw_node_find(thread, thread->current, FW_PATH_REGION,
                                        (fw_name){text, length, {head, tail}});
    if (FW_RARELY(!node)) {
        fw_begin_slowly(text, length);
        return;
    }
    *thread->guess = node;
    fw_open_fast(thread, node);
}

void fw_begin_sized(const char *name, size_t length)
{
    fw_begin_fast(name, name ? length : 0);
}

void fw_end_sized(const char *name, size_t length)
{
    fw_end_fast(name, name ? length : 0);
}

/* The brackets keep the macros of the same names away. */
void(fw_begin)(const char *name)
{
    fw_begin(name);
}

void(fw_end)(const char *name)
{
    fw_end(name);
}

void fw_gpu_begin(const char *name, void *stream)
{
    fw_gpu_begin_sized(name, name ? strlen(name) : 0, stream);
}

fw_scope fw_scope_enter(const char *name)
{
    if (__atomic_load_n(&fw_internal_off, __ATOMIC_RELAXED))
        return (fw_scope){NULL, 0};
    const fw_name entered = fw_name_of_string(name);
    fw_begin_fast(name, entered.length);
    const fw_region_node *node = fw_this_thread.state->current;
    /* The path's copy of the name outlasts the caller's. */
    if (fw_node_is_named(node, entered))
        return (fw_scope){node->path->name, node->length};
    fw_end_sized(name, entered.length);
    return (fw_scope){NULL, 0};
}

void fw_scope_leave(const fw_scope *scope)
{
    if (scope->name)
        fw_end_fast(scope->name, scope->length);
}
