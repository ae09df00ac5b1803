/* An output file that replaces the old one only once it is whole. A symbolic link is followed, and
 * the old file's permissions are kept. What cannot be replaced (a terminal, a pipe, /dev/stdout,
 * or "-" for stdout) is written in place. Functions return 0, or an errno value. */
#ifndef FW_BASE_FILE_H
#define FW_BASE_FILE_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    char *target; /* private, like the rest */
    char *temporary;
    int descriptor;
    bool unnamed; /* it gets a name only when it is whole, so a kill leaves nothing behind */
} fw_file;

int fw_file_open(fw_file *file, const char *path);

/* Closes the file and puts it in place. After any write error the old file stays as it was. */
int fw_file_commit(fw_file *file);

/* Closes the file, and leaves the old one. */
void fw_file_discard(fw_file *file);

/* Whether `path` could be written, for asking before a long run. Changes nothing. */
int fw_file_check(const char *path);

/* EEXIST if the path is there already. EACCES if another user put it in a folder that is open to
 * all; such a link is not followed either. */
int fw_make_folder(const char *path, unsigned permissions);

#endif
