#include "regions/record/sites.h"

#include <pthread.h>
#include <stdlib.h>

/* Every site. A thread comes here only the first time that it meets a path. */
static fw_hash_map site_table;
static pthread_mutex_t site_table_lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool program_made_a_site;

bool fw_program_has_sites(void)
{
    return program_made_a_site;
}

void fw_sites_lock(void)
{
    pthread_mutex_lock(&site_table_lock);
}

void fw_sites_unlock(void)
{
    pthread_mutex_unlock(&site_table_lock);
}

typedef struct {
    const fw_site *parent;
    fw_site_kind kind;
    fw_name name;
} site_key;

static bool site_has_key(const void *item, const void *sought)
{
    const fw_site *site = item;
    const site_key *key = sought;
    return site->parent == key->parent && site->kind == key->kind &&
           site->length == key->name.length && !memcmp(site->name, key->name.text, site->length);
}

static fw_site *search_sites(const fw_site *parent, fw_site_kind kind, fw_name name, uint64_t hash)
{
    return fw_hash_map_find(&site_table, hash, site_has_key, &(site_key){parent, kind, name});
}

static fw_site *make_site(fw_site *parent, fw_site_kind kind, fw_name name, uint64_t hash)
{
    if (site_table.count >= FW_MAX_SITES || !fw_hash_map_reserve(&site_table))
        return NULL;
    fw_site *site = calloc(1, sizeof *site + name.length + 1);
    if (!site)
        return NULL;
    site->parent = parent;
    site->length = (uint32_t)name.length;
    site->kind = kind;
    memcpy(site->name, name.text, name.length);
    fw_hash_map_add(&site_table, hash, site);
    if (kind != FW_SITE_CALL)
        program_made_a_site = true;
    return site;
}

fw_site *fw_site_find(const fw_site *parent, fw_site_kind kind, fw_name name)
{
    fw_sites_lock();
    fw_site *site = search_sites(parent, kind, name, fw_name_hash(name, (uintptr_t)parent));
    fw_sites_unlock();
    return site;
}

fw_site *fw_site_add(fw_site *parent, fw_site_kind kind, fw_name name)
{
    const uint64_t hash = fw_name_hash(name, (uintptr_t)parent);
    fw_sites_lock();
    fw_site *site = search_sites(parent, kind, name, hash);
    if (!site)
        site = make_site(parent, kind, name, hash);
    fw_sites_unlock();
    return site;
}

fw_site *fw_site_outside_shared(fw_site *site)
{
    fw_site *outside = site;
    for (; site; site = site->parent)
        if (atomic_load_explicit(&site->shared, memory_order_relaxed))
            outside = site->parent;
    return outside;
}
