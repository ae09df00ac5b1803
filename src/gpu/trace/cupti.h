/* The little of CUPTI 12 and 13 that the tracer needs, so that it builds without CUDA's headers.
 * Each struct is the beginning of CUPTI's own, and every function returns a CUptiResult. */
#ifndef FW_GPU_TRACE_CUPTI_H
#define FW_GPU_TRACE_CUPTI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    FW_CUPTI_SUCCESS = 0,
    FW_CUPTI_MULTIPLE_SUBSCRIBERS = 39,

    FW_CUPTI_DOMAIN_DRIVER = 1,
    FW_CUPTI_DOMAIN_RESOURCE = 3,
    FW_CUPTI_GRAPH_NODE_CREATED = 13,
    FW_CUPTI_ENTER = 0,

    FW_CUPTI_KIND_COPY = 1,
    FW_CUPTI_KIND_FILL = 2,
    FW_CUPTI_KIND_KERNEL = 10,
    FW_CUPTI_KIND_PEER_COPY = 22,

    FW_CUPTI_COPY_HOST_TO_DEVICE = 1,
    FW_CUPTI_COPY_DEVICE_TO_HOST = 2,
    FW_CUPTI_COPY_HOST_TO_ARRAY = 3,
    FW_CUPTI_COPY_ARRAY_TO_HOST = 4,
    FW_CUPTI_COPY_HOST_TO_HOST = 9,
    FW_CUPTI_COPY_PEER_TO_PEER = 10,
    FW_CUPTI_MEMORY_PAGEABLE = 1,

    FW_CUPTI_ATTRIBUTE_ZEROED_BUFFERS = 5,
    FW_CUPTI_ATTRIBUTE_BUFFER_PER_THREAD = 9,
    FW_CUPTI_FLUSH_FORCED = 1
};

/* CUpti_CallbackData */
typedef struct {
    int site;
    const char *function;
    const void *parameters;
    const int *status; /* at the exit */
    const char *symbol;
    void *context;
    uint32_t context_number;
    uint64_t *scratch; /* the same word at the entry and the exit */
    uint32_t correlation;
} fw_cupti_call;

/* CUpti_ActivityKernel9 and later */
typedef struct {
    uint32_t kind;
    uint32_t unused[3];
    uint64_t start, end, completed;
    uint32_t device, context, stream;
    uint32_t shape[10];
    uint32_t correlation;
    int64_t grid;
    const char *symbol;
} fw_cupti_kernel;

/* CUpti_ActivityMemcpy5 and later. CUpti_ActivityMemset4 differs only in the four bytes after the
 * kind, and CUpti_ActivityMemcpyPtoP4 in the place of the correlation. */
typedef struct {
    uint32_t kind;
    uint8_t direction, from_memory, to_memory, flags;
    uint64_t bytes, start, end;
    uint32_t device, context, stream, correlation;
    uint32_t unused[3];
    uint32_t peer_correlation;
} fw_cupti_copy;

typedef void fw_cupti_callback(void *user, int domain, uint32_t id, const void *data);
typedef void fw_cupti_buffer_request(uint8_t **buffer, size_t *size, size_t *most_records);
typedef void fw_cupti_buffer_return(void *context, uint32_t stream, uint8_t *buffer, size_t size,
                                    size_t used);

/* X(field, exported name, parameters) */
/* clang-format off */
#define FW_CUPTI_FUNCTIONS(X) \
    X(error_name, cuptiGetResultString, (int error, const char **name)) \
    X(subscribe, cuptiSubscribe, (void **subscriber, fw_cupti_callback *callback, void *user)) \
    X(unsubscribe, cuptiUnsubscribe, (void *subscriber)) \
    X(callback_name, cuptiGetCallbackName, (int domain, uint32_t id, const char **name)) \
    X(callback_enable, cuptiEnableCallback, \
      (uint32_t enable, void *subscriber, int domain, uint32_t id)) \
    X(set_attribute, cuptiActivitySetAttribute, (int attribute, size_t *size, void *value)) \
    X(set_clock, cuptiActivityRegisterTimestampCallback, (uint64_t (*clock)(void))) \
    X(set_buffers, cuptiActivityRegisterCallbacks, \
      (fw_cupti_buffer_request *request, fw_cupti_buffer_return *give_back)) \
    X(enable, cuptiActivityEnable, (int kind)) \
    X(disable, cuptiActivityDisable, (int kind)) \
    X(flush, cuptiActivityFlushAll, (uint32_t flags)) \
    X(next_record, cuptiActivityGetNextRecord, (uint8_t *buffer, size_t used, void **record)) \
    X(dropped, cuptiActivityGetNumDroppedRecords, (void *context, uint32_t stream, size_t *count))
/* clang-format on */

typedef struct {
#define FW_CUPTI_FIELD(field, name, parameters) int(*field) parameters;
    FW_CUPTI_FUNCTIONS(FW_CUPTI_FIELD)
#undef FW_CUPTI_FIELD
    void *library;
} fw_cupti_functions;

/* Filled once, by fw_cupti_load(). */
extern fw_cupti_functions fw_cupti;

#define FW_CUPTI_IS_MISSING                                                                        \
    "libcupti 12 or 13 was not found (it comes with the CUDA Toolkit, and with pip install "       \
    "nvidia-cuda-cupti)"

/* False if no libcupti suits the driver. One thread at a time. */
bool fw_cupti_load(void);

#endif
