/* The routines that the profiler only names and times, and the GPU's entry points whose arguments
 * are not those of rows.h. A row gives a name to each argument after the handle; those of roles.c
 * are read. One that starts with + is in the complex precisions only, and one with - in the real. */

#define REFINEMENT "rcond ferr berr work "
#define PENCIL_VALUES "alphar -alphai betas "
#define GEMM_HEAD "transa transb m n k alpha "
#define GEMM_STRIDED GEMM_HEAD "a strideA step b strideB step beta c strideC step batch"
#define GEMM_TYPED GEMM_HEAD "a type strideA b btype strideB beta c ctype strideC "
#define BUFFERS "ctype device device_bytes host host_bytes info"

/* LAPACK routines that NumPy, SciPy, Octave and R commonly call. Without a row, a routine's own calls
 * would be taken for the program's. */
ROW(ALL(trtrs), "uplo trans diag n k a lda b ldb info")
ROW(ALL(sysv), "uplo n k a lda ipiv b ldb work lwork info")
ROW(ALL(sytrs), "uplo n k a lda ipiv b ldb info")
ROW(COMPLEX(hesv), "uplo n k a lda ipiv b ldb work lwork info")
ROW(ALL(gbsv), "n kl ku k ab ldab ipiv b ldb info")
ROW(ALL(gbtrf), "m n kl ku ab ldab ipiv info")
ROW(ALL(gbtrs), "trans n kl ku k ab ldab ipiv b ldb info")
ROW(ALL(pbsv), "uplo n kd k ab ldab b ldb info")
ROW(ALL(pbtrf), "uplo n kd ab ldab info")
ROW(ALL(pbtrs), "uplo n kd k ab ldab b ldb info")
ROW(ALL(gtsv), "n k dl d du b ldb info")
ROW(ALL(ptsv), "n k d e b ldb info")
ROW(ALL(pstrf), "uplo n a lda piv rank tol work info")
ROW(ALL(sytri), "uplo n a lda ipiv work info")
ROW(COMPLEX(hetri), "uplo n a lda ipiv work info")
ROW(ALL(gesvx), "fact trans n k a lda af ldaf ipiv equed r c b ldb x ldx " REFINEMENT "iwork info")
ROW(ALL(posvx), "fact uplo n k a lda af ldaf equed s b ldb x ldx " REFINEMENT "iwork info")
ROW(ALL(sysvx), "fact uplo n k a lda af ldaf ipiv b ldb x ldx " REFINEMENT "lwork iwork info")
ROW(ALL(gecon), "norm n a lda anorm rcond work iwork info")
ROW(ALL(pocon), "uplo n a lda anorm rcond work iwork info")
ROW(ALL(sycon), "uplo n a lda ipiv anorm rcond work -iwork info")
ROW(ALL(trcon), "norm uplo diag n a lda rcond work iwork info")

ROW(ALL(geqp3), "m n a lda jpvt tau work lwork +rwork info")
ROW(ALL(geqrt), "m n nb a lda t ldt work info")
ROW(ALL(gemqrt), "side trans m n k nb v ldv t ldt c ldc work info")
ROW(ALL(gglse), "m n p a lda b ldb c d x work lwork info")
ROW(ALL(gelsd), "m n k a lda b ldb s rcond rank work lwork +rwork iwork info")
ROW(ALL(gelss), "m n k a lda b ldb s rcond rank work lwork +rwork info")
ROW(ALL(gelsy), "m n k a lda b ldb jpvt rcond rank work lwork +rwork info")
ROW(ALL(gesdd), "jobz m n a lda s u ldu vt ldvt work lwork +rwork iwork info")

ROW(PAIR(syev, heev), "jobz uplo n a lda w work lwork +rwork info")
ROW(PAIR(syevr, heevr), "jobz range uplo n a lda vl vu il iu abstol found w z ldz isuppz work "
    "lwork +rwork +lrwork iwork liwork info")
ROW(PAIR(syevx, heevx), "jobz range uplo n a lda vl vu il iu abstol found w z ldz work lwork "
    "+rwork iwork ifail info")
ROW(PAIR(sygv, hegv), "itype jobz uplo n a lda b ldb w work lwork +rwork info")
ROW(PAIR(sygvd, hegvd), "itype jobz uplo n a lda b ldb w work lwork +rwork +lrwork iwork liwork "
    "info")
ROW(PAIR(sygvx, hegvx), "itype jobz range uplo n a lda b ldb vl vu il iu abstol found w z ldz "
    "work lwork +rwork iwork ifail info")
ROW(PAIR(sbevd, hbevd), "jobz uplo n kd ab ldab w z ldz work lwork +rwork +lrwork iwork liwork "
    "info")
ROW(REAL(stevd), "jobz n d e z ldz work lwork iwork liwork info")
ROW(ALL(stemr), "jobz range n d e vl vu il iu found w z ldz nzc isuppz tryrac work lwork iwork "
    "liwork info")
ROW(ALL(gebal), "job n a lda ilo ihi scale info")
ROW(PAIR(orghr, unghr), "n ilo ihi a lda tau work lwork info")
ROW(ALL(hseqr), "job compz n ilo ihi h ldh w -wi z ldz work lwork info")
ROW(ALL(trsyl), "trana tranb isgn m n a lda b ldb c ldc scale info")
ROW(ALL(trsen), "job compq select n t ldt q ldq w -wi found s sep work lwork -iwork -liwork info")
ROW(ALL(gees), "jobvs sort select n a lda sdim w -wi vs ldvs work lwork +rwork bwork info")
ROW(ALL(geesx), "jobvs sort select sense n a lda sdim w -wi vs ldvs rconde rcondv work lwork "
    "+rwork -iwork -liwork bwork info")
ROW(ALL(geevx), "balanc jobvl jobvr sense n a lda w -wi vl ldvl vr ldvr ilo ihi scale abnrm "
    "rconde rcondv work lwork iwork info")
ROW(ALL(ggev), "jobvl jobvr n a lda b ldb " PENCIL_VALUES "vl ldvl vr ldvr work lwork +rwork info")
ROW(ALL(gges), "jobvsl jobvsr sort select n a lda b ldb sdim " PENCIL_VALUES "vsl ldvsl vsr ldvsr "
    "work lwork +rwork bwork info")
ROW(ALL(gghrd), "compq compz n ilo ihi a lda b ldb q ldq z ldz info")
ROW(ALL(hgeqz), "job compq compz n ilo ihi h ldh t ldt " PENCIL_VALUES "q ldq z ldz work lwork "
    "+rwork info")
ROW(ALL(tgsen), "ijob wantq wantz select n a lda b ldb " PENCIL_VALUES "q ldq z ldz found pl pr "
    "dif work lwork iwork liwork info")

/* These start with the routine whose work they do. An ANY_ takes its precision as an argument. */
CUBLAS(GEMM, HALF(gemm), LIKE(GEMM))
CUBLAS(GEMM, HALF(gemmBatched), LIKE(GEMM) "batch")
CUBLAS(GEMM, HALF(gemmStridedBatched), GEMM_STRIDED)
CUBLAS(GEMM, COMPLEX(gemm3m), LIKE(GEMM))
CUBLAS(GEMM, ALL(gemmBatched), LIKE(GEMM) "batch")
CUBLAS(GEMM, ALL(gemmStridedBatched), GEMM_STRIDED)
CUBLAS(TRSM, ALL(trsmBatched), LIKE(TRSM) "batch")
CUBLAS(GETRF, ALL(getrfBatched), "n a strideA ipiv info batch")
CUSOLVER(POTRF, ALL(potrfBatched), "uplo n a strideA info batch")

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
CUBLAS(UNRATED, ALL(getrsBatched), "trans n k a lda ipiv b ldb info batch")
CUBLAS(UNRATED, ALL(getriBatched), "n a lda ipiv c ldc info batch")
CUBLAS(UNRATED, ALL(geqrfBatched), "m n a lda tau info batch")
CUSOLVER(UNRATED, ALL(potrsBatched), "uplo n k a lda b ldb info batch")
CUSOLVER(UNRATED, ALL(gesvdj), "jobz econ m n a lda s u ldu v ldv work lwork info params")
CUSOLVER(UNRATED, ALL(gesvdjBatched), "jobz m n a lda s u ldu v ldv work lwork info params batch")
CUSOLVER(UNRATED, PAIR(syevj, heevj), "jobz uplo n a lda w work lwork info params")
ANY_CUSOLVER(UNRATED, syevBatched, "params jobz uplo n type a lda wtype w " BUFFERS " batch")
ANY_CUSOLVER(UNRATED, gesvdp, "params jobz econ m n type a lda stype s utype u ldu vtype v ldv "
    BUFFERS " error")
