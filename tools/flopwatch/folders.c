#include "folders.h"

#include "commands.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { OPEN_FOLDERS = 8 };

/* Global, since the handler of exit needs it. */
static char *scratch_folder;

void fw_make_folders(const char *path)
{
    char *partial = fw_new_text("%s/", path);
    for (char *slash = partial; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            fw_need_written(partial, errno);
        *slash = '/';
    }
    free(partial);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status;
    (void)kind;
    (void)place;
    remove(path);
    return 0;
}

void fw_remove_scratch_folder(void)
{
    nftw(scratch_folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *fw_make_scratch_folder(const char *destination)
{
    const char *temporary = getenv("TMPDIR");
    const char *parent = destination ? destination : temporary && *temporary ? temporary : "/tmp";
    if (destination)
        fw_make_folders(destination);
    char *pattern = fw_new_text("%s/.flopwatch-XXXXXX", parent);
    /* An absolute path, since a command may change its folder. */
    if (!mkdtemp(pattern) || !(scratch_folder = realpath(pattern, NULL)))
        fw_need_written(parent, errno);
    free(pattern);
    atexit(fw_remove_scratch_folder);
    return scratch_folder;
}
