/* The language of the argument lists in lists.h, and how a row becomes its libraries' entry points.
 *
 * A list applies F(kind, name) to an argument of every interface, CPU(...) to one that only the
 * Fortran and CBLAS interfaces have, and GPU(...) to one that only cuBLAS or cuSOLVER has. Its
 * P is the precision, S, D, C or Z, for FW_IF_REAL and FW_IF_COMPLEX. The handle, CBLAS's layout
 * and Fortran's hidden string lengths, one for each OPTION or LETTER, are not listed.
 *
 *   kind          name                           what it is
 *   OPTION        a member of fw_call            a letter, or the interface's enum
 *   LETTER        range, sort or sense           a letter that a case has no key for
 *   SIZE          m, n, k, kl, ku or itype       an integer of the case; right-hand sides are k
 *   FOUND         k                              how many eigenvalues were found
 *   INDEX         il or iu                       the first and the last of those
 *   ZERO          any                            a real number for which 0 is the default
 *   SPARE         any                            a small output that no check needs
 *   BOUND         ilo or ihi                     a limit of the rows worked on; not in a case
 *   SCALAR        alpha or beta                  of the routine's precision
 *   REAL_SCALAR   alpha or beta                  real in every precision
 *   IN OUT INOUT  an fw_slot, without FW_SLOT_   an array
 *   STRIDE        A, B, C, X or Y                its leading dimension or increment
 *   OUT_STRIDE    a slot                         the same, where a case string has no key for it
 *   WORK          work, rwork, iwork or swork    a workspace
 *   WORK_SIZE     work, rwork or iwork           its length; -1 makes a Fortran call a query
 *   ALIAS         a slot                         an array given again, as the result's place
 *   ALIAS_STRIDE  a slot                         and its stride
 *   INFO          info                           LAPACK's status
 *
 * dot and nrm2 return their result on the CPU. */
#ifndef FW_CATALOGUE_ARGUMENTS_H
#define FW_CATALOGUE_ARGUMENTS_H

/* For glue in which every argument brings its own leading comma: FW_NO_COMMA(, a, b) is a, b. */
#define FW_NO_COMMA(...) FW_AFTER_FIRST(__VA_ARGS__)
#define FW_AFTER_FIRST(first, ...) __VA_ARGS__
#define FW_FIRST(first, ...) first
#define FW_KEEP(...) __VA_ARGS__
#define FW_OMIT(...)

/* FW_MARKED_OR(MARK, other) is `other`, unless MARK is defined as ", marked". */
#define FW_MARKED_OR(...) FW_SECOND(__VA_ARGS__, )
#define FW_SECOND(first, second, ...) second

/* Each gives its other arguments for one kind of argument or precision, and else nothing. */
#define FW_IF_OPTION(kind, ...) FW_MARKED_OR(FW_IS_OPTION_##kind, FW_OMIT)(__VA_ARGS__)
#define FW_IF_SPARE(kind, ...) FW_MARKED_OR(FW_IS_SPARE_##kind, FW_OMIT)(__VA_ARGS__)
#define FW_IF_WORK_SIZE(kind, ...) FW_MARKED_OR(FW_IS_WORK_SIZE_##kind, FW_OMIT)(__VA_ARGS__)
#define FW_IF_COMPLEX(P, ...) FW_MARKED_OR(FW_IS_REAL_##P, FW_KEEP)(__VA_ARGS__)
#define FW_IF_REAL(P, ...) FW_MARKED_OR(FW_IS_COMPLEX_##P, FW_KEEP)(__VA_ARGS__)
#define FW_IS_OPTION_OPTION , FW_KEEP
#define FW_IS_OPTION_LETTER , FW_KEEP
#define FW_IS_SPARE_SPARE , FW_KEEP
#define FW_IS_WORK_SIZE_WORK_SIZE , FW_KEEP
#define FW_IS_REAL_S , FW_OMIT
#define FW_IS_REAL_D , FW_OMIT
#define FW_IS_COMPLEX_C , FW_OMIT
#define FW_IS_COMPLEX_Z , FW_OMIT

// clang-format off
#define FW_ARRAY(F, access, slot) F(access, slot) F(STRIDE, slot)
#define FW_WORKSPACE(F, name) F(WORK, name) F(WORK_SIZE, name)
#define FW_RWORK(F, P) FW_IF_COMPLEX(P, F(WORK, rwork))
#define FW_M_N(F) F(SIZE, m) F(SIZE, n)
#define FW_N_K(F) F(SIZE, n) F(SIZE, k)

/* For each precision that a row's names have, FW_EACH applies E(id, P, prefix, Prefix, name, list).
 * The symbols are prefix##name##_, cblas_##prefix##name, cublas##Prefix##name##_v2 and
 * cusolverDn##Prefix##name. */
#define FW_EACH(E, id, names, list) FW_EACH_NAMED(E, id, list, FW_NAMES_##names)
#define FW_EACH_NAMED(...) FW_EACH_FORM(__VA_ARGS__)
#define FW_EACH_FORM(E, id, list, form, real, other) form(E, id, list, real, other)
#define FW_NAMES_ALL(name) FW_SDCZ, name, name
#define FW_NAMES_PAIR(real, other) FW_SDCZ, real, other
#define FW_NAMES_REAL(name) FW_SD, name,
#define FW_NAMES_COMPLEX(name) FW_CZ, , name
#define FW_NAMES_DOUBLE(real, other) FW_DZ, real, other
#define FW_NAMES_NORM(name) FW_NORMS, name, name
#define FW_SD(E, id, list, real, other) E(id, S, s, S, real, list) E(id, D, d, D, real, list)
#define FW_CZ(E, id, list, real, other) E(id, C, c, C, other, list) E(id, Z, z, Z, other, list)
#define FW_DZ(E, id, list, real, other) E(id, D, d, D, real, list) E(id, Z, z, Z, other, list)
#define FW_SDCZ(...) FW_SD(__VA_ARGS__) FW_CZ(__VA_ARGS__)
#define FW_NORMS(E, id, list, real, other) \
    FW_SD(E, id, list, real, other) E(id, C, sc, Sc, other, list) E(id, Z, dz, Dz, other, list)

/* The same for a whole row, with an E for each library that has it; FW_OMIT leaves one out. */
#define FW_ENTRIES(CPU, BLAS, SOLVER, id, names, group, list, ...) \
    FW_IN_##group(CPU, BLAS, SOLVER, id, names, FW_ARGS_##list)
#define FW_IN_LEVEL1(CPU, BLAS, SOLVER, ...) FW_EACH(CPU, __VA_ARGS__) FW_EACH(BLAS, __VA_ARGS__)
#define FW_IN_LEVEL2 FW_IN_LEVEL1
#define FW_IN_LEVEL3 FW_IN_LEVEL1
#define FW_IN_CUSOLVER(CPU, BLAS, SOLVER, ...) FW_EACH(CPU, __VA_ARGS__) FW_EACH(SOLVER, __VA_ARGS__)
#define FW_IN_LAPACK(CPU, BLAS, SOLVER, ...) FW_EACH(CPU, __VA_ARGS__)
#define FW_IN_TRANSFER FW_OMIT
#define FW_IN_FFT FW_OMIT
#define FW_IN_MAGMA FW_OMIT
// clang-format on

#endif
