/* CUPTI's range profiler, on the fake driver. As the real one was seen to do, it keeps the schedule
 * that it first starts with, goes through its passes in a circle, reads 0 from patched code while
 * kernels are traced, and launches a kernel of its own when a range ends. */
#include "support/fake_cupti.h"

#pragma GCC visibility push(default)
#include <cupti_profiler_host.h>
#include <cupti_profiler_target.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>
#pragma GCC visibility pop

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PASSES = 4, TRACING_INSTRUCTIONS = 8 };

static const struct {
    const char *name;
    double per_ns;
    bool is_tensor;
} known_metrics[] = {
    {"dram__bytes.sum", FAKE_BYTES_PER_NS, false},
    {"smsp__inst_executed.sum", 1, false},
    {"sm__pipe_tensor_cycles_active.sum", 1, true},
    {"sm__ops_path_tensor_src_fp16.sum", FAKE_TENSOR_FLOPS_PER_NS, true},
    {"smsp__sass_inst_executed.sum", 1, false},
    {"smsp__sass_thread_inst_executed_op_dfma_pred_on.sum", FAKE_FP64_FLOPS_PER_NS / 4.0, false},
    {"smsp__sass_thread_inst_executed_op_dadd_pred_on.sum", FAKE_FP64_FLOPS_PER_NS / 4.0, false},
    {"smsp__sass_thread_inst_executed_op_dmul_pred_on.sum", FAKE_FP64_FLOPS_PER_NS / 4.0, false},
    {"smsp__sass_thread_inst_executed_op_ffma_pred_on.sum", 0, false},
    {"smsp__sass_thread_inst_executed_op_fadd_pred_on.sum", 0, false},
    {"smsp__sass_thread_inst_executed_op_fmul_pred_on.sum", 0, false}};
enum { KNOWN_METRICS = sizeof known_metrics / sizeof *known_metrics };

/* A host object, and its config image. The tensor cores' flops take two passes. */
typedef struct {
    size_t passes;
    bool reads[MOST_PASSES][KNOWN_METRICS];
} schedule;

typedef struct {
    double values[KNOWN_METRICS];
    int passes[KNOWN_METRICS];
} counter_data;

static struct {
    bool enabled, started, in_range;
    schedule given, own;
    size_t given_pass, pass;
    counter_data *data, pending;
} profiler;

static int metric_number(const char *name)
{
    for (int i = 0; i < KNOWN_METRICS; i++)
        if (strcmp(known_metrics[i].name, name) == 0)
            return i;
    return -1;
}

static int passes_of_metric(int metric)
{
    return strstr(known_metrics[metric].name, "ops_path") ? 2 : 1;
}

void fake_profiler_see_kernel(int64_t ns, bool traced, bool in_graph)
{
    for (int i = 0; profiler.in_range && i < KNOWN_METRICS; i++) {
        const char *name = known_metrics[i].name;
        const bool unseen = (known_metrics[i].is_tensor && !fake_cupti.uses_tensor_cores) ||
                            (strstr(name, "sass") && (traced || in_graph));
        if (!profiler.own.reads[profiler.pass][i] || unseen)
            continue;
        const double scale = strstr(name, "dram") ? 1 : 1 + fake_cupti.extra_work;
        profiler.pending.values[i] += known_metrics[i].per_ns * (double)ns * scale +
                                      (traced && strstr(name, "inst") ? TRACING_INSTRUCTIONS : 0);
    }
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
CUptiResult cuptiProfilerInitialize(CUpti_Profiler_Initialize_Params *call)
{
    return call->structSize ? CUPTI_SUCCESS : CUPTI_ERROR_INVALID_PARAMETER;
}

CUptiResult cuptiDeviceGetChipName(CUpti_Device_GetChipName_Params *call)
{
    call->pChipName = "FAKE";
    return CUPTI_SUCCESS;
}

CUptiResult cuptiProfilerHostInitialize(CUpti_Profiler_Host_Initialize_Params *call)
{
    schedule *host = calloc(1, sizeof *host);
    call->pHostObject = (void *)host;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiProfilerHostDeinitialize(CUpti_Profiler_Host_Deinitialize_Params *call)
{
    free(call->pHostObject);
    return CUPTI_SUCCESS;
}

CUptiResult
cuptiProfilerHostGetMetricProperties(CUpti_Profiler_Host_GetMetricProperties_Params *call)
{
    return metric_number(call->pMetricName) < 0 ? CUPTI_ERROR_INVALID_METRIC_NAME : CUPTI_SUCCESS;
}

CUptiResult cuptiProfilerHostConfigAddMetrics(CUpti_Profiler_Host_ConfigAddMetrics_Params *call)
{
    schedule *host = (schedule *)call->pHostObject;
    const size_t first = host->passes;
    for (size_t i = 0; i < call->numMetrics; i++) {
        const int metric = metric_number(call->ppMetricNames[i]);
        for (size_t pass = first; pass < first + (size_t)passes_of_metric(metric); pass++) {
            host->reads[pass][metric] = true;
            host->passes = pass < host->passes ? host->passes : pass + 1;
        }
    }
    return CUPTI_SUCCESS;
}

CUptiResult cuptiProfilerHostGetConfigImageSize(CUpti_Profiler_Host_GetConfigImageSize_Params *call)
{
    call->configImageSize = sizeof(schedule);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiProfilerHostGetConfigImage(CUpti_Profiler_Host_GetConfigImage_Params *call)
{
    memcpy(call->pConfigImage, call->pHostObject, sizeof(schedule));
    return CUPTI_SUCCESS;
}

CUptiResult cuptiProfilerHostGetNumOfPasses(CUpti_Profiler_Host_GetNumOfPasses_Params *call)
{
    call->numOfPasses = ((const schedule *)call->pConfigImage)->passes;
    return CUPTI_SUCCESS;
}

CUptiResult
cuptiProfilerHostEvaluateToGpuValues(CUpti_Profiler_Host_EvaluateToGpuValues_Params *call)
{
    const counter_data *data = (const counter_data *)call->pCounterDataImage;
    for (size_t i = 0; i < call->numMetrics; i++) {
        const int metric = metric_number(call->ppMetricNames[i]), passes = data->passes[metric];
        call->pMetricValues[i] =
            passes == passes_of_metric(metric) ? data->values[metric] / passes : NAN;
    }
    return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerEnable(CUpti_RangeProfiler_Enable_Params *call)
{
    if (profiler.enabled)
        return CUPTI_ERROR_INVALID_OPERATION;
    profiler.enabled = true;
    call->pRangeProfilerObject = (void *)&profiler;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerDisable(CUpti_RangeProfiler_Disable_Params *call)
{
    memset(call->pRangeProfilerObject, 0, sizeof profiler);
    return CUPTI_SUCCESS;
}

CUptiResult
cuptiRangeProfilerGetCounterDataSize(CUpti_RangeProfiler_GetCounterDataSize_Params *call)
{
    call->counterDataSize = sizeof(counter_data);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerCounterDataImageInitialize(
    CUpti_RangeProfiler_CounterDataImage_Initialize_Params *call)
{
    memset(call->pCounterData, 0, call->counterDataSize);
    return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerSetConfig(CUpti_RangeProfiler_SetConfig_Params *call)
{
    profiler.given = *(const schedule *)call->pConfig;
    profiler.given_pass = call->passIndex;
    profiler.data = (counter_data *)call->pCounterDataImage;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerStart(CUpti_RangeProfiler_Start_Params *call)
{
    (void)call;
    if (!profiler.started) {
        profiler.own = profiler.given;
        profiler.pass = profiler.given_pass;
    }
    profiler.started = true;
    return fake_cupti.profiler_status;
}

CUptiResult cuptiRangeProfilerPushRange(CUpti_RangeProfiler_PushRange_Params *call)
{
    (void)call;
    profiler.in_range = true;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerPopRange(CUpti_RangeProfiler_PopRange_Params *call)
{
    (void)call;
    profiler.in_range = false;
    fake_cupti_trace_own_kernel();
    return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerStop(CUpti_RangeProfiler_Stop_Params *call)
{
    for (int i = 0; i < KNOWN_METRICS; i++)
        profiler.pending.passes[i] += profiler.own.reads[profiler.pass][i];
    call->passIndex = profiler.pass = (profiler.pass + 1) % profiler.own.passes;
    call->isAllPassSubmitted = profiler.pass == 0;
    return CUPTI_SUCCESS;
}

CUptiResult cuptiRangeProfilerDecodeData(CUpti_RangeProfiler_DecodeData_Params *call)
{
    call->numOfRangeDropped = 0;
    for (int i = 0; i < KNOWN_METRICS; i++) {
        profiler.data->values[i] += profiler.pending.values[i];
        profiler.data->passes[i] += profiler.pending.passes[i];
    }
    profiler.pending = (counter_data){0};
    return CUPTI_SUCCESS;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
