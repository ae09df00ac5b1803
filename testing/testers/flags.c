/* MAGMA matches flags exactly and takes a value from the next word, which is less than getopt_long
 * allows: it would take "--n 5" and "-ch" for abbreviations. */
#include "flags.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "common/options.h"
#include "help.h"

typedef struct {
    fw_tester_flags *flags;
    const char *word;
    char *const *rest; /* the words after it, up to NULL */
    int64_t version;
} flag_reader;

/* Whether the word is one of the blank-separated spellings. */
static bool is(const flag_reader *reader, const char *spellings)
{
    while (*spellings) {
        const size_t length = strcspn(spellings, " ");
        if (strlen(reader->word) == length && strncmp(reader->word, spellings, length) == 0)
            return true;
        spellings += length + (spellings[length] == ' ');
    }
    return false;
}

static const char *value(flag_reader *reader)
{
    if (!*reader->rest)
        fw_refuse("%s needs a value", reader->word);
    return *reader->rest++;
}

static int64_t integer(flag_reader *reader, int64_t low, int64_t high)
{
    return fw_integer_argument(reader->word, value(reader), low, high);
}

static double real(flag_reader *reader, double low, double high)
{
    return fw_real_argument(reader->word, value(reader), low, high);
}

static const char *job_list(flag_reader *reader)
{
    const char *list = value(reader);
    size_t i = 0;
    do {
        if (!list[i] || !strchr("NSAO", toupper((unsigned char)list[i])) ||
            (list[i + 1] && list[i + 1] != ','))
            fw_refuse("%s '%s': expected n, s, a or o, or a list of them", reader->word, list);
        i += 2;
    } while (list[i - 1]);
    return list;
}

static void note_no_effect(fw_tester_flags *flags, const char *flag)
{
    const size_t used = strlen(flags->no_effect);
    if (!strstr(flags->no_effect, flag))
        snprintf(flags->no_effect + used, sizeof flags->no_effect - used, " %s", flag);
}

static bool read_size_flag(flag_reader *reader)
{
    fw_tester_flags *flags = reader->flags;
    if (is(reader, "-n -N --range"))
        fw_sizes_argument(reader->word, value(reader), &flags->sizes);
    else if (is(reader, "-m"))
        flags->m = integer(reader, 0, INT64_MAX);
    else if (is(reader, "-k"))
        flags->k = integer(reader, 0, INT64_MAX);
    else if (is(reader, "--nrhs"))
        flags->nrhs = integer(reader, 0, INT64_MAX);
    else if (is(reader, "--batch") && flags->call.batch)
        flags->call.batch = integer(reader, 1, INT32_MAX);
    else if (is(reader, "--align"))
        flags->engine.align = integer(reader, 1, 4096);
    else
        return false;
    return true;
}

static bool read_computation_flag(flag_reader *reader)
{
    fw_tester_flags *flags = reader->flags;
    fw_call *call = &flags->call;
    const char *word = reader->word;
    if (is(reader, "-NN -NT -NC -TN -TT -TC -CN -CT -CC -T -C")) {
        call->trans = call->transa = word[1];
        if (word[2])
            call->transb = word[2];
    } else if (is(reader, "-L -U -F"))
        call->uplo = word[1];
    else if (is(reader, "-SL -SR"))
        call->side = word[2];
    else if (is(reader, "-DN -DU"))
        call->diag = word[2];
    else if (is(reader, "-JN -JV"))
        call->jobz = word[2];
    else if (is(reader, "-LN -LV"))
        call->jobvl = word[2];
    else if (is(reader, "-RN -RV"))
        call->jobvr = word[2];
    else if (is(reader, "--jobu"))
        flags->jobu = job_list(reader);
    else if (is(reader, "--jobv --jobvt"))
        flags->jobvt = job_list(reader);
    else if (is(reader, "--matrix"))
        flags->engine.matrix = value(reader);
    else if (is(reader, "--cond"))
        flags->engine.cond = real(reader, 1, DBL_MAX);
    else if (is(reader, "--seed"))
        flags->engine.seed = integer(reader, 0, INT64_MAX);
    else
        return false;
    return true;
}

static bool read_check_flag(flag_reader *reader)
{
    fw_tester_flags *flags = reader->flags;
    if (is(reader, "-c --check -c2 --check2")) {
        flags->engine.unchecked = false;
        /* MAGMA checks potrf against LAPACK's, so scripts expect the CPU's column. */
        flags->lapack |= flags->call.routine == FW_POTRF;
    } else if (is(reader, "--nocheck"))
        flags->engine.unchecked = true;
    else if (is(reader, "--tol --tolerance")) /* to the engine, 0 would be the default */
        flags->engine.tolerance = real(reader, 0, 1000) + DBL_MIN;
    else
        return false;
    return true;
}

static bool read_run_flag(flag_reader *reader)
{
    fw_tester_flags *flags = reader->flags;
    if (is(reader, "-l --lapack --nolapack"))
        flags->lapack = !is(reader, "--nolapack");
    else if (is(reader, "--magma --nomagma"))
        flags->no_magma = is(reader, "--nomagma");
    else if (is(reader, "-v --verbose"))
        flags->verbose = true;
    else if (is(reader, "--niter"))
        flags->repeats = integer(reader, 1, FW_MOST_CASES);
    else if (is(reader, "--dev"))
        flags->device = integer(reader, 0, INT32_MAX);
    else if (is(reader, "--backend"))
        flags->backends = fw_backend_argument(value(reader));
    else if (is(reader, "--warm"))
        flags->engine.warm = true;
    else if (is(reader, "--budget"))
        flags->engine.budget_seconds = real(reader, 1e-6, 3600);
    else if (is(reader, "--time-limit"))
        flags->time_limit = real(reader, 1e-3, 1e6);
    else if (is(reader, "--json"))
        flags->paths.json = value(reader);
    else if (is(reader, "--csv"))
        flags->paths.csv = value(reader);
    else
        return false;
    return true;
}

static void read_interval(flag_reader *reader)
{
    const char *text = value(reader);
    char *comma, *end = NULL;
    strtod(text, &comma);
    if (comma != text && *comma == ',')
        strtod(comma + 1, &end);
    if (!end || end == comma + 1 || *end)
        fw_refuse("%s '%s': expected low,high", reader->word, text);
}

/* Why a flag's value asks for a computation that is not in the catalogue, or NULL. */
static const char *read_foreign_flag(flag_reader *reader)
{
    const fw_routine_id routine = reader->flags->call.routine;
    if (is(reader, "--condD"))
        return real(reader, 1, DBL_MAX) != 1 ? "--condD must be 1: columns are not scaled" : NULL;
    if (is(reader, "--offset"))
        return integer(reader, 0, INT32_MAX) && (routine == FW_SYMV || routine == FW_HEMV)
                   ? "--offset must be 0: the whole matrix is used"
                   : NULL;
    bool partial = true;
    if (is(reader, "--fraction"))
        partial = real(reader, 0, 1) != 1;
    else
        read_interval(reader);
    return partial && routine == FW_SYEVD ? "syevd cannot compute part of a spectrum" : NULL;
}

static bool read_magma_only_flag(flag_reader *reader)
{
    if (is(reader, "--condD --offset --fraction --irange --vrange")) {
        const char *objection = read_foreign_flag(reader);
        if (objection) {
            reader->flags->cannot_honour = objection;
            return true;
        }
    } else if (is(reader, "--version")) {
        reader->version = integer(reader, 1, INT32_MAX);
        return true;
    } else if (is(reader, "--cache"))
        integer(reader, 1, 1024);
    else if (is(reader, "--ngpu --nqueue --nsub --nthread --itype --batch"))
        integer(reader, 1, INT32_MAX);
    else if (is(reader, "--nb --kl --ku"))
        integer(reader, 0, INT32_MAX);
    else if (is(reader, "--svd-work"))
        value(reader);
    else if (!is(reader, "--warmup --nowarmup"))
        return false;
    note_no_effect(reader->flags, reader->word);
    return true;
}

static void answer_help_or_version(const flag_reader *reader)
{
    if (is(reader, "-h --help"))
        fw_print_tester_help(reader->flags->program);
    else if (is(reader, "--version") && !*reader->rest)
        printf("%s (flopwatch) %s\n", reader->flags->program, FLOPWATCH_VERSION);
    else
        return;
    exit(FW_EXIT_FINE);
}

/* Most of MAGMA's versions compute the same thing in another way. These do not. */
static void object_to_other_computations(fw_tester_flags *flags, int64_t version)
{
    fw_call *call = &flags->call;
    if (call->routine == FW_GETRF && !call->batch && version == 2)
        flags->cannot_honour = "--version 2 is LU without pivoting, which LAPACK lacks";
    else if (call->routine == FW_SYTRF && version > 2)
        flags->cannot_honour = "only --version 1 and 2 pivot as sytrf does";
    else if (version)
        note_no_effect(flags, "--version");
    if (call->uplo == 'F' && fw_routine_takes(call->routine, "uplo"))
        flags->cannot_honour = "-F is not a triangle; give -L or -U";
}

void fw_read_tester_flags(fw_tester_flags *flags, const char *program, fw_call call,
                          char *const *words)
{
    *flags = (fw_tester_flags){.program = program,
                               .call = call,
                               .m = FW_MISSING,
                               .k = FW_MISSING,
                               .nrhs = 1,
                               .repeats = 1,
                               .device = FW_MISSING,
                               .jobu = "n",
                               .jobvt = "n",
                               .engine = {.align = 32, .seed = FW_DEFAULT_SEED},
                               .lapack = getenv("MAGMA_RUN_LAPACK") != NULL};
    flag_reader reader = {.flags = flags, .rest = words};
    while (*reader.rest) {
        reader.word = *reader.rest++;
        answer_help_or_version(&reader);
        if (!read_size_flag(&reader) && !read_computation_flag(&reader) &&
            !read_check_flag(&reader) && !read_run_flag(&reader) && !read_magma_only_flag(&reader))
            fw_refuse_unknown_option(reader.word);
    }
    object_to_other_computations(flags, reader.version);
    if (call.routine != FW_GESVD)
        flags->jobu = flags->jobvt = "n";

    fw_vet_case_options(&flags->engine);
    if (flags->sizes.count * flags->repeats > FW_MOST_CASES)
        fw_refuse("sizes times --niter is more than 100,000 rows, the limit of one run");
}
