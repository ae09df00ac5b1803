#include "program/options.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/outputs.h"
#include "driver/routine_names.h"
#include "results/write/table.h"

enum { MOST_THREADS = 4096 };

static const char help[] =
    "Usage: lapack_bench [ROUTINE [KEY=VALUE]...]... [options]\n"
    "Times and checks BLAS and LAPACK routines on the CPU and the GPU. With no routine it surveys\n"
    "the machine, in a minute at most. Under mpirun it names the slow hosts and cards.\n"
    "\n"
    "  lapack_bench dgemm zpotrf -n 256:4096:x2 --json out.json\n"
    "  lapack_bench dgemm m=4096 n=4096 k=64 transb=T\n"
    "  lapack_bench gemm -n 500 --blas /path/to/libblis.so --threads 1,2,4\n"
    "\n"
    "What to run\n"
    "  ROUTINE            dgemm; gemm for s, d, c and z; a pattern such as 'd*'; or all\n"
    "  KEY=VALUE          a size or option of the routine before it; --list shows the keys\n"
    "  -n m[,n[,k]]...    sizes: each a number, start:end:step or start:end:xFACTOR\n"
    "  --nrhs N           right-hand sides, where k is not given (1)\n"
    "  --cases FILE       case strings, one a line; a CSV table; results; or a profile to replay\n"
    "  --cover PERCENT    how much of a large profile's time to replay (99)\n"
    "  --matrix KIND, --cond X, --seed N, --align N    the input, as in MAGMA\n"
    "\n"
    "Where\n"
    "  --backend LIST     cpu, cuda or cpu,cuda (all that the machine has)\n"
    "  --dev N            the GPU (0; under mpirun, one for each rank)\n"
    "  --blas [NAME=]PATH another CPU library, and its name in the results; repeatable\n"
    "  --only-blas        leave out the library that the program was linked with\n"
    "  --threads LIST     thread counts, as 1,2,4 or 1:16:x2\n"
    "\n"
    "How\n"
    "  --cold, --warm     the operands' place in the caches (cold; a replay, warm)\n"
    "  --nocheck          do not check the results\n"
    "  --tol X            scales the check's limit (30)\n"
    "  --within PERCENT   stop sampling once the median is known this well (1)\n"
    "  --budget SECONDS   or once it has taken this long (0.05)\n"
    "  --sustain SECONDS  then keep the device busy, and report the rate that it holds\n"
    "  --slow PERCENT     under mpirun: how much longer than its peers a rank may take (10)\n"
    "  --alone            under mpirun: run as one process, without the other ranks\n"
    "\n"
    "Output\n"
    "  --json FILE, --csv FILE    write the results too; - is stdout\n"
    "  --list, --help, --version\n"
    "\n"
    "The status is 0; 1 after a wrong answer or a slow rank; or 2 for bad input.\n";

static void append_word(char *text, size_t size, const char *word)
{
    const size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%s", used ? " " : "", word);
}

static void add_routine(fw_table *table, fw_routine_id routine, bool batched)
{
    char names[256] = "", keys[256] = "";
    for (fw_named_routine named = {0}; fw_next_named_routine(&named);)
        if (named.call.routine == routine && (named.call.batch > 0) == batched)
            append_word(names, sizeof names, named.name);
    for (int i = 0; fw_call_key(i); i++)
        if (fw_routine_takes(routine, fw_call_key(i)))
            append_word(keys, sizeof keys, fw_call_key(i));
    if (!*names)
        return;
    fw_table_row(table, 0);
    fw_table_cell(table, batched ? "batched" : fw_family_name(fw_routines[routine].family));
    fw_table_cell(table, keys);
    fw_table_cell(table, names);
}

/* Every routine, with its names and the keys of its case strings. */
static void list_routines(void *unused, const char *option)
{
    (void)unused, (void)option;
    fw_table table = {0};
    fw_table_column(&table, "family", FW_COLUMN_LEFT, 0);
    fw_table_column(&table, "keys", FW_COLUMN_LEFT, 0);
    fw_table_column(&table, "routines", FW_COLUMN_LEFT, 0);
    for (int batched = 0; batched <= 1; batched++)
        for (fw_routine_id routine = 0; routine < FW_ROUTINE_COUNT; routine++)
            add_routine(&table, routine, batched);
    FW_NEED_MEMORY(fw_table_write(&table, stdout, FW_STYLE_TERMINAL));
    fw_table_free(&table);
    exit(FW_EXIT_FINE);
}

/* "1,2,4" or "1:16:x2": here a comma makes a list. */
static void read_threads(void *data, const char *option, const char *text)
{
    fw_run_options *options = data;
    /* A bare number is a size, which is not what "--threads 1 2" means. */
    const char *next_word = options->argv[optind];
    if (next_word && isdigit((unsigned char)*next_word))
        fw_refuse("--threads takes its counts with commas, as in 1,2,4; sizes go after -n");
    fw_size_list counts = {0};
    char *copy = strdup(text);
    FW_NEED_MEMORY(copy);
    for (char *rest = copy; rest;)
        if (fw_sizes_append(&counts, strsep(&rest, ",")))
            fw_refuse("%s '%s': expected counts such as 1,2,4 or a range such as 1:16:x2", option,
                      text);
    FW_NEED_MEMORY(fw_list_reserve(&options->threads, sizeof(int), counts.count));
    for (size_t i = 0; i < counts.count; i++) {
        const int64_t count = counts.items[i].n;
        if (count < 1 || count > MOST_THREADS)
            fw_refuse("--threads: a count must be from 1 to %d", MOST_THREADS);
        bool is_new = true;
        for (size_t j = 0; j < options->threads.count; j++)
            is_new &= options->threads.items[j] != count;
        if (is_new)
            options->threads.items[options->threads.count++] = (int)count;
    }
    free(copy);
    free(counts.items);
}

static void read_word(void *data, const char *name, const char *word)
{
    fw_bench_options *options = data;
    (void)name;
    if (isdigit((unsigned char)*word))
        fw_read_sizes(&options->common.sizes, "-n", word);
    else
        fw_add_word(&options->words, word);
}

bool fw_asks_for_cpu(const fw_run_options *options)
{
    return options->cpu_backend || options->libraries.count || options->threads.count;
}

void fw_read_bench_options(fw_bench_options *options, int argc, char **argv)
{
    *options = (fw_bench_options){.coverage = 0.99, .slow_fraction = 0.1};
    fw_run_options *common = &options->common;
    const fw_option table[] = {
        {"WORD", .read = read_word, .data = options},
        {"--cases", .list = &options->case_files},
        {"--cover", .percent = &options->coverage, .low = 1, .high = 100},
        {"--blas", .list = &common->libraries},
        {"--only-blas", .set = &common->only_libraries},
        {"--threads", .read = read_threads, .data = common},
        {"--cold", .set = &options->cold, .clear = &common->engine.warm},
        {"-c --check", .clear = &common->engine.unchecked},
        {"--within", .percent = &common->engine.precision, .low = 0.001, .high = 50},
        {"--sustain", .real = &common->sustain_seconds, .low = 0.1, .high = 86400},
        {"--slow", .percent = &options->slow_fraction, .low = 0.1, .high = 1e6},
        {"--alone", .set = &options->alone},
        {"--list", .call = list_routines},
        {0}};
    fw_read_run_options(common, argc, argv, FW_OPTIONS_ANYWHERE, table, help);

    const fw_backend_type *cpu = common->cpu_backend, *gpu = common->gpu_backend;
    if (gpu && !cpu && fw_asks_for_cpu(common))
        fw_refuse("--blas and --threads are for the CPU, which --backend %s leaves out", gpu->name);
    if (cpu && !gpu && common->device != FW_MISSING)
        fw_refuse("--dev names a GPU, which --backend %s leaves out", cpu->name);
    if (common->only_libraries && !common->libraries.count)
        fw_refuse("--only-blas needs a library from --blas");
    if (options->case_files.count && common->sizes.count && !options->words.count)
        fw_refuse("-n is for routines on the command line; the cases of a file have their sizes");
    for (size_t i = 0; i < options->case_files.count; i++) {
        const char *input = options->case_files.items[i];
        if (fw_would_overwrite(common->json, input) || fw_would_overwrite(common->csv, input))
            fw_refuse("the results would overwrite '%s', which --cases reads", input);
    }
}
