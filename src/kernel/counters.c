#include "base/text.h"
#include "base/warn.h"
#include "flopwatch/kernel_stats.h"
#include "kernel/site.h"

#include <string.h>

enum { MOST_HOST_COUNTERS = 1024 };

/* The counter's place in the record; the number of counters if it has none. */
static size_t kernel_counter_position(const fw_kernel_record *record, const char *name)
{
    size_t position = 0;
    while (position < record->counters.count &&
           strcmp(record->counters.items[position].name, name) != 0)
        position++;
    return position;
}

typedef struct {
    uint64_t value;
    uint64_t sets;
} device_counter;

static device_counter device_counter_named(const fw_kernel_site *site, const char *name)
{
    const size_t position = kernel_counter_position(&site->read, name);
    if (position == site->read.counters.count)
        return (device_counter){0};
    return (device_counter){(uint64_t)site->read.counters.items[position].value,
                            site->sets.of_counter[position]};
}

/* `host` may be NULL. */
static uint64_t joint_counter_value(device_counter device, const fw_host_counter *host)
{
    return device.value + (host && host->device_sets == device.sets ? host->offset : 0);
}

bool fw_kernel_site_add_host_counters(const fw_kernel_site *site, fw_kernel_record *record)
{
    for (size_t i = 0; i < site->host_counters.count; i++) {
        const fw_host_counter *host = &site->host_counters.items[i];
        const size_t position = kernel_counter_position(record, host->name);
        if (position == record->counters.count &&
            !(fw_list_add(&fw_kernel_counter_record_type, &record->counters) &&
              fw_set_text(&record->counters.items[position].name, host->name)))
            return false;
        record->counters.items[position].value =
            (int64_t)joint_counter_value(device_counter_named(site, host->name), host);
    }
    return true;
}

static fw_host_counter *host_counter_named(const fw_kernel_site *site, const char *name)
{
    for (size_t i = 0; i < site->host_counters.count; i++)
        if (strcmp(site->host_counters.items[i].name, name) == 0)
            return &site->host_counters.items[i];
    return NULL;
}

static fw_host_counter *make_host_counter(fw_kernel_site *site, const char *name)
{
    char *copy = NULL;
    if (!*name || strlen(name) >= FW_KERNEL_NAME_BYTES ||
        site->host_counters.count == MOST_HOST_COUNTERS ||
        !fw_list_reserve(&site->host_counters, sizeof(fw_host_counter), 1) ||
        !fw_set_text(&copy, name))
        return NULL;
    fw_host_counter *counter = &site->host_counters.items[site->host_counters.count++];
    *counter = (fw_host_counter){.name = copy};
    return counter;
}

static void store_host_counter(fw_kernel_site *site, const char *name, uint64_t value)
{
    static bool warned;
    fw_host_counter *host = host_counter_named(site, name);
    if (!host)
        host = make_host_counter(site, name);
    if (host) {
        const device_counter device = device_counter_named(site, name);
        host->offset = value - device.value;
        host->device_sets = device.sets;
        return;
    }
    if (!warned)
        fw_warn("a counter of kernel \"%s\" is left out: the host may name %d, each with 1 to %d "
                "bytes",
                fw_text_excerpt(site->name).text, MOST_HOST_COUNTERS, FW_KERNEL_NAME_BYTES - 1);
    warned = site->lost = true;
}

typedef enum { COUNTER_GET, COUNTER_SET, COUNTER_ADD } kernel_counter_action;

static int64_t use_kernel_counter(fw_probe probe, const char *name, kernel_counter_action action,
                                  int64_t operand)
{
    pthread_mutex_lock(&fw_kernel_sites.lock);
    fw_kernel_site *site = fw_kernel_site_numbered(probe.site);
    pthread_mutex_unlock(&fw_kernel_sites.lock);
    if (!site)
        return 0;
    if (!name)
        name = "";
    if (site->context)
        fw_kernel_context_wait(site->context);

    pthread_mutex_lock(&fw_kernel_sites.lock);
    /* The probe is still in the caller's hands, so more launches may follow. */
    fw_kernel_site_read(site, FW_READ_RUNNING);
    const uint64_t value =
        joint_counter_value(device_counter_named(site, name), host_counter_named(site, name));
    if (action != COUNTER_GET)
        store_host_counter(site, name, (uint64_t)operand + (action == COUNTER_ADD ? value : 0));
    pthread_mutex_unlock(&fw_kernel_sites.lock);
    return (int64_t)value;
}

void fw_kernel_counter_set(fw_probe probe, const char *name, int64_t value)
{
    use_kernel_counter(probe, name, COUNTER_SET, value);
}

void fw_kernel_counter_add(fw_probe probe, const char *name, int64_t amount)
{
    use_kernel_counter(probe, name, COUNTER_ADD, amount);
}

int64_t fw_kernel_counter_get(fw_probe probe, const char *name)
{
    return use_kernel_counter(probe, name, COUNTER_GET, 0);
}
