/* Where a route's calls have the arguments that matter. Places are offsets in an fw_frame, and 0 is
 * none. */
#ifndef FW_PRELOAD_RECORD_ARGUMENT_MAP_H
#define FW_PRELOAD_RECORD_ARGUMENT_MAP_H

#include "preload/bind/library.h"
#include "preload/bind/route.h"
#include "preload/record/roles.h"

enum { FW_MOST_FIELDS = 12, FW_MOST_WORK_SIZES = 3, FW_MOST_PLACES = 24 };

struct fw_argument_map;
struct fw_description;
struct fw_profiled_thread;
struct fw_shape_key;

/* How the calls of one interface are read. */
typedef struct {
    /* Sets the map's places from the entry, and returns the number of words to pass on. */
    size_t (*map_arguments)(struct fw_argument_map *map);
    /* Forwards a call and counts it. NULL for the BLAS and LAPACK, whose code is inline. */
    void (*make_call)(struct fw_profiled_thread *thread, const struct fw_argument_map *map,
                      fw_frame *frame);
    void (*describe)(const struct fw_shape_key *key, struct fw_description *description);
} fw_call_reader;

typedef struct fw_argument_map {
    const void *target;
    size_t stack_words;
    fw_call_reader reader;
    bool on_gpu;
    bool by_reference;

    /* The fields that make the shape: first the bytes, then the integers. */
    uint8_t byte_count;
    uint8_t field_count;
    uint16_t fields[FW_MOST_FIELDS];

    uint16_t work_sizes[FW_MOST_WORK_SIZES + 1];
    uint16_t info;
    uint16_t found; /* the address of the number of eigenvalues found, which is the last field */
    uint16_t alpha;
    bool alpha_by_reference;
    bool alpha_scales; /* so that 1, and not 0, leaves nothing to do */
    fw_precision alpha_precision;

    /* Of other arguments, in an order that is the reader's own. */
    uint16_t places[FW_MOST_PLACES];

    fw_callee library;
    fw_symbol symbol;
    const fw_role *roles[FW_MOST_FIELDS];
} fw_argument_map;

/* For a route that is bound. NULL without memory. */
const fw_argument_map *fw_argument_map_make(const fw_route *route);
void fw_argument_map_free(const fw_argument_map *map);

/* For a reader: sets `places` to where the entry first has each of these arguments, and returns the
 * number of its arguments. The names end with NULL. */
size_t fw_map_places(fw_argument_map *map, const char *const *names);

/* The map_arguments of routines whose arguments have roles. */
size_t fw_map_routine(fw_argument_map *map);

#endif
