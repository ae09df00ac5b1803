#include "base/file_system.h"

#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

enum { FILE_MOST_ATTEMPTS = 1000 };

/* A handle that asks for no access, and so disturbs nobody. */
static HANDLE file_look_at(const char *path)
{
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, 0, NULL);
}

int fw_make_folder(const char *path, unsigned permissions)
{
    (void)permissions;
    return _mkdir(path) == 0 ? 0 : errno;
}

char *fw_file_follow_links(const char *path)
{
    const DWORD attributes = GetFileAttributesA(path);
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return strdup(path);
    char resolved[MAX_PATH];
    HANDLE handle = file_look_at(path);
    const DWORD length = GetFinalPathNameByHandleA(handle, resolved, sizeof resolved, 0);
    CloseHandle(handle);
    return strdup(length > 0 && length < sizeof resolved ? resolved : path);
}

bool fw_file_is_named_pipe(const char *path)
{
    static const char prefix[] = "\\\\.\\pipe\\";
    return _strnicmp(path, prefix, strlen(prefix)) == 0;
}

/* NUL, CON and the like. */
static bool file_is_device(const char *path)
{
    HANDLE handle = file_look_at(path);
    if (handle == INVALID_HANDLE_VALUE)
        return false;
    const bool device = GetFileType(handle) != FILE_TYPE_DISK;
    CloseHandle(handle);
    return device;
}

static int file_create_beside_target(fw_file *file)
{
    const size_t size = strlen(file->target) + sizeof ".4294967295-1000.tmp";
    char *name = malloc(size);
    for (int attempt = 0; name && attempt < FILE_MOST_ATTEMPTS; attempt++) {
        snprintf(name, size, "%s.%lu-%d.tmp", file->target, GetCurrentProcessId(), attempt);
        const int descriptor =
            _open(name, O_WRONLY | O_CREAT | O_EXCL | O_BINARY | O_NOINHERIT, S_IREAD | S_IWRITE);
        if (descriptor >= 0) {
            file->temporary = name;
            return descriptor;
        }
        if (errno != EEXIST)
            break;
    }
    free(name);
    return -1;
}

int fw_file_open_descriptor(fw_file *file)
{
    const char *path = file->target;
    if (strcmp(path, "-") == 0) {
        fflush(stdout);
        return _dup(_fileno(stdout));
    }
    if (fw_file_is_named_pipe(path) || file_is_device(path))
        return _open(path, O_WRONLY | O_BINARY | O_NOINHERIT);
    const DWORD attributes = GetFileAttributesA(path);
    if (attributes != INVALID_FILE_ATTRIBUTES &&
        attributes & (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_READONLY)) {
        errno = attributes & FILE_ATTRIBUTE_DIRECTORY ? EISDIR : EACCES;
        return -1;
    }
    errno = ENOENT;
    return *path ? file_create_beside_target(file) : -1;
}

int fw_file_finish(fw_file *file)
{
    return _commit(file->descriptor) == 0 ? 0 : errno;
}

/* Here rename() refuses to replace a file. */
int fw_file_replace(const char *temporary, const char *target)
{
    if (MoveFileExA(temporary, target, MOVEFILE_REPLACE_EXISTING))
        return 0;
    const DWORD error = GetLastError();
    return error == ERROR_ACCESS_DENIED || error == ERROR_SHARING_VIOLATION ? EACCES : EIO;
}
