/* The library's own declarations against CUPTI's headers. A difference does not compile. */
#include "gpu/count/cupti_profiler.h"
#include "gpu/count/launch_key.h"

#include <cupti.h>
#include <cupti_profiler_host.h>
#include <cupti_range_profiler.h>
#include <cupti_target.h>

#define SAME(own, real) _Static_assert((size_t)(own) == (size_t)(real), #own)
#define SAME_PLACE(own, member, real, real_member)                                                 \
    SAME(offsetof(own, member), offsetof(real, real_member))
#define SAME_MEMBER(own, member, real, real_member)                                                \
    SAME_PLACE(fw_profiler_##own, member, CUpti_##real##_Params, real_member);                     \
    SAME(sizeof(__typeof__(((fw_profiler_##own *)0)->member)),                                     \
         sizeof(__typeof__(((CUpti_##real##_Params *)0)->real_member)))

SAME(FW_CUPTI_OUT_OF_MEMORY, CUPTI_ERROR_OUT_OF_MEMORY);
SAME(FW_CUPTI_HARDWARE_BUSY, CUPTI_ERROR_HARDWARE_BUSY);
SAME(FW_CUPTI_NOT_SUPPORTED, CUPTI_ERROR_NOT_SUPPORTED);
SAME(FW_CUPTI_VIRTUAL_DEVICE, CUPTI_ERROR_VIRTUALIZED_DEVICE_NOT_SUPPORTED);
SAME(FW_CUPTI_DENIED, CUPTI_ERROR_INSUFFICIENT_PRIVILEGES);
SAME(FW_CUPTI_OLD_PROFILER_IN_USE, CUPTI_ERROR_OLD_PROFILER_API_INITIALIZED);
SAME(FW_CUPTI_DENIED_IN_VIRTUAL_DEVICE, CUPTI_ERROR_VIRTUALIZED_DEVICE_INSUFFICIENT_PRIVILEGES);
SAME(FW_CUPTI_CONFIDENTIAL_DEVICE, CUPTI_ERROR_CONFIDENTIAL_COMPUTING_NOT_SUPPORTED);
#if CUPTI_API_VERSION >= 130000
SAME(FW_CUPTI_WSL_DEVICE, CUPTI_ERROR_WSL_DEVICE_NOT_SUPPORTED);
#endif
SAME(FW_CUPTI_RANGE_PROFILER, CUPTI_PROFILER_TYPE_RANGE_PROFILER);
SAME(FW_CUPTI_USER_RANGE, CUPTI_UserRange);
SAME(FW_CUPTI_USER_REPLAY, CUPTI_UserReplay);

/* CUPTI takes a struct of an earlier release, which ends sooner. */
SAME_MEMBER(initialize, size, Profiler_Initialize, structSize);
SAME_MEMBER(initialize, reserved, Profiler_Initialize, pPriv);
SAME_MEMBER(chip_name, device, Device_GetChipName, deviceIndex);
SAME_MEMBER(chip_name, chip, Device_GetChipName, pChipName);
SAME_MEMBER(host_open, type, Profiler_Host_Initialize, profilerType);
SAME_MEMBER(host_open, chip, Profiler_Host_Initialize, pChipName);
SAME_MEMBER(host_open, host, Profiler_Host_Initialize, pHostObject);
SAME_MEMBER(host_close, host, Profiler_Host_Deinitialize, pHostObject);
SAME_MEMBER(describe, host, Profiler_Host_GetMetricProperties, pHostObject);
SAME_MEMBER(describe, name, Profiler_Host_GetMetricProperties, pMetricName);
SAME_MEMBER(describe, type, Profiler_Host_GetMetricProperties, metricType);
SAME_MEMBER(add_metrics, host, Profiler_Host_ConfigAddMetrics, pHostObject);
SAME_MEMBER(add_metrics, names, Profiler_Host_ConfigAddMetrics, ppMetricNames);
SAME_MEMBER(add_metrics, count, Profiler_Host_ConfigAddMetrics, numMetrics);
SAME_MEMBER(config_size, host, Profiler_Host_GetConfigImageSize, pHostObject);
SAME_MEMBER(config_size, config_size, Profiler_Host_GetConfigImageSize, configImageSize);
SAME_MEMBER(config, host, Profiler_Host_GetConfigImage, pHostObject);
SAME_MEMBER(config, config_size, Profiler_Host_GetConfigImage, configImageSize);
SAME_MEMBER(config, config, Profiler_Host_GetConfigImage, pConfigImage);
SAME_MEMBER(passes, config_size, Profiler_Host_GetNumOfPasses, configImageSize);
SAME_MEMBER(passes, config, Profiler_Host_GetNumOfPasses, pConfigImage);
SAME_MEMBER(passes, passes, Profiler_Host_GetNumOfPasses, numOfPasses);
SAME_MEMBER(evaluate, host, Profiler_Host_EvaluateToGpuValues, pHostObject);
SAME_MEMBER(evaluate, data, Profiler_Host_EvaluateToGpuValues, pCounterDataImage);
SAME_MEMBER(evaluate, data_size, Profiler_Host_EvaluateToGpuValues, counterDataImageSize);
SAME_MEMBER(evaluate, names, Profiler_Host_EvaluateToGpuValues, ppMetricNames);
SAME_MEMBER(evaluate, count, Profiler_Host_EvaluateToGpuValues, numMetrics);
SAME_MEMBER(evaluate, values, Profiler_Host_EvaluateToGpuValues, pMetricValues);
SAME_MEMBER(enable, context, RangeProfiler_Enable, ctx);
SAME_MEMBER(enable, profiler, RangeProfiler_Enable, pRangeProfilerObject);
SAME_MEMBER(disable, profiler, RangeProfiler_Disable, pRangeProfilerObject);
SAME_MEMBER(data_size, profiler, RangeProfiler_GetCounterDataSize, pRangeProfilerObject);
SAME_MEMBER(data_size, names, RangeProfiler_GetCounterDataSize, pMetricNames);
SAME_MEMBER(data_size, count, RangeProfiler_GetCounterDataSize, numMetrics);
SAME_MEMBER(data_size, ranges, RangeProfiler_GetCounterDataSize, maxNumOfRanges);
SAME_MEMBER(data_size, nodes, RangeProfiler_GetCounterDataSize, maxNumRangeTreeNodes);
SAME_MEMBER(data_size, data_size, RangeProfiler_GetCounterDataSize, counterDataSize);
SAME_MEMBER(clear_data, profiler, RangeProfiler_CounterDataImage_Initialize, pRangeProfilerObject);
SAME_MEMBER(clear_data, data_size, RangeProfiler_CounterDataImage_Initialize, counterDataSize);
SAME_MEMBER(clear_data, data, RangeProfiler_CounterDataImage_Initialize, pCounterData);
SAME_MEMBER(configure, profiler, RangeProfiler_SetConfig, pRangeProfilerObject);
SAME_MEMBER(configure, config_size, RangeProfiler_SetConfig, configSize);
SAME_MEMBER(configure, config, RangeProfiler_SetConfig, pConfig);
SAME_MEMBER(configure, data_size, RangeProfiler_SetConfig, counterDataImageSize);
SAME_MEMBER(configure, data, RangeProfiler_SetConfig, pCounterDataImage);
SAME_MEMBER(configure, range, RangeProfiler_SetConfig, range);
SAME_MEMBER(configure, replay, RangeProfiler_SetConfig, replayMode);
SAME_MEMBER(configure, ranges, RangeProfiler_SetConfig, maxRangesPerPass);
SAME_MEMBER(configure, levels, RangeProfiler_SetConfig, numNestingLevels);
SAME_MEMBER(configure, lowest_level, RangeProfiler_SetConfig, minNestingLevel);
SAME_MEMBER(configure, pass, RangeProfiler_SetConfig, passIndex);
SAME_MEMBER(configure, target_level, RangeProfiler_SetConfig, targetNestingLevel);
SAME_MEMBER(start, profiler, RangeProfiler_Start, pRangeProfilerObject);
SAME_MEMBER(push, profiler, RangeProfiler_PushRange, pRangeProfilerObject);
SAME_MEMBER(push, name, RangeProfiler_PushRange, pRangeName);
SAME_MEMBER(pop, profiler, RangeProfiler_PopRange, pRangeProfilerObject);
SAME_MEMBER(stop, profiler, RangeProfiler_Stop, pRangeProfilerObject);
SAME_MEMBER(stop, next_pass, RangeProfiler_Stop, passIndex);
SAME_MEMBER(stop, finished, RangeProfiler_Stop, isAllPassSubmitted);
SAME_MEMBER(decode, profiler, RangeProfiler_DecodeData, pRangeProfilerObject);
SAME_MEMBER(decode, dropped, RangeProfiler_DecodeData, numOfRangeDropped);

#define EXISTS(field, name, last, members) SAME(sizeof(&(name)), sizeof fw_profiler.field);
FW_PROFILER_FUNCTIONS(EXISTS)

SAME_PLACE(fw_cupti_call, function, CUpti_CallbackData, functionName);
SAME_PLACE(fw_cupti_call, parameters, CUpti_CallbackData, functionParams);
SAME_PLACE(fw_cupti_call, context_number, CUpti_CallbackData, contextUid);
SAME_PLACE(fw_plain_launch, function, cuLaunchKernel_params, f);
SAME_PLACE(fw_plain_launch, sizes.grid, cuLaunchKernel_params, gridDimX);
SAME_PLACE(fw_plain_launch, sizes.block, cuLaunchKernel_params, blockDimX);
SAME_PLACE(fw_plain_launch, sizes.shared_bytes, cuLaunchKernel_params, sharedMemBytes);
SAME_PLACE(fw_plain_launch, arguments, cuLaunchKernel_params, kernelParams);
SAME_PLACE(fw_plain_launch, extra, cuLaunchKernel_params, extra);
SAME_PLACE(fw_plain_launch, sizes.shared_bytes, cuLaunchCooperativeKernel_params, sharedMemBytes);
SAME_PLACE(fw_plain_launch, arguments, cuLaunchCooperativeKernel_params, kernelParams);
SAME_PLACE(fw_extended_launch, sizes, cuLaunchKernelEx_params, config);
SAME_PLACE(fw_extended_launch, function, cuLaunchKernelEx_params, f);
SAME_PLACE(fw_extended_launch, arguments, cuLaunchKernelEx_params, kernelParams);
SAME_PLACE(fw_extended_launch, extra, cuLaunchKernelEx_params, extra);
SAME_PLACE(fw_launch_sizes, block, CUlaunchConfig, blockDimX);
SAME_PLACE(fw_launch_sizes, shared_bytes, CUlaunchConfig, sharedMemBytes);
