#include "results/machine/describe.h"

#include "flopwatch/api.h"
#include "results/machine/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static const char *const speed_variables[] = {"OMP_NUM_THREADS",
                                              "OMP_PROC_BIND",
                                              "OMP_PLACES",
                                              "OPENBLAS_NUM_THREADS",
                                              "OPENBLAS_CORETYPE",
                                              "MKL_NUM_THREADS",
                                              "MKL_DOMAIN_NUM_THREADS",
                                              "MKL_DYNAMIC",
                                              "MKL_CBWR",
                                              "MKL_ENABLE_INSTRUCTIONS",
                                              "BLIS_NUM_THREADS",
                                              "BLIS_JC_NT",
                                              "BLIS_PC_NT",
                                              "BLIS_IC_NT",
                                              "BLIS_JR_NT",
                                              "BLIS_IR_NT",
                                              "BLIS_ARCH_TYPE",
                                              "CUDA_VISIBLE_DEVICES",
                                              "CUDA_LAUNCH_BLOCKING",
                                              "CUDA_MODULE_LOADING",
                                              "NVIDIA_TF32_OVERRIDE",
                                              "CUBLAS_WORKSPACE_CONFIG",
                                              "CUBLAS_EMULATE_SINGLE_PRECISION",
                                              "CUBLAS_EMULATE_DOUBLE_PRECISION",
                                              "CUBLAS_EMULATION_STRATEGY",
                                              "FLOPWATCH_SYNC",
                                              NULL};

/* An MPI's own variables come before Slurm's, which mpirun inside a job inherits. Slurm's count is
 * that of the step, so a batch script that runs one process is not taken for a rank of many. */
static const char *const launcher_rank_variables[] = {
    "OMPI_COMM_WORLD_RANK", "PMI_RANK",    "MV2_COMM_WORLD_RANK", "PALS_RANKID", "PMIX_RANK",
    "FLUX_TASK_RANK",       "ALPS_APP_PE", "SLURM_PROCID",        NULL};
static const char *const launcher_size_variables[] = {"OMPI_COMM_WORLD_SIZE",
                                                      "PMI_SIZE",
                                                      "MV2_COMM_WORLD_SIZE",
                                                      "FLUX_JOB_SIZE",
                                                      "OMPI_MCA_orte_ess_num_procs",
                                                      "SLURM_STEP_NUM_TASKS",
                                                      NULL};

static int64_t first_count_in_environment(const char *const *names)
{
    for (; *names; names++) {
        const char *text = getenv(*names);
        size_t digits = text ? strspn(text, "0123456789") : 0;
        if (digits > 0 && digits < 10 && !text[digits])
            return strtol(text, NULL, 10);
    }
    return FW_MISSING;
}

/* `srun --pty bash` leaves a step's variables in the shell, whose commands run alone. Ranks that
 * are launched from that shell inherit them too, but have their launcher's own, or no terminal. */
static bool in_slurms_shell(void)
{
    if (!getenv("SLURM_PTY_PORT") || getenv("OMPI_COMM_WORLD_SIZE") || getenv("MPI_LOCALRANKID"))
        return false;
    return isatty(STDIN_FILENO) || isatty(STDERR_FILENO) ||
           !(getenv("PMI_RANK") || getenv("PMIX_RANK"));
}

bool fw_launcher_may_have_peers(void)
{
    if (fw_launcher_ranks() != FW_MISSING)
        return fw_launcher_ranks() > 1;
    /* Slurm gives a rank to a batch script too. */
    return !in_slurms_shell() &&
           (getenv("PALS_RANKID") || getenv("PMIX_RANK") || getenv("ALPS_APP_PE"));
}

int64_t fw_launcher_rank(void)
{
    return in_slurms_shell() ? FW_MISSING : first_count_in_environment(launcher_rank_variables);
}

int64_t fw_launcher_ranks(void)
{
    return in_slurms_shell() ? FW_MISSING : first_count_in_environment(launcher_size_variables);
}

bool fw_launcher_job(char *name, size_t size)
{
    static const char *const variables[] = {"PMIX_NAMESPACE", "PALS_APID", "FLUX_JOB_ID",
                                            "ALPS_APP_ID", NULL};
    for (const char *const *variable = variables; *variable; variable++) {
        const char *text = getenv(*variable);
        if (text && *text)
            return snprintf(name, size, "%s", text) > 0;
    }
    /* MPICH's launcher starts a step on each node. Its ranks have a rank of its own. */
    const char *job = getenv("SLURM_JOB_ID"), *step = getenv("SLURM_STEP_ID");
    return job && step && !getenv("MPI_LOCALRANKID") &&
           snprintf(name, size, "%s.%s", job, step) > 0;
}

char *fw_path_for_process(const char *path, int serial)
{
    enum { LONGEST_MARK = 64 };
    const char *mark = strstr(path, "%p");
    const size_t size = strlen(path) + LONGEST_MARK;
    char *name = mark ? malloc(size) : strdup(path);
    const int64_t rank = fw_launcher_rank();
    if (mark && name)
        snprintf(name, size, "%.*s%lld-%lld-%d%s", (int)(mark - path), path,
                 rank == FW_MISSING ? 0 : (long long)rank, (long long)getpid(), serial, mark + 2);
    return name;
}

static int days_of_month(int year, int month)
{
    static const int days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month] + (month == 1 && year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
}

/* Without gmtime(), which takes a lock and allocates, and so is not safe in a signal handler. */
static void describe_date(fw_run *run)
{
    enum { DAY_SECONDS = 24 * 3600 };
    const int64_t now = time(NULL);
    const int second = (int)(now % DAY_SECONDS);
    int year = 1970, month = 0, day = (int)(now / DAY_SECONDS);
    while (day >= days_of_month(year, month)) {
        day -= days_of_month(year, month);
        month = (month + 1) % 12;
        year += month == 0;
    }
    char date[80];
    snprintf(date, sizeof date, "%04d-%02d-%02dT%02d:%02d:%02dZ", year, month + 1, day + 1,
             second / 3600, second / 60 % 60, second % 60);
    fw_set_text(&run->date, date);
}

void fw_describe_run(fw_run *run)
{
    describe_date(run);
    fw_set_text(&run->program, fw_host_program_name());
    fw_set_text(&run->version, FLOPWATCH_VERSION);
    run->rank = fw_launcher_rank();
    run->ranks = fw_launcher_ranks();
    for (const char *const *name = speed_variables; *name; name++)
        if (getenv(*name))
            fw_run_add_setting(run, *name, getenv(*name));
}

/* Needs room for four times the word, and two more. Returns the end. */
static char *append_shell_word(char *end, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    bool quoted = !*word || word[strspn(word, plain)];
    if (quoted)
        *end++ = '\'';
    for (; *word; word++) {
        if (*word == '\'')
            for (const char *escape = "'\\'"; *escape; escape++)
                *end++ = *escape;
        *end++ = *word;
    }
    if (quoted)
        *end++ = '\'';
    return end;
}

void fw_describe_command(fw_run *run, int argc, char *const *argv)
{
    size_t size = 1;
    for (int i = 0; i < argc; i++)
        size += 4 * strlen(argv[i]) + 3;
    char *command = malloc(size);
    if (!command)
        return;
    char *end = command;
    for (int i = 0; i < argc; i++) {
        if (i)
            *end++ = ' ';
        end = append_shell_word(end, argv[i]);
    }
    *end = '\0';
    free(run->command);
    run->command = command;
}
