#include "table.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/number.h"
#include "driver/targets.h"

typedef struct {
    const char *title;
    int64_t value;
    int width;
} dimension;

/* Returns how many of the size columns the routine has. */
static int list_dimensions(const fw_call *call, dimension dimensions[4])
{
    int count = 0;
    if (call->batch)
        dimensions[count++] = (dimension){"BatchCount", call->batch, 11};
    if (fw_routine_takes(call->routine, "m"))
        dimensions[count++] = (dimension){"M", call->m, 5};
    dimensions[count++] = (dimension){"N", call->n, 5};
    if (fw_routine_takes(call->routine, "k"))
        dimensions[count++] =
            (dimension){fw_routines[call->routine].k_is_nrhs ? "NRHS" : "K", call->k, 5};
    return count;
}

/* MAGMA's LAPACK testers print the CPU first, in seconds; the others the GPU, in milliseconds. */
static bool is_lapack(const fw_call *call)
{
    return fw_routines[call->routine].family == FW_FAMILY_LAPACK;
}

static bool prints_seconds(const fw_call *call)
{
    return is_lapack(call) && !call->batch;
}

static bool prints_bytes(const fw_call *call)
{
    return fw_routines[call->routine].family == FW_FAMILY_TRANSFER || call->routine == FW_COPY;
}

static void print_options(const fw_run_results *run, const fw_tester_flags *flags)
{
    const fw_call *call = &flags->call;
    const struct {
        const char *key;
        char letter, otherwise;
    } options[] = {{"side", call->side, 'L'},
                   {"uplo", call->uplo, 'L'},
                   {"trans", call->trans, 'N'},
                   {"transa", call->transa, 'N'},
                   {"transb", call->transb, 'N'},
                   {"diag", call->diag, 'N'},
                   {"jobz", call->jobz, 'N'},
                   {"jobvl", call->jobvl, 'N'},
                   {"jobvr", call->jobvr, 'N'},
                   {"jobvs", call->jobvs, 'N'},
                   {"itype", call->itype ? (char)('0' + call->itype) : '\0', '1'}};
    fputs("% Options: ", run->table);
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        if (fw_routine_takes(call->routine, options[i].key) && call->routine != FW_GESDD)
            fprintf(run->table, "%s=%c ", options[i].key,
                    options[i].letter ? options[i].letter : options[i].otherwise);
    if (fw_routine_takes(call->routine, "kl"))
        fprintf(run->table, "kl=%" PRId64 " ku=%" PRId64 " ", call->kl, call->ku);
    fw_run_print(run, "matrix=%s align=%" PRId64,
                 flags->common.engine.matrix ? flags->common.engine.matrix : "default",
                 flags->common.engine.align);
    if (*flags->no_effect)
        fw_run_print(run, "%% Accepted, with no effect on this tester:%s", flags->no_effect);
    if (fw_routines[call->routine].nominal_flops)
        fw_run_print(run, "%% The flop count is nominal: the work depends on the data.");
}

void fw_print_tester_titles(const fw_run_results *run, const fw_tester_flags *flags)
{
    const fw_call *call = &flags->call;
    FILE *table = run->table;
    print_options(run, flags);
    dimension dimensions[4];
    const int count = list_dimensions(call, dimensions);
    int width = fprintf(table, "%%%*s", dimensions[0].width - 1, dimensions[0].title);
    for (int i = 1; i < count; i++)
        width += fprintf(table, " %*s", dimensions[i].width, dimensions[i].title);
    const char *gpu_library =
        fw_routines[call->routine].family == FW_FAMILY_FFT ? "cuFFT" : "cuBLAS";
    const char *sides[] = {is_lapack(call) ? "CPU" : gpu_library, is_lapack(call) ? "GPU" : "CPU"};
    for (int i = 0; i < 2; i++) {
        char title[32];
        snprintf(title, sizeof title, "%s %s (%s)", sides[i],
                 prints_bytes(call) ? "GB/s" : "Gflop/s", prints_seconds(call) ? "sec" : "ms");
        width += fprintf(table, "   %22s", title);
    }
    width += fprintf(table, "   %8s   status", "error");
    fputs("\n%", table);
    while (--width)
        fputc('=', table);
    fputc('\n', table);
    fflush(table);
}

/* With more decimals if it takes them to show three digits: a measured value never reads 0.00. */
static fw_number with_three_digits(double value, int decimals)
{
    while (decimals < 9 && value > 0 && value * pow(10, decimals) < 100)
        decimals++;
    return fw_format_fixed(value, decimals);
}

static void print_cell(FILE *table, const fw_call *call, const fw_case *record)
{
    if (!record || record->status != FW_STATUS_OK || isnan(record->seconds)) {
        fputs("       ---   (  ---  )   ", table);
        return;
    }
    const double rate = prints_bytes(call) ? record->gbytes_per_second : record->gflops;
    const double seconds = fw_case_rated_seconds(record);
    fprintf(table, "   %9s (%10s)", isnan(rate) ? "---  " : with_three_digits(rate, 2).text,
            prints_seconds(call) ? with_three_digits(seconds, 6).text
                                 : with_three_digits(seconds * 1e3, 4).text);
}

static bool has_status(const fw_case *record, fw_status status)
{
    return record && record->status == status;
}

static bool ran(const fw_case *record)
{
    return record && record->status != FW_STATUS_SKIPPED;
}

static void print_outcome(FILE *table, const fw_tester_row *row, bool checked)
{
    const bool failed =
        has_status(row->cpu, FW_STATUS_FAILED) || has_status(row->gpu, FW_STATUS_FAILED);
    /* The row is the GPU's if that ran, unless only the CPU was wrong. */
    const bool cpu_alone_failed =
        has_status(row->cpu, FW_STATUS_FAILED) && !has_status(row->gpu, FW_STATUS_FAILED);
    const fw_case *shown = ran(row->gpu) && !cpu_alone_failed ? row->gpu : row->cpu;
    if (shown && !isnan(shown->residual))
        fprintf(table, "   %8.2e", shown->residual);
    else
        fprintf(table, "   %8s", "---");
    fputs(failed ? "   failed\n" : checked ? "   ok\n" : "\n", table);
}

static void print_details(const fw_run_results *run, const fw_case *record)
{
    char gpu[96] = "";
    if (!isnan(record->sm_clock_mhz))
        snprintf(gpu, sizeof gpu, ", %s as the host sees it, SM clock %.0f MHz",
                 fw_format_seconds(record->host_seconds).text, record->sm_clock_mhz);
    fw_run_print(run, "%%   %s: %s method, %s, %s to %s in %" PRId64 " calls, first %s%s",
                 record->library, record->method, record->cache,
                 fw_format_seconds(record->low_seconds).text,
                 fw_format_seconds(record->high_seconds).text, record->calls,
                 fw_format_seconds(record->first_seconds).text, gpu);
}

static void print_remark(const fw_run_results *run, const fw_tester_flags *flags,
                         const fw_case *record)
{
    if (has_status(record, FW_STATUS_SKIPPED))
        fw_run_print(run, "%%   no %s row: %s", record->library, record->reason);
    else if (has_status(record, FW_STATUS_FAILED) && isnan(record->residual))
        fw_run_print(run, "%s's %s returned error: %s", record->library, record->routine,
                     record->reason);
    else if (has_status(record, FW_STATUS_FAILED))
        fw_run_print(run, "%%   %s: the limit is %.2e", record->library, record->residual_limit);
    else if (record && flags->verbose && record->method)
        print_details(run, record);
}

/* Why the row has nothing to show, or NULL. */
static const char *reason_to_skip(const fw_tester_flags *flags, const fw_tester_row *row)
{
    if (flags->cannot_honour)
        return flags->cannot_honour;
    if (ran(row->cpu) || ran(row->gpu))
        return NULL;
    const fw_case *skipped = row->gpu ? row->gpu : row->cpu;
    return skipped ? skipped->reason : NULL;
}

void fw_print_tester_row(const fw_run_results *run, const fw_tester_flags *flags,
                         const fw_tester_row *row)
{
    FILE *table = run->table;
    dimension dimensions[4];
    const int count = list_dimensions(&row->call, dimensions);
    for (int i = 0; i < count; i++)
        fprintf(table, "%s%*" PRId64, i ? " " : "", dimensions[i].width, dimensions[i].value);
    const char *skipped = reason_to_skip(flags, row);
    if (skipped) {
        fw_run_print(run, "   skipping because %s", skipped);
        return;
    }
    print_cell(table, &row->call, is_lapack(&row->call) ? row->cpu : row->gpu);
    print_cell(table, &row->call, is_lapack(&row->call) ? row->gpu : row->cpu);
    print_outcome(table, row, !flags->common.engine.unchecked);
    print_remark(run, flags, row->gpu);
    print_remark(run, flags, row->cpu);
    fflush(table);
}

void fw_print_tester_notes(const fw_run_results *run)
{
    const fw_case_list *cases = &run->results.cases;
    const fw_case *first = NULL;
    bool throttled = false;
    for (const fw_case *row = cases->items; row != cases->items + cases->count; row++) {
        first = first || isnan(row->sm_clock_mhz) ? first : row;
        throttled |= row->throttled;
    }
    for (const fw_case *row = cases->items; row != cases->items + cases->count; row++) {
        if (fw_ran_on_gpu(row) && row->status == FW_STATUS_OK && row->reason && row->flops > 0) {
            fw_run_print(run, "%% The GPU ran it %s.", row->reason);
            break;
        }
    }
    if (first)
        fw_run_print(run, "%% The first GPU call took %s; first calls are not in the rates.",
                     fw_format_seconds(first->first_seconds).text);
    if (!throttled)
        return;
    fputs("% The SM clock was under its highest. MHz, by row:", run->table);
    for (const fw_case *row = cases->items; row != cases->items + cases->count; row++)
        if (fw_ran_on_gpu(row))
            fprintf(run->table, " %s", fw_format_fixed(row->sm_clock_mhz, 0).text);
    fputc('\n', run->table);
}
