#include "calls.h"

#include "catalogue/rules.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>

enum { SKIPPED = 77 };

fw_backend *backend;
fw_case record;
static const char *name_pattern = "*";
static int faults; /* in the test that is running */

static void close_backend(void)
{
    fw_record_free(&fw_case_type, &record);
    fw_backend_close(backend);
}

void open_backend(int argc, char **argv)
{
    const char *name = argc > 1 ? argv[1] : "linked";
    char reason[FW_REASON_SIZE];
    backend = strcmp(name, "cuda") == 0
                  ? fw_backend_open_cuda(0, reason)
                  : fw_backend_open_cpu(strcmp(name, "linked") ? name : NULL, reason);
    if (!backend) {
        printf("skipped: %s\n", reason);
        exit(SKIPPED);
    }
    atexit(close_backend);
    fw_backend_set_threads(backend, 1);
    if (argc > 2)
        cmocka_set_test_filter(argv[2]);
    if (argc > 3)
        name_pattern = argv[3];
}

/* `like.stride[0]` is the padding. */
static void visit_if_legal(fw_call call, call_visitor *visit)
{
    const int64_t padding = call.stride[0];
    memset(call.stride, 0, sizeof call.stride);
    const fw_routine *routine = &fw_routines[call.routine];
    if (routine->selects)
        call.k = fw_smaller(call.k, call.n);
    else if (routine->family == FW_FAMILY_FFT)
        call.k = fw_smaller(call.k, call.m > 100 ? 2 : 7);
    else if (routine->family == FW_FAMILY_LAPACK && !routine->k_is_nrhs) /* reflectors */
        call.k =
            fw_smaller(call.k, fw_routine_takes(call.routine, "side") ? fw_side_order(&call)
                                                                      : fw_smaller(call.m, call.n));
    call.kl = call.m / 3;
    call.ku = call.n / 2;
    char reason[FW_REASON_SIZE];
    if (!fw_call_normalise(&call, NULL) || !fw_backend_supports(backend, &call, reason))
        return;
    fw_operand operands[FW_SLOT_COUNT];
    fw_call_operands(&call, operands);
    for (int slot = 0; padding && slot < FW_STRIDED_SLOTS; slot++)
        call.stride[slot] = fw_operand_least_stride(&operands[slot]) + padding + slot;
    assert_true(fw_call_normalise(&call, NULL));
    visit(&call);
}

static void visit_options_from(int index, fw_call call, call_visitor *visit)
{
    static const char *const values[] = {"L",   "R",      "U",           "N",          "T",
                                         "C",   "V",      "S",           "A",          "O",
                                         "B",   "pinned", "pageable",    "measure",    "estimate",
                                         "out", "in",     "consecutive", "interleaved"};
    const char *key = fw_call_key(index);
    if (!key) {
        visit_if_legal(call, visit);
        return;
    }
    bool is_option = false;
    if (strcmp(key, "itype") == 0 && fw_routine_takes(call.routine, key))
        for (call.itype = 3; call.itype > 1; call.itype--)
            visit_options_from(index + 1, call, visit);
    for (size_t i = 0; i < sizeof values / sizeof values[0]; i++) {
        const bool same_as_t = *values[i] == 'C' && !fw_is_complex(call.precision);
        if (!same_as_t && fw_call_set(&call, key, values[i], NULL)) {
            is_option = true;
            visit_options_from(index + 1, call, visit);
        }
    }
    if (!is_option)
        visit_options_from(index + 1, call, visit);
}

static void visit_catalogue(fw_call call, bool with_options, call_visitor *visit)
{
    for (call.routine = 0; call.routine < FW_ROUTINE_COUNT; call.routine++) {
        for (call.precision = 0; call.precision < FW_PRECISION_COUNT; call.precision++) {
            char name[FW_ROUTINE_NAME_SIZE];
            if (!fw_routine_name(call.routine, call.precision, name) ||
                fnmatch(name_pattern, name, 0) ||
                (call.batch > 1 && !fw_routines[call.routine].batched))
                continue;
            if (with_options)
                visit_options_from(0, call, visit);
            else
                visit_if_legal(call, visit);
        }
    }
}

void for_each_routine(fw_call like, call_visitor *visit)
{
    visit_catalogue(like, false, visit);
}

void for_each_variant(fw_call like, call_visitor *visit)
{
    visit_catalogue(like, true, visit);
}

fw_call parsed(const char *text)
{
    fw_call call;
    char error[FW_CALL_ERROR_SIZE];
    if (!fw_call_parse(text, &call, error))
        fail_msg("%s", error);
    return call;
}

void run(fw_backend *on, const char *text, fw_case_options options)
{
    const fw_call call = parsed(text);
    options.budget_seconds = 1e-3;
    fw_record_free(&fw_case_type, &record);
    fw_run_case(on, &call, &options, &record);
}

void assert_outcome(fw_status status, const char *reason)
{
    if (record.status != status || (reason && !strstr(record.reason, reason)))
        fail_msg("%s: %s: %s", record.name, fw_status_name(record.status), record.reason);
    assert_int_equal(record.gflops > 0, status == FW_STATUS_OK);
}

fw_job *call_once(const fw_call *call, const fw_case_options *options)
{
    fw_record_free(&fw_case_type, &record);
    fw_case_options brief = *options;
    brief.budget_seconds = 1e-4; /* which bounds FFTW's planning */
    fw_job *job = fw_job_open(backend, call, &brief, &record);
    if (record.status != FW_STATUS_OK)
        note_fault(call, "%s", record.reason);
    if (job) {
        job->benchmark.run(job->binding, 0);
        backend->methods->collect(job);
    }
    return job;
}

double error_share(fw_job *job)
{
    fw_residual residual;
    if (backend->error[0] || !fw_check_job(job, &residual) || isnan(residual.error))
        return INFINITY;
    return residual.error / residual.limit;
}

void note_fault(const fw_call *call, const char *format, ...)
{
    char text[FW_CALL_TEXT_SIZE];
    fw_call_format(call, text);
    printf("%s: ", text);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
    faults++;
}

void end_of_faults(void)
{
    const int count = faults;
    faults = 0;
    assert_int_equal(count, 0);
}
