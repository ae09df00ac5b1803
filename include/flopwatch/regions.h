/* Named, nested regions. Include <flopwatch.h> instead. docs/regions.md describes the report.
 *
 * Any thread may call any function here, though not from a signal handler. A name is 1 to 4,096
 * bytes, is compared by content, and need not outlast the call. Misuse gets one warning on stderr,
 * and the timing goes on. */
#ifndef FLOPWATCH_REGIONS_H
#define FLOPWATCH_REGIONS_H

#include "api.h"

FW_BEGIN_DECLARATIONS

/* Opens a region inside the calling thread's innermost one. A region begun directly inside itself
 * stays one row, whose time counts once. GPU work that is launched in it, on any stream, is its
 * own. Waits for nothing, unless FLOPWATCH_SYNC=1. */
FW_API void fw_begin(const char *name);

/* The same, but its rates are by GPU time alone. Without CUPTI that is the time of `stream`,
 * between two events. Under graph capture its work is not counted. Without CUDA it is fw_begin().
 */
FW_API void fw_gpu_begin(const char *name, void *stream);

/* Closes the thread's innermost open region of that name. Regions still open inside it are closed
 * too, and flagged. If none of that name is open, nothing is closed. */
FW_API void fw_end(const char *name);

/* Where the compiler can, these calls skip the linker's stub. */
#if __has_attribute(noplt)
#define FW_DIRECT_API FW_API __attribute__((noplt))
#else
#define FW_DIRECT_API FW_API
#endif

/* For a name of known length, which needs no final NUL. */
FW_DIRECT_API void fw_begin_sized(const char *name, size_t length);
FW_API void fw_gpu_begin_sized(const char *name, size_t length, void *stream);
FW_DIRECT_API void fw_end_sized(const char *name, size_t length);

/* Work done in the open region, which gives it and the regions around it GFLOP/s and GB/s. A worker
 * thread with no region of its own adds to the one that set it to work. */
FW_API void fw_add_flops(double flops);
FW_API void fw_add_bytes(double bytes);

/* Adds to a named counter of the open region. */
FW_API void fw_count(const char *name, double amount);

/* Writes the report so far to a .txt, .json, .csv or .trace.json file, or, given NULL, as text on
 * stderr. Waits for the GPU work launched so far; other threads go on. Under an MPI launcher
 * each rank writes its own file, and only rank 0 prints. Returns 0, or -1 if the file could not be
 * written: the text then goes to stderr. */
FW_API int fw_report(const char *path);

/* The flat view's figures for a name, over all threads: 0 calls, and NaN for the others, if it was
 * not measured. The last two wait as fw_report() does. Each takes time in proportion to the number
 * of regions. */
FW_API int64_t fw_region_calls(const char *name);
FW_API double fw_region_seconds(const char *name);
FW_API double fw_region_gpu_seconds(const char *name);
FW_API double fw_region_gflops(const char *name);

/* Forgets all results so far, in every thread. Open regions start again from now. */
FW_API void fw_reset(void);

/* What follows serves the macros, and is private. */

typedef struct {
    const char *name;
    size_t length;
} fw_scope;

FW_API fw_scope fw_scope_enter(const char *name);
FW_API void fw_scope_leave(const fw_scope *scope);

/* Set once FLOPWATCH=off has been read. */
FW_API extern bool fw_internal_off;

static inline void fw_with_length(void (*function)(const char *, size_t), const char *name)
{
    if (!__atomic_load_n(&fw_internal_off, __ATOMIC_RELAXED))
        function(name, name ? __builtin_strlen(name) : 0);
}

FW_END_DECLARATIONS

#ifndef FLOPWATCH_DISABLE

/* The compiler then finds a literal's length. */
#define fw_begin(name) fw_with_length(fw_begin_sized, name)
#define fw_end(name) fw_with_length(fw_end_sized, name)

/* A region from here to the end of the block. For compilers with the cleanup attribute. */
#define FW_SCOPE(name)                                                                             \
    __attribute__((cleanup(fw_scope_leave), unused)) const fw_scope FW_LINE_NAME(fw_scope_) =      \
        fw_scope_enter(name)

#else

/* The arguments are not evaluated, yet count as used. */
#define FW_UNEVALUATED(argument) ((void)(0 ? ((void)(argument), 0) : 0))
#define FW_CONSTANT(argument, value)                                                               \
    (__extension__({                                                                               \
        FW_UNEVALUATED(argument);                                                                  \
        value;                                                                                     \
    }))

#define fw_begin(name) FW_UNEVALUATED(name)
#define fw_gpu_begin(name, stream) (FW_UNEVALUATED(name), FW_UNEVALUATED(stream))
#define fw_end(name) FW_UNEVALUATED(name)
#define fw_begin_sized(name, length) (FW_UNEVALUATED(name), FW_UNEVALUATED(length))
#define fw_gpu_begin_sized(name, length, stream)                                                   \
    (fw_begin_sized(name, length), FW_UNEVALUATED(stream))
#define fw_end_sized(name, length) fw_begin_sized(name, length)
#define FW_SCOPE(name) FW_UNEVALUATED(name)
#define fw_add_flops(flops) FW_UNEVALUATED(flops)
#define fw_add_bytes(bytes) FW_UNEVALUATED(bytes)
#define fw_count(name, amount) (FW_UNEVALUATED(name), FW_UNEVALUATED(amount))
#define fw_report(path) FW_CONSTANT(path, 0)
#define fw_region_calls(name) FW_CONSTANT(name, (int64_t)0)
#define fw_region_seconds(name) FW_CONSTANT(name, __builtin_nan(""))
#define fw_region_gpu_seconds(name) fw_region_seconds(name)
#define fw_region_gflops(name) fw_region_seconds(name)
#define fw_reset() ((void)0)

#endif

#endif
