#ifndef FW_CLI_PROCESS_H
#define FW_CLI_PROCESS_H

#include <sys/types.h>

/* Starts words[0], found on the PATH, with these descriptors as its stdin, stdout and stderr.
 * Returns 0, or an errno value. */
int fw_start_process(char *const *words, const int descriptors[3], pid_t *process);

/* Its exit status, or as in a shell 128 plus the signal that ended it. */
int fw_wait_for_process(pid_t process);

#endif
