/* Call paths: the distinct chains of nested names, which all threads share. They are never freed.
 */
#ifndef FW_REGIONS_RECORD_PATHS_H
#define FW_REGIONS_RECORD_PATHS_H

#include "regions/record/name.h"

#include <stdatomic.h>

enum { FW_MAX_PATHS = 1000000 };

typedef enum {
    FW_PATH_REGION,
    FW_PATH_COUNTER,
    FW_PATH_CALL /* one that the profiler intercepted */
} fw_call_path_kind;

typedef struct fw_call_path {
    struct fw_call_path *parent; /* NULL at the root */
    uint32_t length;
    fw_call_path_kind kind;
    atomic_bool shared; /* parallel work, in which the main thread only has a share */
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

/* Where workers' regions hang when the main thread is at `path`: outside all shared work. */
fw_call_path *fw_call_path_outside_shared(fw_call_path *path);

/* Whether there is any but those of intercepted calls. */
bool fw_program_has_paths(void);

/* Around a fork, so that the child gets a whole table. */
void fw_call_paths_lock(void);
void fw_call_paths_unlock(void);

#endif
