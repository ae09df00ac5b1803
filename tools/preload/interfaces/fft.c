/* FFTW and cuFFT. A transform's shape is given when its plan is made, and looked up each time that
 * the plan is executed. */
#include "preload/interfaces/plans.h"
#include "preload/interfaces/readers.h"
#include "preload/record/description.h"
#include "preload/record/gpu_call.h"
#include "preload/record/host_call.h"

#include <stdio.h>

/* The arguments of fft.inc that matter. */
// clang-format off
enum { PLAN, NEW_PLAN, N0, N1, N2, RANK, SIZES, DIMS, LOOP_RANK, LOOPS, BATCH, TYPE, INPUT_TYPE, OUTPUT_TYPE, STREAM,
       IN, OUT, EMBEDDING, STRIDE, OUTPUT_STRIDE, DISTANCE, FLAGS };
static const char *const argument_names[] = {
    "plan", "new_plan", "n0", "n1", "n2", "rank", "sizes", "dims", "loop_rank", "loops", "batch",
    "type", "input_type", "output_type", "stream", "in", "out", "inembed", "istride", "ostride", "idist", "flags",
    NULL};
// clang-format on

/* The bits of cufftType, and of cudaDataType's four commonest values. */
enum { CUFFT_FROM_REAL = 2, CUFFT_TO_REAL = 4, CUFFT_DOUBLE = 0x40 };
enum { DATA_DOUBLE = 1, DATA_COMPLEX = 4 };

enum { ESTIMATE_FLAG = 64 }; /* FFTW_ESTIMATE */
enum { IODIM_INTEGERS = 3 }; /* in an fftw_iodim, of which the size is the first */

static bool has_step(const fw_symbol *symbol, const char *step)
{
    return strcmp(symbol->entry->stem, step) == 0;
}

static size_t map_fft(fw_argument_map *map)
{
    fw_map_places(map, argument_names);
    map->field_count = sizeof(fw_transform) / sizeof(int64_t);
    map->on_gpu = map->symbol.interface == FW_CUFFT && has_step(&map->symbol, "execute");
    return has_step(&map->symbol, "plan") ? FW_MOST_FFT_WORDS : FW_REGISTER_WORDS;
}

/* FFTW's plans are addresses, which are even, so cuFFT's numbers are made odd. */
static inline uintptr_t handle_of(const fw_argument_map *map, const fw_frame *frame)
{
    const uint16_t *places = map->places;
    if (map->symbol.interface != FW_CUFFT)
        return places[PLAN] ? *(const uintptr_t *)fw_value_at(map, frame, places[PLAN])
                            : frame->result;
    const int number = places[PLAN] ? fw_int_at(map, frame, places[PLAN])
                                    : *(const int *)fw_word_at(frame, places[NEW_PLAN]);
    return 2 * (uintptr_t)number + 1;
}

static void read_kind(const fw_argument_map *map, const fw_frame *frame, fw_transform *transform)
{
    const uint16_t *places = map->places;
    bool is_single = map->symbol.is_single;
    transform->routine = map->symbol.entry->routine;
    if (places[TYPE]) {
        const int type = fw_int_at(map, frame, places[TYPE]);
        transform->routine = type & CUFFT_FROM_REAL ? FW_RFFT
                             : type & CUFFT_TO_REAL ? FW_IRFFT
                                                    : FW_FFT;
        is_single = !(type & CUFFT_DOUBLE);
    } else if (places[INPUT_TYPE]) {
        const int input = fw_int_at(map, frame, places[INPUT_TYPE]),
                  output = fw_int_at(map, frame, places[OUTPUT_TYPE]);
        if ((input | output) & ~(DATA_DOUBLE | DATA_COMPLEX)) {
            transform->precision = FW_ANY_PRECISION;
            return;
        }
        transform->routine = !(input & DATA_COMPLEX) ? FW_RFFT
                             : output & DATA_COMPLEX ? FW_FFT
                                                     : FW_IRFFT;
        is_single = !(input & DATA_DOUBLE);
    }
    if (transform->routine == FW_FFT)
        transform->precision = is_single ? FW_PRECISION_C : FW_PRECISION_Z;
    else
        transform->precision = is_single ? FW_PRECISION_S : FW_PRECISION_D;
}

/* The guru interface has an array of structs in C, and an array for each member in Fortran. */
static int64_t guru_size(const fw_argument_map *map, const fw_frame *frame, int argument,
                         int64_t index)
{
    const void *array = (const void *)fw_word_at(frame, map->places[argument]);
    return fw_integer_in(map, array, map->by_reference ? index : index * IODIM_INTEGERS);
}

/* From the dimension whose points lie side by side: C's last, and Fortran's first. */
static int64_t size_of(const fw_argument_map *map, const fw_frame *frame, int64_t rank,
                       int64_t dimension)
{
    const uint16_t *places = map->places;
    if (places[DIMS])
        return guru_size(map, frame, DIMS, rank - 1 - dimension);
    const int64_t index = map->by_reference ? dimension : rank - 1 - dimension;
    return places[SIZES] ? fw_integer_in(map, (const void *)fw_word_at(frame, places[SIZES]), index)
                         : fw_integer_at(map, frame, places[N0 + index]);
}

/* cuFFT ignores the strides unless it is given an embedding. */
static bool has_strides(const fw_argument_map *map, const fw_frame *frame)
{
    return map->places[STRIDE] &&
           (map->symbol.interface != FW_CUFFT || fw_word_at(frame, map->places[EMBEDDING]));
}

/* FFTW is told its arrays with the plan, and cuFFT with each execution. */
static int64_t read_manner(const fw_argument_map *map, const fw_frame *frame)
{
    const uint16_t *places = map->places;
    const bool estimated = places[FLAGS] && fw_int_at(map, frame, places[FLAGS]) & ESTIMATE_FLAG;
    const bool in_place =
        places[IN] && fw_word_at(frame, places[IN]) == fw_word_at(frame, places[OUT]);
    const bool interleaved =
        has_strides(map, frame) &&
        fw_integer_at(map, frame, places[DISTANCE]) < fw_integer_at(map, frame, places[STRIDE]);
    return estimated * FW_FFT_ESTIMATED | in_place * FW_FFT_IN_PLACE |
           interleaved * FW_FFT_INTERLEAVED;
}

static fw_transform read_transform(const fw_argument_map *map, const fw_frame *frame)
{
    const uint16_t *places = map->places;
    fw_transform transform = {
        .m = 1, .n = 1, .k = 1, .batch = 1, .manner = read_manner(map, frame)};
    read_kind(map, frame, &transform);
    transform.rank = places[RANK] ? fw_int_at(map, frame, places[RANK])
                     : places[N2] ? 3
                     : places[N1] ? 2
                                  : 1;
    for (int64_t i = 0; i < transform.rank; i++)
        *(i == 0   ? &transform.m
          : i == 1 ? &transform.n
                   : &transform.k) *= size_of(map, frame, transform.rank, i);
    if (has_strides(map, frame)) {
        transform.input_step = fw_integer_at(map, frame, places[STRIDE]);
        transform.output_step = fw_integer_at(map, frame, places[OUTPUT_STRIDE]);
    }
    if (places[BATCH])
        transform.batch = fw_integer_at(map, frame, places[BATCH]);
    for (int i = 0; places[LOOPS] && i < fw_int_at(map, frame, places[LOOP_RANK]); i++)
        transform.batch *= guru_size(map, frame, LOOPS, i);
    return transform;
}

/* The arguments are read only once the library has accepted them. */
static void make_plan(fw_profiled_thread *thread, const fw_argument_map *map, fw_frame *frame)
{
    fw_shape_key key = {.map = map};
    fw_call_ticks ticks;
    const bool counted =
        fw_run_host_call(thread, map, frame, fw_shapes_find(&thread->shapes, &key), &ticks);
    if (map->symbol.interface == FW_CUFFT ? (int)frame->result == 0 : handle_of(map, frame) != 0) {
        const fw_transform transform = read_transform(map, frame);
        memcpy(key.values, &transform, sizeof transform);
        fw_fft_plan *plan = fw_fft_plan_get(handle_of(map, frame));
        if (plan)
            plan->transform = transform;
    } else {
        key.variant.outcome = FW_OUTCOME_STATUS;
    }
    if (counted)
        fw_count_host_call(thread, fw_shapes_find(&thread->shapes, &key), ticks);
}

void *fw_fft_read_plan(const fw_argument_map *map, const fw_frame *frame, fw_shape_key *key)
{
    const fw_fft_plan *plan = fw_fft_plan_find(handle_of(map, frame));
    if (plan)
        memcpy(key->values, &plan->transform, sizeof plan->transform);
    if (plan && map->places[IN])
        key->values[offsetof(fw_transform, manner) / sizeof(int64_t)] |= read_manner(map, frame);
    return plan ? plan->stream : NULL;
}

static void execute_on_host(fw_profiled_thread *thread, const fw_argument_map *map, fw_frame *frame)
{
    fw_shape_key key = {.map = map};
    fw_fft_read_plan(map, frame, &key);
    fw_time_busy_call(thread, map, frame, fw_shapes_follow_key(&thread->shapes, &key));
}

static void set_stream(fw_profiled_thread *thread, const fw_argument_map *map, fw_frame *frame)
{
    (void)thread;
    fw_forward(frame, map->target, map->stack_words);
    fw_fft_plan *plan = (int)frame->result == 0 ? fw_fft_plan_get(handle_of(map, frame)) : NULL;
    if (plan)
        plan->stream = (void *)fw_word_at(frame, map->places[STREAM]);
}

static void destroy_plan(fw_profiled_thread *thread, const fw_argument_map *map, fw_frame *frame)
{
    (void)thread;
    fw_fft_plan *plan = fw_fft_plan_find(handle_of(map, frame));
    if (plan) {
        plan->transform = (fw_transform){0};
        plan->stream = NULL;
    }
    fw_forward(frame, map->target, map->stack_words);
}

/* The keys that the routine has, as a case string writes them. */
static void append_manner(const fw_transform *transform, fw_description *description)
{
    const int64_t manner = transform->manner;
    const bool is_complex = transform->routine == FW_FFT;
    const bool in_place = is_complex && manner & FW_FFT_IN_PLACE;
    const bool interleaved = is_complex && manner & FW_FFT_INTERLEAVED && transform->batch > 1;
    if (is_complex && !interleaved && transform->input_step > 1)
        fw_description_append(description, "incx", transform->input_step);
    if (is_complex && !interleaved && !in_place && transform->output_step > 1)
        fw_description_append(description, "incy", transform->output_step);
    const size_t length = strlen(description->name);
    snprintf(description->name + length, FW_CALL_TEXT_SIZE - length, "%s%s%s",
             manner & FW_FFT_ESTIMATED ? " plan=estimate" : "", in_place ? " place=in" : "",
             interleaved ? " layout=interleaved" : "");
}

/* "zfft m=64 n=64 k=1 batch=8", and "zfft_plan" with the same sizes. */
static void describe_fft(const fw_shape_key *key, fw_description *description)
{
    fw_transform transform;
    memcpy(&transform, key->values, sizeof transform);
    if (transform.batch == 0) {
        fw_describe_name(key, description);
        return;
    }
    const fw_call call = {.routine = (fw_routine_id)transform.routine,
                          .precision = (fw_precision)transform.precision,
                          .m = transform.m,
                          .n = transform.n,
                          .k = transform.k,
                          .batch = transform.batch};
    const bool plans = has_step(&key->map->symbol, "plan");
    char stem[FW_ROUTINE_NAME_SIZE] = "xfft";
    if (call.routine != FW_UNRATED)
        fw_routine_name(call.routine, call.precision, stem);
    else if (call.precision != FW_ANY_PRECISION)
        snprintf(stem, sizeof stem, "%sfft_r2r", fw_precisions[call.precision].prefix);
    snprintf(description->routine, sizeof description->routine, "%s%s", stem, plans ? "_plan" : "");
    memcpy(description->name, description->routine, sizeof description->routine);
    fw_description_append(description, "m", call.m);
    fw_description_append(description, "n", call.n);
    fw_description_append(description, "k", call.k);
    if (call.batch > 1)
        fw_description_append(description, "batch", call.batch);
    append_manner(&transform, description);
    if (transform.rank > 3)
        fw_description_append(description, "rank", transform.rank);
    if (call.routine != FW_UNRATED && !plans && description->outcome == FW_OUTCOME_OK) {
        description->flops = fw_call_flops(&call);
        description->bytes = fw_call_bytes(&call);
    }
}

fw_call_reader fw_fft_reader(const fw_symbol *symbol)
{
    fw_call_reader reader = {map_fft, make_plan, describe_fft};
    if (has_step(symbol, "execute"))
        reader.make_call = symbol->interface == FW_CUFFT ? fw_time_gpu_call : execute_on_host;
    else if (!has_step(symbol, "plan"))
        reader.make_call = has_step(symbol, "stream") ? set_stream : destroy_plan;
    return reader;
}
