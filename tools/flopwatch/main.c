/* The flopwatch program: from results files to reports, plots and verdicts. */
#include "commands.h"

#include <errno.h>
#include <malloc.h>
#include <string.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *purpose;
} commands[] = {
    {"report", fw_report_command, "print, merge, sort, filter or convert results files"},
    {"plot", fw_plot_command,
     "draw rates, ratios, scaling, regions, a roofline or a sustained run"},
    {"trace", fw_trace_command, "merge the ranks' traces on one time axis"},
    {"compare", fw_compare_command, "say which cases and regions got faster or slower"},
    {"record", fw_record_command, "run a benchmark repeatedly, and keep the runs as a baseline"},
    {"profile", fw_profile_command, "show where an unmodified program spends its time"},
};
enum { COMMAND_COUNT = sizeof commands / sizeof commands[0] };

static void print_help(void)
{
    puts("Usage: flopwatch COMMAND [OPTION]... [ARGUMENT]...\n");
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        printf("  %-9s%s\n", commands[i].name, commands[i].purpose);
    puts("\n`flopwatch COMMAND --help` lists a command's options; --version prints the version.\n"
         "Exit status: 0 fine; 1 a regression; 2 bad usage or unreadable input.");
}

static int run_command(int argc, char **argv)
{
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(argv[0], commands[i].name) == 0)
            return commands[i].run(argc, argv);
    if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0)
        print_help();
    else if (strcmp(argv[0], "--version") == 0)
        fw_print_version();
    else if (argv[0][0] == '-')
        fw_refuse_unknown_option(argv[0]);
    else
        fw_refuse("unknown command '%s'; --help lists the commands", fw_text_excerpt(argv[0]).text);
    return FW_EXIT_FINE;
}

int main(int argc, char **argv)
{
    fw_name_program("flopwatch");
    /* A large file is millions of small blocks, which are slow to sweep out of the fast bins. */
    mallopt(M_MXFAST, 0);
    if (argc < 2)
        fw_refuse("a command is needed; --help lists the commands");
    int status = run_command(argc - 1, argv + 1);
    if (fflush(stdout) != 0 || ferror(stdout))
        fw_need_written("-", errno ? errno : EIO);
    return status;
}
