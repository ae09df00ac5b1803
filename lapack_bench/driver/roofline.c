#include "driver/roofline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"
#include "common/usage.h"

/* A product this long has outgrown its launch and filled the card. */
#define LONG_GEMM_SECONDS 2e-3
#define ROOF_PRECISION 1.05
enum { FIRST_GEMM_ORDER = 1024, LAST_GEMM_ORDER = 16384, AXPY_LENGTH = 1 << 25 };

/* A GPU, or the CPU with so many threads. */
typedef struct {
    int gpu; /* its index, or FW_MISSING */
    int64_t threads;
    fw_roofs roofs;
    bool measured[FW_UNIT_COUNT]; /* or tried to be */
    bool measured_memory;
} device;

/* Roofs belong to the machine, so all libraries share them. */
static FW_LIST(device) devices;

static device *find_device(fw_backend *backend, int64_t threads, bool may_measure)
{
    const fw_backend_info *info = fw_backend_describe(backend);
    const int gpu = info->gpu ? info->device_index : FW_MISSING;
    for (device *known = devices.items; known < devices.items + devices.count; known++)
        if (known->gpu == gpu && known->threads == threads)
            return known;
    if (!info->gpu && (!may_measure || threads < 1))
        return NULL;
    device *added = fw_list_grow(&devices, sizeof *added);
    FW_NEED_MEMORY(added);
    *added = (device){.gpu = gpu, .threads = threads, .roofs = fw_card_roofs(&info->card)};
    if (!info->gpu) {
        fw_backend_measure_roofs(backend, (int)threads, &added->roofs);
        added->measured[FW_UNIT_FP64] = added->measured[FW_UNIT_FP32] = true;
        added->measured_memory = true;
    }
    return added;
}

/* The unit that a library uses for a precision. */
static fw_unit unit_of(const fw_roofs *roofs, fw_precision precision)
{
    switch (precision) {
    case FW_PRECISION_S:
    case FW_PRECISION_C:
        return FW_UNIT_FP32;
    case FW_PRECISION_D:
    case FW_PRECISION_Z:
        return isnan(roofs->gflops[FW_UNIT_TENSOR_FP64]) ? FW_UNIT_FP64 : FW_UNIT_TENSOR_FP64;
    case FW_PRECISION_TF32:
        return FW_UNIT_TENSOR_TF32;
    default:
        return FW_UNIT_TENSOR_FP16;
    }
}

/* NaN if the call could not be made. */
static double seconds_of(fw_backend *backend, fw_call *call)
{
    fw_case record;
    fw_record_init(&fw_case_type, &record);
    fw_run_case(backend, call, &(fw_case_options){.unchecked = true}, &record);
    const double seconds = record.status == FW_STATUS_OK ? fw_case_rated_seconds(&record) : NAN;
    fw_record_free(&fw_case_type, &record);
    fw_call_normalise(call, NULL);
    return seconds;
}

/* Only the vendor's gemm knows how to fill the tensor cores of a card that is unknown to us. */
static double best_gemm_gflops(fw_backend *gpu, fw_precision precision)
{
    double best = NAN, seconds = 0;
    for (int64_t n = FIRST_GEMM_ORDER; n <= LAST_GEMM_ORDER && seconds < LONG_GEMM_SECONDS;
         n *= 2) {
        fw_call call = {.routine = FW_GEMM, .precision = precision, .m = n, .n = n, .k = n};
        seconds = seconds_of(gpu, &call);
        best = fmax(best, fw_giga_rate(fw_call_flops(&call), seconds));
    }
    return best;
}

static double axpy_gbytes_per_second(fw_backend *gpu)
{
    fw_call call = {.routine = FW_AXPY, .precision = FW_PRECISION_D, .n = AXPY_LENGTH};
    const double seconds = seconds_of(gpu, &call);
    return fw_giga_rate(fw_call_bytes(&call), seconds);
}

void fw_set_roofline(fw_case *record, fw_backend *backend, const fw_call *call, bool may_measure)
{
    const fw_routine *routine = &fw_routines[call->routine];
    if (routine->crosses_bus || record->status != FW_STATUS_OK || !(record->seconds > 0))
        return;
    device *own = find_device(backend, record->threads > 0 ? record->threads : record->busy_threads,
                              may_measure);
    if (!own)
        return;
    fw_roofs *roofs = &own->roofs;
    const fw_unit unit = unit_of(roofs, call->precision);

    /* Emulation does the arithmetic on other units than the precision's own. */
    if (own->gpu == FW_MISSING || strcmp(fw_backend_describe(backend)->math_mode, "default") == 0) {
        if (isnan(roofs->gflops[unit]) && may_measure && !own->measured[unit]) {
            own->measured[unit] = true;
            roofs->gflops[unit] = best_gemm_gflops(backend, call->precision);
        }
        /* No cache helps arithmetic, so a measured roof that a row passes was not the roof. */
        const bool refuted =
            own->measured[unit] && record->gflops > ROOF_PRECISION * roofs->gflops[unit];
        record->peak_gflops = refuted ? NAN : roofs->gflops[unit];
        record->measured_peak_gflops = own->measured[unit] && !isnan(record->peak_gflops);
    }
    /* One roof alone would do only for the routines that memory always bounds. */
    if (!isnan(record->peak_gflops) || !fw_family_is_dense(routine->family)) {
        if (isnan(roofs->gbytes_per_second) && may_measure && !own->measured_memory) {
            own->measured_memory = true;
            roofs->gbytes_per_second = axpy_gbytes_per_second(backend);
        }
        record->peak_gbytes_per_second = roofs->gbytes_per_second;
        record->measured_peak_gbytes = own->measured_memory && !isnan(roofs->gbytes_per_second);
    }
    fw_case_update_rates(record);
}

static void append_roof(char **line, double roof, const char *unit, bool measured)
{
    if (isnan(roof))
        return;
    char *part = fw_new_text("%s %s%s", fw_format_significant(roof).text, unit,
                             measured ? " (measured)" : "");
    fw_append_text(line, ", ", part);
    free(part);
}

void fw_print_roofs(const fw_run_results *run)
{
    static const struct {
        fw_precision precision;
        const char *unit;
    } shown[] = {{FW_PRECISION_D, "GFLOP/s in FP64"},
                 {FW_PRECISION_S, "GFLOP/s in FP32"},
                 {FW_PRECISION_TF32, "GFLOP/s in TF32"},
                 {FW_PRECISION_FP16, "GFLOP/s in FP16"}};
    for (const device *own = devices.items; own < devices.items + devices.count; own++) {
        char *line = NULL;
        for (size_t i = 0; i < sizeof shown / sizeof *shown; i++) {
            const fw_unit unit = unit_of(&own->roofs, shown[i].precision);
            append_roof(&line, own->roofs.gflops[unit], shown[i].unit, own->measured[unit]);
        }
        append_roof(&line, own->roofs.gbytes_per_second, "GB/s", own->measured_memory);
        if (line && own->gpu != FW_MISSING)
            fw_run_print(run, "Roofs of GPU %d: %s", own->gpu, line);
        else if (line)
            fw_run_print(run, "Roofs of %d CPU thread%s: %s", (int)own->threads,
                         own->threads == 1 ? "" : "s", line);
        free(line);
    }
}
