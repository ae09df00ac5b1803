#include "regions/record/intervals.h"

#include <stdlib.h>

/* No interval passes from one such grain to another. */
#define NO_GRAIN UINT64_MAX

/* With this many moments, a share that is estimated from them is good to about half a percent. */
enum { FEWEST_MOMENTS = 8192, FIRST_LOG_BYTES = 64, MOST_LOG_BYTES = 1 << 15, ENTRY_BYTES = 20 };

/* An entry is the gap since the entry before, with two flags, and then the length unless it is 1.
 * Both count grains, in bytes of seven bits. A sampled call then takes one byte or two. */
enum { GAP_IS_NEGATIVE = 1, LENGTH_FOLLOWS = 2, GAP_SHIFT = 2, MORE_BYTES = 0x80 };

/* It moves or is rewritten only under the thread's lock. Its one writer appends without. */
typedef struct fw_interval_log {
    _Atomic uint32_t used;
    uint32_t capacity;
    int grain_bits;
    uint64_t last_end; /* in grains */

    /* A GPU's log. */
    struct fw_interval_log *next;
    int device;
    uint64_t resets;
    double ticks;
    uint8_t bytes[];
} interval_log;

static atomic_bool intervals_are_kept;

void fw_intervals_start(void)
{
    if (!intervals_are_kept && !atomic_exchange(&intervals_are_kept, true))
        for (fw_thread *thread = fw_threads(); thread; thread = thread->next)
            thread->slow_reasons |= FW_SLOW_INTERVALS_DUE;
}

bool fw_intervals_are_kept(void)
{
    return intervals_are_kept;
}

void fw_intervals_begin_keeping(fw_thread *thread)
{
    thread->keeps_intervals = true;
    for (size_t i = 0; i < thread->nodes.count; i++) {
        fw_region_node *node = thread->nodes.items[i];
        if (FW_LOAD(node->grain) != NO_GRAIN)
            continue;
        node->ticks_alone = fw_node_closed_ticks(node);
        FW_STORE(node->grain, 1);
    }
}

void fw_intervals_clear(fw_region_node *node)
{
    free(node->intervals);
    node->intervals = NULL;
    node->ticks_alone = 0;
    /* The profiler tells of a call only at its end, so another thread may be in one unseen. */
    const bool kept = node->thread->keeps_intervals || (node->parent && !fw_node_is_region(node));
    FW_STORE(node->grain, kept ? 1 : NO_GRAIN);
}

static inline uint8_t *put_log_number(uint8_t *at, uint64_t number)
{
    for (; number >= MORE_BYTES; number >>= 7)
        *at++ = (uint8_t)(number | MORE_BYTES);
    *at++ = (uint8_t)number;
    return at;
}

static inline uint64_t take_log_number(const uint8_t **at)
{
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        const uint8_t byte = *(*at)++;
        number |= (uint64_t)(byte & ~MORE_BYTES) << shift;
        if (byte < MORE_BYTES)
            return number;
    }
}

/* There must be room. */
static inline void append_interval(interval_log *log, fw_interval interval)
{
    const uint64_t start = interval.start >> log->grain_bits, end = interval.end >> log->grain_bits;
    if (start >= end)
        return;
    const uint64_t gap = start < log->last_end
                             ? (log->last_end - start) << GAP_SHIFT | GAP_IS_NEGATIVE
                             : (start - log->last_end) << GAP_SHIFT;
    uint8_t *at = log->bytes + FW_LOAD(log->used);
    at = end - start == 1 ? put_log_number(at, gap)
                          : put_log_number(put_log_number(at, gap | LENGTH_FOLLOWS), end - start);
    log->last_end = end;
    atomic_store_explicit(&log->used, (uint32_t)(at - log->bytes), memory_order_release);
}

/* The entry at `*at`, after one that ended at tick `last_end`. */
static inline fw_interval take_interval(const uint8_t **at, uint64_t last_end, int grain_bits)
{
    const uint64_t word = take_log_number(at), gap = word >> GAP_SHIFT << grain_bits;
    const uint64_t start = word & GAP_IS_NEGATIVE ? last_end - gap : last_end + gap;
    const uint64_t length = word & LENGTH_FOLLOWS ? take_log_number(at) : 1;
    return (fw_interval){start, start + (length << grain_bits)};
}

/* In place: no entry grows by more than the entries that are dropped before it. `ticks` is the
 * length of all that it has been given. */
static void thin_log(interval_log *log, double ticks)
{
    const int old_bits = log->grain_bits++;
    while (log->grain_bits < 62 && (double)(2ull << log->grain_bits) * FEWEST_MOMENTS <= ticks)
        log->grain_bits++;
    const uint8_t *at = log->bytes, *const end = at + FW_LOAD(log->used);
    FW_STORE(log->used, 0);
    log->last_end = 0;
    for (fw_interval interval = {0, 0}; at < end;) {
        interval = take_interval(&at, interval.end, old_bits);
        append_interval(log, interval);
    }
}

static bool log_has_room(const interval_log *log)
{
    return log && FW_LOAD(log->used) + ENTRY_BYTES <= log->capacity;
}

/* Needs the thread's lock. False without memory. */
static bool make_room_in_log(interval_log **place, double ticks)
{
    interval_log *log = *place;
    if (log && log->capacity == MOST_LOG_BYTES) {
        while (FW_LOAD(log->used) > MOST_LOG_BYTES / 4 * 3)
            thin_log(log, ticks);
        return true;
    }
    const uint32_t capacity = log ? 2 * log->capacity : FIRST_LOG_BYTES;
    log = log ? realloc(log, sizeof *log + capacity) : calloc(1, sizeof *log + capacity);
    if (!log)
        return false;
    log->capacity = capacity;
    *place = log;
    return true;
}

__attribute__((noinline)) void fw_intervals_keep(fw_region_node *node, uint64_t start, uint64_t end)
{
    if (!log_has_room(node->intervals)) {
        pthread_mutex_lock(&node->thread->lock);
        const bool made =
            make_room_in_log(&node->intervals, (double)(fw_node_closed_ticks(node) -
                                                        node->ticks_alone - (end - start)));
        pthread_mutex_unlock(&node->thread->lock);
        if (!made)
            return;
        FW_STORE(node->grain, 1ull << node->intervals->grain_bits);
    }
    append_interval(node->intervals, (fw_interval){start, end});
}

/* The thread applies a reset only at its next call, so a GPU's log keeps its own count of them. */
void fw_node_add_gpu_interval(const fw_region_node *node, int device, uint64_t start, uint64_t end)
{
    fw_thread *thread = node->thread;
    pthread_mutex_lock(&thread->lock);
    interval_log **log = &thread->nodes.items[node->index]->gpu_intervals;
    while (*log && (*log)->resets != thread->resets) {
        interval_log *old = *log;
        *log = old->next;
        free(old);
    }
    while (*log && (*log)->device != device)
        log = &(*log)->next;
    start = start > thread->reset_tick ? start : thread->reset_tick;
    if (start < end && (log_has_room(*log) || make_room_in_log(log, *log ? (*log)->ticks : 0))) {
        (*log)->device = device;
        (*log)->resets = thread->resets;
        (*log)->ticks += (double)(end - start);
        append_interval(*log, (fw_interval){start, end});
    }
    pthread_mutex_unlock(&thread->lock);
}

static bool read_log(const interval_log *log, uint64_t until, fw_intervals *intervals)
{
    const uint32_t used = atomic_load_explicit(&log->used, memory_order_acquire);
    if (!fw_list_reserve(&intervals->sample, sizeof(fw_interval), used))
        return false;
    intervals->grain = 1ull << log->grain_bits;
    fw_interval interval = {0, 0};
    for (const uint8_t *at = log->bytes; at < log->bytes + used;) {
        interval = take_interval(&at, interval.end, log->grain_bits);
        if (interval.end <= until)
            intervals->sample.items[intervals->sample.count++] = interval;
    }
    return true;
}

bool fw_node_read_intervals(const fw_region_node *node, uint64_t until, fw_intervals *intervals)
{
    pthread_mutex_lock(&node->thread->lock);
    const bool is_void = node->thread->slow_reasons & FW_SLOW_RESET_DUE;
    const bool read = !node->intervals || is_void || read_log(node->intervals, until, intervals);
    pthread_mutex_unlock(&node->thread->lock);
    return read;
}

bool fw_node_read_gpu_intervals(const fw_region_node *node, fw_gpu_intervals_taker *take,
                                void *data)
{
    bool read = true;
    pthread_mutex_lock(&node->thread->lock);
    for (const interval_log *log = node->gpu_intervals;
         read && log && log->resets == node->thread->resets; log = log->next) {
        fw_intervals intervals = {.ticks = log->ticks};
        read = read_log(log, UINT64_MAX, &intervals) && take(data, log->device, intervals);
    }
    pthread_mutex_unlock(&node->thread->lock);
    return read;
}
