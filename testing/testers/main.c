/* Every tester: the name by which the program is called chooses the routine. */
#include <string.h>

#include "common/usage.h"
#include "driver/roofline.h"
#include "driver/time_limit.h"
#include "flopwatch.h"
#include "table.h"

typedef struct {
    fw_tester_flags flags;
    fw_journal journal;
    fw_backend *library; /* always open, for the header */
    fw_backend *gpu;     /* NULL: not used */
    bool times_cpu;
    char why_no_gpu[FW_REASON_SIZE];
} tester;

static const char name_prefix[] = "testing_";

/* One line for each routine: its tester's name, then any other name of that tester. */
static void list_testers(void)
{
    for (fw_variant variant = {0}; fw_next_variant(&variant);) {
        printf("%s%s", name_prefix, variant.name);
        if (fw_routines[variant.call.routine].family == FW_FAMILY_LAPACK && !variant.call.batch)
            printf(" %s%s_gpu", name_prefix, variant.name);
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
    return fw_routine_find(name, call);
}

static void open_backends(tester *self)
{
    const fw_tester_flags *flags = &self->flags;
    const fw_backend_choice chosen = flags->backends;
    self->library = fw_open_library(NULL);
    /* In MAGMA's LAPACK testers, the GPU's column is MAGMA's. */
    if (flags->no_magma && fw_routines[flags->call.routine].family == FW_FAMILY_LAPACK)
        snprintf(self->why_no_gpu, sizeof self->why_no_gpu, "--nomagma");
    else if (chosen.cpu && !chosen.cuda)
        snprintf(self->why_no_gpu, sizeof self->why_no_gpu, "--backend cpu");
    else
        self->gpu = fw_open_gpu(flags->device, chosen.cuda, self->why_no_gpu);
    self->times_cpu = !self->gpu || chosen.cpu || flags->lapack;
    if (self->gpu)
        fw_record_gpu(&self->journal.results.machine, fw_backend_describe(self->gpu));
}

static void choose_default_sizes(tester *self)
{
    static const char *const defaults[2][2] = {{"128:1280:128", "1088:10304:1024"},
                                               {"8:64:8", "32:512:32"}};
    fw_tester_flags *flags = &self->flags;
    if (flags->sizes.count == 0)
        fw_sizes_argument("-n", defaults[flags->call.batch > 0][self->gpu != NULL], &flags->sizes);
}

static void print_header(const tester *self)
{
    const fw_journal *journal = &self->journal;
    fw_journal_print(journal, "%% flopwatch %s. Usage: %s [options] [-h|--help]", FLOPWATCH_VERSION,
                     self->flags.program);
    if (self->gpu)
        fw_print_backend(journal, "% ", fw_backend_describe(self->gpu));
    else
        fw_journal_print(journal, "%% No GPU is used (%s), so the CPU is timed.", self->why_no_gpu);
    fw_print_host(journal, "% ");
    fw_print_backend(journal, "% ", fw_backend_describe(self->library));
    fw_print_method(journal, "% ", &self->flags.engine);
    if (self->gpu)
        fw_journal_print(journal, "%%          GPU: device time between events, in a short burst, "
                                  "without transfers");
    fw_print_tester_titles(journal, &self->flags);
}

/* Returns the row's index in the journal. */
static size_t measure(tester *self, fw_backend *backend, const fw_call *call)
{
    fw_case_options options = self->flags.engine;
    if (backend != self->gpu)
        options.align = 0;
    fw_case record;
    fw_record_init(&fw_case_type, &record);
    fw_journal_begin(&self->journal, *call, fw_backend_describe(backend)->library);
    fw_run_case(backend, call, &options, &record);
    fw_set_roofline(&record, fw_backend_describe(backend), call);
    fw_journal_add(&self->journal, &record);
    return self->journal.results.cases.count - 1;
}

static void run_row(tester *self, const fw_call *call)
{
    fw_tester_row row = {.call = *call};
    if (!self->flags.cannot_honour) {
        const size_t gpu_index = self->gpu ? measure(self, self->gpu, call) : 0;
        const size_t cpu_index = self->times_cpu ? measure(self, self->library, call) : 0;
        const fw_case *cases = self->journal.results.cases.items;
        row.gpu = self->gpu ? &cases[gpu_index] : NULL;
        row.cpu = self->times_cpu ? &cases[cpu_index] : NULL;
    }
    fw_print_tester_row(&self->journal, &self->flags, &row);
}

static fw_call call_of_size(const fw_tester_flags *flags, fw_call call, fw_size size)
{
    fw_apply_size(&call, size, flags->nrhs);
    if (fw_routines[call.routine].k_is_nrhs)
        call.k = flags->nrhs;
    call.m = flags->m == FW_MISSING ? call.m : flags->m;
    call.k = flags->k == FW_MISSING ? call.k : flags->k;
    return call;
}

static void run_sizes(tester *self, fw_call routine)
{
    const fw_tester_flags *flags = &self->flags;
    const fw_case_list *rows = &self->journal.results.cases;
    fw_climb climb = {.allowance = flags->time_limit};
    for (size_t i = 0; i < flags->sizes.count; i++) {
        const fw_call call = call_of_size(flags, routine, flags->sizes.items[i]);
        if (flags->time_limit > 0 && !fw_climb_goes_on(&climb, fw_call_work(call))) {
            fw_journal_print(&self->journal, "%% The other sizes would pass --time-limit.");
            return;
        }
        const double start = fw_wtime();
        for (int64_t repeat = 0; repeat < flags->repeats; repeat++)
            run_row(self, &call);
        if (flags->repeats > 1)
            fputc('\n', self->journal.table);
        if (rows->count && rows->items[rows->count - 1].status != FW_STATUS_SKIPPED)
            fw_climb_step(&climb, fw_call_work(call), &rows->items[rows->count - 1],
                          fw_wtime() - start);
    }
}

/* The lists hold one letter each, except for gesvd. */
static void run_job_lists(tester *self)
{
    fw_call call = self->flags.call;
    const char *jobu = self->flags.jobu, *jobvt = self->flags.jobvt;
    for (size_t u = 0; u < strlen(jobu); u += 2) {
        for (size_t v = 0; v < strlen(jobvt); v += 2) {
            call.jobu = jobu[u];
            call.jobvt = jobvt[v];
            if (call.routine == FW_GESVD)
                fw_journal_print(&self->journal, "%% jobu=%c jobvt=%c", call.jobu, call.jobvt);
            run_sizes(self, call);
        }
    }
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

    static tester self; /* the journal outlives a refusal */
    fw_read_tester_flags(&self.flags, program, call, argv + 1);
    fw_journal_init(&self.journal, self.flags.paths, program, argc, argv);
    self.journal.results.run.seed = (int64_t)self.flags.engine.seed;
    open_backends(&self);
    choose_default_sizes(&self);
    fw_journal_open(&self.journal);

    print_header(&self);
    run_job_lists(&self);
    fw_print_tester_notes(&self.journal);

    const int status = fw_journal_close(&self.journal);
    if (self.gpu)
        fw_backend_close(self.gpu);
    fw_backend_close(self.library);
    fw_sizes_free(&self.flags.sizes);
    return status;
}
