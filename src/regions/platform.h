/* What regions need from the operating system. */
#ifndef FW_REGIONS_PLATFORM_H
#define FW_REGIONS_PLATFORM_H

#include "base/system.h"

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

int64_t fw_process_id(void);

/* The calling thread has existed for at least this long; 0 if that is unknown. */
double fw_thread_age_seconds(void);

/* A path that means the same after a change of directory, for free(). NULL without memory. */
char *fw_absolute_path(const char *path);

/* A function that the program or a library of it exports, or NULL. */
void *fw_program_symbol(const char *name);

/* Claims an absolute path until the process ends. False if another process has claimed it. */
bool fw_claim_path(const char *path);

/* A name that processes share only if their monotonic clocks are the same one; empty if unknown. */
void fw_monotonic_clock_name(char *name, size_t size);

#endif
