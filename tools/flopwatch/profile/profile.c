/* flopwatch profile: where an unmodified program spends its time. */
#include "base/number.h"
#include "commands.h"
#include "flopwatch/timers.h"
#include "folders.h"
#include "profile/counts_reader.h"
#include "profile/job.h"
#include "profile/run.h"
#include "profile/summary.h"
#include "profile/table.h"
#include "results/machine/describe.h"
#include "results/write/destination.h"
#include "results/write/json.h"
#include "results/write/regions.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <sys/wait.h>

enum { DEFAULT_TOP = 10, MOST_SAVED_CASES = 250000 };

static const char profile_help[] =
    "Usage: flopwatch profile [OPTION]... [--] PROGRAM [ARGUMENT]...\n"
    "Runs a program, and shows on stderr where its time goes: its heaviest procedures, and its\n"
    "calls to numeric libraries with their GFLOP/s. The output and the exit status are the\n"
    "program's.\n\n"
    "  -o, --output FILE  also write the profile as JSON, for `flopwatch report` and for\n"
    "                     `lapack_bench --cases`; under an MPI launcher, a file for each rank\n"
    "      --top N        show the N heaviest rows of each table (10)\n"
    "      --count        count the flops and bytes of GPU kernels, for a roofline\n"
    "      --no-sample    only count the calls\n"
    "      --sample       sample even on an old kernel, where that can interrupt a blocking call\n"
    "  -q, --quiet        show no tables\n";

typedef struct {
    char *output;    /* with the rank in its name */
    char *collector; /* the file that `flopwatch compare` or `record` asks for */
    char **command;
    int64_t top;
    bool quiet;
    bool samples;
    bool insists_on_samples;
} profile_options;

static profile_options read_profile_options(int argc, char **argv)
{
    const int64_t rank = fw_rank_among_several();
    profile_options chosen = {.top = DEFAULT_TOP, .samples = true};
    const char *output = NULL;
    bool counts = false;
    const fw_option options[] = {{"-o --output", .text = &output},
                                 {"--top", .integer = &chosen.top},
                                 {"--count", .set = &counts},
                                 {"--sample", .set = &chosen.insists_on_samples},
                                 {"--no-sample", .clear = &chosen.samples},
                                 {"-q --quiet", .set = &chosen.quiet},
                                 {0}};
    chosen.command = fw_parse_options(argc, argv, FW_OPTIONS_FIRST, options, profile_help);
    if (!*chosen.command)
        fw_refuse("profile needs a program to run; --help says more");
    if (counts)
        FW_NEED_MEMORY(setenv("FLOPWATCH_COUNT", "1", 1) == 0);
    if (output && fw_is_stdout(output))
        fw_refuse("-o %s: stdout is the program's; name a file", output);
    if (output && fw_has_extension(output, ".csv"))
        fw_refuse("-o writes JSON; `flopwatch report --csv` converts it");
    if (output) {
        chosen.output =
            fw_destination_name(&(fw_destination){.path = output}, rank, FW_MISSING, "");
        FW_NEED_MEMORY(chosen.output);
        fw_need_output(chosen.output, FW_OUTPUT_RESULTS, chosen.command);
        if (fw_would_overwrite(chosen.output, getenv("FLOPWATCH_OUTPUT")))
            fw_refuse("-o and FLOPWATCH_OUTPUT both name '%s'", fw_text_excerpt(output).text);
    }
    /* Without the mark, a benchmark under the profiler would write the same file. */
    const char *collector = getenv(FW_BENCH_JSON_VARIABLE);
    if (collector && strstr(collector, "%p"))
        FW_NEED_MEMORY(chosen.collector = fw_path_for_process(collector, 0));
    return chosen;
}

/* Takes over `text`. */
static void add_note(fw_results *results, char *text)
{
    FW_NEED_MEMORY(fw_texts_add(&results->run.notes, text));
    free(text);
}

static const char *why_nothing_was_seen(const char *folder)
{
    if (!fw_counts_have_marker(folder, FW_MARKER_LOADED))
        return "the program did not load the profiler: it is statically linked, set-user-ID, or "
               "for another architecture";
    if (!fw_counts_have_marker(folder, FW_MARKER_LINKED))
        return "the program uses no BLAS, LAPACK, FFT or MPI from a shared library: it has "
               "them statically linked, or has none, or ran them without LD_PRELOAD or on another "
               "host";
    return "the program refers to BLAS, LAPACK, an FFT or MPI, but called no routine that the "
           "profiler knows, or only in a statically linked copy";
}

/* A program that was sampled, and ran no BLAS, needs no excuse for having no calls. */
static bool lacks_calls(const fw_results *results)
{
    bool ran_blas = false;
    for (size_t i = 0; i < results->functions.count; i++)
        ran_blas |= results->functions.items[i].activity == FW_ACTIVITY_BLAS;
    return results->cases.count == 0 &&
           (ran_blas || (results->breakdown.ranks == 0 && results->gpu.devices == 0));
}

static void add_notes(fw_results *results, const char *folder)
{
    if (fw_counts_have_marker(folder, FW_MARKER_FULL))
        add_note(results, fw_new_text("the profile lacks some calls: the program could not write "
                                      "in TMPDIR, for lack of space or for its limits on files"));
    else if (lacks_calls(results))
        add_note(results,
                 fw_new_text("no calls were intercepted, since %s", why_nothing_was_seen(folder)));
    if (fw_counts_have_marker(folder, FW_MARKER_NO_THUNKS))
        add_note(results, fw_new_text("some calls were not intercepted: a process has more "
                                      "references to the routines than the profiler can follow"));
    if (results->region_summary.gpu_error)
        add_note(results, fw_new_text("CUDA reported %s; GPU calls after that are untimed",
                                      results->region_summary.gpu_error));
}

/* For a program that launched ranks, rather than being one. */
static void account_for_ranks(fw_results *results, fw_counts_ranks ranks)
{
    if (fw_rank_among_several() != FW_MISSING || ranks.seen == 0)
        return;
    results->run.ranks = ranks.seen;
    results->run.rank = FW_MISSING;
    results->run.wall_seconds *= (double)ranks.seen;
    if (ranks.seen < ranks.launched)
        add_note(results, fw_new_text("calls came from %lld of %lld ranks; to see those on other "
                                      "hosts, run: mpirun flopwatch profile -o FILE -- PROGRAM",
                                      (long long)ranks.seen, (long long)ranks.launched));
}

/* Keeps the file within what the programs will read. */
static void leave_out_lightest(fw_results *results)
{
    fw_case_list *cases = &results->cases;
    if (cases->count <= MOST_SAVED_CASES)
        return;
    const size_t count = cases->count - MOST_SAVED_CASES;
    double seconds = 0;
    for (; cases->count > MOST_SAVED_CASES; cases->count--) {
        seconds = fw_sum_of_known(seconds, cases->items[cases->count - 1].total_seconds);
        fw_record_free(&fw_case_type, &cases->items[cases->count - 1]);
    }
    add_note(results, fw_new_text("the file leaves out the %zu lightest cases, with %s in all",
                                  count, fw_format_seconds(seconds).text));
}

/* Through memory, since stderr has no buffer and other ranks may share it. */
static void show_profile(const fw_results *results, size_t top, bool has_ranges)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    FW_NEED_MEMORY(stream);
    fw_write_profile(stream, results, top, FW_STYLE_TERMINAL);
    if (has_ranges) /* a program shows its own regions, but not these */
        FW_NEED_MEMORY(fw_write_regions(
            stream, results, &(fw_region_view){.top = FW_DEFAULT_REGION_ROWS}, FW_STYLE_TERMINAL));
    FW_NEED_MEMORY(fclose(stream) == 0);
    fwrite(text, 1, size, stderr);
    free(text);
}

/* False if a file could not be written. */
static bool save_profile(fw_results *results, const profile_options *chosen)
{
    if (chosen->output || chosen->collector)
        leave_out_lightest(results);
    const bool saved = fw_try_to_save(chosen->output, fw_write_json, results);
    return fw_try_to_save(chosen->collector, fw_write_json, results) && saved;
}

/* Of all the ranks that run under their own profiler, one shows the job's profile. */
static void conclude(fw_results *results, const profile_options *chosen, char *job, bool has_ranges)
{
    if (job ? !fw_job_leave(job, results) : fw_rank_among_several() > 0)
        return;
    const int64_t ranks = fw_launcher_ranks(), shown = job ? results->run.merged_files : 1;
    if (!chosen->quiet && fw_rank_among_several() != FW_MISSING && shown < ranks)
        add_note(results,
                 fw_new_text("this is %lld of %lld ranks; for all, give -o FILE in a folder "
                             "that they share, and merge the files with `flopwatch report`",
                             (long long)shown, (long long)ranks));
    if (results->cases.count > 0)
        qsort(results->cases.items, results->cases.count, sizeof(fw_case),
              fw_case_compare_heaviest);
    FW_NEED_MEMORY(fw_gpu_finish(&results->gpu));
    if (!chosen->quiet)
        show_profile(results, chosen->top, has_ranges);
    for (size_t i = 0; i < results->run.notes.count; i++)
        fw_note("%s", results->run.notes.items[i]);
}

/* An older kernel may raise a CPU timer's signal during a system call. */
static bool is_sampling_harmless(void)
{
    struct utsname system;
    return uname(&system) == 0 &&
           strverscmp(system.release, strcmp(system.machine, "x86_64") ? "5.16" : "5.9") >= 0;
}

static void start_sampling(fw_samples *samples, const profile_options *chosen, const char *folder,
                           fw_results *results)
{
    if (!chosen->samples)
        return;
    if (!chosen->insists_on_samples && !is_sampling_harmless()) {
        add_note(results, fw_new_text("the program was not sampled, since on this old kernel that "
                                      "can interrupt a blocking call; --sample accepts the risk"));
        return;
    }
    const int error = fw_samples_start(samples, folder);
    if (error)
        add_note(results, fw_new_text("the program was not sampled: cannot write in TMPDIR: %s",
                                      strerror(error)));
}

/* Returns the status as wait() gives it. */
static int profile_program(const profile_options *chosen, fw_results *results, bool *has_ranges)
{
    const char *folder = fw_make_scratch_folder(NULL);
    fw_samples samples = {0};
    start_sampling(&samples, chosen, folder, results);
    const double start = fw_wtime();
    const int status = fw_run_profiled(chosen->command, folder, &samples);
    const double wall_seconds = results->run.wall_seconds = fw_wtime() - start;
    results->run.interrupted = WIFSIGNALED(status);
    fw_samples_collect(&samples, true);

    fw_counts_ranks ranks = fw_read_counts(folder, results);
    const int64_t sampled_ranks = fw_samples_count_ranks(&samples);
    ranks.seen = sampled_ranks > ranks.seen ? sampled_ranks : ranks.seen;
    account_for_ranks(results, ranks);
    fw_summarise_samples(&samples, wall_seconds, results);
    fw_samples_free(&samples);
    add_notes(results, folder);
    *has_ranges = fw_counts_have_marker(folder, FW_MARKER_RANGES);
    return status;
}

int fw_profile_command(int argc, char **argv)
{
    const profile_options chosen = read_profile_options(argc, argv);
    fw_results results;
    fw_results_init(&results);
    fw_describe_machine(&results.machine);
    fw_describe_run(&results.run);
    /* Not its arguments, which may hold secrets. */
    FW_NEED_MEMORY(fw_set_text(&results.run.program, basename(*chosen.command)));

    char *job = fw_job_join(chosen.output);
    bool has_ranges;
    const int status = profile_program(&chosen, &results, &has_ranges);
    const bool delivered = save_profile(&results, &chosen);
    conclude(&results, &chosen, job, has_ranges);
    fw_results_free(&results);
    free(chosen.output);
    free(chosen.collector);
    const int exit_status = fw_end_like_program(status);
    return delivered || exit_status != FW_EXIT_FINE ? exit_status : FW_EXIT_BAD_INPUT;
}
