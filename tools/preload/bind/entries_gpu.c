#include "catalogue/entries.h"
#include "preload/bind/entry.h"

#define NAMES(list) list(FW_NAME_ARGUMENT, FW_OMIT, FW_NAME_ARGUMENT)
#define ROW(symbol, id, precision, names, stem)                                                    \
    {symbol, FW_##id, FW_PRECISION_##precision, names, stem},

#define CUBLAS(id, precision, prefix, Prefix, name, list)                                          \
    ROW("cublas" #Prefix #name "_v2", id, precision, NAMES(list), NULL)
#define CUSOLVER(id, precision, prefix, Prefix, name, list)                                        \
    ROW("cusolverDn" #Prefix #name, id, precision, NAMES(list), NULL)

/* Entries whose arguments are not in the catalogue's order. */
#define OTHER_CUBLAS(id, precision, prefix, Prefix, name, names)                                   \
    ROW("cublas" #Prefix #name, id, precision, names, #name)
#define OTHER_CUSOLVER(id, precision, prefix, Prefix, name, names)                                 \
    ROW("cusolverDn" #Prefix #name, id, precision, names, #name)
#define ANY_CUBLAS(id, name, names) {"cublas" #name, FW_##id, FW_ANY_PRECISION, names, "gemm"},
#define ANY_CUSOLVER(id, name, names)                                                              \
    {"cusolverDnX" #name, FW_##id, FW_ANY_PRECISION, names, #name},

#define GEMM_HEAD "transa transb m n k alpha "
#define GEMM_STRIDED GEMM_HEAD "a strideA step b strideB step beta c strideC step batch"
#define GEMM_TYPED GEMM_HEAD "a type strideA b btype strideB beta c ctype strideC "
#define BUFFERS "ctype device device_bytes host host_bytes info"

// clang-format off
static const fw_entry gpu_entries[] = {
    FW_BLAS_ENTRIES(CUBLAS)
    FW_LAPACK_WITH_CUSOLVER(CUSOLVER)

    OTHER_CUBLAS(GEMM, FP16, h, H, gemm, NAMES(FW_ARGS_GEMM))
    OTHER_CUBLAS(GEMM, FP16, h, H, gemmBatched, NAMES(FW_ARGS_GEMM) "batch")
    OTHER_CUBLAS(GEMM, FP16, h, H, gemmStridedBatched, GEMM_STRIDED)
    FW_COMPLEX_ENTRIES(OTHER_CUBLAS, GEMM, gemm3m, NAMES(FW_ARGS_GEMM))
    FW_ALL_ENTRIES(OTHER_CUBLAS, GEMM, gemmBatched, NAMES(FW_ARGS_GEMM) "batch")
    FW_ALL_ENTRIES(OTHER_CUBLAS, GEMM, gemmStridedBatched, GEMM_STRIDED)
    FW_ALL_ENTRIES(OTHER_CUBLAS, TRSM, trsmBatched, NAMES(FW_ARGS_TRSM) "batch")
    FW_ALL_ENTRIES(OTHER_CUBLAS, GETRF, getrfBatched, "n a strideA ipiv info batch")
    FW_ALL_ENTRIES(OTHER_CUSOLVER, POTRF, potrfBatched, "uplo n a strideA info batch")

    ANY_CUBLAS(GEMM, SgemmEx, GEMM_TYPED)
    ANY_CUBLAS(GEMM, CgemmEx, GEMM_TYPED)
    ANY_CUBLAS(GEMM, GemmEx, GEMM_TYPED "compute algorithm")
    ANY_CUBLAS(GEMM, GemmBatchedEx, GEMM_TYPED "batch compute algorithm")
    ANY_CUBLAS(GEMM, GemmStridedBatchedEx, GEMM_HEAD "a type strideA step b btype strideB step beta "
                                           "c ctype strideC step batch compute algorithm")
    /* Its shape is in descriptors, which matmul.c reads in this order. */
    ANY_CUBLAS(GEMM, LtMatmul, "layout type compute transa transb m n k strideA strideB strideC batch")

    ANY_CUSOLVER(GETRF, getrf, "params m n type a strideA ipiv " BUFFERS)
    ANY_CUSOLVER(GETRS, getrs, "params trans n k type a strideA ipiv btype b strideB info")
    ANY_CUSOLVER(POTRF, potrf, "params uplo n type a strideA " BUFFERS)
    ANY_CUSOLVER(POTRS, potrs, "params uplo n k type a strideA btype b strideB info")
    ANY_CUSOLVER(TRTRI, trtri, "uplo diag n type a strideA device device_bytes host host_bytes info")
    ANY_CUSOLVER(GEQRF, geqrf, "params m n type a strideA tautype tau " BUFFERS)
    ANY_CUSOLVER(SYEVD, syevd, "params jobz uplo n type a strideA wtype w " BUFFERS)
    ANY_CUSOLVER(GESVD, gesvd, "params jobu jobvt m n type a strideA stype s utype u ldu vtype vt "
                               "ldvt " BUFFERS)
    ANY_CUSOLVER(GEEV, geev, "params jobvl jobvr n type a strideA wtype w ltype vl ldvl rtype vr "
                             "ldvr " BUFFERS)

    /* Other routines that PyTorch and CuPy commonly call. */
    FW_ALL_ENTRIES(OTHER_CUBLAS, UNCATALOGUED, getrsBatched,
                   "trans n k a lda ipiv b ldb info batch")
    FW_ALL_ENTRIES(OTHER_CUBLAS, UNCATALOGUED, getriBatched, "n a lda ipiv c ldc info batch")
    FW_ALL_ENTRIES(OTHER_CUBLAS, UNCATALOGUED, geqrfBatched, "m n a lda tau info batch")
    FW_ALL_ENTRIES(OTHER_CUSOLVER, UNCATALOGUED, potrsBatched, "uplo n k a lda b ldb info batch")
    FW_ALL_ENTRIES(OTHER_CUSOLVER, UNCATALOGUED, gesvdj,
                   "jobz econ m n a lda s u ldu v ldv work lwork info params")
    FW_ALL_ENTRIES(OTHER_CUSOLVER, UNCATALOGUED, gesvdjBatched,
                   "jobz m n a lda s u ldu v ldv work lwork info params batch")
    FW_REAL_ENTRIES(OTHER_CUSOLVER, UNCATALOGUED, syevj, "jobz uplo n a lda w work lwork info params")
    FW_COMPLEX_ENTRIES(OTHER_CUSOLVER, UNCATALOGUED, heevj,
                       "jobz uplo n a lda w work lwork info params")
    ANY_CUSOLVER(UNCATALOGUED, syevBatched, "params jobz uplo n type a lda wtype w " BUFFERS " batch")
    ANY_CUSOLVER(UNCATALOGUED, gesvdp, "params jobz econ m n type a lda stype s utype u ldu vtype v "
                                       "ldv " BUFFERS " error")
};
// clang-format on

const fw_entry_table fw_gpu_entries = {gpu_entries, sizeof gpu_entries / sizeof gpu_entries[0]};
