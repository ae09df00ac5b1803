/* The fake driver's objects and its model of time, shared by its entry points. */
#ifndef TEST_FAKE_CUDA_MODEL_H
#define TEST_FAKE_CUDA_MODEL_H

#include "gpu/driver.h"
#include "support/fake_cuda.h"

#pragma GCC visibility push(default)
#define DECLARE(field, name, parameters) int name parameters;
FW_CUDA_FUNCTIONS(DECLARE)
int cuInit(unsigned flags);
int cuCtxSetCurrent(void *context);
int cuDevicePrimaryCtxReset_v2(int device);
#pragma GCC visibility pop

enum {
    INVALID_HANDLE = 400,
    ILLEGAL_ADDRESS = 700,
    CAPTURE_UNSUPPORTED = FW_CUDA_STREAM_CAPTURE_UNSUPPORTED,
    CAPTURE_INVALIDATED = 901,
    CAPTURE_MODE_GLOBAL = 0,
    MOST_PUSHED = 8
};

typedef enum { STREAM, EVENT, MEMORY, GRAPH } object_kind;

/* A launch of fw_stamp. A graph has at most two. */
typedef struct {
    void *address;
    int64_t start_ns, counted_ns;
} fake_stamp;

typedef struct {
    fake_stamp items[2];
    int count;
} fake_stamps;

/* Anything that belongs to a context. Objects are never freed, so that misuse is caught. */
typedef struct object {
    struct object *next;
    object_kind kind;
    struct fake_context *context;
    bool dead;
    int64_t ns;    /* when a stream or event is done; how long a graph lasts */
    bool blocking; /* the stream keeps in step with the legacy one */
    bool capturing, capture_is_global, capture_spoilt;
    int64_t captured_ns;
    fake_cuda_work *nodes; /* of a capture or graph, timed from its start */
    size_t node_count;
    fake_stamps captured_stamps;
    bool dirty; /* test_spin has run in the stream since fw_sweep */
    void *memory;
} object;

typedef struct fake_context {
    object *objects, *streams, *legacy;
    unsigned long long id;
    int device, references, error;
    bool active;
} fake_context;

extern _Atomic bool initialised;
extern _Thread_local fake_context *context_stack[MOST_PUSHED];
extern _Thread_local int stack_top, capture_mode;

/* Begins every entry point: one lock guards the whole driver. */
#define ENTER()                                                                                    \
    if (!initialised)                                                                              \
        return FW_CUDA_NOT_INITIALIZED;                                                            \
    __attribute__((cleanup(unlock_driver), unused)) const int locked = lock_driver()
int lock_driver(void);
void unlock_driver(const int *locked);

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const int tried = (call);                                                                  \
        if (tried)                                                                                 \
            return tried;                                                                          \
    } while (0)

/* Returns the call's status, and tells the tool of its entry and exit. */
#define RETURN_TRACED(call) RETURN_TRACED_LAUNCH(call, NULL)
#define RETURN_TRACED_LAUNCH(call, launch)                                                         \
    if (fake_cuda.tool)                                                                            \
        fake_cuda.tool->on_call(__func__, current(), NULL, launch);                                \
    const int traced_status = (call);                                                              \
    if (fake_cuda.tool)                                                                            \
        fake_cuda.tool->on_call(__func__, current(), &traced_status, launch);                      \
    return traced_status

int64_t now_ns(void);
void sleep_until(int64_t ns);

fake_context *current(void);
int usable(const fake_context *owner);

object *make(fake_context *owner, object_kind kind);
object *alive(void *handle, object_kind kind);
int destroy(void *handle, object_kind kind);
int find_stream(void *handle, object **stream);

/* Whether one stream's work waits for the other's. */
bool in_step(const object *a, const object *b);

/* When a stream, with all that it must wait for, is done; given NULL, the whole context. */
int64_t done_ns(const fake_context *owner, const object *stream);

/* Spoils the captures that a wait or a query would, and fails if there was one. */
int spoil_captures(const fake_context *owner, const object *stream, bool whole_context);

/* Returns when the work starts. */
int64_t queue_work(object *stream, int64_t latency_ns, int64_t ns);

int wait_for_stream(void *stream);

/* Tells the tool of work in a stream, or adds it to the capture. */
void report_work(object *stream, fake_cuda_work work);

#endif
