/* Where a route's calls have the arguments that matter. Places are offsets in an fw_frame, and 0 is
 * none. */
#ifndef FW_PRELOAD_RECORD_ARGUMENT_MAP_H
#define FW_PRELOAD_RECORD_ARGUMENT_MAP_H

#include "preload/bind/library.h"
#include "preload/bind/route.h"
#include "preload/record/roles.h"

enum { FW_MOST_FIELDS = 12, FW_MOST_WORK_SIZES = 3 };

typedef struct fw_argument_map {
    const void *target;
    size_t stack_words;
    bool on_gpu;
    bool by_reference;

    /* The fields that make the shape: first the bytes, then the integers. */
    uint8_t byte_count;
    uint8_t field_count;
    uint16_t fields[FW_MOST_FIELDS];

    uint16_t work_sizes[FW_MOST_WORK_SIZES + 1];
    uint16_t info;
    uint16_t alpha;
    bool alpha_by_reference;
    fw_precision alpha_precision;

    bool from_own_library; /* the caller is in the library that it calls */
    fw_callee library;
    fw_symbol symbol;
    const fw_role *roles[FW_MOST_FIELDS];
} fw_argument_map;

/* For a route that is bound. NULL without memory. */
const fw_argument_map *fw_argument_map_make(const fw_route *route);
void fw_argument_map_free(const fw_argument_map *map);

#endif
