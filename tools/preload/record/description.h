#ifndef FW_PRELOAD_RECORD_DESCRIPTION_H
#define FW_PRELOAD_RECORD_DESCRIPTION_H

#include "catalogue/call.h"
#include "preload/record/key.h"

/* A call in words. One that did not do its work has NaN for its flops and bytes. */
typedef struct fw_description {
    char routine[FW_SYMBOL_NAME_SIZE];
    char name[FW_CALL_TEXT_SIZE]; /* the case string */
    const char *math_mode;        /* "" unless it is special */
    fw_outcome outcome;
    double flops;
    double bytes;
    bool nominal_flops;
} fw_description;

void fw_describe_key(const fw_shape_key *key, fw_description *description);

/* For readers. Each is given a description that has only its outcome. */
void fw_describe_name(const fw_shape_key *key, fw_description *description);
void fw_describe_routine(const fw_shape_key *key, fw_description *description);

/* Adds " key=size" to the case string. */
void fw_description_append(fw_description *description, const char *key, int64_t size);

#endif
