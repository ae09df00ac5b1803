#include "preload/sample/sampler.h"

#include "base/hash_map.h"
#include "preload/record/thread.h"
#include "preload/sample/ring_writer.h"
#include "preload/sample/sample_signal.h"
#include "results/breakdown.h"
#include "results/machine/describe.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { ANNOUNCED_REGIONS = 4096 };

typedef struct {
    bool is_timed;
    int timer;
    long sleeps;    /* voluntary switches, at the last sample */
    fw_sample last; /* or the start, with no address */
} sampled_thread;

static __attribute__((tls_model("initial-exec"))) _Thread_local sampled_thread this_thread;

static bool sampling;
static pid_t own_process; /* in the child of a fork, at first, the parent */
static pthread_key_t sampled_thread_key;
static const fw_sample_probes *_Atomic linked_probes;

/* Regions whose names have been sent, by hash. One that is displaced is sent again. */
static const void *_Atomic announced_regions[ANNOUNCED_REGIONS];

/* By system call, since the program may replace clock_gettime(). */
static uint64_t read_nanoseconds(clockid_t clock)
{
    struct timespec now = {0};
    syscall(SYS_clock_gettime, clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static long count_sleeps(void)
{
    struct rusage usage;
    return syscall(SYS_getrusage, RUSAGE_THREAD, &usage) == 0 ? usage.ru_nvcsw : 0;
}

/* Sends the thread's time since its last sample, as spent where `last` says. */
static void send_sample(void)
{
    fw_sample *sample = &this_thread.last;
    const uint64_t cpu = read_nanoseconds(CLOCK_THREAD_CPUTIME_ID);
    const uint64_t now = read_nanoseconds(CLOCK_MONOTONIC);
    const long sleeps = count_sleeps();
    sample->cpu = cpu - sample->thread_cpu;
    sample->elapsed = now - sample->end;
    sample->has_slept = sleeps != this_thread.sleeps;
    sample->end = now;
    sample->thread_cpu = cpu;
    this_thread.sleeps = sleeps;
    fw_ring_send((fw_event){.kind = FW_EVENT_SAMPLE, .sample = *sample}, NULL);
    sample->is_first = false;
}

static void announce_region(const fw_sample_probes *probes, const void *region)
{
    for (const void *parent; region; region = parent) {
        const size_t place = fw_hash_word(0, (uintptr_t)region) % ANNOUNCED_REGIONS;
        if (announced_regions[place] == region)
            return;
        const char *name = probes->describe_region(region, &parent);
        const fw_event event = {.kind = FW_EVENT_REGION,
                                .region = {(uintptr_t)region, (uintptr_t)parent}};
        if (fw_ring_send(event, name))
            announced_regions[place] = region;
    }
}

/* The intercepted call that the thread is in. */
static fw_activity current_call(void)
{
    static const fw_activity activities[] = {[FW_CALL_NONE] = FW_ACTIVITY_OWN,
                                             [FW_CALL_BLAS] = FW_ACTIVITY_BLAS,
                                             [FW_CALL_FFT] = FW_ACTIVITY_FFT,
                                             [FW_CALL_MPI] = FW_ACTIVITY_MPI};
    return activities[fw_note_running_call()];
}

static void take_sample(uintptr_t address)
{
    if (!this_thread.is_timed)
        return;
    const fw_sample_probes *probes = linked_probes;
    const void *region = probes ? probes->open_region() : NULL;
    announce_region(probes, region);
    this_thread.last.address = address;
    this_thread.last.region = (uintptr_t)region;
    const fw_activity call = current_call();
    this_thread.last.call =
        (uint16_t)(probes && probes->waits_for_gpu() ? FW_ACTIVITY_GPU_WAIT : call);
    send_sample();
    fw_note_sample(this_thread.last.has_slept ? this_thread.last.cpu : this_thread.last.elapsed);
}

static void start_timer(void)
{
    this_thread.is_timed = true;
    this_thread.timer = fw_sample_timer_start();
    if (this_thread.timer < 0)
        fw_ring_count_unsampled_thread();
    pthread_setspecific(sampled_thread_key, &this_thread);
}

static void reset_thread(uintptr_t origin)
{
    this_thread = (sampled_thread){.sleeps = count_sleeps(),
                                   .last = {.end = read_nanoseconds(CLOCK_MONOTONIC),
                                            .origin = origin,
                                            .thread = (int32_t)syscall(SYS_gettid),
                                            .is_first = true}};
}

void fw_sampler_start_thread(uintptr_t origin)
{
    reset_thread(origin);
    start_timer();
}

/* The time since the last sample goes where that one went. A child of vfork() or clone() has its
 * parent's state, and no timer. */
static void end_thread(void *unused)
{
    (void)unused;
    if (!this_thread.is_timed || getpid() != own_process)
        return;
    const int error = errno;
    fw_sample_timer_stop(this_thread.timer);
    this_thread.is_timed = false;
    send_sample();
    errno = error;
}

__attribute__((destructor)) void fw_sampler_end_process(void)
{
    end_thread(NULL);
}

static void continue_in_child(void)
{
    const int error = errno;
    fw_ring_send((fw_event){.kind = FW_EVENT_FORK, .parent = own_process}, NULL);
    own_process = getpid();
    for (size_t i = 0; linked_probes && i < ANNOUNCED_REGIONS; i++)
        announced_regions[i] = NULL;
    fw_sampler_start_thread(getauxval(AT_ENTRY));
    errno = error;
}

/* As seen from any folder; "" for the program. */
static void find_full_path(const char *name, char path[PATH_MAX])
{
    if (!*name) {
        path[MAX(readlink("/proc/self/exe", path, PATH_MAX - 1), 0)] = '\0';
        return;
    }
    const bool is_relative = *name != '/' && strchr(name, '/');
    char *end = is_relative && getcwd(path, PATH_MAX - 2) ? stpcpy(strchr(path, '\0'), "/") : path;
    if (!memccpy(end, name, '\0', path + PATH_MAX - end))
        *path = '\0';
}

static bool send_object(const fw_object *object, void *unused)
{
    (void)unused;
    fw_event event = {.kind = FW_EVENT_OBJECT, .object = {UINT64_MAX, 0, object->base}};
    for (size_t i = 0; i < object->segment_count; i++) {
        const Elf64_Phdr *segment = &object->segments[i];
        if (segment->p_type != PT_LOAD)
            continue;
        const uint64_t start = object->base + segment->p_vaddr;
        event.object.start = MIN(event.object.start, start);
        event.object.end = MAX(event.object.end, start + segment->p_memsz);
    }
    char path[PATH_MAX];
    find_full_path(object->path, path);
    fw_ring_send(event, path);
    return false;
}

void fw_sampler_note_object(const fw_object *object)
{
    if (!sampling)
        return;
    send_object(object, NULL);
    fw_sample_signal_claim(); /* before glibc 2.34, libpthread takes it as it starts */
}

void fw_sampler_start(const char *folder, char **environment)
{
    sampling = fw_ring_join(folder) && pthread_key_create(&sampled_thread_key, end_thread) == 0;
    if (!sampling)
        return;
    environ = environment; /* as the C library is about to do */
    own_process = getpid();
    char program[PATH_MAX];
    find_full_path("", program);
    fw_ring_send((fw_event){.kind = FW_EVENT_PROGRAM,
                            .program = {fw_launcher_rank(), fw_process_id_space()}},
                 program);
    fw_objects_visit(send_object, NULL);
    fw_sample_signal_start(take_sample);
    pthread_atfork(NULL, NULL, continue_in_child);

    /* So far the thread has been in the dynamic linker. */
    reset_thread(getauxval(AT_ENTRY));
    this_thread.last.address = getauxval(AT_BASE);
    send_sample();
    this_thread.last.address = 0;
    start_timer();
}

bool fw_sampler_is_on(void)
{
    return sampling;
}

void fw_internal_attach_sampler(const fw_sample_probes *probes)
{
    linked_probes = probes;
}
