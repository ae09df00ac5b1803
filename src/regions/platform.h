/* What regions need from the operating system. */
#ifndef FW_REGIONS_PLATFORM_H
#define FW_REGIONS_PLATFORM_H

#include "base/system.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

int64_t fw_process_id(void);
int64_t fw_online_processors(void);

/* A path that means the same after a change of directory, for free(). NULL without memory. */
char *fw_absolute_path(const char *path);

/* A function that the program or a library of it exports, or NULL. */
void *fw_program_symbol(const char *name);

/* A second, buffered stream on stderr, for fclose(); or NULL. */
FILE *fw_buffered_stderr(void);

/* Between these two, a closed pipe or the limit on file size makes the thread's write fail, and
 * does not kill the program. Not nested, and one thread at a time. */
void fw_hold_write_signals(void);
void fw_release_write_signals(void);

/* Claims an absolute path until the process ends. False if another process has claimed it. */
bool fw_claim_path(const char *path);

/* Starts a thread that takes none of the program's signals. */
bool fw_start_quiet_thread(pthread_t *thread, void *(*run)(void *));

#endif
