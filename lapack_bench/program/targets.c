#include "program/targets.h"

#include <stdlib.h>
#include <string.h>

#include "common/usage.h"
#include "driver/roofline.h"
#include "driver/sustain.h"

static const fw_backend_info *describe(const fw_target *target)
{
    return fw_backend_describe(target->backend);
}

static void add_target(fw_target_list *targets, fw_target target)
{
    fw_target *added = fw_list_grow(targets, sizeof *added);
    FW_NEED_MEMORY(added);
    *added = target;
}

static bool name_is_taken(const fw_target_list *targets, const char *name)
{
    for (size_t i = 0; i < targets->count; i++)
        if (strcmp(targets->items[i].library, name) == 0)
            return true;
    return false;
}

/* Rows are told apart, and later compared, by the library's name. */
static void name_library(fw_target *target, const fw_target_list *targets)
{
    const char *name = describe(target)->library;
    snprintf(target->library, sizeof target->library, "%s", name);
    for (int number = 2; name_is_taken(targets, target->library); number++)
        snprintf(target->library, sizeof target->library, "%s#%d", name, number);
}

static bool is_open(const fw_target_list *targets, const char *file)
{
    char *real = realpath(file, NULL);
    bool found = false;
    for (size_t i = 0; real && i < targets->count; i++) {
        char *other = realpath(describe(&targets->items[i])->file, NULL);
        found |= fw_same_text(real, other);
        free(other);
    }
    free(real);
    return found;
}

static void add_library(fw_target_list *targets, const fw_options *options, const char *path)
{
    fw_target target = {.backend = fw_open_library(path)};
    if (is_open(targets, describe(&target)->file)) {
        fw_note("%s is in the table already", path);
        fw_backend_close(target.backend);
        return;
    }
    name_library(&target, targets);
    const size_t before = targets->count;
    for (size_t i = 0; i < options->threads.count; i++) {
        target.threads = options->threads.items[i];
        if (fw_backend_set_threads(target.backend, target.threads))
            add_target(targets, target);
    }
    const size_t added = targets->count - before;
    if (added < options->threads.count)
        fw_note("%s %s", target.library,
                added ? "cannot use every thread count given; the others are left out"
                      : "cannot use the thread counts given, so it runs as it is");
    target.threads = 0;
    if (!added)
        add_target(targets, target);
}

void fw_add_cpu_targets(fw_target_list *targets, const fw_options *options)
{
    if (!options->only_libraries)
        add_library(targets, options, NULL);
    for (size_t i = 0; i < options->libraries.count; i++)
        add_library(targets, options, options->libraries.items[i]);
    for (size_t i = 0; i < targets->count; i++) {
        char *others = targets->items[i].other_libraries;
        for (size_t j = 0; j < targets->count; j++)
            if (targets->items[j].backend != targets->items[i].backend &&
                !strstr(others, describe(&targets->items[j])->library))
                snprintf(others + strlen(others),
                         sizeof targets->items[i].other_libraries - strlen(others), "%s\n",
                         describe(&targets->items[j])->library);
    }
}

void fw_add_gpu_target(fw_target_list *targets, fw_backend *gpu, bool with_sensors)
{
    fw_target target = {.backend = gpu};
    name_library(&target, targets);
    if (with_sensors)
        target.sensors = fw_sensors_open(describe(&target)->pci_bus_id);
    if (with_sensors && !target.sensors)
        fw_note("NVML cannot read this card, so its power and throttle reasons are missing");
    add_target(targets, target);
}

bool fw_target_is_gpu(const fw_target *target)
{
    return describe(target)->gpu;
}

const fw_target *fw_gpu_target(const fw_target_list *targets)
{
    const fw_target *last = targets->count ? &targets->items[targets->count - 1] : NULL;
    return last && fw_target_is_gpu(last) ? last : NULL;
}

size_t fw_cpu_target_count(const fw_target_list *targets)
{
    return targets->count - (fw_gpu_target(targets) != NULL);
}

static bool starts_backend(const fw_target_list *targets, size_t index)
{
    return index == 0 || targets->items[index].backend != targets->items[index - 1].backend;
}

void fw_print_targets(const fw_journal *journal, const fw_target_list *targets)
{
    fw_print_host(journal, "");
    for (size_t i = 0; i < targets->count; i++) {
        const fw_target *target = &targets->items[i];
        fw_backend_info info = *describe(target);
        snprintf(info.library, sizeof info.library, "%.127s", target->library);
        info.threads = target->threads ? FW_MISSING : info.threads;
        if (starts_backend(targets, i))
            fw_print_backend(journal, "", &info);
        if (starts_backend(targets, i) && *info.file)
            fw_journal_print(journal, "         %s", info.file);
    }
}

void fw_targets_free(fw_target_list *targets)
{
    for (size_t i = 0; i < targets->count; i++) {
        fw_sensors_close(targets->items[i].sensors);
        if (starts_backend(targets, i))
            fw_backend_close(targets->items[i].backend);
    }
    free(targets->items);
}

void fw_target_run(const fw_target *target, const fw_call *call, const fw_case_options *options,
                   double sustain_seconds, fw_case *record)
{
    if (target->threads)
        fw_backend_set_threads(target->backend, target->threads);
    fw_job *job = fw_job_open(target->backend, call, options, record);
    if (job) {
        fw_sensors_take(target->sensors);
        fw_job_measure(job, record);
        fw_set_throttle_text(&record->throttle_reasons,
                             fw_sensors_take(target->sensors).throttle_reasons);
        fw_set_roofline(record, describe(target), call);
        if (sustain_seconds > 0 && record->gflops > 0)
            fw_sustain(job, target->sensors, sustain_seconds, record);
        fw_job_close(job);
    }
    /* A row is named by the library that holds its routine, unless another target's could be. */
    if (record->library && strstr(target->other_libraries, record->library))
        FW_NEED_MEMORY(fw_set_text(&record->library, target->library));
}
