/* What ELF offers and Windows does not. */
#ifndef FW_BASE_LINKAGE_H
#define FW_BASE_LINKAGE_H

#ifdef _WIN32

/* Weak definitions do not work there. A program's own still wins over one in a DLL, or in an
 * object that it does not otherwise need. */
#define FW_REPLACEABLE
#define FW_HIDDEN

#else

/* For a function that a program or another library may define too. */
#define FW_REPLACEABLE __attribute__((weak))

/* For an extern variable of a hot path, which is then read directly and not through a table. */
#define FW_HIDDEN __attribute__((visibility("hidden")))

#endif

#endif
