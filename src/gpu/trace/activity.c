/* CUPTI reserves a launch's records before the driver's call returns, in its newest buffer, and
 * gives a buffer back when all its records are complete. So a launch that returned before the
 * oldest outstanding buffer was lent has no records to come; and no work to come can have started
 * before the oldest launch that is left. Work is held until then, and delivered in order. */
#include "gpu/trace/activity.h"

#include "base/hash_map.h"
#include "base/list.h"
#include "clock/clock.h"
#include "gpu/count/shapes.h"
#include "gpu/trace/cupti.h"
#include "gpu/trace/launches.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* A buffer takes about 4,800 kernels. Past the most, CUPTI drops records. */
enum { ACTIVITY_BYTES = 1 << 20, MOST_LENT_BUFFERS = 512, MOST_SPARE_BUFFERS = 4 };
enum { MOST_HELD_WORK = 1 << 17 };

/* Spare buffers are kept zeroed, so that no launch pays for that, or for their pages. */
static struct {
    pthread_mutex_t lock;
    struct {
        uint8_t *bytes;
        uint64_t tick;
    } lent[MOST_LENT_BUFFERS]; /* the oldest first */
    size_t lent_count;
    uint8_t *spare[MOST_SPARE_BUFFERS];
    size_t spare_count;
} activity_buffers = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* The tracer's lock guards these. */
static pthread_mutex_t delivery_lock = PTHREAD_MUTEX_INITIALIZER;
static FW_LIST(fw_owned_work) held_work;
static fw_hash_map kernel_symbols;

/* In the child, the client's own fork handler runs while the lock is still held for the fork. */
static _Thread_local bool locked_for_fork;

void fw_tracer_lock(void)
{
    if (!locked_for_fork)
        pthread_mutex_lock(&delivery_lock);
}

void fw_tracer_unlock(void)
{
    if (!locked_for_fork)
        pthread_mutex_unlock(&delivery_lock);
}

void fw_activity_before_fork(void)
{
    fw_tracer_lock();
    locked_for_fork = true;
}

void fw_activity_after_fork(void)
{
    locked_for_fork = false;
    fw_tracer_unlock();
}

static void lend_buffer(uint8_t **buffer, size_t *size, size_t *most_records)
{
    *buffer = NULL;
    pthread_mutex_lock(&activity_buffers.lock);
    if (activity_buffers.lent_count < MOST_LENT_BUFFERS)
        *buffer = activity_buffers.spare_count > 0
                      ? activity_buffers.spare[--activity_buffers.spare_count]
                      : calloc(1, ACTIVITY_BYTES);
    if (*buffer) {
        activity_buffers.lent[activity_buffers.lent_count].bytes = *buffer;
        activity_buffers.lent[activity_buffers.lent_count++].tick = fw_clock_ticks();
    }
    pthread_mutex_unlock(&activity_buffers.lock);
    *size = *buffer ? ACTIVITY_BYTES : 0;
    *most_records = 0;
    if (!*buffer)
        fw_launches_mark_lost();
}

/* Does nothing with a buffer that an earlier profiler lent. */
static void take_buffer_back(uint8_t *buffer, size_t used)
{
    pthread_mutex_lock(&activity_buffers.lock);
    size_t at = 0;
    while (at < activity_buffers.lent_count && activity_buffers.lent[at].bytes != buffer)
        at++;
    const bool own = at < activity_buffers.lent_count;
    if (own)
        memmove(&activity_buffers.lent[at], &activity_buffers.lent[at + 1],
                (--activity_buffers.lent_count - at) * sizeof activity_buffers.lent[0]);
    pthread_mutex_unlock(&activity_buffers.lock);
    if (!own)
        return;

    memset(buffer, 0, used);
    pthread_mutex_lock(&activity_buffers.lock);
    const bool kept = activity_buffers.spare_count < MOST_SPARE_BUFFERS;
    if (kept)
        activity_buffers.spare[activity_buffers.spare_count++] = buffer;
    pthread_mutex_unlock(&activity_buffers.lock);
    if (!kept)
        free(buffer);
}

/* The launches that returned up to this tick have no records to come. */
static uint64_t recorded_until(void)
{
    pthread_mutex_lock(&activity_buffers.lock);
    const uint64_t tick =
        activity_buffers.lent_count > 0 ? activity_buffers.lent[0].tick : fw_clock_ticks();
    pthread_mutex_unlock(&activity_buffers.lock);
    return tick - 1;
}

static const char *lasting_symbol(const char *symbol)
{
    const char *kept =
        symbol ? fw_hash_map_keep_text(&kernel_symbols, symbol, FW_MOST_KERNEL_SYMBOLS) : NULL;
    return kept ? kept : FW_OTHER_KERNELS;
}

static fw_gpu_work_kind kind_of_copy(int direction)
{
    switch (direction) {
    case FW_CUPTI_COPY_HOST_TO_DEVICE:
    case FW_CUPTI_COPY_HOST_TO_ARRAY:
        return FW_WORK_TO_DEVICE;
    case FW_CUPTI_COPY_DEVICE_TO_HOST:
    case FW_CUPTI_COPY_ARRAY_TO_HOST:
        return FW_WORK_TO_HOST;
    case FW_CUPTI_COPY_HOST_TO_HOST:
        return FW_WORK_ON_HOST;
    case FW_CUPTI_COPY_PEER_TO_PEER:
        return FW_WORK_BETWEEN_DEVICES;
    default:
        return FW_WORK_ON_DEVICE;
    }
}

/* False for a kind that another tool has asked for. */
static bool read_activity_record(const void *record, fw_owned_work *piece)
{
    const fw_cupti_kernel *kernel = record;
    const fw_cupti_copy *copy = record;
    const uint32_t kind = *(const uint32_t *)record;
    if (kind == FW_CUPTI_KIND_KERNEL) {
        *piece = (fw_owned_work){.work = {.start = kernel->start,
                                          .end = kernel->end,
                                          .symbol = lasting_symbol(kernel->symbol),
                                          .device = kernel->device,
                                          .stream = kernel->stream},
                                 .correlation = kernel->correlation};
    } else if (kind == FW_CUPTI_KIND_COPY || kind == FW_CUPTI_KIND_PEER_COPY ||
               kind == FW_CUPTI_KIND_FILL) {
        const bool is_copy = kind != FW_CUPTI_KIND_FILL;
        *piece = (fw_owned_work){
            .work = {.start = copy->start,
                     .end = copy->end,
                     .bytes = copy->bytes,
                     .device = copy->device,
                     .stream = copy->stream,
                     .kind = is_copy ? kind_of_copy(copy->direction) : FW_WORK_FILL,
                     .pageable = is_copy && (copy->from_memory == FW_CUPTI_MEMORY_PAGEABLE ||
                                             copy->to_memory == FW_CUPTI_MEMORY_PAGEABLE)},
            .correlation =
                kind == FW_CUPTI_KIND_PEER_COPY ? copy->peer_correlation : copy->correlation};
    } else {
        return false;
    }
    if (!piece->work.start || piece->work.end < piece->work.start)
        piece->work.start = piece->work.end = 0;
    return true;
}

static int by_start_of_work(const void *first, const void *second)
{
    const fw_owned_work *one = first, *other = second;
    return (one->work.start > other->work.start) - (one->work.start < other->work.start);
}

static void hold_records(uint8_t *buffer, size_t used)
{
    const size_t before = held_work.count;
    bool sorted = true, complete = true;
    for (void *record = NULL;
         complete && fw_cupti.next_record(buffer, used, &record) == FW_CUPTI_SUCCESS;) {
        complete = fw_list_reserve(&held_work, sizeof(fw_owned_work), 1);
        if (!complete || !read_activity_record(record, &held_work.items[held_work.count]))
            continue;
        const fw_owned_work *piece = &held_work.items[held_work.count++];
        sorted &= piece == held_work.items || by_start_of_work(piece - 1, piece) <= 0;
    }
    if (held_work.count > before)
        fw_launches_claim(held_work.items + before, held_work.count - before);
    if (!sorted)
        qsort(held_work.items, held_work.count, sizeof(fw_owned_work), by_start_of_work);
    size_t dropped = 0;
    fw_cupti.dropped(NULL, 0, &dropped);
    if (dropped > 0 || !complete)
        fw_launches_mark_lost();
}

void fw_activity_stand_in(uint32_t correlation, uint64_t tick)
{
    fw_tracer_lock();
    fw_owned_work *piece = fw_list_grow(&held_work, sizeof *piece);
    if (piece) {
        *piece = (fw_owned_work){
            .work = {.start = tick, .end = tick}, .correlation = correlation, .stands_in = true};
        fw_launches_claim(piece, 1);
    }
    fw_tracer_unlock();
}

static void deliver_work_before(uint64_t tick)
{
    const fw_tracer_client *client = fw_tracer_current_client();
    size_t count = 0;
    for (; count < held_work.count; count++) {
        fw_owned_work *piece = &held_work.items[count];
        /* A stand-in takes its length from an earlier launch, so it waits for all of those. */
        if (piece->work.start >= (piece->stands_in ? fw_launches_oldest() : tick) &&
            held_work.count - count <= MOST_HELD_WORK)
            break;
        if (piece->work.end && piece->work.tag.passed)
            fw_shapes_observe(&piece->work);
        if (piece->work.end) {
            client->ran(piece->owner, &piece->work);
            fw_gpu_batch_add(piece->batch, &piece->work);
        }
        fw_gpu_batch_drop(piece->batch);
    }
    held_work.count -= count;
    if (count > 0)
        memmove(held_work.items, held_work.items + count, held_work.count * sizeof(fw_owned_work));
}

static void receive_buffer(void *context, uint32_t stream, uint8_t *buffer, size_t size,
                           size_t used)
{
    (void)context, (void)stream, (void)size;
    fw_tracer_lock();
    hold_records(buffer, used);
    take_buffer_back(buffer, used);
    fw_launches_retire(recorded_until());
    deliver_work_before(fw_launches_oldest());
    fw_tracer_unlock();
}

void fw_activity_flush(bool everything)
{
    const uint64_t now = fw_clock_ticks();
    fw_cupti.flush(everything ? FW_CUPTI_FLUSH_FORCED : 0);
    fw_tracer_lock();
    fw_launches_retire(everything ? now : recorded_until());
    fw_tracer_unlock();
}

void fw_activity_deliver_held(void)
{
    fw_tracer_lock();
    deliver_work_before(UINT64_MAX);
    fw_tracer_unlock();
}

static uint64_t activity_clock(void)
{
    return fw_clock_ticks();
}

static int set_activity_flag(int attribute, uint8_t value)
{
    size_t size = sizeof value;
    return fw_cupti.set_attribute(attribute, &size, &value);
}

int fw_activity_prepare(void)
{
    /* A thread that stops launching would keep its own buffer. Early releases have just the one. */
    set_activity_flag(FW_CUPTI_ATTRIBUTE_BUFFER_PER_THREAD, 0);
    set_activity_flag(FW_CUPTI_ATTRIBUTE_ZEROED_BUFFERS, 1);
    const int status = fw_cupti.set_clock(activity_clock);
    return status == FW_CUPTI_SUCCESS ? fw_cupti.set_buffers(lend_buffer, receive_buffer) : status;
}

static uint64_t calendar_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void fw_activity_restore(void)
{
    set_activity_flag(FW_CUPTI_ATTRIBUTE_ZEROED_BUFFERS, 0);
    fw_cupti.set_clock(calendar_nanoseconds);
}

int fw_activity_enable(bool enable)
{
    static const int kinds[] = {FW_CUPTI_KIND_KERNEL, FW_CUPTI_KIND_COPY, FW_CUPTI_KIND_PEER_COPY,
                                FW_CUPTI_KIND_FILL};
    int status = FW_CUPTI_SUCCESS;
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0] && status == FW_CUPTI_SUCCESS; i++)
        status = (enable ? fw_cupti.enable : fw_cupti.disable)(kinds[i]);
    return status;
}
