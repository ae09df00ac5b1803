/* A ScaLAPACK call has the sizes of the whole problem, and each rank of its grid has an equal share
 * of the work. */
#include "preload/interfaces/readers.h"
#include "preload/record/description.h"
#include "preload/record/host_call.h"

#include <stdio.h>

enum { DESCRIPTOR_CONTEXT = 1 };

static size_t map_scalapack(fw_argument_map *map)
{
    fw_map_places(map, (const char *[]){"desc", NULL});
    return fw_map_routine(map);
}

/* The integers are zeroed at their widest, so that either width may be written to them. */
static fw_variant read_grid(const fw_argument_map *map, const fw_frame *frame)
{
    if (!map->library.grid_info)
        return (fw_variant){.bits = 0};
    const int64_t context =
        fw_integer_in(map, fw_value_at(map, frame, map->places[0]), DESCRIPTOR_CONTEXT);
    int64_t rows = 0, columns = 0, row = 0, column = 0;
    map->library.grid_info(&context, &rows, &columns, &row, &column);
    if ((int32_t)rows < 1)
        return (fw_variant){.outcome = FW_OUTCOME_NO_GRID};
    return (fw_variant){.ranks = (int32_t)(rows * columns)};
}

static void make_scalapack_call(fw_profiled_thread *thread, const fw_argument_map *map,
                                fw_frame *frame)
{
    fw_time_routine(thread, map, frame, read_grid(map, frame));
}

/* "pdsyev n=1500 jobz=V ranks=4" */
static void describe_scalapack(const fw_shape_key *key, fw_description *description)
{
    fw_description serial = *description;
    fw_describe_routine(key, &serial);
    fw_describe_name(key, description);
    snprintf(description->name, sizeof description->name, "%s%s", description->routine,
             serial.name + strcspn(serial.name, " "));
    description->outcome = serial.outcome;
    const int ranks = key->variant.ranks;
    if (ranks > 0) {
        fw_description_append(description, "ranks", ranks);
        description->flops = serial.flops / ranks;
        description->bytes = serial.bytes / ranks;
        description->nominal_flops = serial.nominal_flops;
    }
}

const fw_call_reader fw_scalapack_reader = {map_scalapack, make_scalapack_call, describe_scalapack};
