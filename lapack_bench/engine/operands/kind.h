/* The kinds of test matrix, under MAGMA's names: "rand_dominant", "svd_geo". */
#ifndef FW_ENGINE_OPERANDS_KIND_H
#define FW_ENGINE_OPERANDS_KIND_H

#include "engine/operands/step.h"

typedef enum {
    FW_KIND_RANDOM,
    FW_KIND_ZERO,
    FW_KIND_ONES,
    FW_KIND_IDENTITY,
    FW_KIND_JORDAN,
    FW_KIND_KRONECKER,
    /* These have a spectrum. */
    FW_KIND_DIAGONAL,
    FW_KIND_SVD,
    FW_KIND_DEFINITE,
    FW_KIND_HERMITIAN
} fw_kind_family;

typedef enum { FW_DIAGONAL_PLAIN, FW_DIAGONAL_SHIFTED, FW_DIAGONAL_DOMINANT } fw_kind_diagonal;

enum { FW_KIND_NAME_SIZE = 64 };

/* All zeros is "rands". */
typedef struct {
    fw_kind_family family;
    fw_draw draw; /* of the elements, or of the spectrum */
    bool reversed;
    fw_kind_diagonal diagonal;
    double cond;
} fw_matrix_kind;

/* Leaves `cond` at 0. */
bool fw_kind_parse(const char *name, fw_matrix_kind *kind);

/* With the condition number, where it matters: "svd_geo cond=1e+06". */
void fw_kind_format(const fw_matrix_kind *kind, char name[FW_KIND_NAME_SIZE]);

#endif
