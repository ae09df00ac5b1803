#include "inputs.h"

#include "commands.h"
#include "results/read/reader.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool fw_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int compare_paths(const void *first, const void *second)
{
    return strverscmp(*(char *const *)first, *(char *const *)second);
}

static void list_entries(const char *folder, bool subfolders, fw_text_list *paths)
{
    DIR *listing = opendir(folder);
    if (!listing && errno == ENOTDIR)
        return;
    if (!listing)
        fw_refuse("%s: %s", fw_text_excerpt(folder).text, strerror(errno));
    size_t first = paths->count;
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        bool is_results = fw_has_extension(name, ".json") && !strstr(name, ".trace.");
        char *path = fw_new_text("%s%s%s", folder, slash, name);
        if (name[0] != '.' && (subfolders || is_results) && fw_is_folder(path) == subfolders)
            FW_NEED_MEMORY(fw_texts_add(paths, path));
        free(path);
    }
    closedir(listing);
    if (paths->count > first)
        qsort((void *)(paths->items + first), paths->count - first, sizeof(char *), compare_paths);
}

void fw_list_files(const char *folder, fw_text_list *paths)
{
    list_entries(folder, false, paths);
}

void fw_list_subfolders(const char *folder, fw_text_list *paths)
{
    list_entries(folder, true, paths);
}

void fw_list_input(const char *path, fw_text_list *paths)
{
    if (!fw_is_folder(path)) {
        FW_NEED_MEMORY(fw_texts_add(paths, strcmp(path, "-") == 0 ? "/dev/stdin" : path));
        return;
    }
    size_t before = paths->count;
    fw_text_list subfolders = {0};
    fw_list_files(path, paths);
    fw_list_subfolders(path, &subfolders);
    for (size_t i = 0; i < subfolders.count; i++)
        fw_list_files(subfolders.items[i], paths);
    fw_texts_free(&subfolders);
    if (paths->count == before)
        fw_refuse("%s: this folder holds no .json results files", fw_text_excerpt(path).text);
}

void fw_read_input(const char *path, fw_results *results)
{
    fw_read_error error;
    if (!fw_read_results(path, results, &error))
        fw_refuse("%s", error.text);
}
