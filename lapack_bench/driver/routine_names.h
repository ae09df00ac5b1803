/* The catalogue as users name it, and its calls at the sizes that users give. */
#ifndef FW_DRIVER_ROUTINE_NAMES_H
#define FW_DRIVER_ROUTINE_NAMES_H

#include "catalogue/call.h"
#include "driver/sizes.h"

/* A routine in one precision, batched or not: "dgemm", "zpotrf_batched". */
typedef struct {
    fw_call call;
    char name[FW_ROUTINE_NAME_SIZE + sizeof "_batched"];
    int position; /* private */
} fw_named_routine;

/* Steps through the catalogue, from a zeroed one. False after the last. */
bool fw_next_named_routine(fw_named_routine *named);

/* Gives a call the dimensions of a size. A k that the size leaves out is `nrhs` for a solver, and
 * as many reflectors as there can be for the routines that take those. A transform has only the
 * dimensions that are given. */
void fw_apply_size(fw_call *call, fw_size size, int64_t nrhs);

/* The name that the rows of a call will have. */
void fw_case_string(fw_call call, char name[FW_CALL_TEXT_SIZE]);

/* What orders the sizes of a routine: its flops, or its bytes if those are more. 0 for an illegal
 * call. */
double fw_call_work(fw_call call);

#endif
