#include "regions/record/paths.h"

#include "regions/settings.h"

#include <pthread.h>
#include <stdlib.h>

/* Every path. A thread comes here only the first time that it meets one. */
static fw_hash_map path_table;
static pthread_mutex_t path_table_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool program_made_a_path;

_Thread_local bool fw_begins_range;

bool fw_program_has_paths(void)
{
    return program_made_a_path;
}

void fw_call_paths_lock(void)
{
    pthread_mutex_lock(&path_table_lock);
}

void fw_call_paths_unlock(void)
{
    pthread_mutex_unlock(&path_table_lock);
}

typedef struct {
    const fw_call_path *parent;
    fw_call_path_kind kind;
    fw_name name;
} path_key;

static bool path_has_key(const void *item, const void *sought)
{
    const fw_call_path *path = item;
    const path_key *key = sought;
    return path->parent == key->parent && path->kind == key->kind &&
           path->length == key->name.length && !memcmp(path->name, key->name.text, path->length);
}

static fw_call_path *search_paths(const fw_call_path *parent, fw_call_path_kind kind, fw_name name,
                                  uint64_t hash)
{
    return fw_hash_map_find(&path_table, hash, path_has_key, &(path_key){parent, kind, name});
}

static fw_call_path *make_path(fw_call_path *parent, fw_call_path_kind kind, fw_name name,
                               uint64_t hash)
{
    if (path_table.count >= FW_MAX_PATHS || !fw_hash_map_reserve(&path_table))
        return NULL;
    fw_call_path *path = calloc(1, sizeof *path + name.length + 1);
    if (!path)
        return NULL;
    path->parent = parent;
    path->length = (uint32_t)name.length;
    path->kind = kind;
    memcpy(path->name, name.text, name.length);
    fw_hash_map_add(&path_table, hash, path);
    if (kind != FW_PATH_CALL && (!fw_begins_range || fw_settings.outputs_given))
        program_made_a_path = true;
    return path;
}

fw_call_path *fw_call_path_find(const fw_call_path *parent, fw_call_path_kind kind, fw_name name)
{
    fw_call_paths_lock();
    fw_call_path *path = search_paths(parent, kind, name, fw_name_hash(name, (uintptr_t)parent));
    fw_call_paths_unlock();
    return path;
}

fw_call_path *fw_call_path_add(fw_call_path *parent, fw_call_path_kind kind, fw_name name)
{
    const uint64_t hash = fw_name_hash(name, (uintptr_t)parent);
    fw_call_paths_lock();
    fw_call_path *path = search_paths(parent, kind, name, hash);
    if (!path)
        path = make_path(parent, kind, name, hash);
    fw_call_paths_unlock();
    return path;
}
