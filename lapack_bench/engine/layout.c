/* Where a job's operands and their copies lie. */
#include "engine/job.h"

#include "base/number.h"
#include "catalogue/rules.h"
#include "engine/checks/check.h"

typedef struct {
    int64_t alignment; /* of each array */
    int64_t copy_alignment;
    int64_t pool_bytes; /* for all the copies of a small case */
    int64_t most_copies;
} pool_rule;

static const pool_rule gpu_pool = {256, 256, 512 << 20, 64};
/* Each copy has its own pages, so that working on one does not prefetch the next. */
static const pool_rule cold_host_pool = {64, 4096, 4 << 20, 1024};
/* Within the first-level cache, where a plain loop would keep its one copy. */
static const pool_rule warm_host_pool = {64, 64, 16 << 10, 256};

static int64_t round_up(int64_t value, int64_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static fw_precision element_type(const fw_job *job, const fw_operand *operand)
{
    const fw_precision precision = job->arguments.call.precision;
    if (operand->form == FW_FORM_PIVOTS)
        return job->backend->info.integer_bits == 64 ? FW_PRECISION_D : FW_PRECISION_S;
    return operand->form == FW_FORM_REAL_VECTOR ? fw_precisions[precision].real : precision;
}

static int64_t stride_of(const fw_job *job, fw_slot slot)
{
    const fw_operand *operand = &job->operands[slot];
    const int64_t least = fw_operand_least_stride(operand), align = job->options.align;
    if ((int)slot < FW_STRIDED_SLOTS && job->arguments.call.stride[slot])
        return job->arguments.call.stride[slot];
    const bool alignable = fw_form_is_matrix(operand->form) && least < INT32_MAX - align;
    return alignable && align > 1 ? round_up(least, align) : least;
}

/* In floating point, since a case that is far too large must not overflow. */
static double array_bytes(const fw_job *job, fw_slot slot)
{
    const fw_operand *operand = &job->operands[slot];
    const int64_t strides = fw_form_is_matrix(operand->form) ? operand->columns : operand->rows;
    return (double)job->arguments.call.batch * (double)stride_of(job, slot) * (double)strides *
           fw_precisions[element_type(job, operand)].bytes;
}

static double least_bytes(const fw_job *job)
{
    double bytes = job->options.unchecked ? 0 : fw_check_bytes(&job->arguments.call);
    for (fw_slot slot = 0; slot < FW_SLOT_COUNT; slot++)
        bytes += 2 * array_bytes(job, slot);
    return bytes;
}

static fw_view view_at(const fw_job *job, fw_slot slot, char *data)
{
    const fw_operand *operand = &job->operands[slot];
    fw_view view = fw_view_dense(data, element_type(job, operand), operand->rows, operand->columns);
    const int64_t step = stride_of(job, slot) * view.row_step;
    if (fw_form_is_matrix(operand->form)) {
        view.column_step = step;
    } else {
        view.row_step = step;
        view.column_step = step * view.rows;
    }
    view.batch = job->arguments.call.batch;
    view.batch_step = view.column_step * view.columns;
    if (job->arguments.call.layout == FW_INTERLEAVED) {
        view.batch_step = view.row_step;
        view.row_step *= view.batch;
        view.column_step *= view.batch;
    }
    return view;
}

/* The arrays that are only read come first, so that one copy restores all the others. */
static void place_arrays(fw_job *job, const pool_rule *rule, int64_t offsets[FW_SLOT_COUNT])
{
    int64_t end = 0;
    for (int written = 0; written < 2; written++) {
        job->written_offset = end;
        for (fw_slot slot = 0; slot < FW_SLOT_COUNT; slot++) {
            if (job->operands[slot].written == written) {
                offsets[slot] = end;
                end += round_up((int64_t)array_bytes(job, slot), rule->alignment);
            }
        }
    }
    job->written_bytes = end - job->written_offset;
    job->copy_bytes = round_up(fw_larger(end, 1), rule->copy_alignment);
}

bool fw_job_lay_out(fw_job *job, bool restored)
{
    fw_backend *backend = job->backend;
    const double needed = least_bytes(job), available = backend->methods->free_bytes(backend);
    if (needed > available)
        return fw_backend_decline(backend, "it needs %s of memory, and %s is free",
                                  fw_format_bytes(needed).text, fw_format_bytes(available).text);

    const bool warm = job->options.warm;
    const pool_rule *rule = backend->info.gpu ? &gpu_pool
                            : warm            ? &warm_host_pool
                                              : &cold_host_pool;
    int64_t offsets[FW_SLOT_COUNT] = {0};
    place_arrays(job, rule, offsets);
    const int64_t pool_bytes = fw_smaller(rule->pool_bytes, (int64_t)((available - needed) / 2));
    const int64_t most = warm && !restored ? 1 : rule->most_copies;
    job->copies = fw_larger(fw_smaller(pool_bytes / job->copy_bytes, most), 1);
    job->memory = backend->methods->allocate(backend, (job->copies + 1) * job->copy_bytes);
    if (!job->memory)
        return false;

    for (fw_slot slot = 0; slot < FW_SLOT_COUNT; slot++) {
        char *pristine = job->memory + offsets[slot];
        job->before[slot] = view_at(job, slot, pristine);
        job->after[slot] = view_at(job, slot, pristine + job->copy_bytes);
        job->arguments.array[slot] = job->after[slot].data;
        job->arguments.copy_step[slot] = job->copy_bytes;
        job->arguments.stride[slot] = stride_of(job, slot);
    }
    return true;
}

fw_transform_steps fw_job_transform_steps(const fw_job *job, fw_slot slot)
{
    const fw_view *view = &job->after[slot];
    const int64_t bytes = fw_precisions[view->precision].bytes;
    /* A real routine's operands count reals, of which a coefficient has two. */
    const bool paired = job->arguments.call.routine == (slot == FW_SLOT_X ? FW_IRFFT : FW_RFFT);
    return (fw_transform_steps){(int)(view->row_step / bytes),
                                (int)(view->batch_step / bytes / (paired ? 2 : 1))};
}

bool fw_job_replicate(const fw_job *job)
{
    fw_backend *backend = job->backend;
    /* Each round doubles the sets that are ready. */
    for (int64_t ready = 1; ready <= job->copies; ready *= 2) {
        const int64_t sets = fw_smaller(ready, job->copies + 1 - ready);
        if (!backend->methods->duplicate(backend, job->memory + ready * job->copy_bytes,
                                         job->memory, sets * job->copy_bytes))
            return false;
    }
    return true;
}

int fw_job_restore(void *binding, int64_t copy)
{
    const fw_job *job = *(fw_job **)binding;
    char *pristine = job->memory + job->written_offset;
    return !job->backend->methods->duplicate(job->backend, pristine + (copy + 1) * job->copy_bytes,
                                             pristine, job->written_bytes);
}
