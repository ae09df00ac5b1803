#include "compare/kept_runs.h"

#include "commands.h"
#include "folders.h"
#include "inputs.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_kept_run(const char *folder)
{
    const char *name = strrchr(folder, '/') + 1;
    return strncmp(name, "run-", 4) == 0 && name[4] && !name[4 + strspn(name + 4, "0123456789")];
}

/* By the names that the runner gives them. */
static bool is_kept_file(const char *path)
{
    return fnmatch("cases.*.json", basename(path), 0) == 0 ||
           fnmatch("regions.*.json", basename(path), 0) == 0 ||
           strcmp(basename(path), "command.json") == 0;
}

static _Noreturn void refuse_stray(const char *path)
{
    fw_refuse("%s would be taken for one of the runs; keep them in a folder of their own",
              fw_text_excerpt(path).text);
}

void fw_check_runs_folder(const char *folder, const char *input)
{
    if (!fw_is_folder(folder))
        return;
    fw_text_list files = {0}, subfolders = {0}, inputs = {0};
    fw_list_files(folder, &files);
    if (files.count)
        refuse_stray(files.items[0]);
    fw_list_subfolders(folder, &subfolders);
    for (size_t i = 0; i < subfolders.count; i++) {
        struct stat status;
        const char *run = subfolders.items[i];
        const bool is_own = is_kept_run(run) && lstat(run, &status) == 0 && S_ISDIR(status.st_mode);
        if (!is_own && is_kept_run(run))
            refuse_stray(run);
        size_t next = files.count;
        for (fw_list_files(run, &files); next < files.count; next++)
            if (!is_own || !is_kept_file(files.items[next]))
                refuse_stray(files.items[next]);
    }
    if (input && files.count)
        fw_list_input(input, &inputs);
    for (size_t i = 0; i < inputs.count; i++) {
        char *real = realpath(inputs.items[i], NULL), *place = realpath(folder, NULL);
        if (real && place && strncmp(real, place, strlen(place)) == 0 && real[strlen(place)] == '/')
            fw_refuse("the new runs would replace the baseline in %s",
                      fw_text_excerpt(folder).text);
        free(real);
        free(place);
    }
    fw_texts_free(&inputs);
    fw_texts_free(&files);
    fw_texts_free(&subfolders);
}

/* Removes the results files of an earlier run, and nothing else. */
static void remove_run(const char *folder)
{
    fw_text_list paths = {0};
    fw_list_files(folder, &paths);
    for (size_t i = 0; i < paths.count; i++)
        unlink(paths.items[i]);
    fw_texts_free(&paths);
    rmdir(folder); /* it stays if it holds anything else */
}

static void move_run(const char *from, const char *to)
{
    fw_text_list paths = {0};
    fw_list_files(from, &paths);
    fw_make_folders(to);
    for (size_t i = 0; i < paths.count; i++) {
        char *moved = fw_new_text("%s%s", to, strrchr(paths.items[i], '/'));
        fw_need_written(moved, rename(paths.items[i], moved) == 0 ? 0 : errno);
        free(moved);
    }
    fw_texts_free(&paths);
}

void fw_keep_runs(const fw_text_list *runs, const char *folder)
{
    fw_text_list earlier = {0};
    if (fw_is_folder(folder))
        fw_list_subfolders(folder, &earlier);
    for (size_t i = 0; i < earlier.count; i++)
        if (is_kept_run(earlier.items[i]))
            remove_run(earlier.items[i]);
    fw_texts_free(&earlier);
    for (size_t i = 0; i < runs->count; i++) {
        char *to = fw_new_text("%s/run-%zu", folder, i + 1);
        move_run(runs->items[i], to);
        free(to);
    }
}
