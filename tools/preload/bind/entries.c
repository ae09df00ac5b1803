/* The catalogue's rows, as an entry for each symbol. */
#include "preload/bind/entry.h"

/* An argument list as names. Arrays and the like only take up a place. */
#define WORD(kind, name) FW_MARKED_OR(WORD_##kind, ANY_WORD)(name) " "
#define WORD_REAL_SCALAR , REAL_WORD
#define WORD_ZERO , REAL_WORD
#define WORD_FOUND , FOUND_WORD
#define WORD_BOUND , BOUND_WORD
#define WORD_STRIDE , STRIDE_WORD
#define WORD_WORK_SIZE , LENGTH_WORD
#define ANY_WORD(name) #name
#define REAL_WORD(name) "real_" #name
#define FOUND_WORD(name) "found" #name
#define BOUND_WORD(name) "bound" #name
#define STRIDE_WORD(slot) "stride" #slot
#define LENGTH_WORD(name) "l" #name
#define GPU_WORDS(list, P) list(WORD, FW_OMIT, WORD, P)

#define ENTRY(symbol, id, P, words, stem) {symbol, FW_##id, FW_PRECISION_##P, words, stem},
#define FORTRAN_ENTRY(id, P, prefix, Prefix, name, list)                                           \
    ENTRY(#prefix #name, id, P, list(WORD, WORD, FW_OMIT, P), NULL)
#define CUBLAS_ENTRY(id, P, prefix, Prefix, name, list)                                            \
    ENTRY("cublas" #Prefix #name "_v2", id, P, GPU_WORDS(list, P), NULL)
#define CUSOLVER_ENTRY(id, P, prefix, Prefix, name, list)                                          \
    ENTRY("cusolverDn" #Prefix #name, id, P, GPU_WORDS(list, P), NULL)
#define ENTRIES(...) FW_ENTRIES(FORTRAN_ENTRY, CUBLAS_ENTRY, CUSOLVER_ENTRY, __VA_ARGS__)

/* The rows of named.inc. */
#define NAMED(id, P, prefix, Prefix, name, words) ENTRY(#prefix #name, UNRATED, P, words, #name)
#define ROW(names, words) FW_EACH_NAMED(NAMED, , words, FW_NAMES_##names)
#define CUBLAS(id, names, words) FW_EACH_NAMED(OTHER_CUBLAS, id, words, FW_NAMES_##names)
#define CUSOLVER(id, names, words) FW_EACH_NAMED(OTHER_CUSOLVER, id, words, FW_NAMES_##names)
#define OTHER_CUBLAS(id, P, prefix, Prefix, name, words)                                           \
    ENTRY("cublas" #Prefix #name, id, P, words, #name)
#define OTHER_CUSOLVER(id, P, prefix, Prefix, name, words)                                         \
    ENTRY("cusolverDn" #Prefix #name, id, P, words, #name)
#define ANY_CUBLAS(id, name, words) ENTRY("cublas" #name, id, COUNT, words, "gemm")
#define ANY_CUSOLVER(id, name, words) ENTRY("cusolverDnX" #name, id, COUNT, words, #name)
#define FW_NAMES_HALF(name) HALF_ONLY, name,
#define HALF_ONLY(E, id, words, real, other) E(id, FP16, h, H, real, words)
#define LIKE(list) GPU_WORDS(FW_ARGS_##list, D)

#define SCALAPACK_ROW(id, names, words) FW_EACH_NAMED(DISTRIBUTED, id, words, FW_NAMES_##names)
#define DISTRIBUTED(id, P, prefix, Prefix, name, words)                                            \
    ENTRY("p" #prefix #name, id, P, words, #name)
#define MPI_TWINS(name, twin, words)                                                               \
    ENTRY("MPI_" #name, UNRATED, COUNT, words, NULL)                                               \
    ENTRY("MPI_" #twin, UNRATED, COUNT, words " request", NULL)
#define MPI_NAMES(prefixes, stems)
#define MPI_POLLS(prefixes, stems)
#define FFT(step, id, name, words) ENTRY(#name, id, COUNT, words, #step)
#define FFTW(step, id, name, words)                                                                \
    FFT(step, id, fftw_##name, words) FFT(step, id, dfftw_##name, "plan " words)

/* Of two entries with one symbol, the first is taken. */
const fw_entry fw_entries[] = {FW_BENCHMARKED(ENTRIES) FW_ONLY_RATED(ENTRIES)
#include "catalogue/fft.inc"
#include "catalogue/mpi.inc"
#include "catalogue/named.inc"
};
const size_t fw_entry_count = sizeof fw_entries / sizeof fw_entries[0];

#undef MPI_TWINS
#undef MPI_NAMES
#undef MPI_POLLS
#define MPI_TWINS(name, twin, words)
#define MPI_NAMES(prefixes, stems)                                                                 \
    {prefixes, stems, sizeof stems, FW_MOST_MPI_WORDS, FW_LIST_OTHER},
#define MPI_POLLS(prefixes, stems)                                                                 \
    {prefixes, stems, sizeof stems, FW_MOST_POLL_WORDS, FW_LIST_POLLS},
#define BLAS(prefixes, stems) {prefixes, stems, sizeof stems, FW_MOST_BLAS_WORDS, FW_LIST_BLAS},
#define LAPACK(prefixes, stems)                                                                    \
    {prefixes, stems, sizeof stems, FW_MOST_LAPACK_WORDS, FW_LIST_OTHER},
#define SCALAPACK LAPACK
#define FFTW_MPI(prefixes, stems) {prefixes, stems, sizeof stems, FW_MOST_FFT_WORDS, FW_LIST_OTHER},

const fw_name_list fw_name_lists[] = {
#include "catalogue/every_name.inc"
#include "catalogue/mpi.inc"
};
const size_t fw_name_list_count = sizeof fw_name_lists / sizeof fw_name_lists[0];
