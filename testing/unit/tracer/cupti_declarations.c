/* The library's own declarations against CUPTI's headers. A difference does not compile. */
#include "gpu/trace/cupti.h"

#include <cupti.h>

#define SAME(own, real) _Static_assert((size_t)(own) == (size_t)(real), #own)
#define SAME_MEMBER(own, member, real, real_member)                                                \
    SAME(offsetof(own, member), offsetof(real, real_member));                                      \
    SAME(sizeof(__typeof__(((own *)0)->member)), sizeof(__typeof__(((real *)0)->real_member)))

SAME(FW_CUPTI_SUCCESS, CUPTI_SUCCESS);
SAME(FW_CUPTI_MULTIPLE_SUBSCRIBERS, CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED);
SAME(FW_CUPTI_DOMAIN_DRIVER, CUPTI_CB_DOMAIN_DRIVER_API);
SAME(FW_CUPTI_DOMAIN_RESOURCE, CUPTI_CB_DOMAIN_RESOURCE);
SAME(FW_CUPTI_GRAPH_NODE_CREATED, CUPTI_CBID_RESOURCE_GRAPHNODE_CREATED);
SAME(FW_CUPTI_ENTER, CUPTI_API_ENTER);
SAME(FW_CUPTI_KIND_COPY, CUPTI_ACTIVITY_KIND_MEMCPY);
SAME(FW_CUPTI_KIND_FILL, CUPTI_ACTIVITY_KIND_MEMSET);
SAME(FW_CUPTI_KIND_KERNEL, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
SAME(FW_CUPTI_KIND_PEER_COPY, CUPTI_ACTIVITY_KIND_MEMCPY2);
SAME(FW_CUPTI_COPY_HOST_TO_DEVICE, CUPTI_ACTIVITY_MEMCPY_KIND_HTOD);
SAME(FW_CUPTI_COPY_DEVICE_TO_HOST, CUPTI_ACTIVITY_MEMCPY_KIND_DTOH);
SAME(FW_CUPTI_COPY_HOST_TO_ARRAY, CUPTI_ACTIVITY_MEMCPY_KIND_HTOA);
SAME(FW_CUPTI_COPY_ARRAY_TO_HOST, CUPTI_ACTIVITY_MEMCPY_KIND_ATOH);
SAME(FW_CUPTI_COPY_HOST_TO_HOST, CUPTI_ACTIVITY_MEMCPY_KIND_HTOH);
SAME(FW_CUPTI_COPY_PEER_TO_PEER, CUPTI_ACTIVITY_MEMCPY_KIND_PTOP);
SAME(FW_CUPTI_MEMORY_PAGEABLE, CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE);
SAME(FW_CUPTI_ATTRIBUTE_ZEROED_BUFFERS, CUPTI_ACTIVITY_ATTR_ZEROED_OUT_ACTIVITY_BUFFER);
#if CUPTI_API_VERSION >= 21 /* CUDA 12.3 */
SAME(FW_CUPTI_ATTRIBUTE_BUFFER_PER_THREAD, CUPTI_ACTIVITY_ATTR_PER_THREAD_ACTIVITY_BUFFER);
#endif
SAME(FW_CUPTI_FLUSH_FORCED, CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);

SAME_MEMBER(fw_cupti_call, site, CUpti_CallbackData, callbackSite);
SAME_MEMBER(fw_cupti_call, status, CUpti_CallbackData, functionReturnValue);
SAME_MEMBER(fw_cupti_call, symbol, CUpti_CallbackData, symbolName);
SAME_MEMBER(fw_cupti_call, context, CUpti_CallbackData, context);
SAME_MEMBER(fw_cupti_call, correlation, CUpti_CallbackData, correlationId);

#define SAME_PLACE(own, real)                                                                      \
    SAME_MEMBER(own, kind, real, kind);                                                            \
    SAME_MEMBER(own, start, real, start);                                                          \
    SAME_MEMBER(own, end, real, end);                                                              \
    SAME_MEMBER(own, device, real, deviceId);                                                      \
    SAME_MEMBER(own, stream, real, streamId)
#define SAME_KERNEL(real)                                                                          \
    SAME_PLACE(fw_cupti_kernel, real);                                                             \
    SAME_MEMBER(fw_cupti_kernel, correlation, real, correlationId);                                \
    SAME_MEMBER(fw_cupti_kernel, symbol, real, name)
#define SAME_FILL(real, own_correlation)                                                           \
    SAME_PLACE(fw_cupti_copy, real);                                                               \
    SAME_MEMBER(fw_cupti_copy, bytes, real, bytes);                                                \
    SAME_MEMBER(fw_cupti_copy, own_correlation, real, correlationId)
#define SAME_COPY(real, own_correlation)                                                           \
    SAME_FILL(real, own_correlation);                                                              \
    SAME_MEMBER(fw_cupti_copy, direction, real, copyKind);                                         \
    SAME_MEMBER(fw_cupti_copy, from_memory, real, srcKind);                                        \
    SAME_MEMBER(fw_cupti_copy, to_memory, real, dstKind)

SAME_KERNEL(CUpti_ActivityKernel9);
SAME_FILL(CUpti_ActivityMemset4, correlation);
SAME_COPY(CUpti_ActivityMemcpy5, correlation);
SAME_COPY(CUpti_ActivityMemcpyPtoP4, peer_correlation);
#if CUPTI_API_VERSION >= 130000
SAME_KERNEL(CUpti_ActivityKernel10);
SAME_COPY(CUpti_ActivityMemcpy6, correlation);
#endif

#define EXISTS(field, name, parameters) SAME(sizeof(&(name)), sizeof fw_cupti.field);
FW_CUPTI_FUNCTIONS(EXISTS)
