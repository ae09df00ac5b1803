/* Sites: the process's distinct paths of names, which all threads share. They are never freed. */
#ifndef FW_REGIONS_RECORD_SITES_H
#define FW_REGIONS_RECORD_SITES_H

#include "regions/record/name.h"

#include <stdatomic.h>

enum { FW_MAX_SITES = 1000000 };

typedef enum {
    FW_SITE_REGION,
    FW_SITE_COUNTER,
    FW_SITE_CALL /* one that the profiler intercepted */
} fw_site_kind;

typedef struct fw_site {
    struct fw_site *parent; /* NULL at the root */
    uint32_t length;
    fw_site_kind kind;
    atomic_bool shared; /* parallel work, in which the main thread only has a share */
    char name[];
} fw_site;

/* The child of `parent`, or NULL if there is none. */
fw_site *fw_site_find(const fw_site *parent, fw_site_kind kind, fw_name name);

/* The same, made if it is new. NULL past the limit, or without memory. */
fw_site *fw_site_add(fw_site *parent, fw_site_kind kind, fw_name name);

static inline fw_name fw_site_name(const fw_site *site)
{
    return fw_name_of(site->name, site->length);
}

/* Where workers' regions hang when the main thread is at `site`: outside all shared work. */
fw_site *fw_site_outside_shared(fw_site *site);

/* Whether there is any but those of intercepted calls. */
bool fw_program_has_sites(void);

/* Around a fork, so that the child gets a whole table. */
void fw_sites_lock(void);
void fw_sites_unlock(void);

#endif
