/* The little of CUPTI's range profiler, from release 12.6, that counting needs. Each function takes
 * one struct, which begins with its own size, and returns a CUptiResult. */
#ifndef FW_GPU_COUNT_CUPTI_PROFILER_H
#define FW_GPU_COUNT_CUPTI_PROFILER_H

#include "gpu/trace/cupti.h"

enum {
    FW_CUPTI_OUT_OF_MEMORY = 8,
    FW_CUPTI_HARDWARE_BUSY = 26,
    FW_CUPTI_NOT_SUPPORTED = 27,
    FW_CUPTI_VIRTUAL_DEVICE = 33,
    FW_CUPTI_DENIED = 35,
    FW_CUPTI_OLD_PROFILER_IN_USE = 36,
    FW_CUPTI_DENIED_IN_VIRTUAL_DEVICE = 40,
    FW_CUPTI_CONFIDENTIAL_DEVICE = 41, /* and then four more kinds of device without counters */
    FW_CUPTI_WSL_DEVICE = 45,

    FW_CUPTI_RANGE_PROFILER = 0,
    FW_CUPTI_USER_RANGE = 2,
    FW_CUPTI_USER_REPLAY = 3
};

/* X(field, exported name, last member, members) */
/* clang-format off */
#define FW_PROFILER_FUNCTIONS(X) \
    X(initialize, cuptiProfilerInitialize, reserved, ) \
    X(chip_name, cuptiDeviceGetChipName, chip, size_t device; const char *chip;) \
    X(host_open, cuptiProfilerHostInitialize, host, \
      int type; const char *chip; const uint8_t *availability; void *host;) \
    X(host_close, cuptiProfilerHostDeinitialize, host, void *host;) \
    X(describe, cuptiProfilerHostGetMetricProperties, type, \
      void *host; const char *name; const char *texts[3]; int type;) \
    X(add_metrics, cuptiProfilerHostConfigAddMetrics, count, \
      void *host; const char **names; size_t count;) \
    X(config_size, cuptiProfilerHostGetConfigImageSize, config_size, \
      void *host; size_t config_size;) \
    X(config, cuptiProfilerHostGetConfigImage, config, \
      void *host; size_t config_size; uint8_t *config;) \
    X(passes, cuptiProfilerHostGetNumOfPasses, passes, \
      size_t config_size; uint8_t *config; size_t passes;) \
    X(evaluate, cuptiProfilerHostEvaluateToGpuValues, values, \
      void *host; const uint8_t *data; size_t data_size; size_t range; const char **names; \
      size_t count; double *values;) \
    X(enable, cuptiRangeProfilerEnable, profiler, void *context; void *profiler;) \
    X(disable, cuptiRangeProfilerDisable, profiler, void *profiler;) \
    X(data_size, cuptiRangeProfilerGetCounterDataSize, data_size, \
      void *profiler; const char **names; size_t count; size_t ranges; uint32_t nodes; \
      size_t data_size;) \
    X(clear_data, cuptiRangeProfilerCounterDataImageInitialize, data, \
      void *profiler; size_t data_size; uint8_t *data;) \
    X(configure, cuptiRangeProfilerSetConfig, target_level, \
      void *profiler; size_t config_size; const uint8_t *config; size_t data_size; uint8_t *data; \
      int range; int replay; size_t ranges; uint16_t levels; uint16_t lowest_level; size_t pass; \
      uint16_t target_level;) \
    X(start, cuptiRangeProfilerStart, profiler, void *profiler;) \
    X(push, cuptiRangeProfilerPushRange, name, void *profiler; const char *name;) \
    X(pop, cuptiRangeProfilerPopRange, profiler, void *profiler;) \
    X(stop, cuptiRangeProfilerStop, finished, \
      void *profiler; size_t next_pass; size_t next_level; uint8_t finished;) \
    X(decode, cuptiRangeProfilerDecodeData, dropped, void *profiler; size_t dropped;)
/* clang-format on */

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FW_PROFILER_STRUCT(field, name, last, members)                                             \
    typedef struct {                                                                               \
        size_t size;                                                                               \
        void *reserved;                                                                            \
        members                                                                                    \
    } fw_profiler_##field;                                                                         \
    enum {                                                                                         \
        fw_profiler_##field##_bytes =                                                              \
            offsetof(fw_profiler_##field, last) + sizeof(((fw_profiler_##field *)0)->last)         \
    };
FW_PROFILER_FUNCTIONS(FW_PROFILER_STRUCT)
#undef FW_PROFILER_STRUCT
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct {
#define FW_PROFILER_FIELD(field, name, last, members) int (*field)(fw_profiler_##field *);
    FW_PROFILER_FUNCTIONS(FW_PROFILER_FIELD)
#undef FW_PROFILER_FIELD
} fw_profiler_functions;

/* Filled once, by fw_profiler_load(). */
extern fw_profiler_functions fw_profiler;

/* From a libcupti that is open. False if it is too old. */
bool fw_profiler_load(void *library);

/* A function's struct, with its size and the members that are named. */
#define FW_PROFILER_ARGUMENTS(field, ...)                                                          \
    (fw_profiler_##field)                                                                          \
    {                                                                                              \
        .size = fw_profiler_##field##_bytes, __VA_ARGS__                                           \
    }

/* Calls a function that gives nothing back but its status. */
#define FW_PROFILER_CALL(field, ...) fw_profiler.field(&FW_PROFILER_ARGUMENTS(field, __VA_ARGS__))

#endif
