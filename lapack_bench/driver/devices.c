#include "driver/devices.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "base/number.h"
#include "common/usage.h"

fw_backend_choice fw_backend_argument(const char *text)
{
    fw_backend_choice choice = {0};
    const char *word = text;
    do {
        const size_t length = strcspn(word, ",");
        if (length == 3 && strncasecmp(word, "cpu", 3) == 0)
            choice.cpu = true;
        else if (length == 4 && strncasecmp(word, "cuda", 4) == 0)
            choice.cuda = true;
        else
            fw_refuse("--backend '%s': expected cpu, cuda or cpu,cuda", text);
        word += length;
    } while (*word++);
    return choice;
}

void fw_vet_case_options(const fw_case_options *options)
{
    char reason[FW_REASON_SIZE];
    if (!fw_case_options_valid(options, reason))
        fw_refuse("%s", reason);
    if (options->cond != 0 && (!options->matrix || strncasecmp(options->matrix, "rand", 4) == 0))
        fw_note("--cond has no effect on random entries; add a kind such as --matrix svd_geo");
}

fw_backend *fw_open_library(const char *path)
{
    char reason[FW_REASON_SIZE];
    fw_backend *backend = fw_backend_open_cpu(path, reason);
    if (!backend)
        fw_refuse("%s", reason);
    return backend;
}

fw_backend *fw_open_gpu(int64_t device, bool required, char reason[FW_REASON_SIZE])
{
    const int count = fw_cuda_device_count(reason);
    if (count == 0 && device != FW_MISSING)
        fw_refuse("no such device as GPU %" PRId64 ": %s", device, reason);
    if (count == 0 && required)
        fw_refuse("no GPU: %s", reason);
    if (count == 0)
        return NULL;
    if (device >= count)
        fw_refuse("no such device as GPU %" PRId64 ": the last is %d", device, count - 1);
    fw_backend *backend = fw_backend_open_cuda(device == FW_MISSING ? 0 : (int)device, reason);
    if (!backend)
        fw_refuse("cannot use the GPU: %s; --backend cpu runs without it", reason);
    return backend;
}

void fw_record_gpu(fw_machine *machine, const fw_backend_info *gpu)
{
    fw_gpu_record *record = fw_list_add(&fw_gpu_record_type, &machine->gpus);
    FW_NEED_MEMORY(record);
    char capability[32];
    snprintf(capability, sizeof capability, "%d.%d", gpu->compute_capability / 10,
             gpu->compute_capability % 10);
    record->index = gpu->device_index;
    record->multiprocessors = gpu->multiprocessors;
    record->memory_bytes = gpu->memory_bytes;
    record->max_sm_clock_mhz = gpu->max_sm_clock_khz / 1e3;
    FW_NEED_MEMORY(fw_set_text(&record->name, gpu->device) &&
                   fw_set_text(&record->uuid, gpu->uuid) &&
                   fw_set_text(&record->compute_capability, capability) &&
                   fw_set_text(&machine->cuda_driver, gpu->cuda_driver) &&
                   fw_set_text(&machine->cuda_runtime, gpu->cuda_runtime));
}

void fw_print_host(const fw_journal *journal, const char *prefix)
{
    const fw_machine *machine = &journal->results.machine;
    fw_journal_print(journal, "%sCPU:     %s, %" PRId64 " hardware thread%s", prefix,
                     machine->cpu ? machine->cpu : "unknown model", machine->cpu_threads,
                     machine->cpu_threads == 1 ? "" : "s");
}

void fw_print_backend(const fw_journal *journal, const char *prefix, const fw_backend_info *info)
{
    if (info->gpu) {
        fw_journal_print(journal, "%sGPU %d:   %s, %s, %d SMs at up to %.0f MHz, capability %d.%d",
                         prefix, info->device_index, info->device,
                         fw_format_bytes((double)info->memory_bytes).text, info->multiprocessors,
                         info->max_sm_clock_khz / 1e3, info->compute_capability / 10,
                         info->compute_capability % 10);
        fw_journal_print(journal, "%sCUDA:    runtime %s, driver %s, %s %s, math mode %s", prefix,
                         info->cuda_runtime, info->cuda_driver, info->library, info->version,
                         info->math_mode);
        return;
    }
    char threads[32] = "";
    if (info->threads != FW_MISSING)
        snprintf(threads, sizeof threads, ", %d thread%s", info->threads,
                 info->threads == 1 ? "" : "s");
    fw_journal_print(journal, "%sBLAS:    %s%s%s%s, %d-bit integers", prefix, info->library,
                     *info->version ? " " : "", info->version, threads, info->integer_bits);
}

void fw_print_method(const fw_journal *journal, const char *prefix, const fw_case_options *options)
{
    fw_journal_print(journal,
                     "%sMethod:  median of repeated calls after a warm-up; %s caches; seed %" PRIu64
                     "; %s",
                     prefix, options->warm ? "warm" : "cold", options->seed,
                     options->unchecked ? "results NOT checked" : "results checked");
}
