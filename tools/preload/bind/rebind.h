#ifndef FW_PRELOAD_BIND_REBIND_H
#define FW_PRELOAD_BIND_REBIND_H

#include "preload/bind/object.h"

/* Points an object's references to known routines, dlopen(), dlsym() and longjmp() at thunks. The
 * object must be relocated. A second call changes nothing. */
void fw_rebind_object(const fw_object *object, bool deep);

#endif
