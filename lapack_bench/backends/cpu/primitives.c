/* The primitives on the host. Each loop is compiled once for each precision. Threads share out the
 * rows of all the batch's members, so a result does not depend on their number. */
#include "backends/cpu/library.h"
#include "catalogue/rules.h"

typedef struct {
    fw_view view;
    fw_step step;          /* to apply, */
    const fw_view *factor; /* or these, to multiply */
    const fw_sum *x;
    fw_sum *y;
} pass;

FW_SHARED void visit(const pass *work, bool multiplying, fw_step_kind kind, fw_precision precision,
                     fw_place place, const fw_sum *restrict x, fw_sum *restrict y)
{
    if (multiplying)
        fw_sum_add_product(&y[place.row], fw_view_term(&work->view, work->factor, precision, place),
                           x[place.column], fw_is_complex(precision));
    else
        fw_step_element(&work->step, kind, &work->view, precision, place);
}

/* Visits the elements held in some rows of one member, in the order of memory. */
FW_SHARED void visit_rows(const pass *work, bool multiplying, fw_step_kind kind,
                          fw_precision precision, int64_t member, fw_span rows,
                          const fw_sum *restrict x, fw_sum *restrict y)
{
    const fw_view *view = &work->view;
    if (fw_view_runs_down(view)) {
        for (int64_t j = 0; j < view->columns; j++) {
            const fw_span held = fw_view_column_span(view, j);
            const int64_t end = fw_smaller(held.end, rows.end);
            for (int64_t i = fw_larger(held.first, rows.first); i < end; i++)
                visit(work, multiplying, kind, precision, (fw_place){member, i, j}, x, y);
        }
        return;
    }
    for (int64_t i = rows.first; i < rows.end; i++) {
        const fw_span held = fw_view_row_span(view, i);
        for (int64_t j = held.first; j < held.end; j++)
            visit(work, multiplying, kind, precision, (fw_place){member, i, j}, x, y);
    }
}

FW_SHARED void do_pass_in(fw_precision precision, const pass *shared, fw_span share)
{
    const pass work = *shared; /* so that the compiler sees that no store changes it */
    const int64_t height = work.view.rows;
    for (int64_t member = share.first / height; member * height < share.end; member++) {
        const fw_span rows =
            fw_span_within(share.first - member * height, share.end - 1 - member * height, height);
        if (work.y)
            visit_rows(&work, true, work.step.kind, precision, member, rows,
                       work.x + member * work.view.columns, work.y + member * height);
        else if (work.step.kind == FW_STEP_FILL)
            visit_rows(&work, false, FW_STEP_FILL, precision, member, rows, NULL, NULL);
        else
            visit_rows(&work, false, work.step.kind, precision, member, rows, NULL, NULL);
    }
}

static void do_pass(const void *data, fw_span share)
{
    const pass *work = data;
    if (work->view.precision == FW_PRECISION_S)
        do_pass_in(FW_PRECISION_S, work, share);
    else if (work->view.precision == FW_PRECISION_D)
        do_pass_in(FW_PRECISION_D, work, share);
    else if (work->view.precision == FW_PRECISION_C)
        do_pass_in(FW_PRECISION_C, work, share);
    else
        do_pass_in(FW_PRECISION_Z, work, share);
}

static bool run_pass(const fw_backend *backend, const pass *work)
{
    const fw_view *view = &work->view;
    const int64_t rows = view->batch * view->rows;
    fw_cpu_share_out(backend, do_pass, work, rows,
                     rows * view->columns * fw_precisions[view->precision].bytes);
    return true;
}

bool fw_cpu_apply(fw_backend *backend, const fw_step *step, const fw_view *view)
{
    return run_pass(backend, &(pass){.view = *view, .step = *step});
}

bool fw_cpu_multiply(fw_backend *backend, const fw_view *view, const fw_view *factor,
                     const fw_sum *x, fw_sum *y)
{
    memset(y, 0, view->batch * view->rows * sizeof *y);
    return run_pass(backend, &(pass){.view = *view, .factor = factor, .x = x, .y = y});
}

typedef struct {
    char *to;
    const char *from;
} copy_job;

static void copy_span(const void *data, fw_span span)
{
    const copy_job *copy = data;
    memcpy(copy->to + span.first, copy->from + span.first, span.end - span.first);
}

bool fw_cpu_copy(fw_backend *backend, void *to, const void *from, size_t bytes)
{
    fw_cpu_share_out(backend, copy_span, &(copy_job){to, from}, (int64_t)bytes, (int64_t)bytes);
    return true;
}
