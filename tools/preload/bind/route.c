#include "preload/bind/route.h"

#include "base/hash_map.h"
#include "preload/record/counts_writer.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>

fw_route fw_routes[FW_THUNK_COUNT];

/* Routes that are taken. One may still be blank, which matches no search. */
static atomic_size_t routes_taken;

static size_t route_count(void)
{
    const size_t taken = routes_taken;
    return taken < FW_THUNK_COUNT ? taken : FW_THUNK_COUNT;
}

/* A hash table of the routes' numbers, plus one. It is never over half full, and needs no lock. */
enum { ROUTE_SLOTS = 2 * FW_THUNK_COUNT };
static _Atomic uint16_t route_slots[ROUTE_SLOTS];

static bool is_route_of(const fw_route *route, const fw_import *import)
{
    const fw_import *known = &route->import;
    return route->known_as == import->original && known->name == import->name &&
           known->importer.segments == import->importer.segments &&
           known->symbol.interface == import->symbol.interface &&
           strcmp(known->symbol.name, import->symbol.name) == 0;
}

/* A plug-in that is loaded again and again, or a dlsym() in a loop, keeps its thunk. */
static size_t find_route(const fw_import *import)
{
    size_t at = fw_hash_word((uintptr_t)import->original, (uintptr_t)import->name) % ROUTE_SLOTS;
    for (; route_slots[at]; at = (at + 1) % ROUTE_SLOTS)
        if (is_route_of(&fw_routes[route_slots[at] - 1], import))
            return route_slots[at] - 1;
    const size_t thunk = routes_taken++;
    if (thunk < FW_THUNK_COUNT)
        route_slots[at] = (uint16_t)(thunk + 1); /* losing a race only costs a thunk later */
    return thunk;
}

const void *fw_route_add(const fw_import *import)
{
    if (import->kind == FW_ROUTE_ROUTINE)
        fw_leave_marker(FW_MARKER_LINKED);
    const size_t thunk = find_route(import);
    if (thunk >= FW_THUNK_COUNT) {
        fw_leave_marker(FW_MARKER_NO_THUNKS);
        return import->original;
    }
    fw_route *route = &fw_routes[thunk];
    if (!route->known_as || import->importer.segments) {
        route->import = *import;
        route->map = NULL;
        route->target = NULL;
        route->known_as = import->original;
    }
    return fw_thunks + thunk * FW_THUNK_BYTES;
}

/* The dynamic linker takes any symbol of a library that has no versions, and dlvsym() does not. */
static const void *look_up(void *scope, const fw_import *import)
{
    const void *target = dlsym(scope, import->name);
    fw_object library;
    if (target && import->version && fw_object_at(target, &library) &&
        fw_object_number(&library, DT_VERDEF))
        return dlvsym(scope, import->name, import->version);
    return target;
}

static const void *look_up_privately(const fw_import *import)
{
    const fw_object root = fw_object_root(&import->importer);
    void *scope = *root.path ? dlopen(root.path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!scope)
        return NULL;
    const void *target = look_up(scope, import);
    dlclose(scope);
    return target;
}

/* A program that is not position-independent passes its own stub off as a function's address. */
static bool is_program_stub(const void *address)
{
    fw_object object;
    Dl_info info;
    const Elf64_Sym *symbol = NULL;
    return fw_object_at(address, &object) && !*object.path &&
           dladdr1(address, &info, (void **)&symbol, RTLD_DL_SYMENT) && symbol &&
           symbol->st_shndx == SHN_UNDEF;
}

const void *fw_route_bind(fw_route *route)
{
    const int error = errno;
    const fw_import *import = &route->import;
    const void *target = import->original;
    if (import->lazy) {
        target = import->deep ? look_up_privately(import) : NULL;
        target = target ? target : look_up(RTLD_DEFAULT, import);
        target = target ? target : look_up_privately(import);
    }
    if (target && import->name && is_program_stub(target))
        target = look_up(RTLD_NEXT, import);
    if (import->lazy)
        dlerror(); /* a failed search is not the program's */
    route->target = target;
    errno = error;
    return target;
}

void fw_routes_note_library(const fw_object *library)
{
    const size_t count = route_count();
    for (fw_route *route = fw_routes; route < fw_routes + count; route++)
        if (route->known_as && route->import.importer.segments == library->segments &&
            route->import.symbol.interface <= FW_LAPACKE)
            route->from_library = true;
}
