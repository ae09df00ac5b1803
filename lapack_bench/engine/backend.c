#include "engine/backend.h"

#include "catalogue/operand.h"
#include "catalogue/rules.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

void fw_backend_close(fw_backend *backend)
{
    if (backend)
        backend->methods->close(backend);
}

const fw_backend_info *fw_backend_describe(const fw_backend *backend)
{
    return &backend->info;
}

bool fw_backend_set_threads(fw_backend *backend, int threads)
{
    return threads > 0 && backend->methods->set_threads &&
           backend->methods->set_threads(backend, threads);
}

void fw_backend_measure_roofs(fw_backend *backend, int threads, fw_roofs *roofs)
{
    if (backend->methods->measure_roofs)
        backend->methods->measure_roofs(threads, roofs);
}

bool fw_backend_is_shared(fw_backend *backend)
{
    return backend->methods->is_shared && backend->methods->is_shared(backend);
}

bool fw_backend_supports(const fw_backend *backend, const fw_call *call,
                         char reason[FW_REASON_SIZE])
{
    return backend->methods->supports(backend, call, reason);
}

static void keep_first_error(fw_backend *backend, fw_status outcome, const char *format,
                             va_list arguments)
{
    if (backend->error[0])
        return;
    backend->outcome = outcome;
    vsnprintf(backend->error, sizeof backend->error, format, arguments);
}

bool fw_backend_fail(fw_backend *backend, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    keep_first_error(backend, FW_STATUS_FAILED, format, arguments);
    va_end(arguments);
    return false;
}

bool fw_backend_decline(fw_backend *backend, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    keep_first_error(backend, FW_STATUS_SKIPPED, format, arguments);
    va_end(arguments);
    return false;
}

static const char *meaning_of_info(const fw_call *call, int64_t info)
{
    if (info < 0)
        return "an argument was refused";
    if (fw_routines[call->routine].form == FW_FORM_DEFINITE)
        return "the matrix is not positive definite";
    return fw_routines[call->routine].iterative ? "the iteration did not converge"
                                                : "the matrix is singular";
}

bool fw_backend_accept_info(fw_backend *backend, const fw_call *call, int64_t info)
{
    return info == 0 ||
           fw_backend_fail(backend, "info = %" PRId64 ": %s", info, meaning_of_info(call, info));
}

bool fw_backend_accept_found(fw_backend *backend, const fw_call *call, int64_t found)
{
    return !fw_routines[call->routine].selects || found == call->k ||
           fw_backend_fail(backend, "wrong answer: it found %" PRId64 " eigenvalues", found);
}

bool fw_decline(char reason[FW_REASON_SIZE], const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, FW_REASON_SIZE, format, arguments);
    va_end(arguments);
    return false;
}

bool fw_fits_32_bits(const fw_call *call, const char *library, bool every_element,
                     char reason[FW_REASON_SIZE])
{
    fw_operand operands[FW_SLOT_COUNT];
    fw_call_operands(call, operands);
    double largest =
        (double)fw_larger(fw_larger(call->m, call->n), fw_larger(call->k, call->batch));
    for (fw_slot slot = 0; slot < FW_SLOT_COUNT; slot++) {
        const fw_operand *operand = &operands[slot];
        const int64_t given = (int)slot < FW_STRIDED_SLOTS ? call->stride[slot] : 0;
        const double stride = (double)fw_larger(given, fw_operand_least_stride(operand));
        const int64_t strides = !fw_form_is_matrix(operand->form) ? operand->rows
                                : every_element                   ? operand->columns
                                                                  : 1;
        largest = fmax(largest, stride * (double)strides);
    }
    return largest <= INT32_MAX ||
           fw_decline(reason,
                      "%s has 32-bit integers, and this case has a size of %.0f, past 2^31 - 1",
                      library, largest);
}
