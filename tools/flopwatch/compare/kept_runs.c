#include "compare/kept_runs.h"

#include "commands.h"
#include "folders.h"
#include "inputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_kept_run(const char *folder)
{
    const char *name = strrchr(folder, '/') + 1;
    return strncmp(name, "run-", 4) == 0 && name[4] && !name[4 + strspn(name + 4, "0123456789")];
}

void fw_check_runs_folder(const char *folder)
{
    if (!fw_is_folder(folder))
        return;
    fw_text_list strays = {0}, subfolders = {0};
    fw_list_files(folder, &strays);
    fw_list_subfolders(folder, &subfolders);
    for (size_t i = 0; i < subfolders.count; i++)
        if (!is_kept_run(subfolders.items[i]))
            fw_list_files(subfolders.items[i], &strays);
    if (strays.count)
        fw_refuse("%s would be taken for one of the runs; keep them in a folder of their own",
                  fw_text_excerpt(strays.items[0]).text);
    fw_texts_free(&subfolders);
}

/* Removes the results files of an earlier run, and nothing else. False if there was none. */
static bool remove_run(const char *folder)
{
    if (!fw_is_folder(folder))
        return false;
    fw_text_list paths = {0};
    fw_list_files(folder, &paths);
    for (size_t i = 0; i < paths.count; i++)
        unlink(paths.items[i]);
    fw_texts_free(&paths);
    rmdir(folder); /* it stays if it holds anything else */
    return true;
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
    bool replaced = false;
    for (size_t i = 0; i < runs->count || replaced; i++) {
        char *to = fw_new_text("%s/run-%zu", folder, i + 1);
        replaced = remove_run(to);
        if (i < runs->count)
            move_run(runs->items[i], to);
        free(to);
    }
}
