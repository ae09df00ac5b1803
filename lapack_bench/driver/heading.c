#include "driver/heading.h"

#include <inttypes.h>

#include "base/number.h"

void fw_print_host(const fw_run_results *run, const char *prefix)
{
    const fw_machine *machine = &run->results.machine;
    fw_run_print(run, "%sCPU:     %s, %" PRId64 " hardware thread%s", prefix,
                 machine->cpu ? machine->cpu : "unknown model", machine->cpu_threads,
                 machine->cpu_threads == 1 ? "" : "s");
}

void fw_print_backend(const fw_run_results *run, const char *prefix, const fw_backend_info *info)
{
    if (info->gpu) {
        fw_run_print(run, "%sGPU %d:   %s, %s, %d SMs at up to %.0f MHz, capability %d.%d", prefix,
                     info->device_index, info->card.name,
                     fw_format_bytes((double)info->memory_bytes).text, info->card.multiprocessors,
                     info->card.max_sm_clock_khz / 1e3, info->card.compute_capability / 10,
                     info->card.compute_capability % 10);
        fw_run_print(run, "%sCUDA:    runtime %s, driver %s, %s %s, math mode %s", prefix,
                     info->cuda_runtime, info->cuda_driver, info->library, info->version,
                     info->math_mode);
        return;
    }
    char threads[32] = "";
    if (info->threads != FW_MISSING)
        snprintf(threads, sizeof threads, ", %d thread%s", info->threads,
                 info->threads == 1 ? "" : "s");
    fw_run_print(run, "%sBLAS:    %s%s%s%s, %d-bit integers", prefix, info->library,
                 *info->version ? " " : "", info->version, threads, info->integer_bits);
}

void fw_print_targets(const fw_run_results *run, const fw_target_list *targets)
{
    fw_print_host(run, "");
    for (size_t i = 0; i < targets->count; i++) {
        const fw_target *target = &targets->items[i];
        if (i > 0 && target->backend == target[-1].backend)
            continue;
        fw_backend_info info = *target->info;
        snprintf(info.library, sizeof info.library, "%.127s", target->library);
        info.threads = target->threads ? FW_MISSING : info.threads;
        fw_print_backend(run, "", &info);
        if (*info.file)
            fw_run_print(run, "         %s", info.file);
    }
}

void fw_print_method(const fw_run_results *run, const char *prefix)
{
    const fw_case_options *options = &run->options->engine;
    fw_run_print(
        run, "%sMethod:  median of repeated calls after a warm-up; %s caches; seed %" PRIu64 "; %s",
        prefix, options->warm ? "warm" : "cold", options->seed,
        options->unchecked ? "results NOT checked" : "results checked");
}
