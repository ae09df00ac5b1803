/* Call paths: the distinct chains of nested names, which all threads share. They are never freed.
 */
#ifndef FW_REGIONS_RECORD_PATHS_H
#define FW_REGIONS_RECORD_PATHS_H

#include "base/linkage.h"
#include "regions/record/name.h"

#include <stdatomic.h>

enum { FW_MAX_PATHS = 1000000 };

typedef enum {
    FW_PATH_REGION,
    FW_PATH_COUNTER,
    FW_PATH_CALL /* one that the profiler intercepted */
} fw_call_path_kind;

/* What has been seen of a path's part among threads. */
enum {
    FW_PATH_SHARED = 1,       /* it is some worker's outermost region, so threads share its row */
    FW_PATH_NESTED = 2,       /* some thread opened it inside a region of its own */
    FW_PATH_AROUND_TEAM = 4,  /* an OpenMP team ran inside it */
    FW_PATH_MAKES_TASKS = 8,  /* teammates ran tasks while it was open */
    FW_PATH_HAS_HELPERS = 16, /* teammates did the same as its own thread does inside it */
    FW_PATH_SILENT = 32       /* only a team's leader opens it, and it has ceased to signal */
};

typedef struct fw_call_path {
    struct fw_call_path *parent; /* NULL at the root */
    uint32_t length;
    fw_call_path_kind kind;
    atomic_uchar marks;
    char name[];
} fw_call_path;

/* The child of `parent`, or NULL if there is none. */
fw_call_path *fw_call_path_find(const fw_call_path *parent, fw_call_path_kind kind, fw_name name);

/* The same, made if it is new. NULL past the limit, or without memory. */
fw_call_path *fw_call_path_add(fw_call_path *parent, fw_call_path_kind kind, fw_name name);

static inline fw_name fw_call_path_name(const fw_call_path *path)
{
    return fw_name_of(path->name, path->length);
}

/* Whether it has any of the marks. */
static inline bool fw_path_is(const fw_call_path *path, unsigned marks)
{
    return atomic_load_explicit(&path->marks, memory_order_relaxed) & marks;
}

/* Whether it, or one around it, is shared. */
static inline bool fw_path_is_in_shared(const fw_call_path *path)
{
    while (path && !fw_path_is(path, FW_PATH_SHARED))
        path = path->parent;
    return path != NULL;
}

/* `path` may be NULL. */
static inline void fw_path_mark(fw_call_path *path, unsigned mark)
{
    if (path && !fw_path_is(path, mark))
        atomic_fetch_or(&path->marks, (unsigned char)mark);
}

/* Whether there is any that the program is to report. Those of intercepted calls are the
 * profiler's, as are those of NVTX ranges unless FLOPWATCH_OUTPUT asks for them. */
bool fw_program_has_paths(void);

/* Set while the thread begins such a range. */
extern FW_HIDDEN __attribute__((tls_model("initial-exec"))) _Thread_local bool fw_begins_range;

/* Around a fork, so that the child gets a whole table. */
void fw_call_paths_lock(void);
void fw_call_paths_unlock(void);

#endif
