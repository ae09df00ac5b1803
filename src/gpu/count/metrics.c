#include "gpu/count/metrics.h"

#include "gpu/count/cupti_profiler.h"

#include <math.h>
#include <stdlib.h>

typedef struct fw_metric {
    const char *name;
    int seen; /* an fw_unit or fw_seen */
    int weight;
} fw_metric;

#define THREAD_METRIC(op) "smsp__sass_thread_inst_executed_op_" op "_pred_on.sum"
#define TENSOR_METRIC(types) "sm__ops_path_tensor_src_" types ".sum"

static const fw_metric memory_metrics[] = {{"dram__bytes.sum", FW_SEEN_BYTES, 1},
                                           {"smsp__inst_executed.sum", FW_SEEN_INSTRUCTIONS, 1},
                                           {0}};

/* FP16 is not among them: compilers load constants with HFMA2, in kernels of any precision. */
static const fw_metric arithmetic_metrics[] = {
    {THREAD_METRIC("dfma"), FW_UNIT_FP64, 2},
    {THREAD_METRIC("dadd"), FW_UNIT_FP64, 1},
    {THREAD_METRIC("dmul"), FW_UNIT_FP64, 1},
    {THREAD_METRIC("ffma"), FW_UNIT_FP32, 2},
    {THREAD_METRIC("fadd"), FW_UNIT_FP32, 1},
    {THREAD_METRIC("fmul"), FW_UNIT_FP32, 1},
    {"smsp__sass_inst_executed.sum", FW_SEEN_PATCHED_INSTRUCTIONS, 1},
    {0}};

/* A chip has some of these. One that has a source type's total has no parts of it. */
static const fw_metric tensor_fp64_metric = {TENSOR_METRIC("fp64"), FW_UNIT_TENSOR_FP64, 1};
static const fw_metric tensor_metrics[] = {
    {TENSOR_METRIC("tf32_dst_fp32"), FW_UNIT_TENSOR_TF32, 1},
    {TENSOR_METRIC("bf16_dst_fp32"), FW_UNIT_TENSOR_FP16, 1},
    {TENSOR_METRIC("fp16"), FW_UNIT_TENSOR_FP16, 1},
    {TENSOR_METRIC("fp16_dst_fp16"), FW_UNIT_TENSOR_FP16, 1},
    {TENSOR_METRIC("fp16_dst_fp32"), FW_UNIT_TENSOR_FP16, 1},
    {TENSOR_METRIC("fp16_bf16_tf32_dst_fp32"), FW_UNIT_TENSOR_FP16, 1},
    {TENSOR_METRIC("fp8"), FW_UNIT_TENSOR_FP8, 1},
    {TENSOR_METRIC("fp8_dst_fp16"), FW_UNIT_TENSOR_FP8, 1},
    {TENSOR_METRIC("fp8_dst_fp32"), FW_UNIT_TENSOR_FP8, 1},
    {TENSOR_METRIC("fp4_dst_fp32"), FW_UNIT_TENSOR_FP8, 1},
    {TENSOR_METRIC("fp4_fp6_dst_fp16"), FW_UNIT_TENSOR_FP8, 1},
    {TENSOR_METRIC("fp4_fp6_dst_fp32"), FW_UNIT_TENSOR_FP8, 1},
    {TENSOR_METRIC("fp4_fp6_fp8_dst_fp16"), FW_UNIT_TENSOR_FP8, 1},
    {TENSOR_METRIC("fp4_fp6_fp8_dst_fp32"), FW_UNIT_TENSOR_FP8, 1},
    {0}};

/* The first two leave FP64 out, whose flops then fit in the same pass. */
static const fw_metric tensor_cycle_metrics[] = {
    {"sm__pipe_tensor_op_hmma_type_hmma_hgmma_qgmma_cycles_active.sum", FW_SEEN_TENSOR_CYCLES, 1},
    {"sm__pipe_tensor_op_hmma_cycles_active.sum", FW_SEEN_TENSOR_CYCLES, 1},
    {"sm__pipe_tensor_cycles_active.sum", FW_SEEN_TENSOR_CYCLES, 1},
    {0}};
enum { ALL_TENSOR_CYCLES = 2 };

static bool chip_has_metric(const fw_metric_set *set, const fw_metric *metric)
{
    return FW_PROFILER_CALL(describe, .host = set->schedule->host, .name = metric->name) ==
           FW_CUPTI_SUCCESS;
}

static bool add_metric_if_known(fw_metric_set *set, const fw_metric *metric)
{
    if (!chip_has_metric(set, metric))
        return false;
    set->names[set->count] = metric->name;
    set->metrics[set->count++] = metric;
    return true;
}

static bool add_known_metrics(fw_metric_set *set, const fw_metric *metrics)
{
    bool all = true;
    for (; metrics->name; metrics++)
        all &= add_metric_if_known(set, metrics);
    return all;
}

/* The metrics of one call get passes of their own, after those of earlier calls. */
static int schedule_metric_set(fw_metric_set *set)
{
    fw_pass_schedule *schedule = set->schedule;
    void *host = schedule->host;
    fw_profiler_config_size sized = FW_PROFILER_ARGUMENTS(config_size, .host = host);
    int status =
        FW_PROFILER_CALL(add_metrics, .host = host, .names = set->names, .count = set->count);
    if (status || (status = fw_profiler.config_size(&sized)))
        return status;
    free(schedule->image);
    schedule->size = sized.config_size;
    schedule->image = malloc(schedule->size);
    if (!schedule->image)
        return FW_CUPTI_OUT_OF_MEMORY;
    fw_profiler_passes all =
        FW_PROFILER_ARGUMENTS(passes, .config_size = schedule->size, .config = schedule->image);
    status = FW_PROFILER_CALL(config, .host = host, .config_size = schedule->size,
                              .config = schedule->image);
    status = status ? status : fw_profiler.passes(&all);
    set->first_pass = schedule->passes;
    set->passes = all.passes - schedule->passes;
    schedule->passes = all.passes;
    return status;
}

static bool choose_metrics(fw_metric_set sets[FW_METRIC_SETS])
{
    fw_metric_set *memory = &sets[FW_METRICS_MEMORY], *tensor = &sets[FW_METRICS_TENSOR];
    const fw_metric *cycles =
        tensor_cycle_metrics +
        (chip_has_metric(memory, &tensor_fp64_metric) ? 0 : ALL_TENSOR_CYCLES);
    while (cycles->name && !add_metric_if_known(memory, cycles))
        cycles++;
    add_metric_if_known(cycles - tensor_cycle_metrics < ALL_TENSOR_CYCLES ? memory : tensor,
                        &tensor_fp64_metric);
    add_known_metrics(tensor, tensor_metrics);
    return cycles->name && tensor->count > 0 && add_known_metrics(memory, memory_metrics) &&
           add_known_metrics(&sets[FW_METRICS_ARITHMETIC], arithmetic_metrics);
}

static bool open_pass_schedule(const char *chip, fw_pass_schedule *schedule)
{
    fw_profiler_host_open opened =
        FW_PROFILER_ARGUMENTS(host_open, .type = FW_CUPTI_RANGE_PROFILER, .chip = chip);
    if (fw_profiler.host_open(&opened) == FW_CUPTI_SUCCESS)
        schedule->host = opened.host;
    return schedule->host != NULL;
}

int fw_metric_plan_make(const char *chip, fw_metric_plan *plan)
{
    fw_metric_set *sets = plan->sets;
    *plan = (fw_metric_plan){0};
    for (int i = 0; i < FW_METRIC_SETS; i++)
        sets[i].schedule = i == FW_METRICS_TENSOR ? &plan->tensor : &plan->usual;
    const bool known = open_pass_schedule(chip, &plan->usual) &&
                       open_pass_schedule(chip, &plan->tensor) && choose_metrics(sets);
    int status = known ? FW_CUPTI_SUCCESS : FW_CUPTI_NOT_SUPPORTED;
    for (int i = 0; i < FW_METRIC_SETS && !status; i++)
        status = schedule_metric_set(&sets[i]);
    if (!status && (sets[FW_METRICS_MEMORY].passes != 1 || sets[FW_METRICS_ARITHMETIC].passes != 1))
        status = FW_CUPTI_NOT_SUPPORTED;
    if (status)
        fw_metric_plan_free(plan);
    return status;
}

int fw_metric_set_read(fw_metric_set *set, const uint8_t *data, size_t data_size,
                       double seen[FW_SEEN_COUNT])
{
    double values[FW_MOST_METRICS];
    const int status = FW_PROFILER_CALL(evaluate, .host = set->schedule->host, .data = data,
                                        .data_size = data_size, .names = set->names,
                                        .count = set->count, .values = values);
    for (size_t i = 0; i < set->count && !status; i++) {
        if (!isfinite(values[i]))
            return FW_CUPTI_NOT_SUPPORTED;
        seen[set->metrics[i]->seen] += set->metrics[i]->weight * values[i];
    }
    return status;
}

static void free_pass_schedule(fw_pass_schedule *schedule)
{
    if (schedule->host)
        FW_PROFILER_CALL(host_close, .host = schedule->host);
    free(schedule->image);
}

void fw_metric_plan_free(fw_metric_plan *plan)
{
    free_pass_schedule(&plan->usual);
    free_pass_schedule(&plan->tensor);
    *plan = (fw_metric_plan){0};
}
