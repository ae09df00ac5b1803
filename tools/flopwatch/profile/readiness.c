#include "profile/readiness.h"

#include "commands.h"

#include <stdlib.h>
#include <sys/param.h>

static fw_thread_waits *find_thread(fw_batch_waits *batch, int32_t thread)
{
    fw_key_add(&batch->index, &thread, sizeof thread);
    const int64_t row = fw_key_row(&batch->index, NULL, 0);
    FW_NEED_MEMORY(row != FW_MISSING);
    if ((size_t)row == batch->threads.count)
        FW_NEED_MEMORY(fw_list_grow(&batch->threads, sizeof(fw_thread_waits)));
    return &batch->threads.items[row];
}

static uint64_t time_off_core(const fw_sample *sample)
{
    return sample->elapsed - MIN(sample->cpu, sample->elapsed);
}

void fw_readiness_add(fw_readiness *readiness, const fw_sample *sample)
{
    fw_thread_waits *waits = find_thread(&readiness->current, sample->thread);
    if (!waits->thread) {
        const fw_thread_waits *before = find_thread(&readiness->previous, sample->thread);
        waits->thread = sample->thread;
        waits->is_known = sample->is_first || before->is_known;
        waits->counted = sample->is_first ? 0 : before->counted;
    }
    *(sample->has_slept ? &waits->unclear : &waits->counted) += time_off_core(sample);
}

/* The second number of the file. False if the thread has ended. */
static bool read_waiting_time(int32_t thread, uint64_t *nanoseconds)
{
    char line[96], *rest;
    snprintf(line, sizeof line, "/proc/%d/schedstat", thread);
    FILE *file = fopen(line, "re");
    const bool is_read = file && fgets(line, sizeof line, file) && strtoull(line, &rest, 10) > 0;
    if (is_read)
        *nanoseconds = strtoull(rest, NULL, 10);
    if (file)
        fclose(file);
    return is_read;
}

static void free_batch(fw_batch_waits *batch)
{
    fw_key_index_free(&batch->index);
    free(batch->threads.items);
}

void fw_readiness_end_batch(fw_readiness *readiness)
{
    for (size_t i = 0; i < readiness->current.threads.count; i++) {
        fw_thread_waits *waits = &readiness->current.threads.items[i];
        uint64_t waited;
        if (waits->unclear == 0 || !read_waiting_time(waits->thread, &waited))
            continue;
        /* What the batch has no room for came after its last sample, and is left for the next. */
        const uint64_t added = MIN(waited - MIN(waits->counted, waited), waits->unclear);
        waits->ready_share = waits->is_known ? (double)added / (double)waits->unclear : 0;
        waits->counted = waits->is_known ? waits->counted + added : waited;
        waits->is_known = true;
    }
    free_batch(&readiness->previous);
    *readiness = (fw_readiness){.previous = readiness->current};
}

uint64_t fw_readiness_length(fw_readiness *readiness, const fw_sample *sample)
{
    const double share =
        sample->has_slept ? find_thread(&readiness->previous, sample->thread)->ready_share : 1;
    return sample->cpu + (uint64_t)(share * (double)time_off_core(sample));
}

void fw_readiness_free(fw_readiness *readiness)
{
    free_batch(&readiness->current);
    free_batch(&readiness->previous);
}
