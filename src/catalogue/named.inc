/* The routines that the profiler shows with their sizes and no rate, and the entry points whose
 * arguments are not those of rows.h, whose rows take precedence. A row gives a name to each argument
 * after the handle; those of roles.c are read. One that starts with + is in the complex precisions
 * only, and one with - in the real. LAPACKE passes one that starts with real_ by value. */

#define REFINEMENT "rcond ferr berr work "
#define PENCIL_VALUES "alphar -alphai betas "
#define GEMM_HEAD "transa transb m n k alpha "
#define GEMM_STRIDED GEMM_HEAD "a strideA step b strideB step beta c strideC step batch"
#define GEMM_TYPED GEMM_HEAD "a type strideA b btype strideB beta c ctype strideC "
#define SELECTED "vl vu il iu abstol found nz w orfac z iz jz descz work lwork +rwork +lrwork " \
    "iwork liwork ifail iclustr gap info"
/* The bounds of the range are passed by value, so they are not words. */
#define GPU_SELECTED "il iu foundk w work lwork info"
#define BUFFERS "ctype device device_bytes host host_bytes info"

/* LAPACK routines that NumPy, SciPy, Octave and R commonly call. */
ROW(ALL(sytrs), "uplo n k a lda ipiv b ldb info")
ROW(ALL(gbtrf), "m n kl ku ab ldab ipiv info")
ROW(ALL(gbtrs), "trans n kl ku k ab ldab ipiv b ldb info")
ROW(ALL(pbsv), "uplo n kd k ab ldab b ldb info")
ROW(ALL(pbtrf), "uplo n kd ab ldab info")
ROW(ALL(pbtrs), "uplo n kd k ab ldab b ldb info")
ROW(ALL(ptsv), "n k d e b ldb info")
ROW(ALL(pstrf), "uplo n a lda piv rank real_tol work info")
ROW(ALL(sytri), "uplo n a lda ipiv work info")
ROW(COMPLEX(hetri), "uplo n a lda ipiv work info")
ROW(ALL(gesvx), "fact trans n k a lda af ldaf ipiv equed r c b ldb x ldx " REFINEMENT "iwork info")
ROW(ALL(posvx), "fact uplo n k a lda af ldaf equed s b ldb x ldx " REFINEMENT "iwork info")
ROW(ALL(sysvx), "fact uplo n k a lda af ldaf ipiv b ldb x ldx " REFINEMENT "lwork iwork info")
ROW(ALL(gecon), "norm n a lda real_anorm rcond work iwork info")
ROW(ALL(pocon), "uplo n a lda real_anorm rcond work iwork info")
ROW(ALL(sycon), "uplo n a lda ipiv real_anorm rcond work -iwork info")
ROW(ALL(trcon), "norm uplo diag n a lda rcond work iwork info")

ROW(ALL(geqrt), "m n nb a lda t ldt work info")
ROW(ALL(gemqrt), "side trans m n k nb v ldv t ldt c ldc work info")
ROW(ALL(gglse), "m n p a lda b ldb c d x work lwork info")
ROW(ALL(gelss), "m n k a lda b ldb s real_rcond rank work lwork +rwork info")
ROW(ALL(gelsy), "m n k a lda b ldb jpvt real_rcond rank work lwork +rwork info")

ROW(PAIR(sbevd, hbevd), "jobz uplo n kd ab ldab w z ldz work lwork +rwork +lrwork iwork liwork "
    "info")
ROW(REAL(stevd), "jobz n d e z ldz work lwork iwork liwork info")
ROW(ALL(stemr), "jobz range n d e real_vl real_vu il iu found w z ldz nzc isuppz tryrac work lwork iwork "
    "liwork info")
ROW(ALL(gebal), "job n a lda ilo ihi scale info")
ROW(ALL(hseqr), "job compz n ilo ihi h ldh w -wi z ldz work lwork info")
ROW(ALL(trsyl), "trana tranb isgn m n a lda b ldb c ldc scale info")
ROW(ALL(trsen), "job compq select n t ldt q ldq w -wi found s sep work lwork -iwork -liwork info")
ROW(ALL(gges), "jobvsl jobvsr sort select n a lda b ldb sdim " PENCIL_VALUES "vsl ldvsl vsr ldvsr "
    "work lwork +rwork bwork info")
ROW(ALL(gghrd), "compq compz n ilo ihi a lda b ldb q ldq z ldz info")
ROW(ALL(hgeqz), "job compq compz n ilo ihi h ldh t ldt " PENCIL_VALUES "q ldq z ldz work lwork "
    "+rwork info")
ROW(ALL(tgsen), "ijob wantq wantz select n a lda b ldb " PENCIL_VALUES "q ldq z ldz found pl pr "
    "dif work lwork iwork liwork info")

/* These start with the routine whose work they do. ScaLAPACK's grid is in the descriptor `desc`. */
#define MATRIX "a ia ja desc "
#define OTHER "b ib jb descb "
SCALAPACK_ROW(GEMM, ALL(gemm), GEMM_HEAD MATRIX OTHER "beta " OTHER)
SCALAPACK_ROW(SYMM, ALL(symm), "side uplo m n alpha " MATRIX OTHER "beta " OTHER)
SCALAPACK_ROW(HEMM, COMPLEX(hemm), "side uplo m n alpha " MATRIX OTHER "beta " OTHER)
SCALAPACK_ROW(SYRK, ALL(syrk), "uplo trans n k alpha " MATRIX "beta " OTHER)
SCALAPACK_ROW(HERK, COMPLEX(herk), "uplo trans n k real_alpha " MATRIX "beta " OTHER)
SCALAPACK_ROW(TRMM, ALL(trmm), "side uplo transa diag m n alpha " MATRIX OTHER)
SCALAPACK_ROW(TRSM, ALL(trsm), "side uplo transa diag m n alpha " MATRIX OTHER)
SCALAPACK_ROW(GETRF, ALL(getrf), "m n " MATRIX "ipiv info")
SCALAPACK_ROW(GETRS, ALL(getrs), "trans n k " MATRIX "ipiv " OTHER "info")
SCALAPACK_ROW(GETRI, ALL(getri), "n " MATRIX "ipiv work lwork iwork liwork info")
SCALAPACK_ROW(GESV, ALL(gesv), "n k " MATRIX "ipiv " OTHER "info")
SCALAPACK_ROW(POTRF, ALL(potrf), "uplo n " MATRIX "info")
SCALAPACK_ROW(POTRS, ALL(potrs), "uplo n k " MATRIX OTHER "info")
SCALAPACK_ROW(POTRI, ALL(potri), "uplo n " MATRIX "info")
SCALAPACK_ROW(POSV, ALL(posv), "uplo n k " MATRIX OTHER "info")
SCALAPACK_ROW(TRTRI, ALL(trtri), "uplo diag n " MATRIX "info")
SCALAPACK_ROW(GEQRF, ALL(geqrf), "m n " MATRIX "tau work lwork info")
SCALAPACK_ROW(ORGQR, PAIR(orgqr, ungqr), "m n k " MATRIX "tau work lwork info")
SCALAPACK_ROW(GELS, ALL(gels), "trans m n k " MATRIX OTHER "work lwork info")
SCALAPACK_ROW(SYTRD, PAIR(sytrd, hetrd), "uplo n " MATRIX "d e tau work lwork info")
SCALAPACK_ROW(SYEVD, PAIR(syev, heev), "jobz uplo n " MATRIX "w " OTHER "work lwork +rwork +lrwork "
    "info")
SCALAPACK_ROW(SYEVD, PAIR(syevd, heevd), "jobz uplo n " MATRIX "w " OTHER "work lwork +rwork "
    "+lrwork iwork liwork info")
SCALAPACK_ROW(GESVD, ALL(gesvd), "jobu jobvt m n " MATRIX "s " OTHER OTHER "work lwork +rwork info")
/* Their work depends on how many eigenvalues they find. */
SCALAPACK_ROW(UNRATED, PAIR(syevr, heevr), "jobz range uplo n " MATRIX "vl vu il iu found nz w "
    OTHER "work lwork +rwork +lrwork iwork liwork info")
SCALAPACK_ROW(UNRATED, PAIR(syevx, heevx), "jobz range uplo n " MATRIX SELECTED)
SCALAPACK_ROW(UNRATED, PAIR(sygvx, hegvx), "itype jobz range uplo n " MATRIX OTHER SELECTED)

/* An ANY_ takes its precision as an argument. */
CUBLAS(GEMM, HALF(gemm), LIKE(GEMM))
CUBLAS(GEMM, HALF(gemmBatched), LIKE(GEMM) "batch")
CUBLAS(GEMM, HALF(gemmStridedBatched), GEMM_STRIDED)
CUBLAS(GEMM, COMPLEX(gemm3m), LIKE(GEMM))
CUBLAS(GEMM, ALL(gemmBatched), LIKE(GEMM) "batch")
CUBLAS(GEMM, ALL(gemmStridedBatched), GEMM_STRIDED)
CUBLAS(TRSM, ALL(trsmBatched), LIKE(TRSM) "batch")
CUBLAS(GETRF, ALL(getrfBatched), "n a strideA ipiv info batch")
CUBLAS(GETRS, ALL(getrsBatched), LIKE(GETRS) "batch")
CUBLAS(GETRI, ALL(getriBatched), "n a strideA ipiv c ldc info batch")
CUBLAS(GEQRF, ALL(geqrfBatched), "m n a strideA tau info batch")
CUBLAS(GEMV, ALL(gemvBatched), LIKE(GEMV) "batch")
CUBLAS(GEMV, ALL(gemvStridedBatched), "trans m n alpha a strideA step x strideX step beta y strideY "
    "step batch")
CUSOLVER(POTRF, ALL(potrfBatched), "uplo n a strideA info batch")
CUSOLVER(POTRS, ALL(potrsBatched), LIKE(POTRS) "batch")
CUSOLVER(DSGESV, DOUBLE(Sgesv, Cgesv), "n k a strideA ipiv b strideB x ldx work bytes iter info")
CUSOLVER(SYEVX, PAIR(syevdx, heevdx), "jobz range uplo n a strideA " GPU_SELECTED)
CUSOLVER(SYGVX, PAIR(sygvdx, hegvdx), "itype jobz range uplo n a strideA b strideB " GPU_SELECTED)

ANY_CUBLAS(GEMM, SgemmEx, GEMM_TYPED)
ANY_CUBLAS(GEMM, CgemmEx, GEMM_TYPED)
ANY_CUBLAS(GEMM, GemmEx, GEMM_TYPED "compute algorithm")
ANY_CUBLAS(GEMM, GemmBatchedEx, GEMM_TYPED "batch compute algorithm")
ANY_CUBLAS(GEMM, GemmStridedBatchedEx, GEMM_HEAD "a type strideA step b btype strideB step beta c "
    "ctype strideC step batch compute algorithm")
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
ANY_CUSOLVER(GEEV, geev, "params jobvl jobvr n type a strideA wtype w ltype vl ldvl rtype vr ldvr "
    BUFFERS)

/* Other routines that PyTorch and CuPy commonly call. */
CUSOLVER(UNRATED, ALL(gesvdj), "jobz econ m n a lda s u ldu v ldv work lwork info params")
CUSOLVER(UNRATED, ALL(gesvdjBatched), "jobz m n a lda s u ldu v ldv work lwork info params batch")
CUSOLVER(UNRATED, PAIR(syevj, heevj), "jobz uplo n a lda w work lwork info params")
ANY_CUSOLVER(UNRATED, syevBatched, "params jobz uplo n type a lda wtype w " BUFFERS " batch")
ANY_CUSOLVER(UNRATED, gesvdp, "params jobz econ m n type a lda stype s utype u ldu vtype v ldv "
    BUFFERS " error")
