/* syevr and its like, whose work depends on how many eigenvalues they find. */
#include "preload/interfaces/readers.h"
#include "preload/record/description.h"
#include "preload/record/host_call.h"

static void make_selecting_call(fw_profiled_thread *thread, const fw_argument_map *map,
                                fw_frame *frame)
{
    fw_shape_key key = {.map = map};
    fw_shape_key_read(map, frame, &key);
    fw_shape_key_read_found(frame, false, &key);
    fw_call_ticks ticks;
    if (!fw_run_host_call(thread, map, frame, fw_shapes_find(&thread->shapes, &key), &ticks))
        return;
    const bool succeeded = fw_integer_at(map, frame, map->info) == 0;
    key.variant.outcome = succeeded ? FW_OUTCOME_OK : FW_OUTCOME_INFO;
    fw_shape_key_read_found(frame, succeeded, &key);
    fw_count_host_call(thread, fw_shapes_find(&thread->shapes, &key), ticks);
}

const fw_call_reader fw_selection_reader = {fw_map_routine, make_selecting_call,
                                            fw_describe_routine};
