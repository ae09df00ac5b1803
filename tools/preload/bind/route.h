/* A route is one object's use of one symbol. Each has a thunk of its own, so a call needs no search
 * to find who made it, and in which library it would have arrived. */
#ifndef FW_PRELOAD_BIND_ROUTE_H
#define FW_PRELOAD_BIND_ROUTE_H

#include "preload/bind/entry.h"
#include "preload/bind/object.h"
#include "preload/bind/trampoline.h"

#include <stdatomic.h>

typedef enum {
    FW_ROUTE_ROUTINE,
    FW_ROUTE_DLOPEN,
    FW_ROUTE_DLSYM,
    FW_ROUTE_LONGJMP,
    FW_ROUTE_EXIT,
    FW_ROUTE_CUPTI,
    FW_ROUTE_DRIVER_GETENV
} fw_route_kind;

typedef struct {
    fw_route_kind kind;
    fw_symbol symbol;
    fw_object importer; /* all zeros for an address that dlsym() gave */
    const char *name;   /* the importer's, like `version` */
    const char *version;
    const void *original; /* what the importer held */
    bool lazy;            /* `original` only leads to the dynamic linker */
    bool deep;            /* the importer looks in its own libraries first: RTLD_DEEPBIND */
} fw_import;

typedef struct {
    const struct fw_argument_map *_Atomic map; /* from the first top-level call */
    const void *_Atomic target;                /* from the first call */
    atomic_bool from_library;     /* the importer is a BLAS or LAPACK, at work for others */
    const void *_Atomic known_as; /* import.original, once `import` is whole */
    fw_import import;
} fw_route;

/* By thunk. */
extern __attribute__((visibility("hidden"))) fw_route fw_routes[FW_THUNK_COUNT];

/* The address to call instead of the original, which comes back once the thunks are used up. */
const void *fw_route_add(const fw_import *import);

static inline bool fw_is_thunk(const void *address)
{
    return (uintptr_t)address - (uintptr_t)fw_thunks < FW_THUNK_COUNT * FW_THUNK_BYTES;
}

/* Finds the target as the dynamic linker would, and keeps errno. NULL if there is none. */
const void *fw_route_bind(fw_route *route);

/* Sets `from_library` in an object's routes to BLAS and LAPACK routines. */
void fw_routes_note_library(const fw_object *library);

#endif
