/* Marks in CUDA streams, made of pooled events. Nothing here changes the thread's context, breaks a
 * graph capture, or touches the events of a context that was destroyed. */
#ifndef FW_GPU_EVENTS_H
#define FW_GPU_EVENTS_H

#include "gpu/context.h"

#include <stdbool.h>
#include <stdint.h>

/* Spare events, by context. All zeros is empty. It has no lock: one thread at a time. */
typedef struct {
    struct fw_spare_events *by_context;
} fw_event_pool;

/* A point in a stream. All zeros is no mark. */
typedef struct {
    void *event;
    void *context;
    uint64_t context_id;
} fw_gpu_mark;

typedef enum {
    FW_MARK_OK,
    FW_MARK_PENDING,  /* the stream has not reached it */
    FW_MARK_NO_GPU,   /* the program has no context */
    FW_MARK_CAPTURED, /* the stream is under graph capture, and was left alone */
    FW_MARK_LOST      /* CUDA failed (see fw_gpu_error), shut down or was reset */
} fw_mark_status;

/* Places a mark: OK, NO_GPU, CAPTURED or LOST. Unless it is OK, `mark` is zeroed. */
fw_mark_status fw_mark_record(fw_event_pool *pool, void *stream, fw_gpu_mark *mark);

/* The same, with fewer calls to the driver, once the stream's context is entered. */
fw_mark_status fw_mark_record_in(fw_event_pool *pool, const fw_context *context,
                                 uint64_t context_id, void *stream, fw_gpu_mark *mark);

/* Whether the stream has reached a mark: OK, LOST or, unless `wait`, PENDING. */
fw_mark_status fw_mark_reached(const fw_gpu_mark *mark, bool wait);

/* The seconds between two marks of one context: OK, LOST or, unless `wait`, PENDING. CUDA gives a
 * float, so expect seven digits. */
fw_mark_status fw_mark_seconds(const fw_gpu_mark *start, const fw_gpu_mark *stop, bool wait,
                               double *seconds);

/* For reading many marks. It stays in the latest one's context until closed. Zeros at first. */
typedef struct {
    bool entered;
    fw_context context;
    uint64_t context_id;
    int capture_mode;
} fw_mark_reader;

/* The two halves of fw_mark_seconds(). Call the second only for a `stop` that is known to be
 * reached: it would poll too, but compute-sanitizer counts its "not ready" as an error. */
fw_mark_status fw_mark_reader_reach(fw_mark_reader *reader, const fw_gpu_mark *mark, bool wait);
fw_mark_status fw_mark_reader_seconds(fw_mark_reader *reader, const fw_gpu_mark *start,
                                      const fw_gpu_mark *stop, double *seconds);
void fw_mark_reader_close(fw_mark_reader *reader);

/* Gives a mark's event, if it has one, to any pool, and zeroes the mark. */
void fw_mark_release(fw_event_pool *pool, fw_gpu_mark *mark);

#endif
