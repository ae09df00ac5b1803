#include "program/help.h"

#include <string.h>

#include "common/usage.h"
#include "driver/routine_names.h"
#include "results/write/table.h"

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
    "  --cases FILE       case strings, one a line; a results file; or a profile to replay\n"
    "  --cover PERCENT    how much of a large profile's time to replay (99)\n"
    "  --matrix KIND, --cond X, --seed N, --align N    the input, as in MAGMA\n"
    "\n"
    "Where\n"
    "  --backend LIST     cpu, cuda or cpu,cuda (all that the machine has)\n"
    "  --dev N            the GPU (0; under mpirun, one for each rank)\n"
    "  --blas PATH        another CPU library; repeatable\n"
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

void fw_print_help(void)
{
    fputs(help, stdout);
}

static void append_word(char *text, size_t size, const char *word)
{
    const size_t used = strlen(text);
    snprintf(text + used, size - used, "%s%s", used ? " " : "", word);
}

static void add_routine(fw_table *table, fw_routine_id routine, bool batched)
{
    char names[256] = "", keys[256] = "";
    for (fw_variant variant = {0}; fw_next_variant(&variant);)
        if (variant.call.routine == routine && (variant.call.batch > 0) == batched)
            append_word(names, sizeof names, variant.name);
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

void fw_print_catalogue(void)
{
    fw_table table = {0};
    fw_table_column(&table, "family", FW_COLUMN_LEFT, 0);
    fw_table_column(&table, "keys", FW_COLUMN_LEFT, 0);
    fw_table_column(&table, "routines", FW_COLUMN_LEFT, 0);
    for (int batched = 0; batched <= 1; batched++)
        for (fw_routine_id routine = 0; routine < FW_ROUTINE_COUNT; routine++)
            add_routine(&table, routine, batched);
    FW_NEED_MEMORY(fw_table_write(&table, stdout, FW_STYLE_TERMINAL));
    fw_table_free(&table);
}
