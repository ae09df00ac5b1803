#include "preload/record/shapes.h"

#include "clock/clock.h"
#include "gpu/driver.h"
#include "preload/record/description.h"
#include "results/machine/describe.h"
#include "results/write/destination.h"

#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Over all threads. */
static atomic_size_t shape_count;

void fw_shapes_forget_count(void)
{
    shape_count = 0;
}

static fw_tally *add_tally(fw_shapes *shapes, const fw_shape_key *key,
                           const fw_description *description)
{
    const fw_argument_map *map = key->map;
    char device[128] = "";
    if (map->on_gpu && fw_cuda())
        fw_cuda()->device_name(device, sizeof device, key->variant.device);
    if (!shapes->page.next) {
        shapes->rank = (int32_t)fw_rank_among_several();
        shapes->ticks_per_microsecond = (uint64_t)(1e-6 / fw_clock_seconds_per_tick());
        shapes->ranks = (int32_t)fw_launcher_ranks();
    }
    const fw_tally head = {.rank = shapes->rank,
                           .ranks = shapes->ranks,
                           .device = map->on_gpu ? key->variant.device : -1,
                           .outcome = (uint16_t)description->outcome,
                           .flops = description->flops,
                           .bytes = description->bytes,
                           .nominal_flops = description->nominal_flops,
                           .library_threads = map->library.threads,
                           .unit_seconds = map->on_gpu ? 1e-9 : fw_clock_seconds_per_tick()};
    const char *const texts[FW_TALLY_TEXT_COUNT] = {[FW_TALLY_CASE] = description->name,
                                                    [FW_TALLY_LIBRARY] = map->library.name,
                                                    [FW_TALLY_FILE] = map->library.file,
                                                    [FW_TALLY_MATH_MODE] = description->math_mode,
                                                    [FW_TALLY_DEVICE] = device};
    return fw_counts_add(&shapes->page, &head, texts);
}

/* A message's bytes, which come without flops, are no traffic to memory. */
static void describe_work(fw_shape_record *shape, const fw_description *description)
{
    memcpy(shape->routine, description->routine, sizeof shape->routine);
    shape->work = (fw_library_call){
        shape->routine, strlen(shape->routine), fmax(description->flops, 0),
        isnan(description->flops) ? 0 : description->bytes, description->nominal_flops};
}

static fw_shape_record *insert_shape(fw_shapes *shapes, const fw_shape_key *key,
                                     const fw_description *description)
{
    if (!fw_hash_map_reserve(&shapes->table))
        return NULL;
    fw_tally *tally = add_tally(shapes, key, description);
    /* What the counts file cannot store is counted behind the shape, where nobody reads it. */
    fw_shape_record *shape = calloc(1, sizeof *shape + (tally ? 0 : sizeof *tally));
    if (!shape)
        return NULL;
    shape->tally = tally ? tally : (fw_tally *)(shape + 1);
    shape->key = *key;
    describe_work(shape, description);
    fw_hash_map_add(&shapes->table, fw_shape_key_hash(key), shape);
    return shape;
}

/* Such calls share a tally for each routine, and still give a region their own flops. */
static fw_shape_record *shape_over_limit(fw_shapes *shapes, const fw_shape_key *key,
                                         fw_description *description)
{
    describe_work(&shapes->over_limit, description);
    fw_shape_key shared_key = {key->map, key->variant, {0}};
    shared_key.variant.outcome = description->outcome = FW_OUTCOME_OVER_LIMIT;
    description->flops = description->bytes = NAN;
    shared_key.values[0] = (int64_t)fw_hash_text(0, description->routine);
    memcpy(description->name, description->routine, sizeof description->routine);
    fw_shape_record *shared = fw_shapes_search(shapes, &shared_key);
    if (!shared)
        shared = insert_shape(shapes, &shared_key, description);
    shapes->over_limit.tally = shared ? shared->tally : NULL;
    return shared ? &shapes->over_limit : NULL;
}

fw_shape_record *fw_shapes_add(fw_shapes *shapes, const fw_shape_key *key)
{
    const int error = errno;
    fenv_t floating_point;
    feholdexcept(&floating_point);
    fw_description description;
    fw_describe_key(key, &description);
    fw_shape_record *shape = shape_count++ < FW_MOST_SHAPES
                                 ? insert_shape(shapes, key, &description)
                                 : shape_over_limit(shapes, key, &description);
    fesetenv(&floating_point);
    errno = error;
    return shape;
}
