#ifndef FW_PRELOAD_RECORD_DESCRIPTION_H
#define FW_PRELOAD_RECORD_DESCRIPTION_H

#include "catalogue/call.h"
#include "preload/record/key.h"

/* A call in words. One that did not do its work has no flops or bytes. */
typedef struct {
    char routine[FW_ROUTINE_NAME_SIZE];
    char name[FW_CALL_TEXT_SIZE]; /* the case string */
    const char *math_mode;        /* "" unless it is special */
    fw_outcome outcome;
    double flops;
    double bytes;
    bool nominal_flops;
} fw_description;

void fw_describe_key(const fw_shape_key *key, fw_description *description);

#endif
