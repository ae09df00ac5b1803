#include "regions/job/rank_files.h"

#include "base/file.h"
#include "base/system.h"
#include "base/warn.h"
#include "regions/platform.h"
#include "regions/process.h"
#include "regions/settings.h"
#include "results/machine/describe.h"
#include "results/machine/host.h"
#include "results/write/json.h"
#include "results/write/save.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { JOB_NAME_BYTES = 96, RANK_PATTERN_BYTES = 1536 };

/* Under the reports' lock. The job's folder, and this program's file in it, are absolute. Where the
 * launcher does not name the job, a later one of the same size uses the folder again. */
static char *job_folder;
static fw_destination job_file;
static bool job_is_named;
static bool job_file_is_chosen;
static bool rank_gives_command;

/* Such a name needs no quotes in a shell. */
static void keep_name_plain(char *name)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    for (name += strspn(name, plain); *name; name += strspn(name, plain))
        *name = '_';
}

static void name_job_files(void)
{
    char program[JOB_NAME_BYTES], job[JOB_NAME_BYTES], folder[3 * JOB_NAME_BYTES];
    char file[4 * JOB_NAME_BYTES + 8];
    snprintf(program, sizeof program, "%s", fw_host_program_name());
    keep_name_plain(program);
    job_is_named = fw_launcher_job(job, sizeof job);
    if (job_is_named)
        snprintf(folder, sizeof folder, "flopwatch-%s", job);
    else
        snprintf(folder, sizeof folder,
                 fw_launcher_ranks() == FW_MISSING ? "flopwatch-%s" : "flopwatch-%s-%lld", program,
                 (long long)fw_launcher_ranks());
    keep_name_plain(folder);
    snprintf(file, sizeof file, "%s/%s.json", folder, program + strspn(program, "."));
    job_folder = fw_absolute_path(folder);
    job_file = (fw_destination){.path = fw_absolute_path(file), .format = FW_FORMAT_JSON};
}

static const fw_destination *rank_output(fw_report_format format)
{
    for (size_t i = 0; i < fw_settings.outputs.count; i++) {
        const fw_destination *output = &fw_settings.outputs.items[i];
        if (output->format == format && fw_destination_is_file(output))
            return output;
    }
    return NULL;
}

/* Rank 0 may have no regions, so the command comes from the rank that makes a new job's folder.
 * Where there is none, it comes from the first on each machine to claim the files' name. */
void fw_rank_files_start(void)
{
    if (fw_settings.needs_job_folder)
        name_job_files();
    const fw_destination *output = rank_output(FW_FORMAT_JSON);
    if (!output)
        output = rank_output(FW_FORMAT_TRACE);
    const char *name = output ? output->path : job_is_named ? NULL : job_folder;
    if (!name)
        return;
    rank_gives_command = fw_claim_path(name);
    if (!rank_gives_command) { /* two that claim at the same moment both lose */
        fw_pause(20e-6 * (double)(fw_settings.rank % 16));
        rank_gives_command = fw_claim_path(name);
    }
}

static void give_merge_command(const char *start, size_t length, const char *end)
{
    char pattern[RANK_PATTERN_BYTES];
    if (rank_gives_command && fw_child_pid() == FW_MISSING) {
        fw_shell_pattern(pattern, sizeof pattern, start, length);
        fw_warn("each rank leaves a file; to merge them, run: flopwatch report %s%s", pattern, end);
    }
    rank_gives_command = false;
}

void fw_rank_files_mention_traces(bool for_the_job)
{
    const fw_destination *output = rank_output(FW_FORMAT_TRACE);
    if (!output || !(for_the_job || rank_gives_command) || fw_child_pid() != FW_MISSING)
        return;
    const size_t stem = strlen(output->path) - strlen(".trace.json");
    char pattern[RANK_PATTERN_BYTES];
    fw_shell_pattern(pattern, sizeof pattern, output->path, stem);
    fw_warn("each rank leaves a trace; to merge them, run: flopwatch trace %s.rank*%s -o "
            "merged.trace.json",
            pattern, output->path + stem);
}

static int save_in_job_folder(const fw_results *results)
{
    if (!job_folder || !job_file.path)
        return ENOMEM;
    const int made = fw_make_folder(job_folder, 0777);
    if (made != 0 && made != EEXIST)
        return made;
    rank_gives_command |= made == 0 && job_is_named;
    give_merge_command(job_folder, strlen(job_folder), "/*.json");

    char *name = fw_destination_name(&job_file, fw_settings.rank, FW_MISSING, "");
    if (!job_file_is_chosen) /* a rank may run its program twice */
        job_file.taken = job_is_named && name && access(name, F_OK) == 0;
    job_file_is_chosen = true;
    free(name);
    name = fw_destination_name(&job_file, fw_settings.rank,
                               job_file.taken ? fw_process_id() : fw_child_pid(), "");
    const int error = name ? fw_save_results(name, fw_write_json, results) : ENOMEM;
    free(name);
    return error;
}

bool fw_rank_files_save(const fw_results *results)
{
    const fw_destination *output = rank_output(FW_FORMAT_JSON);
    if (output) { /* a digit before the ending keeps the traces out */
        const size_t stem = strlen(output->path) - strlen(".json");
        char end[32];
        snprintf(end, sizeof end, ".rank*[0-9]%s", output->path + stem);
        give_merge_command(output->path, stem, end);
    }
    const int error = fw_settings.needs_job_folder ? save_in_job_folder(results) : 0;
    if (error)
        fw_warn("rank %lld cannot write in %s: %s; its report follows as text",
                (long long)fw_settings.rank, fw_text_excerpt(job_folder ? job_folder : "").text,
                strerror(error));
    return !error;
}

void fw_rank_files_clear(void)
{
    const int64_t rank = fw_rank_among_several();
    if (rank == FW_MISSING || getenv("FLOPWATCH_OUTPUT") || fw_child_pid() != FW_MISSING)
        return;
    if (!job_folder)
        name_job_files();
    char *name = job_file.path ? fw_destination_name(&job_file, rank, FW_MISSING, "") : NULL;
    if (name && !job_is_named)
        unlink(name);
    free(name);
}
