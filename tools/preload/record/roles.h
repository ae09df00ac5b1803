/* The arguments that make a call's shape, and what their values mean. */
#ifndef FW_PRELOAD_RECORD_ROLES_H
#define FW_PRELOAD_RECORD_ROLES_H

#include "preload/bind/entry.h"

enum { FW_ROW_MAJOR = 101 }; /* as in CBLAS */

/* A call as it was made. The first three are the interface's own numbers. */
typedef struct {
    char layout;
    char type;
    char compute;
    char range, sort, sense; /* 0 unless the routine has them, as are the next two */
    int64_t ilo, ihi;
    fw_call call;
} fw_raw_call;

typedef struct {
    const char *name;
    size_t offset; /* in fw_raw_call */
    bool is_byte;  /* a letter or a small enum, not an integer */
    bool is_option;
    const char *cuda_letters; /* by the value of CUDA's enum; NULL where it passes a letter */
} fw_role;

/* NULL for an argument that is not part of the shape. */
const fw_role *fw_role_find(const char *name);

void fw_role_store(const fw_role *role, fw_interface interface, int64_t value,
                   fw_raw_call *arguments);

/* Makes a row-major call into the column-major one that does the same work. */
void fw_call_transpose(fw_call *call);

#endif
