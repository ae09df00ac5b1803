#include "regions/settings.h"

#include "base/warn.h"
#include "gpu/driver.h"
#include "regions/nvtx.h"
#include "regions/platform.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { DEFAULT_TRACE_MIB = 64 };
#define LARGEST_SETTING 1e9

fw_region_settings fw_settings;

static bool is_one_of_words(const char *text, const char *const *words)
{
    while (*words && strcasecmp(text, *words) != 0)
        words++;
    return *words != NULL;
}

static bool read_switch_setting(const char *variable, bool usual)
{
    static const char *const yes[] = {"1", "on", "yes", "true", NULL};
    static const char *const no[] = {"0", "off", "no", "false", NULL};
    const char *text = getenv(variable);
    if (!text || !*text)
        return usual;
    if (is_one_of_words(text, yes) || is_one_of_words(text, no))
        return is_one_of_words(text, yes);
    fw_warn("%s=%s is ignored: it takes on, off, 1 or 0", variable, fw_text_excerpt(text).text);
    return usual;
}

/* Digits with an optional point. Not strtod(), which follows the program's locale. */
static double read_number_setting(const char *variable, double usual)
{
    const char *text = getenv(variable), *at = text;
    if (!text || !*text)
        return usual;
    double value = 0, place = 1;
    for (; *at >= '0' && *at <= '9'; at++)
        value = 10 * value + (*at - '0');
    if (*at == '.')
        for (at++; *at >= '0' && *at <= '9'; at++)
            value += (*at - '0') * (place /= 10);
    if (!*at && value <= LARGEST_SETTING)
        return value;
    fw_warn("%s=%s is ignored: it takes a number such as 60 or 0.5", variable,
            fw_text_excerpt(text).text);
    return usual;
}

/* A program that this one starts inherits the setting, and must not write the same file. */
static void claim_output(fw_destination *output)
{
    char *name = fw_destination_name(output, fw_settings.rank, FW_MISSING, "");
    output->taken = name && !fw_claim_path(name);
    if (output->taken)
        fw_warn("another running process writes %s, so this one adds .pid%lld to the name",
                fw_text_excerpt(name).text, (long long)fw_process_id());
    free(name);
}

static void add_output_setting(const char *path)
{
    if (!*path)
        return;
    fw_settings.outputs_given = true;
    if (strcasecmp(path, "none") == 0)
        return;
    fw_destination *output = fw_list_grow(&fw_settings.outputs, sizeof *output);
    if (!output || strcmp(path, "stderr") == 0)
        return;
    output->path =
        strcmp(path, "-") == 0 || strcmp(path, "stdout") == 0 ? "-" : fw_absolute_path(path);
    output->format = output->path ? fw_format_of_path(path) : FW_FORMAT_TEXT;
    if (fw_destination_is_file(output))
        claim_output(output);
}

static void read_output_settings(void)
{
    const char *text = getenv("FLOPWATCH_OUTPUT");
    char *list = text ? strdup(text) : NULL;
    for (char *path = list, *next; path; path = next) {
        char *end = path + strcspn(path, ",");
        next = *end ? end + 1 : NULL;
        path += strspn(path, " ");
        while (end > path && strchr(" \r", end[-1]))
            end--;
        *end = '\0';
        add_output_setting(path);
    }
    free(list);
}

static bool has_output_setting(bool (*suits)(const fw_destination *))
{
    for (size_t i = 0; i < fw_settings.outputs.count; i++)
        if (suits(&fw_settings.outputs.items[i]))
            return true;
    return false;
}

static bool is_trace_destination(const fw_destination *destination)
{
    return destination->format == FW_FORMAT_TRACE;
}

void fw_settings_read(void)
{
    fw_settings.off = !read_switch_setting("FLOPWATCH", true);
    if (fw_settings.off)
        return;
    fw_settings.rank = fw_rank_among_several();
    read_output_settings();
    const bool is_silent = fw_settings.outputs_given && fw_settings.outputs.count == 0;
    fw_settings.needs_job_folder =
        fw_settings.rank != FW_MISSING && !is_silent && !has_output_setting(fw_destination_is_file);
    fw_settings.sync = read_switch_setting("FLOPWATCH_SYNC", false);
    fw_settings.count = read_switch_setting("FLOPWATCH_COUNT", false);
    const double trace_mib = read_number_setting(
        "FLOPWATCH_TRACE_MIB", has_output_setting(is_trace_destination) ? DEFAULT_TRACE_MIB : 0);
    fw_settings.trace_bytes = (int64_t)(trace_mib * (1 << 20));
    fw_settings.snapshot_seconds = read_number_setting("FLOPWATCH_SNAPSHOT", 0);
    if (fw_settings.snapshot_seconds > 0 && !has_output_setting(fw_destination_is_file)) {
        fw_warn("FLOPWATCH_SNAPSHOT is ignored: FLOPWATCH_OUTPUT names no file");
        fw_settings.snapshot_seconds = 0;
    }
    fw_settings.nvtx = fw_nvtx_wanted();
    /* Now, since loading the driver takes a millisecond that no region should hold. */
    fw_settings.cuda_installed = fw_cuda() != NULL;
}
