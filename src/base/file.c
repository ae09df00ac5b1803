#include "base/file.h"

#include "base/file_system.h"
#include "base/safe/section.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

int fw_file_open(fw_file *file, const char *path)
{
    *file = (fw_file){.target = fw_file_follow_links(path)};
    int descriptor = file->target ? fw_file_open_descriptor(file) : -1;
    file->descriptor = descriptor;
    file->stream = descriptor >= 0 ? fw_stream_open(descriptor) : NULL;
    if (file->stream)
        return 0;
    int error = errno;
    if (descriptor >= 0)
        close(descriptor);
    fw_file_discard(file);
    return error;
}

int fw_file_commit(fw_file *file)
{
    int error = 0;
    if (fflush(file->stream) != 0 || ferror(file->stream))
        error = errno ? errno : EIO; /* a write that failed earlier has left its cause there */
    else if (file->temporary || file->unnamed)
        error = fw_file_finish(file); /* NFS reports a full disk only now */
    if (fw_stream_close(file->stream) != 0 && !error)
        error = errno;
    file->stream = NULL;
    if (!error && file->temporary)
        error = fw_file_replace(file->temporary, file->target);
    if (!error) {
        free(file->temporary);
        file->temporary = NULL;
    }
    fw_file_discard(file);
    return error;
}

void fw_file_discard(fw_file *file)
{
    if (file->stream)
        fw_stream_close(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    free(file->temporary);
    free(file->target);
    *file = (fw_file){0};
}

int fw_file_check(const char *path)
{
    /* Opening a pipe would wait for its reader, and closing it would end that reader's input. */
    if (fw_file_is_named_pipe(path))
        return access(path, W_OK) == 0 ? 0 : errno;
    fw_file file;
    int error = fw_file_open(&file, path);
    fw_file_discard(&file);
    return error;
}
