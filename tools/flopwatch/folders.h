#ifndef FW_CLI_FOLDERS_H
#define FW_CLI_FOLDERS_H

/* As mkdir -p. */
void fw_make_folders(const char *path);

/* The absolute path of the process's one hidden folder, which is removed at exit. It lies inside
 * `destination`, which is made if need be; or else, for NULL, in $TMPDIR. */
const char *fw_make_scratch_folder(const char *destination);

/* For a process that is about to end by a signal. */
void fw_remove_scratch_folder(void);

#endif
