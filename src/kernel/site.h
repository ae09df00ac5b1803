/* A site is a kernel's name, under one region, in one context. Each has a table on the device. */
#ifndef FW_KERNEL_SITE_H
#define FW_KERNEL_SITE_H

#include "base/hash_map.h"
#include "kernel/context.h"
#include "kernel/table.h"
#include "regions/hooks.h"

#include <pthread.h>

enum { FW_MOST_KERNEL_SITES = 4096, FW_KERNEL_SITE_NAME_BYTES = 4096 };

/* The host never writes a counter on the device, where kernels may be adding to it. It keeps an
 * offset, which holds until a kernel sets the counter. */
typedef struct {
    char *name;
    uint64_t offset;
    uint64_t device_sets; /* when the offset was made */
} fw_host_counter;

typedef struct fw_kernel_site {
    char *name;
    const fw_region_node *region;
    fw_kernel_context *context; /* NULL if there was no context */
    uint16_t number;            /* from 1 */

    uint64_t table; /* 0 if there is none */
    bool unread;    /* the table may hold, or have held, more than was read */
    bool closed;    /* nothing is lost if the context goes: see fw_kernel_site_read() */
    bool lost;      /* some results will never come */

    fw_kernel_record read; /* the table as last read */
    fw_counter_sets sets;
    FW_LIST(fw_host_counter) host_counters;
    int64_t kept_blocks;
} fw_kernel_site;

/* Contexts and sites last as long as the process. The lock guards all of them, and is never held
 * while waiting for the program's kernels, which may themselves be waiting for another thread's
 * launch.
 */
typedef struct {
    pthread_mutex_t lock;
    fw_kernel_context *contexts;
    size_t count;
    int64_t refused_probes;
    fw_kernel_site *numbered[FW_MOST_KERNEL_SITES];
    fw_hash_map by_key;
} fw_kernel_site_registry;

extern fw_kernel_site_registry fw_kernel_sites;

/* The rest need the lock. */

/* The site for a launch by the calling thread, made if it is new; NULL past a limit. */
fw_kernel_site *fw_kernel_site_for(const fw_region_node *region, const char *name);

/* NULL if there is none. */
fw_kernel_site *fw_kernel_site_numbered(uint64_t number);

typedef enum {
    FW_READ_RUNNING,  /* more results may be on their way */
    FW_READ_FINISHED, /* the context has just finished its work */
    FW_READ_LAST      /* and the program says that it may now destroy the context */
} fw_site_reading;

/* Copies the table to the host. A kept probe or a graph launches without the host's knowing, so
 * results are in doubt once the table cannot be read, unless it went after a last reading. */
void fw_kernel_site_read(fw_kernel_site *site, fw_site_reading reading);

void fw_kernel_site_clear(fw_kernel_site *site);

/* Applies the host's counters to a copy of `read`. False without memory. */
bool fw_kernel_site_add_host_counters(const fw_kernel_site *site, fw_kernel_record *record);

#endif
