/* Forks and sleeps. */
#ifndef FW_BASE_SYSTEM_H
#define FW_BASE_SYSTEM_H

/* Has the three, which may be NULL, called around every fork. */
void fw_on_fork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void));

void fw_pause(double seconds);

#endif
