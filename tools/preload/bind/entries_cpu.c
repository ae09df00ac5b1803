#include "catalogue/entries.h"
#include "preload/bind/entry.h"

#define CATALOGUED(id, precision, prefix, Prefix, name, list)                                      \
    {#prefix #name, FW_##id, FW_PRECISION_##precision,                                             \
     list(FW_NAME_ARGUMENT, FW_NAME_ARGUMENT, FW_OMIT), NULL},
#define NAMED(id, precision, prefix, Prefix, name, names)                                          \
    {#prefix #name, FW_UNCATALOGUED, FW_PRECISION_##precision, names, #name},

#define ALL(name, names) FW_ALL_ENTRIES(NAMED, , name, names)
#define PAIR(real_name, complex_name, names)                                                       \
    FW_REAL_ENTRIES(NAMED, , real_name, names) FW_COMPLEX_ENTRIES(NAMED, , complex_name, names)

#define REFINEMENT "rcond ferr berr work "
#define PENCIL_VALUES "alphar -alphai betas "

// clang-format off
static const fw_entry cpu_entries[] = {
    FW_BLAS_ENTRIES(CATALOGUED)
    FW_LAPACK_ENTRIES(CATALOGUED)

    /* Other routines that NumPy, SciPy, Octave and R commonly call. Without a row here, a routine's
     * own calls would be taken for the program's. */
    ALL(getri, "n a lda ipiv work lwork info")
    ALL(trtrs, "uplo trans diag n k a lda b ldb info")
    ALL(sysv, "uplo n k a lda ipiv b ldb work lwork info")
    ALL(sytrs, "uplo n k a lda ipiv b ldb info")
    FW_COMPLEX_ENTRIES(NAMED, , hesv, "uplo n k a lda ipiv b ldb work lwork info")
    FW_COMPLEX_ENTRIES(NAMED, , hetrf, "uplo n a lda ipiv work lwork info")
    ALL(gbsv, "n kl ku k ab ldab ipiv b ldb info")
    ALL(gbtrf, "m n kl ku ab ldab ipiv info")
    ALL(gbtrs, "trans n kl ku k ab ldab ipiv b ldb info")
    ALL(pbsv, "uplo n kd k ab ldab b ldb info")
    ALL(pbtrf, "uplo n kd ab ldab info")
    ALL(pbtrs, "uplo n kd k ab ldab b ldb info")
    ALL(gtsv, "n k dl d du b ldb info")
    ALL(ptsv, "n k d e b ldb info")
    ALL(pstrf, "uplo n a lda piv rank tol work info")
    ALL(sytri, "uplo n a lda ipiv work info")
    FW_COMPLEX_ENTRIES(NAMED, , hetri, "uplo n a lda ipiv work info")
    ALL(gesvx, "fact trans n k a lda af ldaf ipiv equed r c b ldb x ldx " REFINEMENT "iwork info")
    ALL(posvx, "fact uplo n k a lda af ldaf equed s b ldb x ldx " REFINEMENT "iwork info")
    ALL(sysvx, "fact uplo n k a lda af ldaf ipiv b ldb x ldx " REFINEMENT "lwork iwork info")
    ALL(gecon, "norm n a lda anorm rcond work iwork info")
    ALL(pocon, "uplo n a lda anorm rcond work iwork info")
    ALL(sycon, "uplo n a lda ipiv anorm rcond work -iwork info")
    ALL(trcon, "norm uplo diag n a lda rcond work iwork info")

    ALL(gelqf, "m n a lda tau work lwork info")
    ALL(gerqf, "m n a lda tau work lwork info")
    ALL(geqp3, "m n a lda jpvt tau work lwork +rwork info")
    ALL(geqrt, "m n nb a lda t ldt work info")
    ALL(gemqrt, "side trans m n k nb v ldv t ldt c ldc work info")
    PAIR(orglq, unglq, "m n k a lda tau work lwork info")
    PAIR(orgrq, ungrq, "m n k a lda tau work lwork info")
    PAIR(ormlq, unmlq, "side trans m n k a lda tau c ldc work lwork info")
    ALL(gglse, "m n p a lda b ldb c d x work lwork info")
    ALL(gelsd, "m n k a lda b ldb s rcond rank work lwork +rwork iwork info")
    ALL(gelss, "m n k a lda b ldb s rcond rank work lwork +rwork info")
    ALL(gelsy, "m n k a lda b ldb jpvt rcond rank work lwork +rwork info")
    ALL(gesdd, "jobz m n a lda s u ldu vt ldvt work lwork +rwork iwork info")

    PAIR(syev, heev, "jobz uplo n a lda w work lwork +rwork info")
    PAIR(syevr, heevr, "jobz range uplo n a lda vl vu il iu abstol found w z ldz isuppz work lwork "
                       "+rwork +lrwork iwork liwork info")
    PAIR(syevx, heevx, "jobz range uplo n a lda vl vu il iu abstol found w z ldz work lwork +rwork "
                       "iwork ifail info")
    PAIR(sygv, hegv, "itype jobz uplo n a lda b ldb w work lwork +rwork info")
    PAIR(sygvd, hegvd, "itype jobz uplo n a lda b ldb w work lwork +rwork +lrwork iwork liwork info")
    PAIR(sygvx, hegvx, "itype jobz range uplo n a lda b ldb vl vu il iu abstol found w z ldz work "
                       "lwork +rwork iwork ifail info")
    PAIR(sbevd, hbevd, "jobz uplo n kd ab ldab w z ldz work lwork +rwork +lrwork iwork liwork info")
    FW_REAL_ENTRIES(NAMED, , stevd, "jobz n d e z ldz work lwork iwork liwork info")
    ALL(stemr, "jobz range n d e vl vu il iu found w z ldz nzc isuppz tryrac work lwork iwork liwork "
               "info")
    ALL(gebal, "job n a lda ilo ihi scale info")
    ALL(gehrd, "n ilo ihi a lda tau work lwork info")
    PAIR(orghr, unghr, "n ilo ihi a lda tau work lwork info")
    ALL(hseqr, "job compz n ilo ihi h ldh w -wi z ldz work lwork info")
    ALL(trsyl, "trana tranb isgn m n a lda b ldb c ldc scale info")
    ALL(trsen, "job compq select n t ldt q ldq w -wi found s sep work lwork -iwork -liwork info")
    ALL(gees, "jobvs sort select n a lda sdim w -wi vs ldvs work lwork +rwork bwork info")
    ALL(geesx, "jobvs sort select sense n a lda sdim w -wi vs ldvs rconde rcondv work lwork +rwork "
               "-iwork -liwork bwork info")
    ALL(geevx, "balanc jobvl jobvr sense n a lda w -wi vl ldvl vr ldvr ilo ihi scale abnrm rconde "
               "rcondv work lwork iwork info")
    ALL(ggev, "jobvl jobvr n a lda b ldb " PENCIL_VALUES "vl ldvl vr ldvr work lwork +rwork info")
    ALL(gges, "jobvsl jobvsr sort select n a lda b ldb sdim " PENCIL_VALUES "vsl ldvsl vsr ldvsr "
              "work lwork +rwork bwork info")
    ALL(gghrd, "compq compz n ilo ihi a lda b ldb q ldq z ldz info")
    ALL(hgeqz, "job compq compz n ilo ihi h ldh t ldt " PENCIL_VALUES "q ldq z ldz work lwork +rwork "
               "info")
    ALL(tgsen, "ijob wantq wantz select n a lda b ldb " PENCIL_VALUES "q ldq z ldz found pl pr dif "
               "work lwork iwork liwork info")
};
// clang-format on

const fw_entry_table fw_cpu_entries = {cpu_entries, sizeof cpu_entries / sizeof cpu_entries[0]};
