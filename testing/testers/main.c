/* Every tester: the name by which the program is called chooses the routine. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "driver/heading.h"
#include "driver/sweep.h"
#include "table.h"

typedef struct {
    fw_tester_flags flags;
    fw_run_results run;
    fw_target_list targets; /* a GPU first; then the CPU, which is always open, for the header */
    fw_target_list timed;   /* the first of those, or both */
    char why_no_gpu[FW_REASON_SIZE];
} tester;

static const char name_prefix[] = "testing_";

/* MAGMA calls sygvx and hegvx by the names of its own forms, sygvdx and hegvdx. */
static const char own_ending[] = "gvx", magmas_ending[] = "gvdx";

/* One line for each routine: its tester's name, then any other name of that tester. */
static void list_testers(void)
{
    for (fw_named_routine named = {0}; fw_next_named_routine(&named);) {
        printf("%s%s", name_prefix, named.name);
        if (named.call.routine == FW_SYGVX)
            printf(" %s%.*s%s", name_prefix, (int)(strlen(named.name) - strlen(own_ending)),
                   named.name, magmas_ending);
        if (fw_routines[named.call.routine].family == FW_FAMILY_LAPACK && !named.call.batch)
            printf(" %s%s_gpu", name_prefix, named.name);
        putchar('\n');
    }
}

static bool find_routine(const char *program, fw_call *call)
{
    char name[64];
    if (strncmp(program, name_prefix, strlen(name_prefix)) != 0)
        return false;
    snprintf(name, sizeof name, "%s", program + strlen(name_prefix));
    char *suffix = strstr(name, "_gpu");
    if (suffix && strcmp(suffix, "_gpu") == 0)
        *suffix = '\0';
    char *ending = strstr(name, magmas_ending);
    if (ending && strcmp(ending, magmas_ending) == 0)
        memcpy(ending, own_ending, sizeof own_ending);
    return fw_routine_find(name, call);
}

static void open_targets(tester *self)
{
    const fw_tester_flags *flags = &self->flags;
    const fw_run_options *options = &flags->common;
    fw_backend *gpu = NULL;
    /* In MAGMA's LAPACK testers, the GPU's column is MAGMA's. */
    if (flags->no_magma && fw_routines[flags->call.routine].family == FW_FAMILY_LAPACK)
        snprintf(self->why_no_gpu, sizeof self->why_no_gpu, "--nomagma");
    else if (options->cpu_backend && !options->gpu_backend)
        snprintf(self->why_no_gpu, sizeof self->why_no_gpu, "--backend %s",
                 options->cpu_backend->name);
    else
        gpu = fw_open_gpu(options, self->why_no_gpu);
    if (gpu)
        fw_add_gpu_target(&self->targets, gpu, false);
    fw_add_cpu_targets(&self->targets, options);
    fw_record_gpu(&self->run.results.machine, &self->targets);
    self->timed = self->targets;
    if (!options->cpu_backend && !flags->lapack)
        self->timed.count = 1;

    static const char *const default_sizes[2][2] = {{"128:1280:128", "1088:10304:1024"},
                                                    {"8:64:8", "32:512:32"}};
    if (options->sizes.count == 0)
        fw_read_sizes(&self->flags.common.sizes, "-n",
                      default_sizes[flags->call.batch > 0][gpu != NULL]);
}

static void print_header(const tester *self, const char *program)
{
    const fw_run_results *run = &self->run;
    const fw_target *gpu = fw_find_gpu(&self->targets);
    fw_run_print(run, "%% flopwatch %s. Usage: %s [options] [-h|--help]", FLOPWATCH_VERSION,
                 program);
    if (gpu)
        fw_print_backend(run, "% ", gpu->info);
    else
        fw_run_print(run, "%% No GPU is used (%s), so the CPU is timed.", self->why_no_gpu);
    fw_print_host(run, "% ");
    fw_print_backend(run, "% ", self->targets.items[gpu != NULL].info);
    fw_print_method(run, "% ");
    if (gpu)
        fw_run_print(run, "%%          GPU: device time between events, in a short burst, "
                          "without transfers");
    fw_print_tester_titles(run, &self->flags);
}

static void align_only_on_gpu(void *unused, const fw_task *task, const fw_target *target,
                              fw_case_options *options)
{
    (void)unused, (void)task;
    if (!target->info->gpu)
        options->align = 0;
}

/* One line holds the rows of both targets. */
static void show_line(void *data, const fw_task *task, const fw_case *rows, size_t count)
{
    const tester *self = data;
    const fw_case *first = rows, *last = &rows[count - 1];
    if (count == self->timed.count)
        fw_print_tester_row(&self->run, &self->flags,
                            &(fw_tester_row){task->call, .gpu = fw_ran_on_gpu(first) ? first : NULL,
                                             .cpu = fw_ran_on_gpu(last) ? NULL : last});
}

static void run_sizes(tester *self, fw_call call)
{
    const fw_tester_flags *flags = &self->flags;
    const fw_size_list *sizes = &flags->common.sizes;
    fw_task_list tasks = {0};
    FW_NEED_MEMORY(fw_list_reserve(&tasks, sizeof *tasks.items, sizes->count));
    for (size_t i = 0; i < sizes->count; i++) {
        fw_apply_size(&call, sizes->items[i], flags->common.nrhs);
        if (fw_routines[call.routine].k_is_nrhs)
            call.k = flags->common.nrhs;
        if (fw_routines[call.routine].selects && flags->fraction < 1)
            call.k = (int64_t)ceil(flags->fraction * (double)call.n);
        call.m = flags->m == FW_MISSING ? call.m : flags->m;
        call.k = flags->k == FW_MISSING ? call.k : flags->k;
        if (!flags->cannot_honour)
            tasks.items[tasks.count++] = (fw_task){.call = call};
        for (int64_t repeat = 0; flags->cannot_honour && repeat < flags->repeats; repeat++)
            fw_print_tester_row(&self->run, flags, &(fw_tester_row){.call = call});
        if (flags->cannot_honour && flags->repeats > 1)
            fputc('\n', self->run.table);
    }
    const fw_sweep sweep = {
        &self->run, &self->timed, flags->repeats, flags->time_limit, align_only_on_gpu,
        show_line,  self};
    if (!fw_run_sweep(&sweep, &tasks))
        fw_run_print(&self->run, "%% The other sizes would pass --time-limit.");
    free(tasks.items);
}

int main(int argc, char **argv)
{
    const char *program = fw_name_program(argv[0]);
    if (argc == 2 && strcmp(argv[1], "--list") == 0) {
        list_testers();
        return FW_EXIT_FINE;
    }
    fw_call call;
    if (!find_routine(program, &call))
        fw_refuse("a tester is called by its routine's name, as testing_dgemm; --list lists them");

    static tester self; /* the thread that saves a run outlives a refusal */
    fw_read_tester_flags(&self.flags, program, call, argc, argv);
    fw_run_init(&self.run, &self.flags.common, program);
    open_targets(&self);
    fw_run_start(&self.run);

    print_header(&self, program);
    /* The lists hold one letter each, except for gesvd and gesdd. */
    call = self.flags.call;
    for (size_t u = 0; u < strlen(self.flags.jobu); u += 2) {
        for (size_t v = 0; v < strlen(self.flags.jobvt); v += 2) {
            call.jobu = self.flags.jobu[u];
            call.jobvt = self.flags.jobvt[v];
            if (call.routine == FW_GESVD)
                fw_run_print(&self.run, "%% jobu=%c jobvt=%c", call.jobu, call.jobvt);
            if (call.routine == FW_GESDD)
                fw_run_print(&self.run, "%% jobz=%c", call.jobz = call.jobu);
            run_sizes(&self, call);
        }
    }
    fw_print_tester_notes(&self.run);

    const int status = fw_run_finish(&self.run);
    fw_targets_free(&self.targets);
    fw_run_options_free(&self.flags.common);
    return status;
}
