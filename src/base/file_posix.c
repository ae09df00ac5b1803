#include "base/file_system.h"

#include "base/safe/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILE_MOST_LINKS = 40, FILE_MOST_ATTEMPTS = 1000 };

static int file_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* The open descriptor that a path such as /dev/stdout or /dev/fd/63 stands for, or -1. Opening it
 * anew would truncate a log to which it has been redirected. */
static int file_named_descriptor(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0)
        return STDERR_FILENO;
    for (size_t i = 0; i < 2; i++) {
        size_t length = strlen(folders[i]);
        if (strncmp(path, folders[i], length) != 0)
            continue;
        char *end;
        long descriptor = strtol(path + length, &end, 10);
        if (end > path + length && !*end && descriptor <= INT_MAX)
            return (int)descriptor;
    }
    return -1;
}

/* Whether another user put the entry into a folder that is open to all, as /tmp is. It is Linux's
 * own rule for links, which a program that reads them itself would bypass. */
static bool file_is_planted(const char *path, const struct stat *entry)
{
    if (entry->st_uid == geteuid())
        return false;
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", file_folder_length(path), path);
    struct stat status;
    return stat(folder, &status) != 0 ||
           (status.st_mode & S_ISVTX && status.st_mode & S_IWOTH && status.st_uid != entry->st_uid);
}

int fw_make_folder(const char *path, unsigned permissions)
{
    if (mkdir(path, permissions) == 0)
        return 0;
    const int error = errno;
    struct stat entry;
    if (error == EEXIST && lstat(path, &entry) != 0)
        return errno;
    return error == EEXIST && file_is_planted(path, &entry) ? EACCES : error;
}

/* Unlike realpath(), this follows a link to a file that does not exist yet. */
char *fw_file_follow_links(const char *path)
{
    char *current = strdup(path);
    for (int links = 0; current && links < FILE_MOST_LINKS; links++) {
        struct stat entry;
        if (file_named_descriptor(current) >= 0 || lstat(current, &entry) != 0 ||
            !S_ISLNK(entry.st_mode))
            return current;
        if (file_is_planted(current, &entry)) {
            free(current);
            errno = EACCES;
            return NULL;
        }
        char link[PATH_MAX];
        const ssize_t length = readlink(current, link, sizeof link - 1);
        if (length <= 0)
            return current;
        link[length] = '\0';
        char *next;
        int folder_length = link[0] == '/' ? 0 : file_folder_length(current);
        if (asprintf(&next, "%.*s%s", folder_length, current, link) < 0)
            next = NULL;
        free(current);
        current = next;
    }
    int error = current ? ELOOP : ENOMEM;
    free(current);
    errno = error;
    return NULL;
}

typedef struct {
    char text[32];
} file_descriptor_path;

static file_descriptor_path path_of_descriptor(int descriptor)
{
    file_descriptor_path path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

/* Gives the unnamed file a hidden name beside the target, or creates a file of that name. */
static int file_name_temporary(fw_file *file, mode_t mode)
{
    for (int attempt = 0; attempt < FILE_MOST_ATTEMPTS; attempt++) {
        char *name;
        if (asprintf(&name, "%.*s.flopwatch-%ld-%d.tmp", file_folder_length(file->target),
                     file->target, (long)getpid(), attempt) < 0)
            return -1;
        const int outcome = file->unnamed
                                ? linkat(AT_FDCWD, path_of_descriptor(file->descriptor).text,
                                         AT_FDCWD, name, AT_SYMLINK_FOLLOW)
                                : open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (outcome >= 0) {
            file->temporary = name;
            return outcome;
        }
        free(name);
        if (errno != EEXIST)
            break;
    }
    return -1;
}

/* NFS and some other file systems have no unnamed files. */
static int file_create_temporary(fw_file *file, mode_t mode)
{
    char *folder = strndup(file->target, (size_t)file_folder_length(file->target));
    const int descriptor =
        folder ? open(*folder ? folder : ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, mode) : -1;
    free(folder);
    file->unnamed = descriptor >= 0 && access(path_of_descriptor(descriptor).text, F_OK) == 0;
    if (file->unnamed)
        return descriptor;
    if (descriptor >= 0)
        close(descriptor);
    return file_name_temporary(file, mode);
}

int fw_file_open_descriptor(fw_file *file)
{
    int named = file_named_descriptor(file->target);
    if (named == STDOUT_FILENO || named == STDERR_FILENO)
        return fw_standard_descriptor(named);
    if (named >= 0) {
        fw_standard_flush(STDOUT_FILENO);
        return fcntl(named, F_DUPFD_CLOEXEC, 0);
    }
    struct stat old;
    if (stat(file->target, &old) != 0)
        return errno == ENOENT && *file->target ? file_create_temporary(file, 0666) : -1;
    if (!S_ISREG(old.st_mode))
        return open(file->target, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (access(file->target, W_OK) != 0)
        return -1;
    int descriptor = file_create_temporary(file, old.st_mode & 0777);
    if (descriptor >= 0)
        fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

int fw_file_finish(fw_file *file)
{
    if (fsync(file->descriptor) != 0 && errno != EINVAL) /* EINVAL: the file system cannot sync */
        return errno;
    return !file->unnamed || file_name_temporary(file, 0) == 0 ? 0 : errno;
}

int fw_file_replace(const char *temporary, const char *target)
{
    return rename(temporary, target) == 0 ? 0 : errno;
}

bool fw_file_is_named_pipe(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode) && file_named_descriptor(path) < 0;
}
