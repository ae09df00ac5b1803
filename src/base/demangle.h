/* Compilers' symbols as the names in the source. Each function returns a text for free(), or NULL
 * for a symbol of another kind, and without memory. */
#ifndef FW_BASE_DEMANGLE_H
#define FW_BASE_DEMANGLE_H

/* By the C++ library, which is there wherever C++ programs run. The first call loads it. */
char *fw_demangle_cxx(const char *symbol);

/* "grid::step" from the symbols of gfortran, Flang and Intel, and "step" from everyone's "step_".
 * A main program has no name of its own in its symbol, and gets `main_name`. */
char *fw_demangle_fortran(const char *symbol, const char *main_name);

#endif
