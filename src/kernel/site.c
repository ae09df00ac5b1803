#include "kernel/site.h"

#include "base/text.h"
#include "base/warn.h"
#include "gpu/error.h"

#include <stdlib.h>
#include <string.h>

fw_kernel_site_registry fw_kernel_sites = {.lock = PTHREAD_MUTEX_INITIALIZER};

static fw_kernel_context *make_kernel_context(void *handle, uint64_t id)
{
    fw_kernel_context *context = calloc(1, sizeof *context);
    if (!context)
        return NULL;
    *context = (fw_kernel_context){.handle = handle, .id = id, .next = fw_kernel_sites.contexts};
    fw_kernel_context_identify(context);
    return fw_kernel_sites.contexts = context;
}

static fw_kernel_context *context_of_next_launch(void)
{
    uint64_t id;
    void *handle = fw_launch_context(fw_kernel_sites.contexts, &id);
    if (!handle)
        return NULL;
    for (fw_kernel_context *context = fw_kernel_sites.contexts; context; context = context->next)
        if (context->id == id)
            return context;
    return make_kernel_context(handle, id);
}

static void allocate_site_table(fw_kernel_site *site)
{
    static bool warned;
    fw_kernel_context *context = site->context;
    fw_context_visit visit;
    if (!context || !fw_kernel_context_enter(context, &visit))
        return;
    int status = context->tallies ? FW_CUDA_SUCCESS
                                  : fw_kernel_context_allocate(context, sizeof(fw_kernel_tallies),
                                                               &context->tallies);
    if (status == FW_CUDA_SUCCESS)
        status = fw_kernel_context_allocate(context, sizeof(fw_kernel_table), &site->table);
    fw_kernel_context_leave(&visit);
    if (status != FW_CUDA_SUCCESS && !warned)
        fw_warn("kernel \"%s\" is not recorded: %s while making its table",
                fw_text_excerpt(site->name).text, fw_cuda_error_name(status));
    warned |= status != FW_CUDA_SUCCESS;
}

static fw_kernel_site *make_kernel_site(const fw_region_node *region, const char *name,
                                        fw_kernel_context *context)
{
    fw_kernel_site *site =
        fw_kernel_sites.count < FW_MOST_KERNEL_SITES ? calloc(1, sizeof *site) : NULL;
    if (!site || !fw_set_text(&site->name, name)) {
        free(site);
        return NULL;
    }
    site->region = region;
    site->context = context;
    fw_record_init(&fw_kernel_record_type, &site->read);
    fw_kernel_sites.numbered[fw_kernel_sites.count++] = site;
    site->number = (uint16_t)fw_kernel_sites.count;
    allocate_site_table(site);
    return site;
}

typedef struct {
    const fw_region_node *region;
    const fw_kernel_context *context;
    const char *name;
} kernel_site_key;

static bool kernel_site_has_key(const void *item, const void *sought)
{
    const fw_kernel_site *site = item;
    const kernel_site_key *key = sought;
    return site->region == key->region && site->context == key->context &&
           !strcmp(site->name, key->name);
}

fw_kernel_site *fw_kernel_site_for(const fw_region_node *region, const char *name)
{
    fw_hash_map *sites = &fw_kernel_sites.by_key;
    fw_kernel_context *context = context_of_next_launch();
    const uint64_t hash = fw_hash_text((uintptr_t)region, name);
    fw_kernel_site *site = fw_hash_map_find(sites, hash, kernel_site_has_key,
                                            &(kernel_site_key){region, context, name});
    if (site || !fw_hash_map_reserve(sites))
        return site;
    site = make_kernel_site(region, name, context);
    if (site)
        fw_hash_map_add(sites, hash, site);
    return site;
}

fw_kernel_site *fw_kernel_site_numbered(uint64_t number)
{
    return number >= 1 && number <= fw_kernel_sites.count ? fw_kernel_sites.numbered[number - 1]
                                                          : NULL;
}

/* Needs a visit to the site's context. */
static bool copy_site_table(fw_kernel_site *site)
{
    fw_kernel_table *table = malloc(sizeof *table);
    fw_kernel_record record;
    fw_counter_sets sets = {0};
    fw_record_init(&fw_kernel_record_type, &record);
    const bool copied =
        table &&
        fw_cuda_check(fw_kernel_context_read(site->context, table, site->table, sizeof *table),
                      "reading a kernel's results") &&
        fw_kernel_table_read(table, &record, &sets);
    fw_record_free(&fw_kernel_record_type, copied ? &site->read : &record);
    if (copied) {
        site->read = record;
        site->sets = sets;
    }
    free(table);
    return copied;
}

void fw_kernel_site_read(fw_kernel_site *site, fw_site_reading reading)
{
    fw_context_visit visit;
    if (!site->table)
        return;
    if (!fw_kernel_context_enter(site->context, &visit)) {
        site->unread |= !site->closed;
        site->closed = true;
        return;
    }
    const int64_t known_warps = site->read.warps.count;
    const bool copied = copy_site_table(site);
    fw_kernel_context_leave(&visit);
    site->unread = !copied || (site->unread && reading == FW_READ_RUNNING);
    site->closed =
        reading == FW_READ_LAST || (site->closed && site->read.warps.count == known_warps);
}

void fw_kernel_site_clear(fw_kernel_site *site)
{
    fw_context_visit visit;
    site->unread = site->lost = false;
    site->kept_blocks = 0;
    fw_record_free(&fw_kernel_record_type, &site->read);
    while (site->host_counters.count)
        free(site->host_counters.items[--site->host_counters.count].name);
    if (!site->table || !fw_kernel_context_enter(site->context, &visit))
        return;
    const int status =
        fw_kernel_context_zero(site->context, site->table, offsetof(fw_kernel_table, keys));
    fw_kernel_context_leave(&visit);
    site->closed = false;
    site->lost = !fw_cuda_check(status, "clearing a kernel's results");
}
