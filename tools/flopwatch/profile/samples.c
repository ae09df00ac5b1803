#include "profile/samples.h"

#include "commands.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define SECOND UINT64_C(1000000000)

/* How long a moment waits for the samples that cover it. A system call that takes longer sends its
 * sample too late, and the start of it counts as asleep. */
#define SETTLING_TIME (4 * SECOND)

/* As the sampler reads it, whatever is preloaded. */
static uint64_t read_clock(void)
{
    struct timespec now = {0};
    syscall(SYS_clock_gettime, CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * SECOND + now.tv_nsec;
}

int fw_samples_start(fw_samples *samples, const char *folder)
{
    *samples = (fw_samples){0};
    const int error = fw_ring_create(&samples->reader, folder);
    samples->start = samples->last_sweep = read_clock();
    return error;
}

static int64_t find_rank(fw_samples *samples, int64_t number)
{
    fw_key_add(&samples->rank_index, &number, sizeof number);
    const int64_t row = fw_key_row(&samples->rank_index, NULL, 0);
    FW_NEED_MEMORY(row != FW_MISSING);
    if ((size_t)row == samples->ranks.count) {
        fw_sampled_rank *rank = fw_list_grow(&samples->ranks, sizeof *rank);
        FW_NEED_MEMORY(rank);
        *rank = (fw_sampled_rank){.number = number, .sharing.settled = samples->start};
        fw_record_init(&fw_breakdown_type, &rank->counts);
    }
    return row;
}

static bool place_has_key(const void *item, const void *key)
{
    return memcmp(item, key, sizeof(fw_place_key)) == 0;
}

static fw_place *find_place(fw_samples *samples, fw_place_key key)
{
    const uint64_t hash = fw_hash_bytes(0, &key, sizeof key);
    fw_place *place = fw_hash_map_find(&samples->place_index, hash, place_has_key, &key);
    if (place)
        return place;
    if (samples->places.count >= FW_MOST_PLACES && (key.procedure || key.region != FW_MISSING)) {
        samples->is_past_limit = true;
        key.procedure = NULL;
        key.region = FW_MISSING;
        return find_place(samples, key);
    }
    FW_NEED_MEMORY((place = calloc(1, sizeof *place)) &&
                   fw_list_grow(&samples->places, sizeof(fw_place *)) &&
                   fw_hash_map_add(&samples->place_index, hash, place));
    place->key = key;
    return samples->places.items[samples->places.count - 1] = place;
}

static fw_place_key locate(fw_samples *samples, const fw_process *process, const fw_sample *sample)
{
    fw_place_key key = {.rank = find_rank(samples, process->rank),
                        .region = FW_MISSING,
                        .call = sample->call < FW_ACTIVITY_COUNT ? sample->call : 0};
    if (key.call != FW_ACTIVITY_OWN)
        return key;
    key.region = fw_process_region(&samples->processes, process, sample->region);
    const uint64_t address = sample->address ? sample->address : sample->origin;
    const fw_mapping *mapping = fw_process_mapping(process, address);
    if (!mapping)
        return key;
    key.file = mapping->file;
    key.is_own = mapping->is_own;
    /* The file's first byte stands for all of it. */
    if (sample->address > mapping->start)
        key.procedure = fw_mapping_procedure(mapping, sample->address);
    return key;
}

/* The threads of a BLAS, FFT or MPI library work for a call that another thread is in, and they
 * spin when there is none. */
static bool is_library_thread(const fw_process *process, const fw_sample *sample)
{
    const fw_mapping *origin = fw_process_mapping(process, sample->origin);
    return origin && origin->file->activity != FW_ACTIVITY_OTHER;
}

static void add_sample(fw_samples *samples, fw_process *process, fw_sample sample, uint64_t now)
{
    /* A thread's clocks run on through exec(), and its earlier samples have been counted. */
    const bool is_continued = process->has_new_program && process->last_sample > 0;
    const uint64_t earliest = is_continued ? process->last_sample : samples->start;
    if (sample.end < earliest || sample.end > now + SETTLING_TIME)
        return;
    sample.is_first = sample.is_first && !is_continued;
    sample.elapsed = MIN(sample.elapsed, sample.end - earliest);
    sample.cpu = MIN(sample.cpu, sample.end - earliest);
    process->has_new_program = false;
    process->last_sample = sample.end;

    const fw_place_key key = locate(samples, process, &sample);
    const double cpu_seconds = (double)sample.cpu / SECOND;
    fw_breakdown *counts = &samples->ranks.items[key.rank].counts;
    counts->cpu_seconds += cpu_seconds;
    if (is_library_thread(process, &sample))
        return;
    counts->samples++;
    counts->threads += sample.is_first;
    counts->thread_cpu_seconds += cpu_seconds;
    counts->busiest_thread_seconds =
        MAX(counts->busiest_thread_seconds, (double)sample.thread_cpu / SECOND);

    fw_placed_sample *placed = fw_list_grow(&samples->batch, sizeof *placed);
    FW_NEED_MEMORY(placed);
    *placed = (fw_placed_sample){sample, find_place(samples, key)};
    placed->place->cpu_seconds += cpu_seconds;
    fw_readiness_add(&samples->readiness, &sample);
}

static void end_batch(fw_samples *samples)
{
    fw_readiness_end_batch(&samples->readiness);
    for (size_t i = 0; i < samples->batch.count; i++) {
        const fw_sample *sample = &samples->batch.items[i].sample;
        fw_place *place = samples->batch.items[i].place;
        fw_sampled_rank *rank = &samples->ranks.items[place->key.rank];
        const uint64_t length = fw_readiness_length(&samples->readiness, sample);
        rank->counts.ready_seconds += (double)(length - sample->cpu) / SECOND;
        place->thread_seconds += (double)length / SECOND;
        fw_sharing_add(&rank->sharing,
                       (fw_stretch){sample->end - length, sample->end, &place->seconds});
    }
    samples->batch.count = 0;
}

static void settle(fw_samples *samples, uint64_t until)
{
    for (size_t i = 0; i < samples->ranks.count; i++)
        fw_sharing_settle(&samples->ranks.items[i].sharing, until);
}

void fw_samples_collect(fw_samples *samples, bool has_ended)
{
    fw_ring_reader *reader = &samples->reader;
    if (!reader->ring)
        return;
    const uint64_t now = read_clock(), taken = fw_ring_taken(reader);
    const bool sweeps = now - samples->last_sweep >= SECOND;
    const uint64_t overdue = has_ended ? taken : sweeps ? samples->taken_then : 0;
    for (fw_event event; reader->read < taken && fw_ring_receive(reader, overdue, &event);) {
        fw_process *process = fw_processes_follow(&samples->processes, &event, reader->text);
        if (event.kind == FW_EVENT_SAMPLE)
            add_sample(samples, process, event.sample, now);
    }
    reader->ring->read = reader->read;
    end_batch(samples);
    if (has_ended) {
        settle(samples, now);
    } else if (sweeps) {
        settle(samples, now - MIN(now, SETTLING_TIME));
        fw_processes_sweep(&samples->processes);
        samples->last_sweep = now;
        samples->taken_then = taken;
    }
}

void fw_samples_free(fw_samples *samples)
{
    for (size_t i = 0; i < samples->ranks.count; i++)
        free(samples->ranks.items[i].sharing.pending.items);
    for (size_t i = 0; i < samples->places.count; i++)
        free(samples->places.items[i]);
    free(samples->batch.items);
    fw_readiness_free(&samples->readiness);
    free(samples->ranks.items);
    free(samples->places.items);
    fw_key_index_free(&samples->rank_index);
    fw_hash_map_free(&samples->place_index);
    fw_processes_free(&samples->processes);
    fw_ring_close(&samples->reader);
}
