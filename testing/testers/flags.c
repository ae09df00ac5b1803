#include "flags.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "results/results.h"

static const char help[] =
    "Times and checks one routine on the GPU and the CPU, with MAGMA's flags and table.\n\n"
    "Sizes (default 1088:10304:1024 on a GPU, 128:1280:128 without one)\n"
    "  -n, -N, --range m[,n[,k]]  each a number, start:end:step or start:end:xFACTOR; repeatable\n"
    "  -m M, -k K                 that dimension of every size\n"
    "  --nrhs N                   right-hand sides (1)\n"
    "  --batch N                  matrices of a batched tester (300)\n"
    "  --align N                  round the GPU's leading dimensions up to this (32)\n"
    "\n"
    "The computation\n"
    "  -NN -NT -NC -TN -TT -TC -CN -CT -CC, -T, -C    transposes (-NN)\n"
    "  -L, -U;  -SL, -SR;  -DN, -DU                   triangle, side and diagonal (-L -SL -DN)\n"
    "  -JN, -JV;  -LN, -LV;  -RN, -RV                 eigenvectors (none)\n"
    "  --jobu, --jobv n|s|a|o[,...]                   singular vectors (n)\n"
    "  --itype 1|2|3;  --fraction X, --irange 1,K     a pencil's type; the lowest eigenvalues\n"
    "  --kl N, --ku N                                 a band's diagonals (32)\n"
    "  --matrix KIND, --cond X, --seed N              the input\n"
    "\n"
    "The run\n"
    "  -l, --lapack, --nolapack   time the CPU too (off, unless MAGMA_RUN_LAPACK is set)\n"
    "  -c, -c2, --nocheck         check every row (on)\n"
    "  --tol X                    scales the check's limit (30)\n"
    "  --niter N                  rows for each size (1)\n"
    "  --dev N                    the GPU (0)\n"
    "  --backend cpu|cuda|cpu,cuda  where to run (the GPU if there is one)\n"
    "  --warm                     leave the operands in the caches\n"
    "  --budget SECONDS           the most time spent sampling a row (0.05)\n"
    "  --time-limit SECONDS       stop before a size that would take the run past this\n"
    "  -v, --verbose              each row's method, interval, first call and clock\n"
    "  --json FILE, --csv FILE    write the results too\n"
    "  -h, --help;  --version     this text; flopwatch's version\n"
    "\n"
    "Flags that only steer MAGMA's own code (--version N, --nb, --ngpu and the like) are accepted\n"
    "and noted in the header. The status is 0, 1 after a wrong answer, or 2 for bad input.\n";

/* -NT is two transposes, and -T only the first. */
static void set_transposes(void *data, const char *flag)
{
    fw_call *call = data;
    call->trans = call->transa = flag[1];
    if (flag[2])
        call->transb = flag[2];
}

static void take_last_letter(void *letter, const char *flag)
{
    *(char *)letter = flag[strlen(flag) - 1];
}

static void read_jobs(void *jobs, const char *flag, const char *list)
{
    size_t i = 0;
    do {
        if (!list[i] || !strchr("NSAO", toupper((unsigned char)list[i])) ||
            (list[i + 1] && list[i + 1] != ','))
            fw_refuse("%s '%s': expected n, s, a or o, or a list of them", flag, list);
        i += 2;
    } while (list[i - 1]);
    *(const char **)jobs = list;
}

static void note_no_effect(void *data, const char *flag)
{
    fw_tester_flags *flags = data;
    const size_t used = strlen(flags->no_effect);
    if (!strstr(flags->no_effect, flag))
        snprintf(flags->no_effect + used, sizeof flags->no_effect - used, " %s", flag);
}

/* These flags' values may ask for a computation that is not in the catalogue. */
static void read_unsupported(void *data, const char *flag, const char *value)
{
    fw_tester_flags *flags = data;
    const fw_routine_id routine = flags->call.routine;
    const bool selects = fw_routines[routine].selects;
    const bool has_spectrum =
        fw_routine_takes(routine, "jobz") && fw_routine_takes(routine, "uplo");
    const char *objection = selects ? "only the lowest eigenvalues can be chosen: --irange 1,K"
                            : has_spectrum
                                ? "syevx and sygvx compute part of a spectrum, and this does not"
                                : NULL;
    bool matters = true;
    if (strcmp(flag, "--condD") == 0) {
        matters = fw_real_argument(flag, value, 1, DBL_MAX) != 1;
        objection = "--condD must be 1: columns are not scaled";
    } else if (strcmp(flag, "--offset") == 0) {
        matters = fw_integer_argument(flag, value, 0, INT32_MAX) &&
                  (routine == FW_SYMV || routine == FW_HEMV);
        objection = "--offset must be 0: the whole matrix is used";
    } else if (strcmp(flag, "--fraction") == 0) {
        flags->fraction = fw_real_argument(flag, value, 0, 1);
        matters = flags->fraction != 1;
        if (selects)
            return;
    } else {
        int length = -1;
        sscanf(value, "%*f,%*f%n", &length);
        if (length < 0 || value[length])
            fw_refuse("%s '%s': expected low,high", flag, value);
        if (selects && strcmp(flag, "--irange") == 0 && strncmp(value, "1,", 2) == 0) {
            flags->k = fw_integer_argument(flag, value + 2, 1, INT32_MAX);
            return;
        }
    }
    if (matters && objection)
        flags->cannot_honour = objection;
    else
        note_no_effect(flags, flag);
}

/* Most of MAGMA's versions compute the same thing in another way. These do not. */
static void object_to_other_computations(fw_tester_flags *flags, int64_t version)
{
    fw_call *call = &flags->call;
    if (call->routine == FW_GETRF && !call->batch && version == 2)
        flags->cannot_honour = "--version 2 is LU without pivoting, which LAPACK lacks";
    else if ((call->routine == FW_SYTRF || call->routine == FW_HETRF) && version > 2)
        flags->cannot_honour = "only --version 1 and 2 pivot as sytrf does";
    else if (version)
        note_no_effect(flags, "--version");
    if (call->uplo == 'F' && fw_routine_takes(call->routine, "uplo"))
        flags->cannot_honour = "-F is not a triangle; give -L or -U";
}

void fw_read_tester_flags(fw_tester_flags *flags, const char *program, fw_call routine, int argc,
                          char **argv)
{
    *flags = (fw_tester_flags){.common.engine.align = 32,
                               .call = routine,
                               .m = FW_MISSING,
                               .k = FW_MISSING,
                               .repeats = 1,
                               .fraction = 1,
                               .jobu = "n",
                               .jobvt = "n",
                               .lapack = getenv("MAGMA_RUN_LAPACK") != NULL};
    fw_call *call = &flags->call;
    const bool has_band = fw_routine_takes(call->routine, "kl");
    int64_t version = 0, unused;
    const char *unused_text;
    const fw_option table[] = {
        {"-m", .integer = &flags->m},
        {"-k", .integer = &flags->k},
        {"--batch", .integer = call->batch ? &call->batch : &unused, .low = 1, .high = INT32_MAX,
         .call = call->batch ? NULL : note_no_effect, .data = flags},
        {"--itype", .integer = &call->itype, .low = 1, .high = 3,
         .call = fw_routine_takes(call->routine, "itype") ? NULL : note_no_effect, .data = flags},
        {"--kl", .integer = &call->kl, .high = INT32_MAX, .call = has_band ? NULL : note_no_effect,
         .data = flags},
        {"--ku", .integer = &call->ku, .high = INT32_MAX, .call = has_band ? NULL : note_no_effect,
         .data = flags},
        {"-NN -NT -NC -TN -TT -TC -CN -CT -CC -T -C", .call = set_transposes, .data = call},
        {"-L -U -F", .call = take_last_letter, .data = &call->uplo},
        {"-SL -SR", .call = take_last_letter, .data = &call->side},
        {"-DN -DU", .call = take_last_letter, .data = &call->diag},
        {"-JN -JV", .call = take_last_letter, .data = &call->jobz},
        {"-LN -LV", .call = take_last_letter, .data = &call->jobvl},
        {"-RN -RV", .call = take_last_letter, .data = &call->jobvr},
        {"--jobu", .read = read_jobs, .data = &flags->jobu},
        {"--jobv --jobvt", .read = read_jobs, .data = &flags->jobvt},
        /* MAGMA checks potrf against LAPACK's, so scripts expect the CPU's column. */
        {"-c --check -c2 --check2", .clear = &flags->common.engine.unchecked,
         .set = call->routine == FW_POTRF ? &flags->lapack : NULL},
        {"-l --lapack", .set = &flags->lapack},
        {"--nolapack", .clear = &flags->lapack},
        {"--magma", .clear = &flags->no_magma},
        {"--nomagma", .set = &flags->no_magma},
        {"-v --verbose", .set = &flags->verbose},
        {"--niter", .integer = &flags->repeats, .low = 1, .high = FW_MOST_CASES},
        {"--time-limit", .real = &flags->time_limit, .low = 1e-3, .high = 1e6},
        /* The rest only steer MAGMA's own code. */
        {"--version", .integer = &version, .low = 1, .high = INT32_MAX},
        {"--condD --offset --fraction --irange --vrange", .read = read_unsupported, .data = flags},
        {"--cache", .integer = &unused, .low = 1, .high = 1024, .call = note_no_effect,
         .data = flags},
        {"--ngpu --nqueue --nsub --nthread", .integer = &unused, .low = 1, .high = INT32_MAX,
         .call = note_no_effect, .data = flags},
        {"--nb", .integer = &unused, .high = INT32_MAX, .call = note_no_effect, .data = flags},
        {"--svd-work", .text = &unused_text, .call = note_no_effect, .data = flags},
        {"--warmup --nowarmup", .call = note_no_effect, .data = flags},
        {0}};
    char usage[sizeof help + 128];
    snprintf(usage, sizeof usage, "Usage: %s [options]\n%s", program, help);
    fw_read_run_options(&flags->common, argc, argv, FW_OPTIONS_EXACT, table, usage);

    object_to_other_computations(flags, version);
    if (fw_routine_takes(call->routine, "jobvs"))
        call->jobvs = call->jobz;
    if (call->routine != FW_GESVD)
        flags->jobvt = "n";
    if (call->routine != FW_GESVD && call->routine != FW_GESDD)
        flags->jobu = "n";
    if (flags->common.sizes.count * flags->repeats > FW_MOST_CASES)
        fw_refuse("sizes times --niter is more than 100,000 rows, the limit of one run");
}
