/* The bytes of an MPI call, which are its shape. They are worked out after it has succeeded, since
 * asking MPI about a handle that is not valid would end the program. */
#include "preload/interfaces/readers.h"
#include "preload/record/description.h"
#include "preload/record/host_call.h"

enum { NO_BYTES = -1 };

/* The arguments of mpi.inc that matter. */
enum {
    COUNT, /* of the rank's own elements */
    TYPE,
    COUNTS,     /* one for each rank, of which the rank's own is taken */
    ALL_COUNT,  /* for each rank of the communicator */
    ALL_COUNTS, /* one for each rank, which are summed */
    ROOT_COUNT, /* these three take the place of the first three at the root */
    ROOT_TYPE,
    ROOT_COUNTS,
    PEER,
    ROOT,
    COMM,
    FORTRAN_ERROR
};

static size_t map_mpi(fw_argument_map *map)
{
    static const char *const names[] = {"count",      "type",       "counts",    "all_count",
                                        "all_counts", "root_count", "root_type", "root_counts",
                                        "peer",       "root",       "comm",      NULL};
    const size_t words = fw_map_places(map, names) -
                         (strstr(map->symbol.entry->arguments, "status request") != NULL);
    map->field_count = 1;
    if (map->by_reference)
        map->places[FORTRAN_ERROR] = (uint16_t)fw_word_offset(words);
    /* A buffer of characters may bring its hidden length, and two buffers two. */
    return map->by_reference ? words + 3 : words;
}

static inline uintptr_t handle_at(const fw_argument_map *map, const fw_frame *frame, int argument,
                                  uintptr_t (*from_fortran)(int))
{
    if (!map->by_reference)
        return fw_word_at(frame, map->places[argument]);
    const int handle = fw_int_at(map, frame, map->places[argument]);
    return from_fortran ? from_fortran(handle) : (uintptr_t)handle;
}

/* The elements of a call whose share depends on its rank. Sets `type` at a root. */
static int64_t elements_by_rank(const fw_argument_map *map, const fw_frame *frame, int *type)
{
    const fw_callee *mpi = &map->library;
    const uint16_t *places = map->places;
    const uintptr_t comm = handle_at(map, frame, COMM, mpi->comm_from_fortran);
    int is_inter = 1, rank = 0, size = 0;
    mpi->comm_test_inter(comm, &is_inter);
    if (is_inter) /* its arguments follow other rules */
        return NO_BYTES;
    if (places[ALL_COUNT] || places[ALL_COUNTS]) {
        mpi->comm_size(comm, &size);
        if (places[ALL_COUNT])
            return size * fw_integer_at(map, frame, places[ALL_COUNT]);
        int64_t sum = 0;
        for (int i = 0; i < size; i++)
            sum += fw_integer_in(map, (const void *)fw_word_at(frame, places[ALL_COUNTS]), i);
        return sum;
    }
    mpi->comm_rank(comm, &rank);
    const bool is_root = places[ROOT] && fw_int_at(map, frame, places[ROOT]) == rank;
    *type = is_root ? ROOT_TYPE : TYPE;
    const uint16_t counts = places[is_root ? ROOT_COUNTS : COUNTS];
    return counts ? fw_integer_in(map, (const void *)fw_word_at(frame, counts), rank)
                  : fw_integer_at(map, frame, places[is_root ? ROOT_COUNT : COUNT]);
}

static inline int64_t bytes_of(const fw_argument_map *map, const fw_frame *frame)
{
    const uint16_t *places = map->places;
    if (FW_RARELY(!map->library.type_size))
        return NO_BYTES;
    /* MPI_PROC_NULL and MPI_ROOT are negative. */
    if (places[PEER] && fw_int_at(map, frame, places[PEER]) < 0)
        return 0;
    if (places[ROOT] && fw_int_at(map, frame, places[ROOT]) < 0)
        return NO_BYTES;
    int type = TYPE;
    const int64_t elements = places[COUNT] && !places[ROOT_TYPE]
                                 ? fw_integer_at(map, frame, places[COUNT])
                                 : elements_by_rank(map, frame, &type);
    if (elements <= 0)
        return elements;
    int64_t size = 0;
    map->library.type_size(handle_at(map, frame, type, map->library.type_from_fortran), &size);
    return elements * size;
}

/* mpi_f08 lets a program leave out the place for the error. */
static inline bool has_failed(const fw_argument_map *map, const fw_frame *frame)
{
    if (!map->by_reference)
        return (int)frame->result != 0;
    const int *error = (const int *)fw_word_at(frame, map->places[FORTRAN_ERROR]);
    return error && *error != 0;
}

static void make_mpi_call(fw_profiled_thread *thread, const fw_argument_map *map, fw_frame *frame)
{
    /* A call that never returns is shown without its bytes, so any shape of this function will do.
     */
    fw_shapes *shapes = &thread->shapes;
    fw_shape_record *shape = fw_shapes_guess(shapes);
    if (!shape || shape->key.map != map)
        shape = fw_shapes_find(shapes, &(fw_shape_key){.map = map, .values = {NO_BYTES}});
    fw_call_ticks ticks;
    if (!fw_run_host_call(thread, map, frame, shape, &ticks))
        return;
    const fw_variant variant = {.outcome =
                                    has_failed(map, frame) ? FW_OUTCOME_STATUS : FW_OUTCOME_OK};
    const int64_t bytes = variant.bits ? NO_BYTES : bytes_of(map, frame);
    if (shape == fw_shapes_guess(shapes) && shape->key.values[0] == bytes &&
        shape->key.variant.bits == variant.bits)
        shapes->latest = shape;
    else
        shape = fw_shapes_follow_key(shapes, &(fw_shape_key){map, variant, {bytes}});
    fw_count_host_call(thread, shape, ticks);
}

void fw_make_poll(fw_profiled_thread *thread, const fw_argument_map *map, fw_frame *frame)
{
    fw_time_busy_call(thread, map, frame,
                      fw_shapes_follow(&thread->shapes, map, (fw_variant){.bits = 0}, frame));
}

static void describe_mpi(const fw_shape_key *key, fw_description *description)
{
    fw_describe_name(key, description);
    if (key->values[0] >= 0) {
        fw_description_append(description, "bytes", key->values[0]);
        description->bytes = (double)key->values[0];
    }
}

const fw_call_reader fw_mpi_reader = {map_mpi, make_mpi_call, describe_mpi};
