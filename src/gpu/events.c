#include "gpu/events.h"

#include "base/list.h"
#include "gpu/error.h"

#include <stdlib.h>

/* The spare events of one context. */
typedef struct fw_spare_events {
    struct fw_spare_events *next;
    void *context;
    uint64_t context_id;
    FW_LIST(void *) events;
} spare_events;

static spare_events *find_spares(const fw_event_pool *pool, uint64_t context_id)
{
    spare_events *spares = pool->by_context;
    while (spares && spares->context_id != context_id)
        spares = spares->next;
    return spares;
}

static void destroy_events(void *handle, uint64_t context_id, void *const *events, size_t count)
{
    fw_context context;
    if (!fw_context_reenter(&context, handle, context_id))
        return; /* they went with their context */
    for (size_t i = 0; i < count; i++)
        context.cuda->event_destroy(events[i]);
    fw_context_leave(&context);
}

static void remove_spares(spare_events **link)
{
    spare_events *spares = *link;
    *link = spares->next;
    destroy_events(spares->context, spares->context_id, spares->events.items, spares->events.count);
    free((void *)spares->events.items);
    free(spares);
}

/* A new context often replaces an old one, so this is when dead contexts' lists go. */
static spare_events *add_spares(fw_event_pool *pool, const fw_gpu_mark *mark)
{
    for (spare_events **link = &pool->by_context; *link;) {
        if (fw_context_id((*link)->context) == (*link)->context_id)
            link = &(*link)->next;
        else
            remove_spares(link);
    }
    spare_events *spares = malloc(sizeof *spares);
    if (spares) {
        *spares = (spare_events){
            .next = pool->by_context, .context = mark->context, .context_id = mark->context_id};
        pool->by_context = spares;
    }
    return spares;
}

void fw_mark_release(fw_event_pool *pool, fw_gpu_mark *mark)
{
    if (mark->event) {
        spare_events *spares = find_spares(pool, mark->context_id);
        if (!spares)
            spares = add_spares(pool, mark);
        if (spares && fw_list_reserve(&spares->events, sizeof(void *), 1))
            spares->events.items[spares->events.count++] = mark->event;
        else
            destroy_events(mark->context, mark->context_id, &mark->event, 1);
    }
    *mark = (fw_gpu_mark){0};
}

fw_mark_status fw_mark_record_in(fw_event_pool *pool, const fw_context *context,
                                 uint64_t context_id, void *stream, fw_gpu_mark *mark)
{
    *mark = (fw_gpu_mark){0};
    if (fw_stream_is_captured(context, stream))
        return FW_MARK_CAPTURED;
    mark->context = context->handle;
    mark->context_id = context_id;
    spare_events *spares = find_spares(pool, mark->context_id);
    int status = FW_CUDA_SUCCESS;
    if (spares && spares->events.count > 0)
        mark->event = spares->events.items[--spares->events.count];
    else
        status = context->cuda->event_create(&mark->event, 0);
    if (status == FW_CUDA_SUCCESS)
        status = context->cuda->event_record(mark->event, stream);
    if (fw_cuda_check(status, "recording an event"))
        return FW_MARK_OK;
    fw_mark_release(pool, mark);
    return status == FW_CUDA_CONTEXT_IS_DESTROYED ? FW_MARK_NO_GPU : FW_MARK_LOST;
}

fw_mark_status fw_mark_record(fw_event_pool *pool, void *stream, fw_gpu_mark *mark)
{
    *mark = (fw_gpu_mark){0};
    fw_context context;
    if (!fw_context_enter_stream(&context, stream))
        return FW_MARK_NO_GPU;
    const fw_mark_status status =
        fw_mark_record_in(pool, &context, fw_context_id(context.handle), stream, mark);
    fw_context_leave(&context);
    return status;
}

void fw_mark_reader_close(fw_mark_reader *reader)
{
    if (reader->entered) {
        fw_capture_restore(reader->context.cuda, reader->capture_mode);
        fw_context_leave(&reader->context);
    }
    reader->entered = false;
}

static bool enter_context_of_mark(fw_mark_reader *reader, const fw_gpu_mark *mark)
{
    if (!mark->event)
        return false;
    if (reader->entered && reader->context_id == mark->context_id)
        return true;
    fw_mark_reader_close(reader);
    if (!fw_context_reenter(&reader->context, mark->context, mark->context_id))
        return false;
    reader->entered = true;
    reader->context_id = mark->context_id;
    reader->capture_mode = fw_capture_relax(reader->context.cuda);
    return true;
}

static fw_mark_status outcome_of_reading(int status)
{
    if (status == FW_CUDA_NOT_READY)
        return FW_MARK_PENDING;
    return fw_cuda_check(status, "reading an event") ? FW_MARK_OK : FW_MARK_LOST;
}

fw_mark_status fw_mark_reader_reach(fw_mark_reader *reader, const fw_gpu_mark *mark, bool wait)
{
    if (!enter_context_of_mark(reader, mark))
        return FW_MARK_LOST;
    const fw_cuda_driver *cuda = reader->context.cuda;
    return outcome_of_reading(wait ? cuda->event_synchronize(mark->event)
                                   : cuda->event_query(mark->event));
}

fw_mark_status fw_mark_reader_seconds(fw_mark_reader *reader, const fw_gpu_mark *start,
                                      const fw_gpu_mark *stop, double *seconds)
{
    if (start->context_id != stop->context_id || !enter_context_of_mark(reader, stop))
        return FW_MARK_LOST;
    float milliseconds = 0;
    const fw_mark_status status = outcome_of_reading(
        reader->context.cuda->event_elapsed(&milliseconds, start->event, stop->event));
    if (status == FW_MARK_OK)
        *seconds = milliseconds * 1e-3;
    return status;
}

fw_mark_status fw_mark_reached(const fw_gpu_mark *mark, bool wait)
{
    fw_mark_reader reader = {0};
    const fw_mark_status status = fw_mark_reader_reach(&reader, mark, wait);
    fw_mark_reader_close(&reader);
    return status;
}

fw_mark_status fw_mark_seconds(const fw_gpu_mark *start, const fw_gpu_mark *stop, bool wait,
                               double *seconds)
{
    if (start->context_id != stop->context_id)
        return FW_MARK_LOST;
    fw_mark_reader reader = {0};
    fw_mark_status status = fw_mark_reader_reach(&reader, stop, wait);
    if (status == FW_MARK_OK)
        status = fw_mark_reader_seconds(&reader, start, stop, seconds);
    fw_mark_reader_close(&reader);
    return status;
}
