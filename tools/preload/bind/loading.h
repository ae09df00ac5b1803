/* Follows what the program loads. The library defines none of the routines that it intercepts: it
 * lets the dynamic linker bind each object as usual, and then steps in between. So a caller keeps
 * its own library, and a program that looks for a routine finds just what it would have found. */
#ifndef FW_PRELOAD_BIND_LOADING_H
#define FW_PRELOAD_BIND_LOADING_H

#include "preload/bind/route.h"

/* fw_intercept() for dlopen() and dlsym(), whose route is bound. */
const void *fw_intercept_loading(fw_frame *frame, const fw_route *route);

#endif
