#include "gpu/trace/batch.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct fw_gpu_batch {
    fw_gpu_batch *outer; /* held */
    fw_gpu_batch *before_in_thread;
    atomic_size_t holds;
    atomic_bool captured;
    atomic_bool incomplete;
    fw_gpu_busy busy;
    uint64_t pieces;
    fw_gpu_batch_sink *sink;
    void *sink_data;
};

static _Thread_local fw_gpu_batch *batch_of_thread;

/* For threads that have none of their own. The lock keeps it alive until it is held. */
static fw_gpu_batch *_Atomic batch_of_process;
static pthread_mutex_t batch_of_process_lock = PTHREAD_MUTEX_INITIALIZER;

void fw_gpu_batch_hold(fw_gpu_batch *batch)
{
    if (batch)
        batch->holds++;
}

fw_gpu_batch *fw_gpu_batch_hold_current(void)
{
    fw_gpu_batch *batch = batch_of_thread;
    if (batch || !batch_of_process) {
        fw_gpu_batch_hold(batch);
        return batch;
    }
    pthread_mutex_lock(&batch_of_process_lock);
    batch = batch_of_process;
    fw_gpu_batch_hold(batch);
    pthread_mutex_unlock(&batch_of_process_lock);
    return batch;
}

static void replace_batch_of_process(fw_gpu_batch *expected, fw_gpu_batch *batch)
{
    pthread_mutex_lock(&batch_of_process_lock);
    atomic_compare_exchange_strong(&batch_of_process, &expected, batch);
    pthread_mutex_unlock(&batch_of_process_lock);
}

fw_gpu_batch *fw_gpu_batch_begin(bool all_threads)
{
    fw_gpu_batch *batch = calloc(1, sizeof *batch);
    if (!batch)
        return NULL;
    atomic_init(&batch->holds, 1);
    batch->outer = fw_gpu_batch_hold_current();
    batch->before_in_thread = batch_of_thread;
    batch_of_thread = batch;
    if (all_threads)
        replace_batch_of_process(NULL, batch);
    return batch;
}

void fw_gpu_batch_end(fw_gpu_batch *batch, fw_gpu_batch_sink *sink, void *data)
{
    batch_of_thread = batch->before_in_thread;
    if (batch_of_process == batch)
        replace_batch_of_process(batch, NULL);
    batch->sink = sink;
    batch->sink_data = data;
    fw_gpu_batch_drop(batch);
}

static fw_gpu_batch_result result_of_batch(const fw_gpu_batch *batch)
{
    uint64_t start = batch->busy.first_start, end = batch->busy.last_end;
    for (const fw_gpu_busy *other = batch->busy.next; other; other = other->next) {
        start = other->first_start < start ? other->first_start : start;
        end = other->last_end > end ? other->last_end : end;
    }
    return (fw_gpu_batch_result){.busy_ticks = fw_gpu_busy_ticks(&batch->busy),
                                 .span_ticks = end - start,
                                 .pieces = batch->pieces,
                                 .captured = batch->captured,
                                 .incomplete = batch->incomplete};
}

void fw_gpu_batch_drop(fw_gpu_batch *batch)
{
    while (batch && --batch->holds == 0) {
        const fw_gpu_batch_result result = result_of_batch(batch);
        if (batch->sink)
            batch->sink(batch->sink_data, &result);
        fw_gpu_batch *outer = batch->outer;
        fw_gpu_busy_clear(&batch->busy);
        free(batch);
        batch = outer;
    }
}

void fw_gpu_batch_note(fw_gpu_batch *batch, fw_launch_outcome outcome)
{
    for (; batch && outcome != FW_LAUNCH_TRACED; batch = batch->outer)
        atomic_store(outcome == FW_LAUNCH_CAPTURED ? &batch->captured : &batch->incomplete, true);
}

void fw_gpu_batch_add(fw_gpu_batch *batch, const fw_gpu_work *work)
{
    for (; batch; batch = batch->outer) {
        fw_gpu_busy_add(&batch->busy, work);
        batch->pieces++;
    }
}
