#include "common/outputs.h"

#include "base/file_system.h"
#include "base/text.h"
#include "common/usage.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

bool fw_is_stdout(const char *path)
{
    return fw_same_text(path, "-") || fw_same_text(path, "/dev/stdout");
}

static bool is_same_entry(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bool fw_would_overwrite(const char *output, const char *input)
{
    if (!output || !input || fw_is_stdout(output))
        return false;
    struct stat status;
    if (stat(output, &status) == 0)
        return S_ISREG(status.st_mode) && is_same_entry(output, input);
    char *first = fw_file_follow_links(output), *second = fw_file_follow_links(input);
    const bool same = first && second && strcmp(basename(first), basename(second)) == 0 &&
                      is_same_entry(dirname(first), dirname(second));
    free(first);
    free(second);
    return same;
}

/* By its keys, not by the reader: a damaged or newer file is worth keeping too. */
bool fw_holds_results(const char *path)
{
    struct stat status;
    if (fw_is_stdout(path) || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    char word[16], next;
    bool found = false;
    const bool is_object =
        fscanf(file, "%15[\xef\xbb\xbf \t\r\n{]", word) == 1 && strchr(word, '{');
    while (is_object && !found && fscanf(file, "%*[^\"]") != EOF)
        found = fscanf(file, "\"%15[a-zE]\" %c", word, &next) == 2 && next == ':' &&
                (strcmp(word, "flopwatch") == 0 || strcmp(word, "traceEvents") == 0);
    fclose(file);
    return found;
}

void fw_need_output(const char *path, fw_output_kind kind, char *const *inputs)
{
    static fw_text_list earlier; /* the outputs of this process */
    if (!path)
        return;
    for (; inputs && *inputs; inputs++)
        if (fw_would_overwrite(path, fw_same_text(*inputs, "-") ? "/dev/stdin" : *inputs))
            fw_refuse("%s is both an input and an output", fw_text_excerpt(path).text);
    for (size_t i = 0; i < earlier.count; i++)
        if (fw_would_overwrite(path, earlier.items[i]))
            fw_refuse("two outputs both name '%s'", fw_text_excerpt(path).text);
    FW_NEED_MEMORY(fw_texts_add(&earlier, path));
    const char *extension = strrchr(path, '.');
    if (kind == FW_OUTPUT_OTHER && extension && strcasecmp(extension, ".json") == 0)
        fw_refuse(
            "%s would be overwritten with what is not JSON; name another file, or - for stdout",
            fw_text_excerpt(path).text);
    if (kind != FW_OUTPUT_RESULTS && fw_holds_results(path))
        fw_refuse("%s holds results, which would be lost; name another file for the output",
                  fw_text_excerpt(path).text);
    fw_need_written(path, fw_file_check(path));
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
