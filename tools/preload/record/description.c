#include "preload/record/description.h"

#include "base/words.h"
#include "results/record.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The values of library_types.h and cublas_api.h. */
enum { CUDA_32F = 0, CUDA_64F = 1, CUDA_16F = 2, CUDA_C32F = 4, CUDA_C64F = 5, CUDA_16BF = 14 };
enum {
    MATH_MODE_MASK = 15,
    MATH_FP16 = 1,
    MATH_PEDANTIC = 2,
    MATH_TF32 = 3,
    MATH_BF16X9 = 4,
    MATH_FIXED_POINT = 8
};
enum { SOLVER_MATH_BF16X9 = 2 }; /* cusolver_common.h */
enum {
    COMPUTE_32F_PEDANTIC = 69,
    COMPUTE_64F_PEDANTIC = 71,
    COMPUTE_FAST_16F = 74,
    COMPUTE_FAST_16BF,
    COMPUTE_FAST_TF32 = 77,
    COMPUTE_BF16X9,
    COMPUTE_FIXED_POINT
};

/* FW_ANY_PRECISION for a type that the catalogue lacks, such as the 8-bit ones. */
static fw_precision precision_of_type(int type)
{
    switch (type) {
    case CUDA_32F:
        return FW_PRECISION_S;
    case CUDA_64F:
        return FW_PRECISION_D;
    case CUDA_C32F:
        return FW_PRECISION_C;
    case CUDA_C64F:
        return FW_PRECISION_Z;
    case CUDA_16F:
        return FW_PRECISION_FP16;
    case CUDA_16BF:
        return FW_PRECISION_BF16;
    default:
        return FW_ANY_PRECISION;
    }
}

/* Whether the library may use a mode. Its variable, as 0 or 1, overrides what the program asks. */
static bool is_allowed(const char *variable, bool asked)
{
    const char *value = getenv(variable);
    return fw_same_text(value, "1") || (asked && !fw_same_text(value, "0"));
}

/* Only the modes that bear on this precision's products. */
static const char *math_mode_of(const fw_call *call, int compute, int handle_mode)
{
    if (call->routine == FW_UNRATED || call->precision == FW_ANY_PRECISION ||
        fw_routines[call->routine].family != FW_FAMILY_LEVEL3)
        return "";
    const int mode = handle_mode & MATH_MODE_MASK;
    if (compute == COMPUTE_32F_PEDANTIC || compute == COMPUTE_64F_PEDANTIC || mode == MATH_PEDANTIC)
        return "";
    const fw_precision real = fw_precisions[call->precision].real;
    if (real == FW_PRECISION_D &&
        is_allowed("CUBLAS_EMULATE_DOUBLE_PRECISION",
                   compute == COMPUTE_FIXED_POINT || mode & MATH_FIXED_POINT))
        return "FP64 emulation";
    if (real != FW_PRECISION_S)
        return "";
    if (compute == COMPUTE_FAST_16BF)
        return "BF16";
    if (compute == COMPUTE_FAST_16F || mode == MATH_FP16)
        return "FP16";
    if (is_allowed("NVIDIA_TF32_OVERRIDE", compute == COMPUTE_FAST_TF32 || mode == MATH_TF32))
        return "TF32";
    return is_allowed("CUBLAS_EMULATE_SINGLE_PRECISION",
                      compute == COMPUTE_BF16X9 || mode & MATH_BF16X9)
               ? "FP32 emulation"
               : "";
}

static const char *solver_math_mode_of(const fw_call *call, int handle_mode)
{
    const bool is_single = call->precision == FW_PRECISION_S || call->precision == FW_PRECISION_C;
    return is_single && handle_mode == SOLVER_MATH_BF16X9 ? "FP32 emulation" : "";
}

static fw_raw_call call_of_key(const fw_shape_key *key, const char **math_mode)
{
    const fw_argument_map *map = key->map;
    const fw_entry *entry = map->symbol.entry;
    fw_raw_call arguments = {.call = {.routine = entry->routine, .precision = entry->precision}};
    fw_call *call = &arguments.call;
    /* Missing, as against 0, unless an argument gives them. */
    call->m = call->n = call->k = call->batch = INT64_MIN;
    for (size_t i = 0; i < map->field_count; i++)
        fw_role_store(map->roles[i], map->symbol.interface, key->values[i], &arguments);

    /* LAPACKE copies row-major matrices, and then makes the same call. */
    if (arguments.layout == FW_ROW_MAJOR && map->symbol.interface == FW_LAPACKE)
        memset(call->stride, 0, sizeof call->stride);
    else if (arguments.layout == FW_ROW_MAJOR)
        fw_call_transpose(call);
    if (map->symbol.name[0] == 'p') { /* ScaLAPACK's V is LAPACK's S */
        call->jobu = fw_upper_letter(call->jobu) == 'V' ? 'S' : call->jobu;
        call->jobvt = fw_upper_letter(call->jobvt) == 'V' ? 'S' : call->jobvt;
    }
    if (map->found && call->k == FW_NOT_YET_FOUND)
        call->k = call->n;
    if (call->precision == FW_ANY_PRECISION)
        call->precision = precision_of_type(arguments.type);
    if (map->symbol.interface == FW_CUSOLVER)
        *math_mode = solver_math_mode_of(call, key->variant.math_mode);
    else if (map->on_gpu)
        *math_mode = math_mode_of(call, arguments.compute, key->variant.math_mode);
    if (strcmp(*math_mode, "TF32") == 0 && call->precision == FW_PRECISION_S &&
        fw_routines[call->routine].reduced) {
        call->precision = FW_PRECISION_TF32;
        *math_mode = "";
    }
    return arguments;
}

void fw_description_append(fw_description *description, const char *key, int64_t size)
{
    char *name = description->name;
    const size_t length = strlen(name);
    if (size != INT64_MIN)
        snprintf(name + length, FW_CALL_TEXT_SIZE - length, " %s=%" PRId64, key, size);
}

static bool is_asked(char job)
{
    return job && fw_upper_letter(job) != 'N';
}

static void append_job(char name[FW_CALL_TEXT_SIZE], const char *key, char job)
{
    const size_t length = strlen(name);
    if (is_asked(job))
        snprintf(name + length, FW_CALL_TEXT_SIZE - length, " %s=%c", key, fw_upper_letter(job));
}

/* In the manner of a case string, for a call that cannot have one. */
static void describe_by_sizes(const fw_call *call, fw_description *description)
{
    char *name = description->name;
    snprintf(name, FW_CALL_TEXT_SIZE, "%s", description->routine);
    fw_description_append(description, "m", call->m);
    fw_description_append(description, "n", call->n);
    fw_description_append(description, "k", call->k);
    append_job(name, "jobz", call->jobz);
    append_job(name, "jobvs", call->jobvs);
    append_job(name, "jobvl", call->jobvl);
    append_job(name, "jobvr", call->jobvr);
    fw_description_append(description, "batch", call->batch);
}

/* "dgelss", "dgesvdjbatched", or "xgemm" for a type without a letter. */
static void name_unrated(const fw_entry *entry, const fw_call *call, char *routine)
{
    const char *prefix =
        call->precision == FW_ANY_PRECISION ? "x" : fw_precisions[call->precision].prefix;
    snprintf(routine, FW_ROUTINE_NAME_SIZE, "%s%s", prefix, entry->stem);
    for (char *letter = routine; *letter; letter++)
        *letter = *letter == 'B' ? 'b' : *letter;
}

static bool describe_rated(fw_call call, fw_description *description)
{
    const bool no_batch = call.batch == 0;
    /* For scal, unlike the rest, BLAS takes such a step as a reason to do nothing. */
    if (fw_routines[call.routine].only_scales && call.stride[FW_SLOT_X] <= 0)
        return false;
    call.m = call.m == INT64_MIN ? call.n : call.m;
    call.batch = call.batch == INT64_MIN ? 1 : call.batch;
    if (!fw_call_normalise(&call, NULL))
        return false;
    if (no_batch) {
        call.m = call.n = 0; /* the same work, and a case string cannot say batch=0 */
        fw_call_normalise(&call, NULL);
    }
    fw_call_format(&call, description->name);
    if (description->outcome == FW_OUTCOME_OK) {
        description->flops = fw_call_flops(&call);
        description->bytes = fw_call_bytes(&call);
        description->nominal_flops = fw_routines[call.routine].nominal_flops;
    }
    return true;
}

void fw_describe_key(const fw_shape_key *key, fw_description *description)
{
    *description = (fw_description){
        .outcome = key->variant.outcome, .math_mode = "", .flops = NAN, .bytes = NAN};
    key->map->reader.describe(key, description);
}

void fw_describe_name(const fw_shape_key *key, fw_description *description)
{
    memcpy(description->routine, key->map->symbol.name, sizeof description->routine);
    memcpy(description->name, description->routine, sizeof description->routine);
}

void fw_describe_routine(const fw_shape_key *key, fw_description *description)
{
    const fw_raw_call raw = call_of_key(key, &description->math_mode);
    const fw_call call = raw.call;
    if (call.routine == FW_UNRATED || call.precision == FW_ANY_PRECISION ||
        !fw_routine_name(call.routine, call.precision, description->routine)) {
        name_unrated(key->map->symbol.entry, &call, description->routine);
        describe_by_sizes(&call, description);
    } else if (raw.ilo && (raw.ilo != 1 || raw.ihi != call.n)) {
        /* The count is that of the whole matrix, so a part of it has no rate. */
        describe_by_sizes(&call, description);
        fw_description_append(description, "ilo", raw.ilo);
        fw_description_append(description, "ihi", raw.ihi);
    } else if (is_asked(raw.sort) || is_asked(raw.sense)) {
        /* Nor does it cover reordering, or condition numbers. */
        describe_by_sizes(&call, description);
        append_job(description->name, "sort", raw.sort);
        append_job(description->name, "sense", raw.sense);
    } else if (!describe_rated(call, description)) {
        description->outcome = FW_OUTCOME_ILLEGAL;
        describe_by_sizes(&call, description);
    }
}
