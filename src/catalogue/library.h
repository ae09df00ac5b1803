/* Which BLAS or LAPACK a routine belongs to, and how it is called. For lapack_bench and the
 * profiler, which so give the same names. It needs dlopen(), and is no part of libflopwatch. */
#ifndef FW_CATALOGUE_LIBRARY_H
#define FW_CATALOGUE_LIBRARY_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    /* The vendor's name for its own code, or "reference BLAS". Otherwise the file with its folder,
     * since Debian calls every BLAS libblas.so.3. */
    char name[96];
    char file[PATH_MAX]; /* that holds the routine, without links */
    void *scope;         /* that file and what it needs, from dlopen(); NULL for the program */

    /* The vendor in that scope, if any. A library on top of a vendor's runs on its threads. */
    const struct fw_blas_vendor *vendor;
    const char *vendor_file;
    bool is_vendors_own;
    bool is_reference;
} fw_blas;

/* `name` is the routine's, as in "dgemm". libblastrampoline is followed to the library that it
 * forwards the routine to. The caller may dlclose() the scope once it has no more questions. */
void fw_blas_identify(const void *routine, const char *name, int integer_bits, fw_blas *blas);

/* "" if unknown. */
void fw_blas_version(const fw_blas *blas, char *version, size_t size);

/* These two need a vendor. It may ignore a count, so read it back. */
int fw_blas_threads(const fw_blas *blas);
void fw_blas_set_threads(const fw_blas *blas, int threads);

/* A function under any of the usual spellings, such as scipy_dgemm_64_ for "dgemm_", or NULL.
 * `wide` prefers the one for 64-bit integers. */
void *fw_blas_symbol(void *scope, const char *name, bool wide);

/* These make calls that are legal whatever the answer is. Any of the routines may be NULL, and
 * with none the answers are 32 and false. */
int fw_blas_integer_bits(void *idamax, void *ddot, void *dgetrf);
bool fw_blas_returns_complex_first(void *zdot); /* through a hidden first argument, as f2c does */

#endif
