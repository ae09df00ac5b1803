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

/* Windows runs a program's signal handlers on threads of their own. */
bool fw_start_quiet_thread(pthread_t *thread, void *(*run)(void *))
{
    return pthread_create(thread, NULL, run, NULL) == 0;
}
