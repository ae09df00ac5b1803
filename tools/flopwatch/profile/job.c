#include "profile/job.h"

#include "base/file.h"
#include "base/hash_map.h"
#include "commands.h"
#include "inputs.h"
#include "results/machine/describe.h"
#include "results/merge.h"
#include "results/read/reader.h"
#include "results/write/destination.h"
#include "results/write/json.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { MOST_ATTEMPTS_TO_JOIN = 1000 };

/* The same in all ranks, and in no other job. Where the launcher does not name its job, the ranks
 * of one host have it as their parent. */
static uint64_t job_identity(void)
{
    char name[NAME_MAX];
    if (fw_launcher_job(name, sizeof name))
        return fw_hash_text(getuid(), name);
    struct utsname host = {0};
    uname(&host);
    return fw_hash_text(getppid(), host.nodename);
}

/* Each running rank has an empty folder in this one, which so cannot be removed before the last
 * has ended, and only once. */
static char *running_folder(const char *folder)
{
    return fw_new_text("%s/running", folder);
}

static char *rank_marker(const char *folder)
{
    return fw_new_text("%s/running/%lld", folder, (long long)fw_rank_among_several());
}

/* Returns 0 if it is there, or an errno value. */
static int make_folder(const char *path)
{
    const int error = fw_make_folder(path, 0700);
    return error == EEXIST ? 0 : error;
}

/* Global, since the handler of exit needs it. */
static char *joined_folder;

/* Returns whether this was the last running rank. */
static bool stop_running(const char *folder)
{
    char *running = running_folder(folder), *marker = rank_marker(folder);
    rmdir(marker);
    const bool is_last = rmdir(running) == 0;
    free(marker);
    free(running);
    return is_last;
}

/* For a rank whose program could not be started. */
static void give_up(void)
{
    if (joined_folder && stop_running(joined_folder))
        rmdir(joined_folder);
}

char *fw_job_join(const char *output)
{
    if (fw_rank_among_several() == FW_MISSING)
        return NULL;
    char *beside = fw_new_text("%s", output ? output : "");
    char *folder = fw_new_text("%s/.flopwatch-job-%016llx", dirname(beside),
                               (unsigned long long)job_identity());
    char *running = running_folder(folder), *marker = rank_marker(folder);
    /* Ranks that have ended already may be removing the folders. */
    int error = ENOENT;
    for (int attempt = 0; error == ENOENT && attempt < MOST_ATTEMPTS_TO_JOIN; attempt++) {
        error = make_folder(folder);
        error = error ? error : make_folder(running);
        error = error ? error : make_folder(marker);
    }
    free(beside);
    free(running);
    free(marker);
    if (!error && atexit(give_up) == 0)
        return joined_folder = folder;
    free(folder);
    return NULL;
}

/* Leaves `results` alone if no file can be read. */
static void take_all_results(const char *folder, fw_results *results)
{
    fw_text_list paths = {0};
    fw_list_files(folder, &paths);
    fw_results_merger merger;
    fw_results_merger_init(&merger);
    for (size_t i = 0; i < paths.count; i++) {
        fw_results file;
        fw_read_error error;
        const bool is_read = fw_read_results(paths.items[i], &file, &error);
        if (unlink(paths.items[i]) == 0 && is_read)
            FW_NEED_MEMORY(fw_results_merge(&merger, &file));
        fw_results_free(&file);
    }
    if (merger.added > 0) {
        const fw_results own = *results;
        *results = merger.results;
        merger.results = own;
    }
    results->run.merged_files = merger.added > 0 ? merger.added : 1;
    fw_results_merger_free(&merger);
    fw_texts_free(&paths);
}

bool fw_job_leave(char *folder, fw_results *results)
{
    joined_folder = NULL;
    char *path = fw_new_text("%s/rank%lld.json", folder, (long long)fw_rank_among_several());
    const bool is_saved = fw_save_results(path, fw_write_json, results) == 0;
    const bool is_last = stop_running(folder);
    if (is_last) {
        take_all_results(folder, results);
        rmdir(folder);
    }
    free(path);
    free(folder);
    return is_last || !is_saved;
}
