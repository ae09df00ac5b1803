/* Forks, sleeps and threads. */
#ifndef FW_BASE_SYSTEM_H
#define FW_BASE_SYSTEM_H

#include <pthread.h>
#include <stdbool.h>

/* Has the three, which may be NULL, called around every fork. */
void fw_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));

void fw_pause(double seconds);

/* Starts a thread that takes none of the program's signals. */
bool fw_start_quiet_thread(pthread_t *thread, void *(*run)(void *));

#endif
