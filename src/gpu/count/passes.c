#include "gpu/count/passes.h"

#include "gpu/card.h"
#include "gpu/context.h"
#include "gpu/count/cupti_profiler.h"
#include "gpu/trace/tracer.h"
#include "results/record_merge.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* Two passes saw the same work if they agree to this fraction, the accuracy that is promised. */
#define SAME_WORK_FRACTION 0.005

/* The profiler in one context. It keeps the schedule that it first starts with, and makes that
 * schedule's passes in turn. It stays enabled, since enabling it takes 150 ms. */
typedef struct counter_session {
    struct counter_session *next;
    void *context;
    uint64_t context_id;
    bool failed;
    fw_metric_plan plan;
    void *profiler;
    const fw_pass_schedule *schedule;
    size_t next_pass;
    fw_counter_data spare; /* for the passes that it is only taken through */
} counter_session;

/* The lock is held throughout a pass. Reports read the obstacle and the roofs without it. */
static pthread_mutex_t pass_lock = PTHREAD_MUTEX_INITIALIZER;
static counter_session *counter_sessions, *session_in_pass;
static const char *_Atomic counters_obstacle;
static fw_roofs counted_roofs;
static atomic_bool has_counted_roofs;
static __attribute__((tls_model("initial-exec"))) _Thread_local bool pass_calls_cuda;

bool fw_pass_is_calling_cuda(void)
{
    return pass_calls_cuda;
}

const char *fw_counters_obstacle(void)
{
    return counters_obstacle;
}

fw_roofs fw_counted_roofs(void)
{
    fw_roofs none;
    fw_record_init(&fw_roofs_type, &none);
    return has_counted_roofs ? counted_roofs : none;
}

static const char *explain_profiler_status(int status)
{
    static char text[200];
    if (status == FW_CUPTI_DENIED || status == FW_CUPTI_DENIED_IN_VIRTUAL_DEVICE)
        return "the driver denies this user its counters (run as root, or have the nvidia module "
               "loaded with NVreg_RestrictProfilingToAdminUsers=0)";
    if (status == FW_CUPTI_HARDWARE_BUSY || status == FW_CUPTI_OLD_PROFILER_IN_USE)
        return "another process holds the counters (end it; for DCGM, run dcgmi profile --pause)";
    if (status == FW_CUPTI_NOT_SUPPORTED || status == FW_CUPTI_VIRTUAL_DEVICE ||
        (status >= FW_CUPTI_CONFIDENTIAL_DEVICE && status <= FW_CUPTI_WSL_DEVICE))
        return "CUPTI has no such counters for this GPU (use a whole card with memory of its own, "
               "and a CUPTI as new as the card)";
    const char *name = "an unknown error";
    fw_cupti.error_name(status, &name);
    snprintf(text, sizeof text,
             "CUPTI's profiler failed with %s (end any tool that holds the counters; for DCGM, run "
             "dcgmi profile --pause)",
             name);
    return text;
}

/* A session that has failed once is not tried again. */
static bool session_goes_on(counter_session *session, int status)
{
    if (status == FW_CUPTI_SUCCESS)
        return true;
    session->failed = true;
    if (!counters_obstacle)
        counters_obstacle = explain_profiler_status(status);
    return false;
}

static bool load_profiler_once(void)
{
    static bool loaded;
    if (!loaded && !fw_cupti_load())
        counters_obstacle = FW_CUPTI_IS_MISSING;
    else if (!loaded && !(loaded = fw_profiler_load(fw_cupti.library)))
        counters_obstacle = "libcupti is older than CUDA 12.6 (put a newer one on LD_LIBRARY_PATH)";
    return loaded;
}

static void note_counted_card(int device)
{
    fw_card card;
    fw_card_describe(device, &card);
    const fw_roofs roofs = fw_card_roofs(&card);
    if (has_counted_roofs)
        fw_record_add(&fw_roofs_type, &counted_roofs, &roofs);
    else
        counted_roofs = roofs;
    has_counted_roofs = true;
}

static int open_counter_session(counter_session *session)
{
    int device = 0;
    fw_cuda()->context_device(&device);
    fw_profiler_chip_name named = FW_PROFILER_ARGUMENTS(chip_name, .device = (size_t)device);
    int status = FW_PROFILER_CALL(initialize, .reserved = NULL);
    status = status ? status : fw_profiler.chip_name(&named);
    status = status ? status : fw_metric_plan_make(named.chip, &session->plan);
    if (!status)
        note_counted_card(device);
    return status;
}

static counter_session *current_counter_session(void)
{
    void *context;
    if (!fw_cuda_in_use(&context) || !context || !load_profiler_once())
        return NULL;
    counter_session *session = counter_sessions;
    while (session && session->context != context)
        session = session->next;
    if (!session && (session = malloc(sizeof *session))) {
        *session =
            (counter_session){counter_sessions, context, .context_id = fw_context_id(context)};
        counter_sessions = session;
        session_goes_on(session, open_counter_session(session));
    }
    if (session && !session->failed && session->context_id != fw_context_id(context)) {
        session->failed = true;
        counters_obstacle =
            "CUPTI's profiler does not outlast cudaDeviceReset (reset only at the end)";
    }
    return session && !session->failed ? session : NULL;
}

static void free_counter_data(fw_counter_data *data)
{
    free(data->bytes);
    *data = (fw_counter_data){0};
}

static int make_counter_data(counter_session *session, fw_metric_set *set, fw_counter_data *data)
{
    fw_profiler_data_size sized =
        FW_PROFILER_ARGUMENTS(data_size, .profiler = session->profiler, .names = set->names,
                              .count = set->count, .ranges = 1, .nodes = 1);
    const int status = fw_profiler.data_size(&sized);
    if (status)
        return status;
    *data = (fw_counter_data){calloc(1, sized.data_size), sized.data_size};
    return data->bytes ? FW_PROFILER_CALL(clear_data, .profiler = session->profiler,
                                          .data_size = data->size, .data = data->bytes)
                       : FW_CUPTI_OUT_OF_MEMORY;
}

static int start_range(counter_session *session, fw_metric_set *set, fw_counter_data *data)
{
    void *profiler = session->profiler;
    int status = data->bytes ? FW_CUPTI_SUCCESS : make_counter_data(session, set, data);
    if (!status)
        status = FW_PROFILER_CALL(
            configure, .profiler = profiler, .config_size = session->schedule->size,
            .config = session->schedule->image, .data_size = data->size, .data = data->bytes,
            .range = FW_CUPTI_USER_RANGE, .replay = FW_CUPTI_USER_REPLAY, .ranges = 1, .levels = 1,
            .lowest_level = 1, .pass = session->next_pass, .target_level = 1);
    if (status || (status = FW_PROFILER_CALL(start, .profiler = profiler)))
        return status;
    status = FW_PROFILER_CALL(push, .profiler = profiler, .name = "flopwatch");
    if (status)
        FW_PROFILER_CALL(stop, .profiler = profiler);
    return status;
}

/* CUPTI launches a kernel of its own here, which must not be traced as the program's. */
static int stop_range(counter_session *session)
{
    fw_profiler_stop stopped = FW_PROFILER_ARGUMENTS(stop, .profiler = session->profiler);
    fw_tracer_pause();
    const int popped = FW_PROFILER_CALL(pop, .profiler = session->profiler);
    int status = fw_profiler.stop(&stopped);
    status = status || popped ? (popped ? popped : status)
                              : FW_PROFILER_CALL(decode, .profiler = session->profiler);
    fw_tracer_resume();
    session->next_pass = (session->next_pass + 1) % session->schedule->passes;
    return status;
}

static int change_schedule(counter_session *session, const fw_pass_schedule *schedule)
{
    fw_profiler_enable enabled = FW_PROFILER_ARGUMENTS(enable, .context = session->context);
    int status = session->profiler ? FW_PROFILER_CALL(disable, .profiler = session->profiler)
                                   : FW_CUPTI_SUCCESS;
    status = status ? status : fw_profiler.enable(&enabled);
    session->profiler = enabled.profiler;
    session->schedule = schedule;
    session->next_pass = 0;
    free_counter_data(&session->spare);
    return status;
}

static int turn_to_pass(counter_session *session, fw_metric_set *set, size_t pass)
{
    int status = session->schedule == set->schedule ? FW_CUPTI_SUCCESS
                                                    : change_schedule(session, set->schedule);
    while (!status && session->next_pass != pass) {
        status = start_range(session, set, &session->spare);
        status = status ? status : stop_range(session);
    }
    return status;
}

static int start_pass(counter_session *session, fw_gpu_count *count)
{
    fw_metric_set *set = &session->plan.sets[count->set];
    int status = turn_to_pass(session, set, set->first_pass + count->pass);
    if (status)
        return status;
    if (count->set == FW_METRICS_ARITHMETIC)
        fw_tracer_pause(); /* or these counters would silently read 0 */
    status = start_range(session, set, &count->data);
    if (status && count->set == FW_METRICS_ARITHMETIC)
        fw_tracer_resume();
    return status;
}

void fw_pass_wait(void)
{
    pass_calls_cuda = true;
    fw_cuda()->context_synchronize();
    pass_calls_cuda = false;
}

bool fw_pass_begin(fw_gpu_count *count)
{
    if (pthread_mutex_trylock(&pass_lock) != 0)
        return false;
    pass_calls_cuda = true;
    session_in_pass = current_counter_session();
    const bool started = session_in_pass && fw_cuda()->context_synchronize() == FW_CUDA_SUCCESS &&
                         session_goes_on(session_in_pass, start_pass(session_in_pass, count));
    pass_calls_cuda = false;
    if (!started)
        pthread_mutex_unlock(&pass_lock);
    return started;
}

static int finish_pass(counter_session *session, fw_gpu_count *count)
{
    fw_metric_set *set = &session->plan.sets[count->set];
    int status = stop_range(session);
    if (count->set == FW_METRICS_ARITHMETIC)
        fw_tracer_resume();
    if (status || ++count->pass < set->passes)
        return status;
    status = fw_metric_set_read(set, count->data.bytes, count->data.size, count->seen);
    fw_gpu_count_free(count);
    count->pass = 0;
    count->set++;
    if (count->set == FW_METRICS_TENSOR && count->seen[FW_SEEN_TENSOR_CYCLES] == 0)
        count->set++;
    return status;
}

bool fw_pass_end(fw_gpu_count *count)
{
    pass_calls_cuda = true;
    const bool ran = fw_cuda()->context_synchronize() == FW_CUDA_SUCCESS;
    const int status = finish_pass(session_in_pass, count);
    const bool read = ran && session_goes_on(session_in_pass, status);
    pass_calls_cuda = false;
    pthread_mutex_unlock(&pass_lock);
    return read;
}

void fw_gpu_count_free(fw_gpu_count *count)
{
    free_counter_data(&count->data);
}

static bool is_same_amount(double one, double other)
{
    return fabs(one - other) <= SAME_WORK_FRACTION * fmax(one, other);
}

static bool used_tensor_cores(const fw_gpu_count *count)
{
    double flops = 0;
    for (int unit = FW_UNIT_TENSOR_FP64; unit < FW_UNIT_COUNT; unit++)
        flops += count->seen[unit];
    return flops > 0;
}

/* Instructions tell one piece of work from another, except in kernels for tensor cores, which spin
 * while they wait for their operands. */
bool fw_passes_agree(const fw_gpu_count *count, double extra)
{
    const double first = count->seen[FW_SEEN_INSTRUCTIONS];
    const double last = count->seen[FW_SEEN_PATCHED_INSTRUCTIONS];
    if (used_tensor_cores(count) || count->set == FW_METRICS_TENSOR)
        return last > 0;
    return is_same_amount(first, last) || (last > 0 && first > last && first - last <= extra);
}

bool fw_pass_confirms(const fw_gpu_count *count, const fw_gpu_count *check)
{
    const double *first = count->seen, *again = check->seen;
    if (!used_tensor_cores(count))
        return is_same_amount(first[FW_SEEN_INSTRUCTIONS], again[FW_SEEN_INSTRUCTIONS]);
    return first[FW_SEEN_TENSOR_CYCLES] > 0
               ? is_same_amount(first[FW_SEEN_TENSOR_CYCLES], again[FW_SEEN_TENSOR_CYCLES])
               : is_same_amount(first[FW_UNIT_TENSOR_FP64], again[FW_UNIT_TENSOR_FP64]);
}
