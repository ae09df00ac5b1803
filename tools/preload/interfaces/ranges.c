#include "preload/interfaces/ranges.h"

#include "base/warn.h"
#include "preload/record/host_call.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

enum { MOST_PUSHED = 1024, MOST_STARTED = 1 << 16 };

typedef struct {
    const fw_regions_link *link;
    const fw_region_node *node; /* NULL if it is no region */
} open_range;

typedef struct started_range {
    _Alignas(64) _Atomic uint64_t number; /* 0 while it is free */
    uint64_t uses;
    atomic_bool has_ended;
    open_range range;
    struct range_thread *owner;
    uint64_t owner_life;
    uint64_t end;
    struct started_range *next;
} started_range;

/* Other threads may hold its address, so it is not freed, but used by a later thread. */
typedef struct range_thread {
    started_range *_Atomic ended_elsewhere; /* only the thread itself can close its regions */
    _Atomic uint64_t life;                  /* odd while a thread has it */
    struct range_thread *next;
    size_t place; /* of its latest started range, which is likely to be free again */
    size_t depth;
    size_t too_deep;
    struct {
        const void *domain;
        int level;
        open_range range;
    } pushed[MOST_PUSHED];
} range_thread;

static __attribute__((tls_model("initial-exec"))) _Thread_local range_thread *own_ranges;
static range_thread *_Atomic range_threads;
static pthread_key_t range_thread_key;

/* A range's number, modulo their count, is its place. */
static started_range started_ranges[MOST_STARTED];

static inline void close_range(open_range range, uint64_t latest)
{
    if (range.node)
        range.link->hooks.end_range(range.node, latest);
}

/* The latest end is first in the list, so it is reversed. */
static void close_ended_elsewhere(void)
{
    range_thread *thread = own_ranges;
    started_range *earliest = NULL;
    for (started_range *started = thread ? atomic_exchange(&thread->ended_elsewhere, NULL) : NULL,
                       *next;
         started; started = next) {
        next = started->next;
        started->next = earliest;
        earliest = started;
    }
    for (started_range *next; earliest; earliest = next) {
        next = earliest->next;
        if (earliest->owner_life == thread->life)
            close_range(earliest->range, earliest->end + earliest->range.link->tick_offset);
        earliest->number = 0;
    }
}

static void release_range_thread(void *data)
{
    range_thread *thread = data;
    close_ended_elsewhere();
    own_ranges = NULL;
    thread->life++;
}

/* The key comes before the library's, whose destructor would take the open ranges for mistakes. */
static void make_range_key(void)
{
    pthread_key_create(&range_thread_key, release_range_thread);
}

static range_thread *take_range_thread(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_range_key);
    range_thread *thread = range_threads;
    while (thread && atomic_fetch_or(&thread->life, 1) & 1)
        thread = thread->next;
    if (!thread && (thread = calloc(1, sizeof *thread))) {
        thread->life = 1;
        while (!atomic_compare_exchange_weak(&range_threads, &thread->next, thread))
            ;
    }
    if (!thread)
        return NULL;
    thread->depth = thread->too_deep = 0;
    pthread_setspecific(range_thread_key, thread);
    const fw_regions_link *link = fw_regions_link_open();
    if (link && !link->hooks.prints_tree())
        fw_leave_marker(FW_MARKER_RANGES);
    return own_ranges = thread;
}

/* NULL without memory. */
static inline range_thread *ready_range_thread(void)
{
    range_thread *thread = own_ranges;
    if (FW_RARELY(!thread)) {
        const int error = errno;
        thread = take_range_thread();
        errno = error;
    } else if (FW_RARELY(atomic_load_explicit(&thread->ended_elsewhere, memory_order_relaxed))) {
        close_ended_elsewhere();
    }
    return thread;
}

/* A library's ranges inside a call that is being timed are part of that call. */
static inline open_range begin_range(const char *name, size_t length)
{
    const fw_regions_link *link = atomic_load_explicit(&fw_linked_regions, memory_order_acquire);
    const fw_profiled_thread *calls = fw_this_thread;
    if (FW_RARELY(!link || (calls && calls->outermost)))
        return (open_range){NULL, NULL};
    return (open_range){link, link->hooks.begin_range(name, length)};
}

/* The place after a domain's innermost range, or 0. */
static inline size_t top_of(const range_thread *thread, const void *domain)
{
    size_t top = thread->depth;
    while (top > 0 && thread->pushed[top - 1].domain != domain)
        top--;
    return top;
}

static void warn_of_too_many(void)
{
    static atomic_bool warned;
    if (!atomic_exchange(&warned, true))
        fw_warn("some NVTX ranges are left out: too many are open at once");
}

int fw_push_range(const void *domain, const char *name, size_t length)
{
    range_thread *thread = ready_range_thread();
    if (FW_RARELY(!thread))
        return -1;
    if (FW_RARELY(thread->depth == MOST_PUSHED)) {
        warn_of_too_many();
        return (int)(MOST_PUSHED + thread->too_deep++);
    }
    const size_t top = top_of(thread, domain), at = thread->depth++;
    thread->pushed[at].domain = domain;
    thread->pushed[at].level = top ? thread->pushed[top - 1].level + 1 : 0;
    thread->pushed[at].range = begin_range(name, length);
    return thread->pushed[at].level;
}

int fw_pop_range(const void *domain)
{
    range_thread *thread = ready_range_thread();
    if (FW_RARELY(thread && thread->too_deep))
        return (int)(MOST_PUSHED + --thread->too_deep);
    const size_t top = thread ? top_of(thread, domain) : 0;
    if (FW_RARELY(top == 0))
        return -1;
    close_range(thread->pushed[top - 1].range, UINT64_MAX);
    const int level = thread->pushed[top - 1].level;
    for (size_t i = top; i < thread->depth; i++)
        thread->pushed[i - 1] = thread->pushed[i];
    thread->depth--;
    return level;
}

uint64_t fw_start_range(const char *name, size_t length)
{
    range_thread *thread = ready_range_thread();
    for (int tries = 0; thread && tries < MOST_STARTED; tries++, thread->place++) {
        const size_t place = thread->place % MOST_STARTED;
        started_range *started = &started_ranges[place];
        if (!atomic_compare_exchange_strong(&started->number, &(uint64_t){0}, UINT64_MAX))
            continue;
        const uint64_t number = ++started->uses * MOST_STARTED + place;
        atomic_store_explicit(&started->number, number, memory_order_relaxed);
        atomic_store_explicit(&started->has_ended, false, memory_order_relaxed);
        started->owner = thread;
        started->owner_life = thread->life;
        started->range = begin_range(name, length);
        if (!started->range.node)
            started->number = 0;
        return number;
    }
    warn_of_too_many();
    return 0;
}

/* Handlers run in reverse, so this one comes before the reports. */
static void close_at_exit(void)
{
    atexit(close_ended_elsewhere);
}

void fw_end_range(uint64_t number)
{
    started_range *started = &started_ranges[number % MOST_STARTED];
    if (!number || started->number != number ||
        atomic_load_explicit(&started->has_ended, memory_order_relaxed))
        return;
    range_thread *owner = started->owner;
    if (owner == own_ranges && started->owner_life == owner->life) {
        ready_range_thread();
        close_range(started->range, UINT64_MAX);
        atomic_store_explicit(&started->number, 0, memory_order_release);
        return;
    }
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    started->end = fw_clock_ticks();
    started->has_ended = true;
    pthread_once(&once, close_at_exit);
    if (started->owner_life != owner->life) {
        started->number = 0;
        return;
    }
    started->next = NULL;
    while (!atomic_compare_exchange_weak(&owner->ended_elsewhere, &started->next, started))
        ;
}
