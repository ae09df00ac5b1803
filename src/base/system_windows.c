#include "base/system.h"

#include <math.h>
#include <windows.h>

/* Windows has no fork. */
void fw_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void))
{
    (void)before;
    (void)in_parent;
    (void)in_child;
}

void fw_pause(double seconds)
{
    Sleep((DWORD)fmin(ceil(seconds * 1e3), INFINITE - 1));
}
