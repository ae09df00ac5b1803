#include "driver/targets.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/roofline.h"
#include "driver/sustain.h"

/* Rows are told apart, and later compared, by the library's name, so a second one gets "#2". */
static fw_target new_target(const fw_target_list *targets, fw_backend *backend,
                            const char *given_name)
{
    fw_target target = {
        .backend = backend, .info = fw_backend_describe(backend), .is_named = given_name};
    target.default_threads = target.info->threads;
    const char *name = given_name ? given_name : target.info->library;
    snprintf(target.library, sizeof target.library, "%s", name);
    for (size_t i = 0, number = 2; i < targets->count; i++)
        if (fw_same_text(targets->items[i].library, target.library))
            snprintf(target.library, sizeof target.library, "%s#%zu", name, number++);
    return target;
}

static void add_target(fw_target_list *targets, fw_target target)
{
    FW_NEED_MEMORY(fw_list_reserve(targets, sizeof target, 1));
    targets->items[targets->count++] = target;
}

static bool is_open(const fw_target_list *targets, const char *file)
{
    char *real = realpath(file, NULL);
    bool found = false;
    for (size_t i = 0; real && i < targets->count; i++) {
        char *other = realpath(targets->items[i].info->file, NULL);
        found |= fw_same_text(real, other);
        free(other);
    }
    free(real);
    return found;
}

static fw_backend *open_library(const fw_run_options *options, const char *path,
                                char reason[FW_REASON_SIZE])
{
    const fw_backend_type *type = options->cpu_backend ? options->cpu_backend : fw_backend_types;
    return type->open_library(path, reason);
}

static void add_library(fw_target_list *targets, const fw_run_options *options, const char *name,
                        const char *path)
{
    char reason[FW_REASON_SIZE];
    fw_backend *backend = open_library(options, path, reason);
    if (!backend)
        fw_refuse("%s", reason);
    fw_target target = new_target(targets, backend, name);
    if (is_open(targets, target.info->file)) {
        fw_note("%s is in the table already", path);
        fw_backend_close(target.backend);
        return;
    }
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

void fw_add_cpu_targets(fw_target_list *targets, const fw_run_options *options)
{
    if (!options->only_libraries)
        add_library(targets, options, NULL, NULL);
    for (size_t i = 0; i < options->libraries.count; i++) {
        /* NAME=PATH, unless the whole of it is a path. */
        const char *text = options->libraries.items[i];
        const size_t length = strcspn(text, "=/");
        const bool has_name = length && text[length] == '=' && access(text, F_OK) != 0;
        char *name = has_name ? fw_new_text("%.*s", (int)length, text) : NULL;
        add_library(targets, options, name, has_name ? text + length + 1 : text);
        free(name);
    }
}

bool fw_add_reference(fw_target_list *targets, const fw_run_options *options, const char *path,
                      int threads, char reason[FW_REASON_SIZE])
{
    fw_backend *backend = open_library(options, path, reason);
    if (!backend)
        return false;
    fw_target target = new_target(targets, backend, NULL);
    target.is_reference = true;
    if (threads)
        fw_backend_set_threads(backend, threads);
    add_target(targets, target);
    return true;
}

void fw_add_reference_threads(fw_target_list *targets, const fw_target *target, int threads)
{
    const size_t place = (size_t)(target - targets->items);
    fw_target added = *target;
    added.is_reference = true;
    added.threads = threads ? threads : target->default_threads;
    if (!fw_backend_set_threads(added.backend, added.threads))
        return;
    add_target(targets, added);
    memmove(&targets->items[place + 1], &targets->items[place],
            (targets->count - 1 - place) * sizeof added);
    targets->items[place] = added;
}

int fw_target_threads(const fw_target *target)
{
    return target->threads ? target->threads : target->info->threads;
}

const fw_backend_type *fw_choose_gpu_backend(const fw_run_options *options, int *count,
                                             char reason[FW_REASON_SIZE])
{
    const fw_backend_type *tried = NULL;
    const bool any_will_do = !options->cpu_backend && !options->gpu_backend;
    *count = 0;
    for (const fw_backend_type *type = fw_backend_types; type->name && !*count; type++) {
        if (type->open_gpu && (any_will_do || type == options->gpu_backend)) {
            tried = type;
            *count = type->count_gpus(reason);
        }
    }
    return tried;
}

fw_backend *fw_open_gpu(const fw_run_options *options, char reason[FW_REASON_SIZE])
{
    const int64_t device = options->device;
    int count;
    const fw_backend_type *type = fw_choose_gpu_backend(options, &count, reason);
    if (type && count == 0 && device != FW_MISSING)
        fw_refuse("no such device as GPU %" PRId64 ": %s", device, reason);
    if (count == 0 && options->gpu_backend)
        fw_refuse("no GPU: %s", reason);
    if (!type || count == 0)
        return NULL;
    if (device >= count)
        fw_refuse("no such device as GPU %" PRId64 ": the last is %d", device, count - 1);
    fw_backend *backend = type->open_gpu(device == FW_MISSING ? 0 : (int)device, reason);
    if (!backend)
        fw_refuse("cannot use the GPU: %s; --backend cpu runs without it", reason);
    return backend;
}

void fw_add_gpu_target(fw_target_list *targets, fw_backend *gpu, bool with_sensors)
{
    fw_target target = new_target(targets, gpu, NULL);
    if (with_sensors)
        target.sensors = fw_sensors_open(target.info->card.pci_bus_id);
    if (with_sensors && !target.sensors)
        fw_note("NVML cannot read this card, so its power and throttle reasons are missing");
    add_target(targets, target);
}

void fw_record_gpu(fw_machine *machine, const fw_target_list *targets)
{
    const fw_target *target = fw_find_gpu(targets);
    if (!target)
        return;
    const fw_backend_info *gpu = target->info;
    fw_gpu_record *record = fw_list_add(&fw_gpu_record_type, &machine->gpus);
    FW_NEED_MEMORY(record);
    char capability[32];
    snprintf(capability, sizeof capability, "%d.%d", gpu->card.compute_capability / 10,
             gpu->card.compute_capability % 10);
    record->index = gpu->device_index;
    record->multiprocessors = gpu->card.multiprocessors;
    record->memory_bytes = gpu->memory_bytes;
    record->max_sm_clock_mhz = gpu->card.max_sm_clock_khz / 1e3;
    record->power_limit_watts = fw_power_limit_watts(target->sensors);
    FW_NEED_MEMORY(fw_set_text(&record->name, gpu->card.name) &&
                   fw_set_text(&record->uuid, gpu->uuid) &&
                   fw_set_text(&record->compute_capability, capability) &&
                   fw_set_text(&machine->cuda_driver, gpu->cuda_driver) &&
                   fw_set_text(&machine->cuda_runtime, gpu->cuda_runtime));
}

const fw_target *fw_find_gpu(const fw_target_list *targets)
{
    for (size_t i = 0; i < targets->count; i++)
        if (targets->items[i].info->gpu)
            return &targets->items[i];
    return NULL;
}

size_t fw_cpu_target_count(const fw_target_list *targets)
{
    return targets->count - (fw_find_gpu(targets) != NULL);
}

bool fw_ran_on_gpu(const fw_case *row)
{
    const fw_backend_type *type = fw_find_backend(row->backend);
    return type && type->open_gpu;
}

void fw_targets_free(fw_target_list *targets)
{
    for (size_t i = 0; i < targets->count; i++) {
        fw_sensors_close(targets->items[i].sensors);
        if (i + 1 == targets->count || targets->items[i].backend != targets->items[i + 1].backend)
            fw_backend_close(targets->items[i].backend);
    }
    free(targets->items);
}

/* Another process that works on the card takes turns with ours, which makes every sample longer
 * alike. One that only passes by, as a desktop does, is outlasted by measuring again. */
static void measure_alone(const fw_target *target, fw_job *job, double sustain_seconds,
                          fw_case *record)
{
    enum { TRIES = 3 };
    for (int tries = 0; tries < TRIES; tries++) {
        fw_sensors_take(target->sensors);
        fw_job_measure(job, record);
        fw_set_throttle_text(&record->throttle_reasons,
                             fw_sensors_take(target->sensors).throttle_reasons);
        if (record->status != FW_STATUS_OK)
            return;
        if (fw_backend_is_shared(target->backend))
            continue;
        if (sustain_seconds <= 0 || !(record->gflops > 0))
            return;
        fw_sustain(job, target->sensors, sustain_seconds, record);
        if (record->status != FW_STATUS_OK || !fw_backend_is_shared(target->backend))
            return;
        fw_record_free(&fw_sustained_type, &record->sustained);
    }
    record->seconds = record->low_seconds = record->high_seconds = record->min_seconds = NAN;
    record->streaming_seconds = record->host_seconds = record->transfer_seconds = NAN;
    FW_NEED_MEMORY(
        fw_case_set_status(record, FW_STATUS_SKIPPED, "another process is using the card"));
}

void fw_target_run(const fw_target_list *targets, const fw_target *target, const fw_call *call,
                   const fw_case_options *options, double sustain_seconds, fw_case *record)
{
    if (target->threads)
        fw_backend_set_threads(target->backend, target->threads);
    fw_job *job = fw_job_open(target->backend, call, options, record);
    if (job) {
        measure_alone(target, job, sustain_seconds, record);
        fw_job_close(job);
        fw_set_roofline(record, target->backend, call, target->measures_roofs);
    }
    /* A row is named by the library that holds its routine, unless another target's could be. */
    bool is_ambiguous = false;
    for (const fw_target *other = targets->items; other < targets->items + targets->count; other++)
        is_ambiguous |= other->backend != target->backend &&
                        fw_same_text(other->info->library, record->library);
    const bool is_its_own = record->library && strstr(target->info->library, record->library);
    if ((is_ambiguous || target->is_named) && is_its_own && !target->info->gpu)
        FW_NEED_MEMORY(fw_set_text(&record->library, target->library));
}
