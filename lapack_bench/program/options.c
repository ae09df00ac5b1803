#include "program/options.h"

#include <ctype.h>
#include <float.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "common/options.h"
#include "common/outputs.h"
#include "program/help.h"

// clang-format off
enum {
    WORD = 1, /* how getopt_long() hands over what is not an option */
    CASES = 256, NRHS, COVER, BACKEND, BLAS, ONLY_BLAS, THREADS, DEVICE, WARM, COLD, NOCHECK,
    TOLERANCE, SEED, MATRIX, COND, ALIGN, BUDGET, PRECISION, SUSTAIN, SLOW, ALONE, JSON, CSV, LIST,
    VERSION
};
// clang-format on

static const struct option long_options[] = {{"range", required_argument, NULL, 'n'},
                                             {"cases", required_argument, NULL, CASES},
                                             {"nrhs", required_argument, NULL, NRHS},
                                             {"cover", required_argument, NULL, COVER},
                                             {"backend", required_argument, NULL, BACKEND},
                                             {"blas", required_argument, NULL, BLAS},
                                             {"only-blas", no_argument, NULL, ONLY_BLAS},
                                             {"threads", required_argument, NULL, THREADS},
                                             {"dev", required_argument, NULL, DEVICE},
                                             {"warm", no_argument, NULL, WARM},
                                             {"cold", no_argument, NULL, COLD},
                                             {"check", no_argument, NULL, 'c'},
                                             {"nocheck", no_argument, NULL, NOCHECK},
                                             {"tol", required_argument, NULL, TOLERANCE},
                                             {"seed", required_argument, NULL, SEED},
                                             {"matrix", required_argument, NULL, MATRIX},
                                             {"cond", required_argument, NULL, COND},
                                             {"align", required_argument, NULL, ALIGN},
                                             {"budget", required_argument, NULL, BUDGET},
                                             {"within", required_argument, NULL, PRECISION},
                                             {"sustain", required_argument, NULL, SUSTAIN},
                                             {"slow", required_argument, NULL, SLOW},
                                             {"alone", no_argument, NULL, ALONE},
                                             {"json", required_argument, NULL, JSON},
                                             {"csv", required_argument, NULL, CSV},
                                             {"list", no_argument, NULL, LIST},
                                             {"help", no_argument, NULL, 'h'},
                                             {"version", no_argument, NULL, VERSION},
                                             {0}};

static void add_word(fw_word_list *list, const char *word)
{
    const char **item = fw_list_grow(list, sizeof *item);
    FW_NEED_MEMORY(item);
    *item = word;
}

static void add_thread_count(fw_options *options, int64_t count)
{
    enum { MOST_THREADS = 4096 };
    if (count < 1 || count > MOST_THREADS)
        fw_refuse("--threads: a count must be from 1 to %d", MOST_THREADS);
    for (size_t i = 0; i < options->threads.count; i++)
        if (options->threads.items[i] == count)
            return;
    int *item = fw_list_grow(&options->threads, sizeof *item);
    FW_NEED_MEMORY(item);
    *item = (int)count;
}

/* "1,2,4" or "1:16:x2": here a comma makes a list. */
static void read_thread_counts(fw_options *options, const char *text)
{
    fw_size_list counts = {0};
    char *copy = strdup(text);
    FW_NEED_MEMORY(copy);
    for (char *rest = copy; rest;)
        if (fw_sizes_append(&counts, strsep(&rest, ",")))
            fw_refuse("--threads '%s': expected counts such as 1,2,4 or a range such as 1:16:x2",
                      text);
    free(copy);
    for (size_t i = 0; i < counts.count; i++)
        add_thread_count(options, counts.items[i].n);
    fw_sizes_free(&counts);
}

static void read_case_option(fw_options *options, int code, const char *value)
{
    if (code == 'n' || code == 'N' || (code == WORD && isdigit((unsigned char)*value)))
        fw_sizes_argument("-n", value, &options->sizes);
    else if (code == WORD)
        add_word(&options->words, value);
    else if (code == CASES)
        add_word(&options->case_files, value);
    else if (code == NRHS)
        options->nrhs = fw_integer_argument("--nrhs", value, 0, INT64_MAX);
    else if (code == COVER)
        options->coverage = fw_real_argument("--cover", value, 1, 100) / 100;
}

static void read_run_option(fw_options *options, int code, const char *value)
{
    if (code == BACKEND)
        options->backends = fw_backend_argument(value);
    else if (code == BLAS)
        add_word(&options->libraries, value);
    else if (code == ONLY_BLAS)
        options->only_libraries = true;
    else if (code == THREADS)
        read_thread_counts(options, value);
    else if (code == DEVICE)
        options->device = fw_integer_argument("--dev", value, 0, INT32_MAX);
    else if (code == SUSTAIN)
        options->sustain_seconds = fw_real_argument("--sustain", value, 0.1, 86400);
    else if (code == SLOW)
        options->slow_fraction = fw_real_argument("--slow", value, 0.1, 1e6) / 100;
    else if (code == ALONE)
        options->alone = true;
    else if (code == JSON)
        options->paths.json = value;
    else if (code == CSV)
        options->paths.csv = value;
}

static void read_engine_option(fw_options *options, int code, const char *value)
{
    fw_case_options *engine = &options->engine;
    if (code == WARM || code == COLD) {
        engine->warm = code == WARM;
        options->cold = code == COLD;
    } else if (code == 'c' || code == NOCHECK)
        engine->unchecked = code == NOCHECK;
    else if (code == TOLERANCE) /* to the engine, 0 would be the default */
        engine->tolerance = fw_real_argument("--tol", value, 0, 1000) + DBL_MIN;
    else if (code == SEED)
        engine->seed = fw_integer_argument("--seed", value, 0, INT64_MAX);
    else if (code == MATRIX)
        engine->matrix = value;
    else if (code == COND)
        engine->cond = fw_real_argument("--cond", value, 1, DBL_MAX);
    else if (code == ALIGN)
        engine->align = fw_integer_argument("--align", value, 1, 4096);
    else if (code == BUDGET)
        engine->budget_seconds = fw_real_argument("--budget", value, 1e-6, 3600);
    else if (code == PRECISION)
        engine->precision = fw_real_argument("--within", value, 0.001, 50) / 100;
}

static void answer_question(int code)
{
    if (code == 'h')
        fw_print_help();
    else if (code == LIST)
        fw_print_catalogue();
    else if (code == VERSION)
        printf("lapack_bench (flopwatch) %s\n", FLOPWATCH_VERSION);
    else
        return;
    exit(FW_EXIT_FINE);
}

bool fw_asks_for_cpu(const fw_options *options)
{
    return options->backends.cpu || options->libraries.count || options->threads.count;
}

static void refuse_contradictions(const fw_options *options)
{
    const bool only_gpu = options->backends.cuda && !options->backends.cpu;
    const bool only_cpu = options->backends.cpu && !options->backends.cuda;
    if (only_gpu && fw_asks_for_cpu(options))
        fw_refuse("--blas and --threads are for the CPU, which --backend cuda leaves out");
    if (only_cpu && options->device != FW_MISSING)
        fw_refuse("--dev names a GPU, which --backend cpu leaves out");
    if (options->only_libraries && !options->libraries.count)
        fw_refuse("--only-blas needs a library from --blas");
    if (options->case_files.count && options->sizes.count && !options->words.count)
        fw_refuse("-n is for routines on the command line; the cases of a file have their sizes");
    for (size_t i = 0; i < options->case_files.count; i++) {
        const char *input = options->case_files.items[i];
        if (fw_would_overwrite(options->paths.json, input) ||
            fw_would_overwrite(options->paths.csv, input))
            fw_refuse("the results would overwrite '%s', which --cases reads", input);
    }
    fw_vet_case_options(&options->engine);
}

void fw_read_options(fw_options *options, int argc, char **argv)
{
    *options = (fw_options){.nrhs = 1,
                            .coverage = 0.99,
                            .device = FW_MISSING,
                            .engine = {.seed = FW_DEFAULT_SEED},
                            .slow_fraction = 0.1};
    for (int previous = WORD;;) {
        const char *word = argv[optind];
        const int code = getopt_long(argc, argv, "-:n:N:ch", long_options, NULL);
        if (code == -1)
            break;
        if (code == ':')
            fw_refuse("%s needs a value", word);
        if (code == '?')
            fw_refuse_unknown_option(word);
        /* A bare number is a size, which is not what "--threads 1 2" means. */
        if (code == WORD && isdigit((unsigned char)*optarg) && previous == THREADS)
            fw_refuse("--threads takes its counts with commas, as in 1,2,4; sizes go after -n");
        previous = code;
        answer_question(code);
        read_case_option(options, code, optarg);
        read_run_option(options, code, optarg);
        read_engine_option(options, code, optarg);
    }
    while (optind < argc)
        read_case_option(options, WORD, argv[optind++]);
    refuse_contradictions(options);
}

void fw_options_free(fw_options *options)
{
    free(options->words.items);
    free(options->case_files.items);
    free(options->libraries.items);
    free(options->threads.items);
    fw_sizes_free(&options->sizes);
}
