/* MAGMA's timers, on flopwatch's monotonic clock. Link flopwatch ahead of libmagma, and they
 * replace MAGMA's, for its own calls too. Any thread may call them, and none makes a CUDA context.
 *
 * This header may come before or after MAGMA 2's headers, and after MAGMA 1's. Each Fortran name
 * exists in lower case with no, one and two underscores, and in upper case. */
#ifndef FLOPWATCH_MAGMA_H
#define FLOPWATCH_MAGMA_H

#include "api.h"

#if defined(MAGMA_VERSION_MAJOR) || defined(_MAGMA_AUXILIARY_)
#define FW_AFTER_MAGMA
#endif

FW_BEGIN_DECLARATIONS

#ifndef FW_AFTER_MAGMA
typedef double real_Double_t;
typedef struct magma_queue *magma_queue_t;
#endif

/* MAGMA has this type itself up to 1.4. */
#if !defined(FW_AFTER_MAGMA) || MAGMA_VERSION_MAJOR * 100 + MAGMA_VERSION_MINOR > 104
typedef struct magma_timestr_s {
    unsigned int sec;
    unsigned int usec;
} magma_timestr_t;
#endif

/* Waits for the device as fw_sync_wtime() does, then reads the clock. */
FW_API magma_timestr_t get_current_time(void);

/* end - start, in MILLISECONDS. Negative if end is the earlier. */
FW_API double GetTimerValue(magma_timestr_t start, magma_timestr_t end);

/* Seconds. Waits for nothing. */
FW_API double magma_wtime(void);

/* Seconds, after waiting for the device: fw_sync_wtime(). A program may define its own. */
FW_API double wtime(void);

/* magma_sync_wtime(queue): seconds, after waiting for a magma_queue_t if MAGMA 2 is linked, or else
 * for a CUDA stream. NULL is the legacy stream. The declarations take either kind of pointer, and
 * agree with MAGMA's own. */
#ifdef __cplusplus
FW_API double fw_magma_sync_wtime(void *queue) __asm__("magma_sync_wtime");
#elif !defined(MAGMA_VERSION_MAJOR)
typedef union __attribute__((transparent_union)) {
    void *pointer;
    struct magma_queue *queue;
    struct CUstream_st *stream;
} fw_queue_or_stream;
#pragma GCC system_header /* -Wpedantic objects to the union in every call */
FW_API double magma_sync_wtime(fw_queue_or_stream queue);
#endif

FW_END_DECLARATIONS

#ifdef __cplusplus
/* A template, so that MAGMA's declaration wins where there is one. */
template <class = void> inline double magma_sync_wtime(void *queue)
{
    return fw_magma_sync_wtime(queue);
}
#endif

#endif
