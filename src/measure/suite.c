#include "flopwatch/suite.h"

#include "base/warn.h"
#include "gpu/card.h"
#include "gpu/context.h"
#include "results/case_repeats.h"
#include "results/machine/describe.h"
#include "results/write/cases.h"
#include "results/write/csv.h"
#include "results/write/json.h"
#include "results/write/save.h"

#include <fenv.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { SUITE_CASE_WIDTH = 28, SUITE_FAILED = 1, SUITE_INCOMPLETE = 2 };

/* What is missing is NaN, and the program may trap floating-point exceptions, so each public
 * function works with them held. */

typedef struct {
    fw_results results;
    fw_table table;
    fw_case_layout layout;
    fw_case_repeats names;
    int status;
    int64_t given_cases; /* kept or not */
} suite_state;

/* Only its address is used: it marks a suite whose state could not be allocated. */
static char suite_without_memory;

static suite_state *suite_state_of(fw_suite *suite)
{
    if (!suite->private_state) {
        suite_state *state = calloc(1, sizeof *state);
        suite->private_state = state ? (void *)state : &suite_without_memory;
        if (state) {
            fw_results_init(&state->results);
            fw_describe_machine(&state->results.machine);
            fw_describe_run(&state->results.run);
        }
    }
    return suite->private_state == &suite_without_memory ? NULL : suite->private_state;
}

static void suite_lose_case(suite_state *state, const char *cause)
{
    if (state->status != SUITE_INCOMPLETE)
        fw_warn("a case is left out of the suite: %s", cause);
    state->status = SUITE_INCOMPLETE;
}

static fw_case *suite_new_case(suite_state *state, const char *name)
{
    if (!state)
        return NULL;
    state->given_cases++;
    if (!name || !*name || state->results.cases.count == FW_MOST_CASES) {
        suite_lose_case(state, name && *name ? "the limit is 100,000 cases" : "it has no name");
        return NULL;
    }
    fw_case *record = fw_list_add(&fw_case_type, &state->results.cases);
    if (!record || !fw_case_set_name(record, name)) {
        if (record)
            fw_record_free(&fw_case_type,
                           &state->results.cases.items[--state->results.cases.count]);
        suite_lose_case(state, "out of memory");
        return NULL;
    }
    record->m = fw_case_size_in_name(record, " m=");
    record->n = fw_case_size_in_name(record, " n=");
    record->k = fw_case_size_in_name(record, " k=");
    return record;
}

/* Names the card behind a stream, in the case and in the machine. */
static void suite_describe_gpu(fw_machine *machine, fw_case *record, void *stream)
{
    fw_context context;
    if (!fw_context_enter_stream(&context, stream))
        return;
    int device = 0;
    char name[256];
    bool named = context.cuda->context_device(&device) == FW_CUDA_SUCCESS &&
                 context.cuda->device_name(name, sizeof name, device) == FW_CUDA_SUCCESS;
    fw_context_leave(&context);
    if (!named)
        return;
    record->peak_gbytes_per_second = fw_card_memory_roof(device);
    /* With this roof alone, a case that computes would get a share of the wrong one. */
    if (!fw_case_outruns_memory(record) && fw_case_rated_flops(record) > 0)
        record->peak_gbytes_per_second = NAN;
    fw_case_update_rates(record);
    record->device_index = device;
    fw_set_text(&record->device, name);
    fw_machine_add_gpu(machine, device, name);
}

static void suite_finish_case(suite_state *state, fw_case *record)
{
    if (!fw_case_number_repeat(&state->names, 0, record))
        suite_lose_case(state, "out of memory");
    if (record->status == FW_STATUS_FAILED && !state->status)
        state->status = SUITE_FAILED;
    if (!state->layout.columns) {
        void *context;
        size_t width = fw_text_width(record->name) + 4;
        state->layout.case_width = width > SUITE_CASE_WIDTH ? width : SUITE_CASE_WIDTH;
        state->layout.columns = FW_SHOW_BACKEND | FW_SHOW_INTERVAL | FW_SHOW_GFLOPS |
                                FW_SHOW_GBYTES | FW_SHOW_METHOD | FW_SHOW_STATUS |
                                (fw_cuda_in_use(&context) ? FW_SHOW_HOST_TIME | FW_SHOW_CLOCK : 0);
        fw_case_columns(&state->table, &state->layout);
    }
    fw_case_row(&state->table, &state->layout, record);
    fw_table_print_new(&state->table, stdout);
}

static void suite_add_on_stream(fw_suite *suite, const char *name,
                                const fw_measurement *measurement, double flops, double bytes,
                                void *stream)
{
    fenv_t floating_point;
    feholdexcept(&floating_point);
    suite_state *state = suite_state_of(suite);
    fw_case *record = suite_new_case(state, name);
    if (record) {
        record->counted_flops = measurement->flops > 0 ? measurement->flops : NAN;
        record->counted_bytes = measurement->bytes > 0 ? measurement->bytes : NAN;
        record->flops = flops > 0 ? flops : NAN;
        record->bytes = bytes > 0 ? bytes : NAN;
        if (!fw_case_set_measurement(record, measurement))
            suite_lose_case(state, "out of memory");
        if (record->status == FW_STATUS_OK) {
            const bool on_gpu = measurement->method != FW_METHOD_HOST;
            fw_set_text(&record->backend, on_gpu ? "cuda" : "cpu");
            if (on_gpu)
                suite_describe_gpu(&state->results.machine, record, stream);
        }
        suite_finish_case(state, record);
    }
    fesetenv(&floating_point);
}

void fw_suite_add(fw_suite *suite, const char *name, const fw_measurement *measurement,
                  double flops, double bytes)
{
    if (measurement)
        suite_add_on_stream(suite, name, measurement, flops, bytes, NULL);
    else
        fw_suite_fail(suite, name, "no measurement was given");
}

int fw_suite_measure(fw_suite *suite, const char *name, const fw_benchmark *benchmark, double flops,
                     double bytes)
{
    fw_measurement measurement;
    int status = fw_measure(benchmark, &measurement);
    suite_add_on_stream(suite, name, &measurement, flops, bytes,
                        benchmark ? benchmark->stream : NULL);
    return status;
}

static void suite_add_unmeasured(fw_suite *suite, const char *name, fw_status status,
                                 const char *reason)
{
    fenv_t floating_point;
    feholdexcept(&floating_point);
    suite_state *state = suite_state_of(suite);
    fw_case *record = suite_new_case(state, name);
    if (record) {
        fw_case_set_status(record, status, reason);
        suite_finish_case(state, record);
    }
    fesetenv(&floating_point);
}

void fw_suite_fail(fw_suite *suite, const char *name, const char *reason)
{
    suite_add_unmeasured(suite, name, FW_STATUS_FAILED, reason);
}

void fw_suite_skip(fw_suite *suite, const char *name, const char *reason)
{
    suite_add_unmeasured(suite, name, FW_STATUS_SKIPPED, reason);
}

static void suite_save(suite_state *state, const char *path, fw_results_writer *writer)
{
    int error = path && *path ? fw_save_results(path, writer, &state->results) : 0;
    if (error) {
        fw_warn("cannot write %s: %s", fw_text_excerpt(path).text, strerror(error));
        state->status = SUITE_INCOMPLETE;
    }
}

static void suite_save_for_collector(suite_state *state)
{
    static atomic_int suites_saved; /* so that each suite of a process can have its own file */
    const char *pattern = getenv(FW_BENCH_JSON_VARIABLE);
    char *path = pattern ? fw_path_for_process(pattern, suites_saved++) : NULL;
    if (pattern && !path)
        suite_lose_case(state, "out of memory");
    suite_save(state, path, fw_write_json);
    free(path);
}

static void suite_note_lost_cases(suite_state *state)
{
    const int64_t lost = state->given_cases - (int64_t)state->results.cases.count;
    if (lost == 0)
        return;
    char note[64];
    snprintf(note, sizeof note, "Cases left out of the suite: %lld.", (long long)lost);
    fw_table_note(&state->table, "%s", note);
    fw_texts_add(&state->results.run.notes, note);
}

int fw_suite_finish(fw_suite *suite)
{
    suite_state *state = suite_state_of(suite);
    suite->private_state = NULL;
    if (!state) {
        fw_warn("the suite's results are lost: out of memory");
        return SUITE_INCOMPLETE;
    }
    fenv_t floating_point;
    feholdexcept(&floating_point);
    fw_case_notes(&state->table, &state->results.cases);
    suite_note_lost_cases(state);
    fw_table_print_new(&state->table, stdout);
    suite_save(state, suite->json, fw_write_json);
    suite_save(state, suite->csv, fw_write_cases_csv);
    suite_save_for_collector(state);
    if (ferror(stdout)) {
        fw_warn("cannot write the suite's table to stdout");
        state->status = SUITE_INCOMPLETE;
    }
    fesetenv(&floating_point);

    int status = state->status;
    fw_table_free(&state->table);
    fw_case_repeats_free(&state->names);
    fw_results_free(&state->results);
    free(state);
    return status;
}
