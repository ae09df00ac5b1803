#include "results/machine.h"

#include "results/record_merge.h"

enum { MOST_MERGED_NOTES = 32 };

static const fw_field gpu_record_fields[] = {
    FW_FIELD(fw_gpu_record, index, COMMON, INTEGER),
    FW_FIELD(fw_gpu_record, name, COMMON, TEXT),
    FW_FIELD(fw_gpu_record, uuid, COMMON, TEXT),
    FW_FIELD(fw_gpu_record, compute_capability, COMMON, TEXT),
    FW_FIELD(fw_gpu_record, multiprocessors, COMMON, INTEGER),
    FW_FIELD(fw_gpu_record, memory_bytes, COMMON, INTEGER),
    FW_FIELD(fw_gpu_record, max_sm_clock_mhz, COMMON, NUMBER),
    FW_FIELD(fw_gpu_record, power_limit_watts, COMMON, NUMBER),
};
const fw_record_type fw_gpu_record_type = FW_RECORD_TYPE(fw_gpu_record, gpu_record_fields);

static const fw_field machine_fields[] = {
    FW_FIELD(fw_machine, host, COMMON, TEXT),
    FW_FIELD(fw_machine, system, COMMON, TEXT),
    FW_FIELD(fw_machine, cpu, COMMON, TEXT),
    FW_FIELD(fw_machine, cpu_threads, COMMON, INTEGER),
    FW_FIELD(fw_machine, memory_bytes, COMMON, INTEGER),
    FW_FIELD(fw_machine, cuda_driver, COMMON, TEXT),
    FW_FIELD(fw_machine, cuda_runtime, COMMON, TEXT),
    FW_FIELD(fw_machine, gpus, OWN, LIST, .type = &fw_gpu_record_type),
};

static bool merge_machine(void *into_record, const void *from_record)
{
    fw_machine *into = into_record;
    const fw_machine *from = from_record;
    if (into->gpus.count != from->gpus.count)
        fw_list_free(&fw_gpu_record_type, &into->gpus);
    for (size_t i = 0; i < into->gpus.count; i++)
        if (!fw_record_add(&fw_gpu_record_type, &into->gpus.items[i], &from->gpus.items[i]))
            return false;
    return true;
}

const fw_record_type fw_machine_type = {FW_TABLE(fw_machine, machine_fields),
                                        .merge = merge_machine};

bool fw_machine_add_gpu(fw_machine *machine, int64_t index, const char *name)
{
    for (size_t i = 0; i < machine->gpus.count; i++)
        if (machine->gpus.items[i].index == index)
            return true;
    fw_gpu_record *gpu = fw_list_add(&fw_gpu_record_type, &machine->gpus);
    if (gpu)
        gpu->index = index;
    return gpu && fw_set_text(&gpu->name, name);
}

static const fw_field setting_fields[] = {
    FW_FIELD(fw_setting, name, KEY, TEXT, .flags = FW_REQUIRED),
    FW_FIELD(fw_setting, value, COMMON, TEXT),
};
const fw_record_type fw_setting_type = FW_RECORD_TYPE(fw_setting, setting_fields);

static const fw_field part_fields[] = {
    FW_FIELD(fw_part, file, NONE, TEXT),
    FW_FIELD(fw_part, fingerprint, NONE, INTEGER, .flags = FW_REQUIRED),
};
const fw_record_type fw_part_type = FW_RECORD_TYPE(fw_part, part_fields);

static const fw_field run_fields[] = {
    FW_FIELD(fw_run, program, COMMON, TEXT),
    FW_FIELD(fw_run, version, COMMON, TEXT),
    FW_FIELD(fw_run, command, COMMON, TEXT),
    FW_FIELD(fw_run, date, MIN, TEXT),
    FW_FIELD(fw_run, seed, COMMON, INTEGER),
    FW_FIELD(fw_run, rank, COMMON, INTEGER),
    FW_FIELD(fw_run, ranks, COMMON, INTEGER),
    FW_FIELD(fw_run, wall_seconds, OWN, NUMBER),
    FW_FIELD(fw_run, interrupted, MAX, FLAG),
    FW_FIELD(fw_run, settings, OWN, LIST, .type = &fw_setting_type),
    FW_FIELD(fw_run, notes, OWN, TEXTS),
    FW_FIELD(fw_run, merged_files, COMMON, INTEGER),
    FW_FIELD(fw_run, parts, NONE, LIST, .type = &fw_part_type),
};

static bool merge_run(void *into_record, const void *from_record)
{
    fw_run *into = into_record;
    const fw_run *from = from_record;
    into->wall_seconds += from->wall_seconds; /* missing if either is */

    /* A setting that differs, or that only some have, keeps its name and loses its value. */
    for (size_t i = 0; i < into->settings.count; i++) {
        fw_setting *setting = &into->settings.items[i];
        if (!fw_same_text(setting->value, fw_run_setting(from, setting->name)))
            fw_set_text(&setting->value, NULL);
    }
    for (size_t i = 0; i < from->settings.count && into->settings.count < FW_MOST_SETTINGS; i++) {
        const char *name = from->settings.items[i].name;
        if (!fw_run_find_setting(into, name) && !fw_run_add_setting(into, name, NULL))
            return false;
    }
    for (size_t i = 0; i < from->notes.count && into->notes.count < MOST_MERGED_NOTES; i++) {
        bool known = false;
        for (size_t j = 0; j < into->notes.count; j++)
            known = known || fw_same_text(into->notes.items[j], from->notes.items[i]);
        if (!known && !fw_texts_add(&into->notes, from->notes.items[i]))
            return false;
    }
    return true;
}

const fw_record_type fw_run_type = {FW_TABLE(fw_run, run_fields), .merge = merge_run};

bool fw_run_add_setting(fw_run *run, const char *name, const char *value)
{
    fw_setting *setting = fw_list_add(&fw_setting_type, &run->settings);
    return setting && fw_set_text(&setting->name, name) && fw_set_text(&setting->value, value);
}

const fw_setting *fw_run_find_setting(const fw_run *run, const char *name)
{
    for (size_t i = 0; i < run->settings.count; i++)
        if (fw_same_text(run->settings.items[i].name, name))
            return &run->settings.items[i];
    return NULL;
}

const char *fw_run_setting(const fw_run *run, const char *name)
{
    const fw_setting *setting = fw_run_find_setting(run, name);
    return setting ? setting->value : NULL;
}
