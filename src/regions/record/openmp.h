/* What the program's OpenMP runtime, if it has one, says about the calling thread. */
#ifndef FW_REGIONS_RECORD_OPENMP_H
#define FW_REGIONS_RECORD_OPENMP_H

#include <stdbool.h>
#include <stdint.h>

/* Looks for the runtime. Once, before the rest. */
void fw_openmp_find(void);
bool fw_openmp_is_present(void);

/* The number of parallel regions around the thread. */
int fw_openmp_level(void);

/* The thread's number in its team at a level from 1, or that of its ancestor there. */
int fw_openmp_thread_number(int level);

/* Whether it is running an explicit task. This may take microseconds. */
bool fw_openmp_in_task(void);

/* OpenMP does not say which of the program's threads started a team. But a team inherits its
 * starter's default allocator, so a starter gets a plain one of its own, which serves as a label.
 * `*label` is 0 at first, and stays so if the program has chosen an allocator. */
void fw_openmp_label_teams(_Atomic uintptr_t *label);
uintptr_t fw_openmp_team_label(void);

enum { FW_MOST_FRAMES = 128 };

/* For openmp.c, from the platform: the length of the innermost run of the thread's stack frames
 * that are in the library with `function`. A name is NULL if it is not known. */
int fw_innermost_frames_in(void *function, const char *names[FW_MOST_FRAMES]);

#endif
