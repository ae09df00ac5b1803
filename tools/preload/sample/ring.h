/* The ring through which sampled processes send events to `flopwatch profile`: one mapped file,
 * which all their threads write and the command reads while they run. So a killed process loses
 * nothing, and a long run takes no more room than a short one. */
#ifndef FW_PRELOAD_SAMPLE_RING_H
#define FW_PRELOAD_SAMPLE_RING_H

#include <stdatomic.h>
#include <stdint.h>
#include <sys/stat.h>
#include <sys/utsname.h>

/* In the folder of the counts. Without it nothing is sampled. */
#define FW_RING_FILE "samples"

enum { FW_LONGEST_EVENT_TEXT = 4095 };

typedef enum {
    FW_EVENT_PROGRAM = 1, /* a process has started a program; the text is its path */
    FW_EVENT_FORK,
    FW_EVENT_OBJECT, /* it has loaded an ELF object; the text is its path */
    FW_EVENT_REGION, /* before the first sample in a region; the text is its name */
    FW_EVENT_SAMPLE
} fw_event_kind;

/* A thread's work since its last sample. Times are in nanoseconds, of CLOCK_MONOTONIC. */
typedef struct {
    uint64_t end;
    uint64_t elapsed;
    uint64_t cpu;        /* for which it ran */
    uint64_t thread_cpu; /* the same, since the thread began */
    uint64_t address;    /* of the instruction; 0 in a thread that ended before any sample */
    uint64_t origin;     /* the function that the thread began in */
    uint64_t region;     /* 0 outside all */
    int32_t thread;
    uint16_t call;     /* the fw_activity of the call that it is in; FW_ACTIVITY_OWN for none */
    uint8_t is_first;  /* of its thread */
    uint8_t has_slept; /* if not, it was only ever waiting for a core */
} fw_sample;

/* It takes a slot of the ring, and its text the following ones. */
typedef struct {
    uint64_t ticket; /* written last: how many slots have been taken, up to and with this one */
    int32_t process;
    uint16_t kind;
    uint16_t text_size;
    union {
        struct {
            int64_t rank; /* or FW_MISSING */
            uint64_t id_space;
        } program;
        int64_t parent; /* of a fork */
        struct {
            uint64_t start, end, base;
        } object;
        struct {
            uint64_t id, parent;
        } region;
        fw_sample sample;
    };
} fw_event;

typedef struct {
    _Atomic uint64_t taken; /* slots, since the start */
    _Atomic uint64_t read;
    _Atomic uint64_t lost_events; /* that found the ring full */
    _Atomic uint64_t unsampled_threads;
    struct utsname host; /* a mapping is not shared with other hosts, though the folder may be */
    fw_event slots[];
} fw_ring;

/* A process in a container may have an id that means another, or none, to the command. */
static inline uint64_t fw_process_id_space(void)
{
    struct stat status;
    return stat("/proc/self/ns/pid", &status) == 0 ? status.st_ino : 0;
}

static inline uint64_t fw_event_slots(const fw_event *event)
{
    return 1 + (event->text_size + sizeof *event - 1) / sizeof *event;
}

#endif
