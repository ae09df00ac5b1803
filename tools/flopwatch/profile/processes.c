#include "profile/processes.h"

#include "commands.h"
#include "profile/activity.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { DEEPEST_REGION = 10000 };

typedef struct {
    uint64_t id;
    uint64_t parent;
    int64_t row; /* FW_MISSING until a sample needs it */
    char name[];
} named_region;

static bool process_has_id(const void *item, const void *id)
{
    return ((const fw_process *)item)->id == *(const int32_t *)id;
}

static fw_process *find_process(const fw_processes *all, int32_t id)
{
    return fw_hash_map_find(&all->processes, fw_hash_word(0, id), process_has_id, &id);
}

static bool region_has_id(const void *item, const void *id)
{
    return ((const named_region *)item)->id == *(const uint64_t *)id;
}

static named_region *find_region(const fw_process *process, uint64_t id)
{
    return fw_hash_map_find(&process->regions, fw_hash_word(0, id), region_has_id, &id);
}

static void clear_process(fw_process *process)
{
    for (size_t i = 0; process->regions.slots && i <= process->regions.mask; i++)
        free(process->regions.slots[i].item);
    fw_hash_map_free(&process->regions);
    free(process->mappings.items);
    free(process->program);
    *process =
        (fw_process){.id = process->id, .rank = FW_MISSING, .last_sample = process->last_sample};
}

static void inherit(fw_process *child, const fw_process *parent)
{
    child->rank = parent->rank;
    child->is_visible = parent->is_visible;
    FW_NEED_MEMORY(fw_set_text(&child->program, parent->program) &&
                   fw_list_reserve(&child->mappings, sizeof(fw_mapping), parent->mappings.count));
    for (size_t i = 0; i < parent->mappings.count; i++)
        child->mappings.items[child->mappings.count++] = parent->mappings.items[i];
}

/* A path may hold another file later in the run. */
static fw_code_file *find_file(fw_processes *all, const char *path)
{
    struct stat status = {0};
    stat(path, &status);
    fw_key_add(&all->file_index, &status.st_ino, sizeof status.st_ino);
    fw_key_add(&all->file_index, &status.st_mtim, sizeof status.st_mtim);
    const int64_t row = fw_key_row(&all->file_index, &path, 1);
    FW_NEED_MEMORY(row != FW_MISSING);
    if ((size_t)row == all->files.count) {
        fw_code_file *file = malloc(sizeof *file);
        FW_NEED_MEMORY(file && fw_list_grow(&all->files, sizeof(fw_code_file *)));
        *file = (fw_code_file){.path = fw_new_text("%s", path),
                               .activity = fw_library_activity(basename(path)),
                               .is_opened = !S_ISREG(status.st_mode)};
        all->files.items[row] = file;
    }
    return all->files.items[row];
}

static bool is_beside(const char *path, const char *program)
{
    char *real = realpath(path, NULL);
    const char *name = real ? real : path;
    const size_t folder = basename(name) - name;
    const bool beside = program && (size_t)(basename(program) - program) == folder &&
                        strncmp(name, program, folder) == 0;
    free(real);
    return beside;
}

/* It replaces whatever was loaded there before. */
static void add_mapping(fw_processes *all, fw_process *process, const fw_event *event,
                        const char *path)
{
    const fw_mapping added = {event->object.start, event->object.end, event->object.base,
                              find_file(all, path), is_beside(path, process->program)};
    size_t kept = 0;
    for (size_t i = 0; i < process->mappings.count; i++) {
        const fw_mapping old = process->mappings.items[i];
        if (old.end <= added.start || old.start >= added.end)
            process->mappings.items[kept++] = old;
    }
    process->mappings.count = kept;
    FW_NEED_MEMORY(fw_list_grow(&process->mappings, sizeof added));
    process->mappings.items[kept] = added;
}

static void add_region(fw_process *process, const fw_event *event, const char *name)
{
    if (find_region(process, event->region.id))
        return;
    const size_t size = strlen(name) + 1;
    named_region *region = malloc(sizeof *region + size);
    FW_NEED_MEMORY(region);
    *region = (named_region){event->region.id, event->region.parent, FW_MISSING};
    memcpy(region->name, name, size);
    FW_NEED_MEMORY(fw_hash_map_add(&process->regions, fw_hash_word(0, region->id), region));
}

fw_process *fw_processes_follow(fw_processes *all, const fw_event *event, const char *text)
{
    fw_process *process = find_process(all, event->process);
    if (!process) {
        FW_NEED_MEMORY(process = malloc(sizeof *process));
        *process = (fw_process){.id = event->process, .rank = FW_MISSING};
        FW_NEED_MEMORY(fw_hash_map_add(&all->processes, fw_hash_word(0, process->id), process));
    }
    if (event->kind == FW_EVENT_PROGRAM) {
        clear_process(process);
        process->rank = event->program.rank;
        process->is_visible = event->program.id_space == fw_process_id_space();
        process->has_new_program = true;
        process->program = fw_new_text("%s", text);
    } else if (event->kind == FW_EVENT_FORK) {
        clear_process(process);
        const fw_process *parent = find_process(all, (int32_t)event->parent);
        if (parent && parent != process)
            inherit(process, parent);
    } else if (event->kind == FW_EVENT_OBJECT) {
        add_mapping(all, process, event, text);
    } else if (event->kind == FW_EVENT_REGION) {
        add_region(process, event, text);
    }
    return process;
}

/* Not at once, since its last events, or a child's first, may be still to come. */
static void keep_processes(fw_processes *all, bool running)
{
    fw_hash_map kept = {0};
    for (size_t i = 0; all->processes.slots && i <= all->processes.mask; i++) {
        fw_process *process = all->processes.slots[i].item;
        if (process && running && process->ended_sweeps < 2) {
            process->ended_sweeps +=
                process->is_visible && kill(process->id, 0) != 0 && errno == ESRCH;
            FW_NEED_MEMORY(fw_hash_map_add(&kept, all->processes.slots[i].hash, process));
        } else if (process) {
            clear_process(process);
            free(process);
        }
    }
    fw_hash_map_free(&all->processes);
    all->processes = kept;
}

void fw_processes_sweep(fw_processes *all)
{
    keep_processes(all, true);
}

void fw_processes_free(fw_processes *all)
{
    keep_processes(all, false);
    for (size_t i = 0; i < all->files.count; i++) {
        fw_elf_close(all->files.items[i]->symbols);
        free(all->files.items[i]->path);
        free(all->files.items[i]);
    }
    for (size_t i = 0; i < all->regions.count; i++)
        free(all->regions.items[i].name);
    free(all->files.items);
    free(all->regions.items);
    fw_key_index_free(&all->file_index);
    fw_key_index_free(&all->region_index);
}

const fw_mapping *fw_process_mapping(const fw_process *process, uint64_t address)
{
    for (size_t i = 0; i < process->mappings.count; i++) {
        const fw_mapping *mapping = &process->mappings.items[i];
        if (mapping->start <= address && address < mapping->end)
            return mapping;
    }
    return NULL;
}

const fw_procedure *fw_mapping_procedure(const fw_mapping *mapping, uint64_t address)
{
    fw_code_file *file = mapping->file;
    if (!file->is_opened)
        file->symbols = fw_elf_open(file->path);
    file->is_opened = true;
    return file->symbols ? fw_elf_find(file->symbols, address - mapping->base) : NULL;
}

static int64_t find_region_row(fw_processes *all, const fw_process *process, uint64_t id, int depth)
{
    named_region *region = depth < DEEPEST_REGION ? find_region(process, id) : NULL;
    if (!region || region->row != FW_MISSING)
        return region ? region->row : FW_MISSING;
    const int64_t parent = find_region_row(all, process, region->parent, depth + 1);
    if (region->parent && parent == FW_MISSING)
        return FW_MISSING; /* its name is still to come */
    fw_key_add(&all->region_index, &parent, sizeof parent);
    region->row = fw_key_row(&all->region_index, &(const char *){region->name}, 1);
    FW_NEED_MEMORY(region->row != FW_MISSING);
    if ((size_t)region->row == all->regions.count) {
        FW_NEED_MEMORY(fw_list_grow(&all->regions, sizeof(fw_path)));
        all->regions.items[region->row] = (fw_path){fw_new_text("%s", region->name), parent};
    }
    return region->row;
}

int64_t fw_process_region(fw_processes *all, const fw_process *process, uint64_t id)
{
    return find_region_row(all, process, id, 0);
}
