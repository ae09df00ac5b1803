#include "common/outputs.h"

#include "base/text.h"
#include "common/usage.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool fw_is_stdout(const char *path)
{
    return fw_same_text(path, "-") || fw_same_text(path, "/dev/stdout");
}

bool fw_would_overwrite(const char *output, const char *input)
{
    struct stat out, in;
    return output && stat(output, &out) == 0 && S_ISREG(out.st_mode) && stat(input, &in) == 0 &&
           in.st_dev == out.st_dev && in.st_ino == out.st_ino;
}

static bool is_written(const char *path, int error)
{
    if (error)
        fw_note("cannot write %s: %s",
                strcmp(path, "-") == 0 ? "the output" : fw_text_excerpt(path).text,
                strerror(error));
    return !error;
}

void fw_need_written(const char *path, int error)
{
    if (!is_written(path, error))
        exit(FW_EXIT_BAD_INPUT);
}

bool fw_try_to_save(const char *path, fw_results_writer *writer, const fw_results *results)
{
    return !path || is_written(path, fw_save_results(path, writer, results));
}
