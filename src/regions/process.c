#include "regions/process.h"

#include "base/safe/section.h"
#include "base/safe/streams.h"
#include "clock/clock.h"
#include "flopwatch/regions.h"
#include "flopwatch/timers.h"
#include "regions/job/abort.h"
#include "regions/job/rank_files.h"
#include "regions/job/signals.h"
#include "regions/platform.h"
#include "regions/probes.h"
#include "regions/record/misuse.h"
#include "regions/record/ranges.h"
#include "regions/record/thread.h"
#include "regions/report/report.h"
#include "regions/report/snapshot.h"
#include "regions/settings.h"

#include <fenv.h>
#include <stdlib.h>

bool fw_internal_off;

static pthread_once_t regions_load_once = PTHREAD_ONCE_INIT;
static pthread_once_t regions_start_once = PTHREAD_ONCE_INIT;
static atomic_bool regions_running;
static atomic_bool exit_settling_arranged;

/* The lock guards the rest. */
static pthread_mutex_t reports_lock;
static fw_contributor *first_contributor;
static double regions_origin_seconds;
static bool process_was_forked;
static bool settled_for_exit;
static int reports_lock_depth;
static fenv_t program_floating_point;
static unsigned held_write_signals;

void fw_reports_lock(void)
{
    pthread_mutex_lock(&reports_lock);
    if (reports_lock_depth++ == 0) {
        feholdexcept(&program_floating_point);
        held_write_signals = fw_hold_write_signals();
    }
}

void fw_reports_unlock(void)
{
    if (--reports_lock_depth == 0) {
        fw_release_write_signals(held_write_signals);
        fesetenv(&program_floating_point);
    }
    pthread_mutex_unlock(&reports_lock);
}

const fw_contributor *fw_contributors(void)
{
    return first_contributor;
}

double fw_regions_elapsed_seconds(void)
{
    return fw_clock_seconds() - regions_origin_seconds;
}

int64_t fw_child_pid(void)
{
    return process_was_forked ? fw_process_id() : FW_MISSING;
}

static void restart_process_totals(void)
{
    regions_origin_seconds = fw_clock_seconds();
    fw_misuse_reset();
    fw_regions_gpu_reset();
    fw_timeline_renew_allowance();
}

/* Only the forking thread lives on, so every lock is made anew. */
static void restart_after_fork(void)
{
    fw_call_paths_unlock();
    if (regions_running) {
        fw_safe_prepare();
        fw_signals_start();
    }
    fw_regions_make_lock(&reports_lock);
    reports_lock_depth = 0;
    process_was_forked = true;
    fw_settings.nvtx = false;
    restart_process_totals();
    for (const fw_contributor *source = first_contributor; source; source = source->next)
        if (source->forked)
            source->forked();
    fw_threads_claim_main();
    if (regions_running)
        fw_snapshots_start();
}

static void note_library_load(void)
{
    regions_origin_seconds = fw_clock_seconds();
    fw_regions_make_lock(&reports_lock);
    fw_threads_claim_main();
    fw_on_fork(fw_call_paths_lock, fw_call_paths_unlock, restart_after_fork);
    fw_settings.rank = fw_rank_among_several();
    if (fw_settings.rank != FW_MISSING)
        fw_signals_start_rank();
}

/* Also called on first use, which in a static program may come before this constructor. */
__attribute__((constructor)) static void load_regions(void)
{
    pthread_once(&regions_load_once, note_library_load);
}

static void start_tracing_with_cuda(void)
{
    if (fw_regions_start())
        fw_tracer_cuda_starts();
}

const fw_profiler_hooks *fw_internal_profiler_hooks(void)
{
    static const fw_profiler_hooks hooks = {fw_internal_host_call,
                                            fw_internal_gpu_call_begin,
                                            fw_internal_gpu_call_end,
                                            fw_report,
                                            fw_ticks,
                                            start_tracing_with_cuda,
                                            fw_tracer_yield,
                                            fw_report_to_profiler,
                                            fw_name_profiler_snapshot,
                                            fw_report_will_be_printed,
                                            fw_range_begin,
                                            fw_range_end};
    return &hooks;
}

static void attach_preloaded_profiler(void)
{
    void (*const attach)(const fw_profiler_hooks *) =
        fw_program_symbol("fw_internal_attach_profiler_1");
    if (attach)
        attach(fw_internal_profiler_hooks());
}

static void start_regions_once(void)
{
    load_regions();
    fw_clock_ticks();
    fw_settings_read();
    if (fw_settings.off) {
        __atomic_store_n(&fw_internal_off, true, __ATOMIC_RELAXED);
        return;
    }
    /* GPU regions need the length of a tick, which takes the first millisecond to find. */
    void *context;
    if (fw_cuda_in_use(&context))
        fw_clock_seconds_per_tick();
    fw_timeline_renew_allowance();
    fw_threads_start();
    if (fw_settings.rank != FW_MISSING)
        fw_rank_files_start();
    fw_safe_prepare();
    fw_regions_gpu_start();
    fw_snapshots_start();
    regions_running = true;
    fw_signals_start();
    attach_preloaded_profiler();
    fw_attach_preloaded_sampler();
}

bool fw_regions_start(void)
{
    if (__atomic_load_n(&fw_internal_off, __ATOMIC_RELAXED))
        return false;
    pthread_once(&regions_start_once, start_regions_once);
    fw_signals_protect_thread();
    return !fw_settings.off;
}

bool fw_internal_contribute(fw_contributor *contributor)
{
    if (!fw_regions_start())
        return false;
    fw_reports_lock();
    fw_contributor **link = &first_contributor;
    while (*link && *link != contributor)
        link = &(*link)->next;
    *link = contributor;
    fw_reports_unlock();
    return true;
}

void fw_regions_settle(bool wait)
{
    fw_regions_gpu_settle(wait);
    for (const fw_contributor *source = first_contributor; source; source = source->next)
        if (source->settle && !settled_for_exit)
            source->settle(wait);
}

void fw_reset(void)
{
    if (!fw_regions_start())
        return;
    fw_reports_lock();
    fw_spans_settle(false);
    for (const fw_contributor *source = first_contributor; source; source = source->next) {
        if (source->settle && !settled_for_exit)
            source->settle(true);
        if (source->reset)
            source->reset();
    }
    restart_process_totals();
    fw_threads_reset();
    fw_reports_unlock();
}

static void settle_for_exit(void)
{
    fw_snapshots_stop();
    fw_safe_begin(); /* exit() may have been called from a handler */
    fw_reports_lock();
    fw_regions_settle(true);
    settled_for_exit = true;
    for (fw_thread *thread = fw_threads(); thread; thread = thread->next)
        fw_spans_abandon(thread);
    fw_reports_unlock();
    fw_safe_end();
}

/* Exit handlers run in reverse order, so this one runs before those of CUDA. */
void fw_regions_settle_at_exit(void)
{
    if (!FW_LOAD(exit_settling_arranged) && !atomic_exchange(&exit_settling_arranged, true))
        atexit(settle_for_exit);
}

void fw_internal_report_abort(const char *cause)
{
    if (!regions_running)
        return;
    fw_snapshots_stop();
    fw_safe_begin(); /* the launcher's SIGTERM, after another rank's abort, then waits */
    fw_reports_lock();
    fw_regions_settle(false);
    fw_reports_unlock();
    fw_report_last(cause);
    fw_safe_end();
}

/* A destructor runs after the program's own exit handlers, whose regions then count too. Nothing
 * is freed: other threads may still be running. */
__attribute__((destructor)) static void finish_regions(void)
{
    if (!regions_running) {
        fw_safe_begin();
        if (!fw_settings.off)
            fw_rank_files_clear();
        fw_signals_finish();
        fw_safe_end();
        return;
    }
    fw_report_flush_streams();
    fw_snapshots_stop();
    fw_safe_begin();
    settle_for_exit();
    fw_report_last(NULL);
    fw_signals_finish();
    fw_safe_end();
    fw_threads_stop();
}
