#include "inputs.h"

#include "commands.h"
#include "results/read/reader.h"

#include <dirent.h>
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* A larger file is read only when its turn has come, so that one at a time takes up memory. */
enum { MOST_READERS = 8, READ_AHEAD_FILES = 32, LARGEST_READ_AHEAD_BYTES = 1 << 20 };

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

typedef struct {
    fw_results results;
    fw_read_error error;
    bool read;
    bool ready; /* until then the rest belongs to the thread that took the file */
} parsed_file;

/* Threads read ahead of the visits, so that one that is held up does not stop the others. */
typedef struct {
    const fw_text_list *paths;
    fw_input_visitor *visit;
    void *data;
    pthread_mutex_t lock;
    pthread_cond_t visited_more;
    parsed_file ahead[READ_AHEAD_FILES];
    size_t taken;
    size_t visited;
    bool failed;
    fw_read_error error;
} reading;

/* Needs the lock, as the next function does. */
static void wait_for_turn(reading *shared, size_t index)
{
    struct stat status;
    bool large = stat(shared->paths->items[index], &status) == 0 &&
                 status.st_size > LARGEST_READ_AHEAD_BYTES;
    while (index - shared->visited >= (large ? 1 : READ_AHEAD_FILES))
        pthread_cond_wait(&shared->visited_more, &shared->lock);
}

static void visit_ready_files(reading *shared)
{
    for (parsed_file *file; (file = &shared->ahead[shared->visited % READ_AHEAD_FILES])->ready;
         shared->visited++) {
        if (!file->read && !shared->failed)
            shared->error = file->error;
        shared->failed |= !file->read;
        if (!shared->failed)
            shared->visit(&file->results, shared->data);
        fw_results_free(&file->results);
        file->ready = false;
    }
    pthread_cond_broadcast(&shared->visited_more);
}

static void *read_files(void *data)
{
    reading *shared = data;
    pthread_mutex_lock(&shared->lock);
    while (!shared->failed && shared->taken < shared->paths->count) {
        size_t index = shared->taken++;
        parsed_file *file = &shared->ahead[index % READ_AHEAD_FILES];
        wait_for_turn(shared, index);
        pthread_mutex_unlock(&shared->lock);
        file->read = fw_read_results(shared->paths->items[index], &file->results, &file->error);
        pthread_mutex_lock(&shared->lock);
        file->ready = true;
        visit_ready_files(shared);
    }
    pthread_mutex_unlock(&shared->lock);
    return NULL;
}

void fw_read_inputs(const fw_text_list *paths, fw_input_visitor *visit, void *data)
{
    reading shared = {.paths = paths,
                      .visit = visit,
                      .data = data,
                      .lock = PTHREAD_MUTEX_INITIALIZER,
                      .visited_more = PTHREAD_COND_INITIALIZER};
    cpu_set_t allowed;
    size_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
    pthread_t helpers[MOST_READERS];
    size_t started = 0;
    while (started + 1 < MOST_READERS && started + 1 < cores && started + 1 < paths->count &&
           pthread_create(&helpers[started], NULL, read_files, &shared) == 0)
        started++;
    read_files(&shared);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
    if (shared.failed)
        fw_refuse("%s", shared.error.text);
}
