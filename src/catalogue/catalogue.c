#include "catalogue/arguments.h"
#include "catalogue/rules.h"
#include "catalogue/signature.h"

const fw_precision_traits fw_precisions[FW_PRECISION_COUNT] = {
    [FW_PRECISION_S] = {"s", 4, false, FW_PRECISION_S, 0x1p-24},
    [FW_PRECISION_D] = {"d", 8, false, FW_PRECISION_D, 0x1p-53},
    [FW_PRECISION_C] = {"c", 8, true, FW_PRECISION_S, 0x1p-24},
    [FW_PRECISION_Z] = {"z", 16, true, FW_PRECISION_D, 0x1p-53},
    [FW_PRECISION_TF32] = {"tf32", 4, false, FW_PRECISION_TF32, 0x1p-11},
    [FW_PRECISION_FP16] = {"h", 2, false, FW_PRECISION_FP16, 0x1p-11},
    [FW_PRECISION_BF16] = {"bf16", 2, false, FW_PRECISION_BF16, 0x1p-8},
};

/* A row: the names, the family, the argument list, then the shape rule, the count and the rest. */
#define FW_ROW(real, complex_, group, list, shape_rule, ...)                                       \
    {                                                                                              \
        .real_name = real, .complex_name = complex_, .family = FW_FAMILY_##group,                  \
        .signature = FW_SIGNATURE(FW_ARGS_##list), .shape = fw_shape_##shape_rule,                 \
        .count = fw_count_##__VA_ARGS__                                                            \
    }

const fw_routine fw_routines[FW_ROUTINE_COUNT] = {
    [FW_AXPY] = FW_ROW("axpy", "axpy", LEVEL1, AXPY, level1, axpy),
    [FW_DOT] = FW_ROW("dot", "dotc", LEVEL1, DOT, level1, axpy),
    [FW_DOTU] = FW_ROW(NULL, "dotu", LEVEL1, DOT, level1, axpy),
    [FW_NRM2] = FW_ROW("nrm2", "nrm2", LEVEL1, NRM2, nrm2, nrm2),
    [FW_SCAL] = FW_ROW("scal", "scal", LEVEL1, SCAL, level1, scal),
    [FW_COPY] = FW_ROW("copy", "copy", LEVEL1, COPY, level1, nothing),

    [FW_GEMV] = FW_ROW("gemv", "gemv", LEVEL2, GEMV, gemv, gemv),
    [FW_GER] = FW_ROW("ger", "gerc", LEVEL2, GER, ger, ger),
    [FW_GERU] = FW_ROW(NULL, "geru", LEVEL2, GER, ger, ger),
    [FW_SYMV] = FW_ROW("symv", "symv", LEVEL2, SYMV, symv, symv),
    [FW_HEMV] = FW_ROW(NULL, "hemv", LEVEL2, SYMV, symv, symv),
    [FW_TRMV] = FW_ROW("trmv", "trmv", LEVEL2, TRMV, trmv, trmv),
    [FW_TRSV] = FW_ROW("trsv", "trsv", LEVEL2, TRMV, trmv, trmv),

    [FW_GEMM] = FW_ROW("gemm", "gemm", LEVEL3, GEMM, gemm, gemm, .batched = true),
    [FW_SYMM] = FW_ROW("symm", "symm", LEVEL3, SYMM, symm, symm),
    [FW_HEMM] = FW_ROW(NULL, "hemm", LEVEL3, SYMM, symm, symm),
    [FW_SYRK] = FW_ROW("syrk", "syrk", LEVEL3, SYRK, syrk, syrk, .fault = fw_fault_plain_transpose),
    [FW_HERK] =
        FW_ROW(NULL, "herk", LEVEL3, HERK, syrk, syrk, .fault = fw_fault_conjugate_transpose),
    [FW_SYR2K] =
        FW_ROW("syr2k", "syr2k", LEVEL3, SYR2K, syrk, syr2k, .fault = fw_fault_plain_transpose),
    [FW_HER2K] =
        FW_ROW(NULL, "her2k", LEVEL3, HER2K, syrk, syr2k, .fault = fw_fault_conjugate_transpose),
    [FW_TRMM] = FW_ROW("trmm", "trmm", LEVEL3, TRMM, trmm, trmm),
    [FW_TRSM] = FW_ROW("trsm", "trsm", LEVEL3, TRSM, trmm, trmm, .batched = true),

    [FW_GETRF] = FW_ROW("getrf", "getrf", LAPACK, GETRF, getrf, getrf, .batched = true),
    [FW_GETRS] = FW_ROW("getrs", "getrs", LAPACK, GETRS, getrs, getrs, .k_is_nrhs = true),
    [FW_GESV] = FW_ROW("gesv", "gesv", LAPACK, GESV, gesv, gesv, .k_is_nrhs = true),
    [FW_POTRF] = FW_ROW("potrf", "potrf", LAPACK, POTRF, potrf, potrf, .batched = true),
    [FW_POTRS] = FW_ROW("potrs", "potrs", LAPACK, POTRS, potrs, potrs, .k_is_nrhs = true),
    [FW_POSV] = FW_ROW("posv", "posv", LAPACK, POSV, potrf, posv, .k_is_nrhs = true),
    [FW_POTRI] = FW_ROW("potri", "potri", LAPACK, POTRF, potrs, potri),
    [FW_TRTRI] = FW_ROW("trtri", "trtri", LAPACK, TRTRI, trmv, trtri),
    [FW_SYTRF] = FW_ROW("sytrf", "sytrf", LAPACK, SYTRF, sytrf, potrf),

    [FW_GEQRF] = FW_ROW("geqrf", "geqrf", LAPACK, GEQRF, geqrf, geqrf),
    [FW_ORGQR] = FW_ROW("orgqr", "ungqr", LAPACK, ORGQR, orgqr, orgqr, .fault = fw_fault_orgqr),
    [FW_ORMQR] = FW_ROW("ormqr", "unmqr", LAPACK, ORMQR, ormqr, ormqr, .fault = fw_fault_ormqr),
    [FW_GELS] = FW_ROW("gels", "gels", LAPACK, GELS, gels, gels,
                       .fault = fw_fault_conjugate_transpose, .k_is_nrhs = true),

    [FW_SYTRD] = FW_ROW("sytrd", "hetrd", LAPACK, SYTRD, sytrd, sytrd),
    [FW_GEBRD] = FW_ROW("gebrd", "gebrd", LAPACK, GEBRD, gebrd, gebrd),
    [FW_SYEVD] = FW_ROW("syevd", "heevd", LAPACK, SYEVD, syevd, syevd, .nominal_flops = true),
    [FW_GESVD] = FW_ROW("gesvd", "gesvd", LAPACK, REAL_GESVD, gesvd, gesvd, .fault = fw_fault_gesvd,
                        .nominal_flops = true),
    [FW_GEEV] = FW_ROW("geev", "geev", LAPACK, REAL_GEEV, geev, geev, .nominal_flops = true),

    [FW_SETMATRIX] = FW_ROW("setmatrix", "setmatrix", TRANSFER, SETMATRIX, transfer, nothing),
    [FW_GETMATRIX] = FW_ROW("getmatrix", "getmatrix", TRANSFER, SETMATRIX, transfer, nothing),
    [FW_COPYMATRIX] = FW_ROW("copymatrix", "copymatrix", TRANSFER, COPYMATRIX, transfer, nothing),
};

const char *fw_family_name(fw_family family)
{
    static const char *const names[] = {"level 1", "level 2", "level 3", "lapack", "transfer"};
    return names[family];
}

bool fw_family_is_dense(fw_family family)
{
    return family == FW_FAMILY_LEVEL3 || family == FW_FAMILY_LAPACK;
}
