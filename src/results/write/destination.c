#include "results/write/destination.h"

#include "results/machine/describe.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* The longer ending comes first. */
static const struct {
    const char *ending;
    fw_report_format format;
} report_endings[] = {{".trace.json", FW_FORMAT_TRACE},
                      {".json", FW_FORMAT_JSON},
                      {".csv", FW_FORMAT_CSV},
                      {".txt", FW_FORMAT_TEXT},
                      {"", FW_FORMAT_TEXT}};

static size_t find_report_ending(const char *path)
{
    const size_t length = strlen(path);
    for (size_t i = 0;; i++) {
        const size_t ending = strlen(report_endings[i].ending);
        if (ending <= length && strcasecmp(path + length - ending, report_endings[i].ending) == 0)
            return i;
    }
}

fw_report_format fw_format_of_path(const char *path)
{
    return report_endings[find_report_ending(path)].format;
}

bool fw_destination_is_file(const fw_destination *destination)
{
    static const char *const streams[] = {"-", "/dev/stdout", "/dev/stderr", "/dev/null",
                                          "/dev/tty"};
    for (size_t i = 0; i < sizeof streams / sizeof streams[0]; i++)
        if (fw_same_text(destination->path, streams[i]))
            return false;
    return destination->path != NULL;
}

/* Some launchers do not say how many ranks there are, and Slurm calls a batch script rank 0. */
int64_t fw_rank_among_several(void)
{
    const int64_t rank = fw_launcher_rank(), ranks = fw_launcher_ranks();
    const bool in_batch_script = ranks == FW_MISSING && rank == 0 && getenv("SLURM_PROCID") &&
                                 !getenv("SLURM_STEP_ID") && !getenv("PMIX_RANK");
    return ranks == 1 || in_batch_script ? FW_MISSING : rank;
}

char *fw_destination_name(const fw_destination *destination, int64_t rank, int64_t pid,
                          const char *part)
{
    const char *path = destination->path;
    if (!fw_destination_is_file(destination))
        return strdup(path);
    char rank_part[32] = "", pid_part[32] = "";
    if (rank != FW_MISSING)
        snprintf(rank_part, sizeof rank_part, ".rank%lld", (long long)rank);
    if (pid != FW_MISSING)
        snprintf(pid_part, sizeof pid_part, ".pid%lld", (long long)pid);
    const size_t stem = strlen(path) - strlen(report_endings[find_report_ending(path)].ending);
    const size_t size = strlen(path) + sizeof rank_part + sizeof pid_part + strlen(part);
    char *name = malloc(size);
    if (name)
        snprintf(name, size, "%.*s%s%s%s%s", (int)stem, path, rank_part, pid_part, part,
                 path + stem);
    char *expanded = name ? fw_path_for_process(name, 0) : NULL;
    free(name);
    return expanded;
}

void fw_shell_pattern(char *pattern, size_t size, const char *path, size_t length)
{
    size_t used = 0;
    for (size_t i = 0; i < length && used + 3 <= size; i++) {
        char byte = path[i];
        if (byte == '%' && i + 1 < length && path[i + 1] == 'p') {
            byte = '*';
            i++;
        } else if ((unsigned char)byte < ' ' || byte == 0x7f) {
            byte = '?';
        } else if (strchr(" !\"#$&'()*;<>?[\\]^`{|}~", byte)) {
            pattern[used++] = '\\';
        }
        pattern[used++] = byte;
    }
    pattern[used] = '\0';
}
