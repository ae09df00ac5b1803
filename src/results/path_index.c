#include "results/path_index.h"

#include <stdlib.h>
#include <string.h>

/* The paths of a list's records, wherever they lie in a record. */
typedef struct {
    const char *first;
    size_t stride;
} path_column;

static path_column path_column_of(const fw_record_type *type, const void *items)
{
    size_t offset = fw_record_field_of_kind(type, FW_FIELD_PATH)->offset;
    return (path_column){items ? (const char *)items + offset : NULL, type->size};
}

static const fw_path *path_at(path_column paths, int64_t index)
{
    return (const fw_path *)(paths.first + (size_t)index * paths.stride);
}

typedef struct {
    path_column paths;
    int64_t parent;
    const char *name;
} path_search;

static bool path_is_sought(const void *item, const void *key)
{
    const path_search *search = key;
    const fw_path *path = path_at(search->paths, (intptr_t)item - 1);
    return path->parent == search->parent && fw_same_text(path->name, search->name);
}

int64_t fw_path_find_or_add(fw_path_index *index, const fw_record_type *type, void *list,
                            int64_t parent, const char *name)
{
    if (!fw_list_reserve(list, type->size, 1))
        return FW_MISSING;
    const fw_any_list view = fw_list_view(list);
    const path_search search = {path_column_of(type, view.items), parent, name};
    for (size_t row = index->rows.count; row < view.count; row++) {
        const fw_path *path = path_at(search.paths, (int64_t)row);
        void *item = (void *)(row + 1); // NOLINT(performance-no-int-to-ptr)
        if (!fw_hash_map_add(&index->rows, fw_hash_text((uint64_t)path->parent, path->name), item))
            return FW_MISSING;
    }
    const void *found = fw_hash_map_find(&index->rows, fw_hash_text((uint64_t)parent, name),
                                         path_is_sought, &search);
    if (found)
        return (intptr_t)found - 1;

    char *copy = strdup(name);
    if (!copy)
        return FW_MISSING;
    char *record = fw_list_add(type, list);
    fw_path *path = (fw_path *)(record + fw_record_field_of_kind(type, FW_FIELD_PATH)->offset);
    *path = (fw_path){copy, parent};
    return (int64_t)view.count;
}

bool fw_path_names(const fw_record_type *type, const void *items, size_t index, fw_text_list *names)
{
    path_column paths = path_column_of(type, items);
    size_t depth = 0;
    for (int64_t at = (int64_t)index; at != FW_MISSING; at = path_at(paths, at)->parent)
        depth++;
    names->count = 0;
    if (!fw_list_reserve(names, sizeof(char *), depth))
        return false;
    names->count = depth;
    for (int64_t at = (int64_t)index; at != FW_MISSING; at = path_at(paths, at)->parent)
        names->items[--depth] = path_at(paths, at)->name;
    return true;
}

void fw_path_index_free(fw_path_index *index)
{
    fw_hash_map_free(&index->rows);
}
