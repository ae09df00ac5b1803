/* What each platform supplies to file.c. */
#ifndef FW_BASE_FILE_SYSTEM_H
#define FW_BASE_FILE_SYSTEM_H

#include "base/file.h"

/* The file that a path leads to, which need not exist, for free(). NULL with errno set. */
char *fw_file_follow_links(const char *path);

/* A descriptor to write to, or -1 with errno set. Sets `temporary` or `unnamed` if the target can
 * be replaced. */
int fw_file_open_descriptor(fw_file *file);

/* Each returns 0, or an errno value. */
int fw_file_finish(fw_file *file); /* syncs it, and sets `temporary` if it was unnamed */
int fw_file_replace(const char *temporary, const char *target);

bool fw_file_is_named_pipe(const char *path);

#endif
