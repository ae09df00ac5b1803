#include "preload/bind/loading.h"

#include "flopwatch/api.h"
#include "preload/bind/rebind.h"
#include "preload/record/counts_writer.h"
#include "preload/record/gpu_trace.h"
#include "preload/sample/sampler.h"

#include <dlfcn.h>
#include <errno.h>

/* Whether the process is being profiled. */
static bool profiling;

/* The flags of the thread's latest dlopen(). */
static __attribute__((tls_model("initial-exec"))) _Thread_local int opening_flags;

static bool rebind_unless_self(const fw_object *object, void *data)
{
    (void)data;
    if (!fw_object_segment_at(object, PT_LOAD, &profiling))
        fw_rebind_object(object, opening_flags & RTLD_DEEPBIND);
    return false;
}

/* It is linked to run before any other constructor, even the C library's, which sets `environ`. */
__attribute__((constructor)) static void start_profiling(int argc, char **argv, char **environment)
{
    (void)argc;
    (void)argv;
    const int error = errno;
    profiling = fw_counts_start(environment);
    if (profiling) {
        fw_sampler_start(fw_counts_folder(), environment);
        fw_symbols_start();
        fw_objects_visit(rebind_unless_self, NULL);
    }
    errno = error;
}

/* The start-up code of every shared object calls this, gprof's hook, if the process has it: after
 * relocation and before its constructors. Wrapping dlopen() instead would come too late for those,
 * and would change the folders that it searches, which depend on its caller. */
FW_API void __gmon_start__(void);

__attribute__((no_sanitize("address", "thread"))) void __gmon_start__(void)
{
    if (!profiling)
        return;
    const int error = errno;
    fw_object object;
    if (fw_object_at(__builtin_return_address(0), &object)) {
        fw_sampler_note_object(&object);
        rebind_unless_self(&object, NULL);
    }
    errno = error;
}

/* Only a search of a handle, or one that succeeds among the global libraries, gives the same answer
 * from here as from the caller. */
static const void *intercept_dlsym(fw_frame *frame, const fw_route *route)
{
    const void *scope = (const void *)frame->registers[0];
    const char *name = (const char *)frame->registers[1];
    const bool claim = name && fw_is_claim_to_cupti(&route->import.importer, name);
    fw_import import = {.kind = claim ? FW_ROUTE_CUPTI : FW_ROUTE_ROUTINE};
    if (scope == RTLD_NEXT || (scope == RTLD_DEFAULT && route->import.deep) || !name ||
        !(claim || fw_symbol_find(name, true, &import.symbol)))
        return route->target;
    fw_forward(frame, route->target, 0);
    import.original = (const void *)frame->result;
    if (!import.original)
        return route->target;
    fw_object library;
    fw_symbol decorated;
    if (!claim && !fw_symbol_find(name, false, &decorated) &&
        !(fw_object_at(import.original, &library) && fw_object_is_mkl(&library)))
        return NULL;
    const int error = errno;
    frame->result = (uintptr_t)fw_route_add(&import);
    errno = error;
    return NULL;
}

const void *fw_intercept_loading(fw_frame *frame, const fw_route *route)
{
    if (route->import.kind == FW_ROUTE_DLSYM)
        return intercept_dlsym(frame, route);
    if (route->import.kind == FW_ROUTE_DRIVER_GETENV) {
        const char *name = (const char *)frame->registers[0];
        fw_forward(frame, route->target, 0);
        frame->result = (uintptr_t)fw_setting_for_driver(name, (const char *)frame->result);
        return NULL;
    }
    if (route->import.kind == FW_ROUTE_CUPTI)
        fw_leave_cupti_to_program();
    else
        opening_flags = (int)frame->registers[1];
    return route->target;
}
