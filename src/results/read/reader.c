#include "results/read/reader.h"

#include "base/text.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { CHUNK_BYTES = 4096 };

bool fw_read_refuse(fw_read_error *error, const char *name, const char *format, ...)
{
    int used = snprintf(error->text, sizeof error->text, "%s: ", fw_text_excerpt(name).text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->text + used, sizeof error->text - (size_t)used, format, arguments);
    va_end(arguments);
    return false;
}

/* Returns 0 or an errno value. A pipe has no size, so the limit is checked while reading too. */
static int read_bytes(FILE *file, fw_bytes *bytes)
{
    struct stat status;
    if (fstat(fileno(file), &status) != 0)
        return errno;
    for (size_t expected = (size_t)status.st_size; !feof(file); expected = 0) {
        if (bytes->count + expected > FW_RESULTS_MAX_BYTES)
            return EFBIG;
        if (!fw_list_reserve(bytes, 1, expected + CHUNK_BYTES + 1))
            return ENOMEM;
        bytes->count += fread(bytes->items + bytes->count, 1, expected + CHUNK_BYTES, file);
        bytes->items[bytes->count] = '\0';
        if (ferror(file))
            return errno;
    }
    return bytes->count > FW_RESULTS_MAX_BYTES ? EFBIG : 0;
}

bool fw_read_file(const char *path, fw_bytes *bytes, fw_read_error *error)
{
    *bytes = (fw_bytes){0};
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fw_read_refuse(error, path, "%s", strerror(errno));
    int failure = read_bytes(file, bytes);
    fclose(file);
    if (!failure)
        return true;
    free(bytes->items);
    *bytes = (fw_bytes){0};
    if (failure == EFBIG)
        return fw_read_refuse(error, path, "larger than %zu MiB, the limit for a file",
                              FW_RESULTS_MAX_BYTES >> 20);
    return fw_read_refuse(error, path, "%s", strerror(failure));
}

bool fw_read_results(const char *path, fw_results *results, fw_read_error *error)
{
    fw_results_init(results);
    fw_bytes bytes;
    bool read = fw_read_file(path, &bytes, error) &&
                fw_parse_results(path, bytes.items, bytes.count, results, error);
    free(bytes.items);
    return read;
}
