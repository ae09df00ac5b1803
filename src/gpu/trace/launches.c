#include "gpu/trace/launches.h"

#include "base/list.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

/* So many are handled under the lock at a time. */
enum { LAUNCHES_AT_A_TIME = 64 };

/* Sorted by correlation id. Those before `first_pending` have been retired. */
static FW_LIST(fw_launch) launch_list;
static size_t first_pending;
static pthread_mutex_t launch_list_lock = PTHREAD_MUTEX_INITIALIZER;

static void *no_owner(void)
{
    return NULL;
}

static void ignore_outcome(void *owner, uint64_t launched, fw_launch_outcome outcome)
{
    (void)owner, (void)launched, (void)outcome;
}

static void ignore_work(void *owner, const fw_gpu_work *work)
{
    (void)owner, (void)work;
}

static void ignore_wait(void *owner, uint64_t start, uint64_t end)
{
    (void)owner, (void)start, (void)end;
}

static const fw_tracer_client no_client = {no_owner, ignore_outcome, ignore_work, no_owner,
                                           ignore_wait};
static const fw_tracer_client *_Atomic tracer_client = &no_client;

void fw_tracer_set_client(const fw_tracer_client *client)
{
    tracer_client = client;
}

const fw_tracer_client *fw_tracer_current_client(void)
{
    return tracer_client;
}

/* Ids wrap around. */
static bool id_precedes(uint32_t one, uint32_t other)
{
    return (int32_t)(one - other) < 0;
}

/* `guess` is the likely index. */
static fw_launch *find_launch(uint32_t correlation, size_t guess)
{
    size_t low = first_pending, high = launch_list.count;
    for (size_t at = guess; low < high; at = low + (high - low) / 2) {
        if (at < low || at >= high)
            continue;
        if (launch_list.items[at].correlation == correlation)
            return &launch_list.items[at];
        if (id_precedes(launch_list.items[at].correlation, correlation))
            low = at + 1;
        else
            high = at;
    }
    return NULL;
}

static bool make_room_for_launch(void)
{
    const size_t pending = launch_list.count - first_pending;
    if (launch_list.count == launch_list.capacity && first_pending > pending) {
        memmove(launch_list.items, launch_list.items + first_pending, pending * sizeof(fw_launch));
        launch_list.count = pending;
        first_pending = 0;
    }
    return pending < FW_MOST_PENDING_LAUNCHES &&
           fw_list_reserve(&launch_list, sizeof(fw_launch), 1);
}

void fw_launch_finish(const fw_launch *launch, fw_launch_outcome outcome)
{
    const fw_tracer_client *client = tracer_client;
    if (launch->blocked && launch->returned != UINT64_MAX)
        client->waited(launch->owner, launch->entered, launch->returned);
    client->finished(launch->owner, launch->entered, outcome);
    fw_gpu_batch_note(launch->batch, outcome);
    fw_gpu_batch_drop(launch->batch);
}

void fw_launches_add(const fw_launch *launch)
{
    pthread_mutex_lock(&launch_list_lock);
    const bool fits = make_room_for_launch();
    if (fits) {
        fw_launch *place = &launch_list.items[launch_list.count++];
        for (; place > launch_list.items + first_pending &&
               id_precedes(launch->correlation, place[-1].correlation);
             place--)
            *place = place[-1]; /* another thread got ahead */
        *place = *launch;
    }
    pthread_mutex_unlock(&launch_list_lock);
    if (!fits)
        fw_launch_finish(launch, FW_LAUNCH_LOST);
}

void fw_launches_returned(uint32_t correlation, uint64_t tick)
{
    pthread_mutex_lock(&launch_list_lock);
    fw_launch *launch = find_launch(correlation, launch_list.count - 1);
    if (launch)
        launch->returned = tick;
    pthread_mutex_unlock(&launch_list_lock);
}

void fw_launches_cancel(uint32_t correlation, fw_launch_outcome outcome)
{
    pthread_mutex_lock(&launch_list_lock);
    fw_launch *place = find_launch(correlation, launch_list.count - 1), launch = {0};
    if (place) {
        launch = *place;
        const fw_launch *last = &launch_list.items[--launch_list.count];
        memmove(place, place + 1, (size_t)(last - place) * sizeof *place);
    }
    pthread_mutex_unlock(&launch_list_lock);
    if (place)
        fw_launch_finish(&launch, outcome);
}

static void claim_piece(fw_launch *launch, fw_owned_work *piece)
{
    const fw_gpu_work *work = &piece->work;
    const bool with_host = work->kind == FW_WORK_TO_DEVICE || work->kind == FW_WORK_TO_HOST;
    launch->recorded = true;
    launch->lost |= !work->end;
    /* Even an asynchronous copy holds its caller while the driver stages pageable memory. */
    launch->blocked |= (launch->kind == FW_CALL_COPY && with_host) ||
                       (launch->kind != FW_CALL_KERNEL && work->pageable);
    piece->work.launched = launch->entered;
    piece->work.tag = launch->tag;
    piece->owner = launch->owner;
    piece->batch = launch->batch;
    fw_gpu_batch_hold(piece->batch);
}

void fw_launches_claim(fw_owned_work *pieces, size_t count)
{
    for (size_t done = 0, guess = 0; done < count;) {
        pthread_mutex_lock(&launch_list_lock);
        do {
            fw_launch *launch = find_launch(pieces[done].correlation, guess);
            if (launch) {
                claim_piece(launch, &pieces[done]);
                guess = (size_t)(launch - launch_list.items) + 1;
            }
        } while (++done < count && done % LAUNCHES_AT_A_TIME != 0);
        pthread_mutex_unlock(&launch_list_lock);
    }
}

void fw_launches_mark_lost(void)
{
    pthread_mutex_lock(&launch_list_lock);
    for (size_t i = first_pending; i < launch_list.count; i++)
        launch_list.items[i].lost = true;
    pthread_mutex_unlock(&launch_list_lock);
}

void fw_launches_retire(uint64_t tick)
{
    fw_launch retired[LAUNCHES_AT_A_TIME];
    for (size_t count = LAUNCHES_AT_A_TIME; count == LAUNCHES_AT_A_TIME;) {
        pthread_mutex_lock(&launch_list_lock);
        for (count = 0; count < LAUNCHES_AT_A_TIME && first_pending < launch_list.count &&
                        launch_list.items[first_pending].returned <= tick;)
            retired[count++] = launch_list.items[first_pending++];
        pthread_mutex_unlock(&launch_list_lock);
        for (const fw_launch *launch = retired; launch < retired + count; launch++) {
            /* A copy of no bytes leaves no record, and nor may one within the host. */
            const bool lost = launch->lost || (launch->kind == FW_CALL_KERNEL && !launch->recorded);
            fw_launch_finish(launch, lost ? FW_LAUNCH_LOST : FW_LAUNCH_TRACED);
        }
    }
}

uint64_t fw_launches_oldest(void)
{
    pthread_mutex_lock(&launch_list_lock);
    const uint64_t tick =
        first_pending < launch_list.count ? launch_list.items[first_pending].entered : UINT64_MAX;
    pthread_mutex_unlock(&launch_list_lock);
    return tick;
}

size_t fw_launches_contexts(void **contexts, size_t room)
{
    size_t count = 0;
    pthread_mutex_lock(&launch_list_lock);
    for (size_t i = first_pending; i < launch_list.count && count < room; i++) {
        size_t known = 0;
        while (known < count && contexts[known] != launch_list.items[i].context)
            known++;
        if (known == count)
            contexts[count++] = launch_list.items[i].context;
    }
    pthread_mutex_unlock(&launch_list_lock);
    return count;
}
