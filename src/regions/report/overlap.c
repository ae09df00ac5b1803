#include "regions/report/overlap.h"

#include "regions/report/union.h"

#include <math.h>
#include <stdlib.h>

/* A thread was inside; any GPU ran its work; either of those; the sum over the GPUs. For that sum,
 * each device's intervals are moved to an age of their own, far from all others. */
enum { BY_THREADS, BY_GPUS, BY_EITHER, BY_EACH_GPU, BUSY_KINDS };
enum { DEVICE_AGE_SHIFT = 57 };

typedef struct {
    fw_union of[BUSY_KINDS];
} busy_times;

/* The rows that make up one row of the flat view. */
typedef struct {
    size_t rows;
    int64_t first_row;
    const fw_thread *thread; /* the only one that ran them, unless they `may_overlap` */
    bool may_overlap;
    fw_union busy[BUSY_KINDS];
    double sums[BUSY_KINDS]; /* of the rows' seconds */
} name_rows;

typedef struct {
    fw_region_list *regions;
    fw_region_facts *facts;
    double seconds_per_tick;
    double elapsed_seconds;
    busy_times *inside; /* for each row, what the GPUs did for those inside it */
    bool has_gpu;
} overlap_job;

static int by_part_row(const void *first, const void *second)
{
    const fw_row_part *one = first, *other = second;
    return (one->row > other->row) - (one->row < other->row);
}

static bool add_thread_intervals(fw_union *busy, const fw_row_part *part)
{
    busy->ticks_alone += (double)part->ticks_alone;
    fw_intervals logged = {.ticks = (double)part->logged_ticks};
    if (!fw_node_read_intervals(part->node, part->last_call.start, &logged) ||
        !fw_union_take(busy, logged))
        return false;
    fw_intervals last = {.ticks = (double)(part->last_call.end - part->last_call.start)};
    if (last.ticks == 0)
        return true;
    fw_interval *interval = fw_list_grow(&last.sample, sizeof *interval);
    if (interval)
        *interval = part->last_call;
    return interval && fw_union_take(busy, last);
}

static bool take_gpu_intervals(void *data, int device, fw_intervals intervals)
{
    busy_times *busy = data;
    fw_union own = {0};
    bool taken = fw_union_take(&own, intervals) && fw_union_add(&busy->of[BY_GPUS], &own);
    for (size_t i = 0; taken && own.parts.count && i < own.parts.items->sample.count; i++) {
        own.parts.items->sample.items[i].start += (uint64_t)device << DEVICE_AGE_SHIFT;
        own.parts.items->sample.items[i].end += (uint64_t)device << DEVICE_AGE_SHIFT;
    }
    taken = taken && fw_union_add(&busy->of[BY_EACH_GPU], &own);
    fw_union_free(&own);
    return taken;
}

static bool measure_busy(const overlap_job *job, fw_union *busy, int kind, double *seconds)
{
    double ticks = 0;
    const bool measured = fw_union_measure(&busy[kind], &ticks);
    const double most = kind == BY_EACH_GPU ? INFINITY : job->elapsed_seconds;
    seconds[kind] = fw_to_the_nanosecond(fmin(ticks * job->seconds_per_tick, most));
    return measured;
}

/* The self time and the timer's cost keep their shares of the threads' time. */
static void set_total(fw_region_record *region, double seconds)
{
    const double total = fw_to_the_nanosecond(
        fmin(fmax(seconds, region->longest_thread_seconds), region->thread_seconds));
    const double share = total < region->thread_seconds ? total / region->thread_seconds : 1;
    region->total_seconds = total;
    region->self_seconds = fmin(total, fw_to_the_nanosecond(region->self_seconds * share));
    region->overhead_seconds = fw_to_the_nanosecond(region->overhead_seconds * share);
}

/* Those inside the row must have been measured. `name` is NULL if the flat view needs nothing. */
static bool measure_row(overlap_job *job, size_t row, const fw_row_part *first,
                        const fw_row_part *end, name_rows *name)
{
    fw_region_record *region = &job->regions->items[row];
    fw_union *busy = job->inside[row].of;
    bool done = true;
    for (const fw_row_part *part = first; done && job->has_gpu && part < end; part++)
        done = fw_node_read_gpu_intervals(part->node, take_gpu_intervals, &job->inside[row]);
    const bool on_gpu = busy[BY_GPUS].parts.count > 0;
    for (const fw_row_part *part = first; done && part < end; part++)
        if (region->threads > 1 || on_gpu || name)
            done = add_thread_intervals(&busy[BY_THREADS], part);

    double seconds[BUSY_KINDS] = {0};
    if (done && region->threads > 1) {
        done = measure_busy(job, busy, BY_THREADS, seconds);
        set_total(region, seconds[BY_THREADS]);
    }
    seconds[BY_THREADS] = seconds[BY_EITHER] = fmax(0, region->total_seconds);
    if (on_gpu || (name && job->has_gpu))
        done = done && fw_union_add(&busy[BY_EITHER], &busy[BY_THREADS]) &&
               fw_union_add(&busy[BY_EITHER], &busy[BY_GPUS]);
    if (on_gpu)
        done = done && measure_busy(job, busy, BY_EACH_GPU, seconds) &&
               measure_busy(job, busy, BY_EITHER, seconds);
    if (on_gpu && region->path.parent != FW_MISSING) {
        fw_union *outer = job->inside[region->path.parent].of;
        done = done && fw_union_add(&outer[BY_GPUS], &busy[BY_GPUS]) &&
               fw_union_add(&outer[BY_EACH_GPU], &busy[BY_EACH_GPU]);
    }
    job->facts[row].gpu_busy_seconds = seconds[BY_EACH_GPU];
    job->facts[row].busy_seconds = fmax(seconds[BY_EITHER], seconds[BY_THREADS]);
    for (int kind = 0; kind < BUSY_KINDS; kind++) {
        if (name && kind != BY_GPUS) {
            done = done && fw_union_add(&name->busy[kind], &busy[kind]);
            name->sums[kind] += seconds[kind];
        }
        fw_union_free(&busy[kind]);
    }
    return done;
}

/* Once all its rows are measured. */
static bool set_name_overlaps(const overlap_job *job, name_rows *name)
{
    double seconds[BUSY_KINDS], overlaps[BUSY_KINDS];
    bool done = true;
    for (int kind = 0; kind < BUSY_KINDS; kind++) {
        done &= measure_busy(job, name->busy, kind, seconds);
        overlaps[kind] = fw_to_the_nanosecond(fmax(0, name->sums[kind] - seconds[kind]));
        fw_union_free(&name->busy[kind]);
    }
    fw_region_record *region = &job->regions->items[name->first_row];
    region->overlap_seconds = overlaps[BY_THREADS];
    region->overlap_gpu_seconds = overlaps[BY_EACH_GPU];
    region->overlap_rate_seconds = overlaps[job->has_gpu ? BY_EITHER : BY_THREADS];
    return done;
}

static bool measure_rows(overlap_job *job, const fw_row_parts *parts, const fw_region_name *of_row,
                         name_rows *names)
{
    for (size_t row = 0; row < job->regions->count; row++)
        if (!of_row[row].is_nested && names[of_row[row].number].rows++ == 0)
            names[of_row[row].number].first_row = (int64_t)row;
    for (const fw_row_part *part = parts->items; part < parts->items + parts->count; part++) {
        name_rows *name = of_row[part->row].is_nested ? NULL : &names[of_row[part->row].number];
        if (!name)
            continue;
        name->may_overlap |= job->has_gpu || (name->thread && name->thread != part->node->thread);
        name->thread = part->node->thread;
    }
    bool done = true;
    const fw_row_part *end = parts->items + parts->count, *first = end;
    for (size_t row = job->regions->count; row-- > 0; end = first) {
        while (first > parts->items && first[-1].row == (int64_t)row)
            first--;
        name_rows *name = of_row[row].is_nested ? NULL : &names[of_row[row].number];
        if (name && (name->rows == 1 || !name->may_overlap))
            name = NULL;
        /* It goes on after a failure, since that frees the unions. */
        done &= measure_row(job, row, first, end, name);
        if (name && name->first_row == (int64_t)row)
            done &= set_name_overlaps(job, name);
    }
    return done;
}

bool fw_remove_overlaps(fw_region_list *regions, fw_region_facts *facts, fw_row_parts *parts,
                        double seconds_per_tick, double elapsed_seconds)
{
    if (parts->count == 0 || regions->count == 0) {
        for (size_t row = 0; row < regions->count; row++)
            facts[row].busy_seconds = regions->items[row].total_seconds;
        return true;
    }
    overlap_job job = {regions,
                       facts,
                       seconds_per_tick,
                       elapsed_seconds,
                       calloc(regions->count, sizeof(busy_times)),
                       false};
    for (size_t row = 0; row < regions->count; row++)
        job.has_gpu |= facts[row].has_gpu_intervals;
    qsort(parts->items, parts->count, sizeof *parts->items, by_part_row);
    size_t name_count;
    fw_region_name *of_row = fw_regions_number_names(regions, &name_count);
    name_rows *names = of_row ? calloc(name_count, sizeof *names) : NULL;
    const bool done = job.inside && names && measure_rows(&job, parts, of_row, names);
    free(job.inside);
    free(of_row);
    free(names);
    return done;
}
