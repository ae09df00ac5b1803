#include "gpu/count/shape_table.h"

#include "base/hash_map.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { VALUES_OF_A_VARYING_WORD = 3 };

/* Each kind of item begins with its hash. */
typedef struct {
    uint64_t hash;
    int grids;
} counted_kernel;

/* A kernel's launches on one grid. */
typedef struct {
    uint64_t hash;
    fw_launch_shape *exact_shapes;
    int shape_counts[2]; /* by is_wide */
    bool has_varying_words;
    struct {
        uint32_t values[VALUES_OF_A_VARYING_WORD];
        uint32_t value_count;
    } words[];
} counted_grid;

static pthread_mutex_t shape_table_lock = PTHREAD_MUTEX_INITIALIZER;
static fw_hash_map counted_kernels, counted_grids, launch_shapes;

static bool has_this_hash(const void *item, const void *hash)
{
    return *(const uint64_t *)item == *(const uint64_t *)hash;
}

static void *find_hashed_item(const fw_hash_map *map, uint64_t hash)
{
    return fw_hash_map_find(map, hash, has_this_hash, &hash);
}

static void *add_hashed_item(fw_hash_map *map, uint64_t hash, size_t size)
{
    uint64_t *item =
        map->count < FW_MOST_SHAPES && fw_hash_map_reserve(map) ? calloc(1, size) : NULL;
    if (item) {
        *item = hash;
        fw_hash_map_add(map, hash, item);
    }
    return item;
}

static counted_grid *grid_of_launch(const fw_launch_key *key)
{
    const uint64_t hash = fw_hash_word(key->grid, key->word_count);
    counted_grid *grid = find_hashed_item(&counted_grids, hash);
    if (grid)
        return grid;
    counted_kernel *kernel = find_hashed_item(&counted_kernels, key->kernel);
    if (!kernel)
        kernel = add_hashed_item(&counted_kernels, key->kernel, sizeof *kernel);
    if (!kernel || kernel->grids == FW_MOST_GRIDS_OF_A_KERNEL)
        return NULL;
    kernel->grids++;
    return add_hashed_item(&counted_grids, hash,
                           sizeof *grid + key->word_count * sizeof *grid->words);
}

static void note_argument_values(counted_grid *grid, const fw_launch_key *key)
{
    for (size_t i = 0; i < key->word_count; i++) {
        uint32_t *values = grid->words[i].values, *count = &grid->words[i].value_count, known = 0;
        while (known < *count && values[known] != key->words[i])
            known++;
        if (known == *count && known < VALUES_OF_A_VARYING_WORD)
            values[(*count)++] = key->words[i];
        grid->has_varying_words |= *count == VALUES_OF_A_VARYING_WORD;
    }
}

static uint64_t wide_shape_hash(const counted_grid *grid, const uint32_t *words, size_t count)
{
    uint64_t hash = ~grid->hash;
    for (size_t i = 0; i < count; i++)
        hash = fw_hash_word(
            hash, grid->words[i].value_count == VALUES_OF_A_VARYING_WORD ? UINT64_MAX : words[i]);
    return hash;
}

static fw_launch_shape *add_launch_shape(counted_grid *grid, uint64_t hash, bool is_wide,
                                         size_t word_count)
{
    fw_launch_shape *shape =
        grid->shape_counts[is_wide] < FW_MOST_SHAPES_OF_A_GRID
            ? add_hashed_item(&launch_shapes, hash, sizeof *shape + word_count * sizeof(uint32_t))
            : NULL;
    if (shape) {
        shape->is_wide = is_wide;
        grid->shape_counts[is_wide]++;
    }
    return shape;
}

/* A new one takes in the earlier launches that it covers, unless they have a count already. */
static fw_launch_shape *wide_shape_of(counted_grid *grid, const fw_launch_key *key)
{
    const uint64_t hash = wide_shape_hash(grid, key->words, key->word_count);
    fw_launch_shape *wide = find_hashed_item(&launch_shapes, hash);
    if (wide || !(wide = add_launch_shape(grid, hash, true, 0)))
        return wide;
    for (fw_launch_shape *exact = grid->exact_shapes; exact; exact = exact->next_of_grid) {
        const fw_launch_shape *former = exact->wide;
        if (!(former && former->is_counted) &&
            wide_shape_hash(grid, exact->words, key->word_count) == hash)
            exact->wide = wide;
    }
    return wide;
}

static fw_shapes_of_launch shapes_on_grid(counted_grid *grid, const fw_launch_key *key)
{
    const size_t bytes = key->word_count * sizeof *key->words;
    const uint64_t hash = fw_hash_bytes(grid->hash, key->words, bytes);
    fw_launch_shape *exact = find_hashed_item(&launch_shapes, hash);
    if (exact)
        return (fw_shapes_of_launch){exact, exact->wide};
    note_argument_values(grid, key);
    fw_launch_shape *wide = grid->has_varying_words ? wide_shape_of(grid, key) : NULL;
    exact = add_launch_shape(grid, hash, false, key->word_count);
    if (exact) {
        memcpy(exact->words, key->words, bytes);
        exact->wide = wide;
        exact->next_of_grid = grid->exact_shapes;
        grid->exact_shapes = exact;
    }
    return (fw_shapes_of_launch){exact, wide};
}

fw_shapes_of_launch fw_shape_table_find(const fw_launch_key *key)
{
    pthread_mutex_lock(&shape_table_lock);
    counted_grid *grid = grid_of_launch(key);
    const fw_shapes_of_launch shapes = grid ? shapes_on_grid(grid, key) : (fw_shapes_of_launch){0};
    pthread_mutex_unlock(&shape_table_lock);
    return shapes;
}
