/* Clocks, the stopwatch and GPU timers. Include <flopwatch.h> instead.
 *
 * Any thread may call any function here; one stopwatch or timer serves one thread at a time. With
 * no GPU, or before the program has used one, the GPU forms read the host's clock. */
#ifndef FLOPWATCH_TIMERS_H
#define FLOPWATCH_TIMERS_H

#include "api.h"
#include "counter.h"

FW_BEGIN_DECLARATIONS

/* Seconds on a monotonic clock with an arbitrary origin. Waits for nothing. */
FW_API double fw_wtime(void);

/* The resolution of fw_wtime(), in seconds. */
FW_API double fw_wtick(void);

/* Waits for the calling thread's current device, then reads fw_wtime(). A thread that has not
 * touched CUDA waits for every device that the process uses. CUDA forbids this wait while a graph
 * is being captured. */
FW_API double fw_sync_wtime(void);

/* Waits for one stream, then reads fw_wtime(). A stream under graph capture is left alone. */
FW_API double fw_stream_wtime(void *stream);

/* The first CUDA error that a wait or a GPU timer met, or 0. It is also printed once on stderr.
 * A time read after an error does not measure the work that failed. */
FW_API int fw_gpu_error(void);

/* CUDA's name for fw_gpu_error(), such as "CUDA_ERROR_ILLEGAL_ADDRESS"; "" if there is none. */
FW_API const char *fw_gpu_error_name(void);

/* The processor's counter, read after all earlier instructions have finished. Where the operating
 * system does not trust that counter, the ticks are the nanoseconds of fw_wtime(). */
FW_API uint64_t(fw_ticks)(void);
#define fw_ticks() fw_internal_ticks()

/* A difference of fw_ticks() in seconds. A call in the first millisecond after the first
 * fw_ticks() waits that millisecond out. */
FW_API double fw_ticks_to_seconds(uint64_t ticks);

/* A stopwatch on fw_wtime(): it does not wait for the GPU. All zeros is stopped, at zero. */
typedef struct {
    double total; /* private, like the rest */
    double lap_start;
    bool running;
} fw_stopwatch;

/* Starts a lap. Does nothing if the watch is running. */
FW_API void fw_stopwatch_start(fw_stopwatch *watch);

/* Ends the lap, starts the next, and returns the lap's seconds; 0 if the watch is stopped. */
FW_API double fw_stopwatch_lap(fw_stopwatch *watch);

/* Ends the lap, stops, and returns the lap's seconds; 0 if the watch is stopped. */
FW_API double fw_stopwatch_stop(fw_stopwatch *watch);

/* The seconds of all laps since the last reset, the running one included. */
FW_API double fw_stopwatch_total(const fw_stopwatch *watch);

/* Stops the watch and sets it to zero. */
FW_API void fw_stopwatch_reset(fw_stopwatch *watch);

/* Times the work queued on one stream between start and stop, with CUDA events. All zeros is ready
 * to start. A timer holds two pooled events from its start until it is read, restarted or reset;
 * do not copy it meanwhile. */
typedef struct {
    uint64_t private_state[10];
} fw_gpu_timer;

/* Marks the start on a stream, and drops any earlier reading. Does not wait. */
FW_API void fw_gpu_timer_start(fw_gpu_timer *timer, void *stream);

/* Marks the end on the same stream. Does not wait, unless the program made its first CUDA call
 * after the start: then it waits for the stream, and the reading is wall time. */
FW_API void fw_gpu_timer_stop(fw_gpu_timer *timer);

/* Whether the timer has stopped and fw_gpu_timer_seconds() would return at once. Never waits. */
FW_API bool fw_gpu_timer_ready(fw_gpu_timer *timer);

/* Waits for the end mark, and returns the seconds between the marks, launch gaps included. NaN if
 * the timer was not started and stopped, the stream was under graph capture, the device was reset,
 * or CUDA failed. */
FW_API double fw_gpu_timer_seconds(fw_gpu_timer *timer);

/* Gives back the events of a timer that will not be read, and zeroes it. */
FW_API void fw_gpu_timer_reset(fw_gpu_timer *timer);

/* What FW_TIME_SCOPE keeps on the stack. */
typedef struct {
    char name[320];
    fw_gpu_timer timer;
} fw_time_scope;

FW_API fw_time_scope fw_time_scope_enter(const char *name, void *stream);
FW_API void fw_time_scope_leave(fw_time_scope *scope);

/* On leaving the enclosing block, waits for the stream and prints "name: 1.234 ms" on stderr.
 * The name is copied, and a very long one cut. For C and C++ compilers with the cleanup attribute.
 */
#ifdef FLOPWATCH_DISABLE
#define FW_TIME_SCOPE(name, stream) ((void)sizeof(name), (void)sizeof(stream))
#else
#define FW_TIME_SCOPE(name, stream)                                                                \
    __attribute__((cleanup(fw_time_scope_leave), unused)) fw_time_scope FW_LINE_NAME(              \
        fw_time_scope_) = fw_time_scope_enter(name, stream)
#endif

FW_END_DECLARATIONS

#endif
