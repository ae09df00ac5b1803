#include "gpu/trace/tracer.h"
#include "regions/job/signals.h"

#include "base/safe/section.h"
#include "base/system.h"
#include "clock/clock.h"
#include "regions/process.h"
#include "regions/report/report.h"
#include "regions/settings.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* CUDA is not safe in a handler, and a pipe may be full, so each step has a limit. */
#define STOP_GPU_SECONDS 0.5
#define STOP_REPORT_SECONDS 8.0
#define STOP_DEADLINE_SIGNAL (SIGRTMAX - 1)

/* Launchers kill all ranks outright as soon as one has died, so a rank waits for the others. */
#define STOP_RANK_SECONDS 0.7

enum { STOP_STACK_BYTES = 256 << 10, SHELL_SIGNAL_STATUS = 128 };

typedef struct {
    int number;
    bool is_crash;
    const char *name;
    struct sigaction previous;
} fatal_signal;

/* SIGTERM comes first. LSF and Grid Engine announce a time limit by SIGUSR2 or SIGUSR1. */
#define FATAL_SIGNAL(signal, crash)                                                                \
    {                                                                                              \
        .number = (signal), .is_crash = (crash), .name = #signal                                   \
    }
static fatal_signal fatal_signals[] = {
    FATAL_SIGNAL(SIGTERM, false), FATAL_SIGNAL(SIGINT, false),  FATAL_SIGNAL(SIGHUP, false),
    FATAL_SIGNAL(SIGXCPU, false), FATAL_SIGNAL(SIGUSR1, false), FATAL_SIGNAL(SIGUSR2, false),
    FATAL_SIGNAL(SIGQUIT, false), FATAL_SIGNAL(SIGSEGV, true),  FATAL_SIGNAL(SIGBUS, true),
    FATAL_SIGNAL(SIGFPE, true),   FATAL_SIGNAL(SIGILL, true),   FATAL_SIGNAL(SIGABRT, true)};
enum { FATAL_SIGNALS = sizeof fatal_signals / sizeof *fatal_signals };

/* The child of a vfork() shares the handlers and the memory, and has no report. */
static pid_t signals_process;

/* The first signal to arrive, and the way out of the step that its thread is taking. */
static const fatal_signal *_Atomic stopping_signal;
static _Atomic pid_t stopping_thread;
static _Atomic pid_t stop_step_thread;
static sigjmp_buf stop_step_exit;

static pthread_key_t signal_stack_key;
static atomic_bool signal_stacks_wanted;

static void on_fatal_signal(int number, siginfo_t *info, void *context);

static pid_t kernel_thread_id(void)
{
    return (pid_t)syscall(SYS_gettid);
}

static void unblock_signal(int number)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

/* With `info`, the previous handler and a core file get the signal as it first came. */
static _Noreturn void die_of_signal(const fatal_signal *signal, const siginfo_t *info)
{
    sigaction(signal->number, &signal->previous, NULL);
    unblock_signal(signal->number);
    if (!info ||
        syscall(SYS_rt_tgsigqueueinfo, getpid(), kernel_thread_id(), signal->number, info) != 0)
        raise(signal->number);
    sigaction(signal->number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(signal->number);
    _exit(SHELL_SIGNAL_STATUS + signal->number); /* a container's first process ignores it */
}

static void on_stop_deadline(int number)
{
    (void)number;
    if (stop_step_thread == kernel_thread_id())
        siglongjmp(stop_step_exit, 1);
    die_of_signal(stopping_signal, NULL);
}

/* Interrupts the calling thread after so long, or never for 0. By system calls, since older C
 * libraries keep these functions in librt, where they allocate. */
static void set_stop_deadline(double seconds)
{
    static int timer = -1;
    if (timer < 0) {
        struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID,
                                 .sigev_signo = STOP_DEADLINE_SIGNAL};
        event._sigev_un._tid = kernel_thread_id();
        sigaction(STOP_DEADLINE_SIGNAL, &(struct sigaction){.sa_handler = on_stop_deadline}, NULL);
        syscall(SYS_timer_create, CLOCK_MONOTONIC, &event, &timer);
    }
    unblock_signal(STOP_DEADLINE_SIGNAL);
    const int64_t nanoseconds = (int64_t)(seconds * 1e9);
    const struct itimerspec when = {
        .it_value = {nanoseconds / 1000000000, nanoseconds % 1000000000}};
    syscall(SYS_timer_settime, timer, 0, &when, NULL);
}

/* Gives the step up if it crashes, or takes too long. */
static void take_stop_step(void (*step)(void), double seconds)
{
    if (sigsetjmp(stop_step_exit, true) == 0) {
        stop_step_thread = kernel_thread_id();
        set_stop_deadline(seconds);
        step();
    }
    set_stop_deadline(0);
    stop_step_thread = 0;
}

static void settle_for_stop(void)
{
    fw_reports_lock();
    fw_regions_settle(false);
    fw_regions_settle(true);
    fw_reports_unlock();
}

static void report_for_stop(void)
{
    fw_report_last(stopping_signal->name);
    fw_renew_profiler_snapshot();
}

static _Noreturn void report_and_die(const fatal_signal *signal, const siginfo_t *info)
{
    const double start = fw_clock_seconds();
    for (size_t i = 0; i < FATAL_SIGNALS; i++)
        if (fatal_signals[i].is_crash)
            unblock_signal(fatal_signals[i].number);
    set_stop_deadline(STOP_REPORT_SECONDS);
    fw_safe_begin(); /* for good: a thread that calls exit() meanwhile waits */
    if (fw_report_is_due() || fw_profiler_has_snapshot()) {
        take_stop_step(settle_for_stop, STOP_GPU_SECONDS);
        take_stop_step(fw_tracer_give_up, STOP_GPU_SECONDS);
        take_stop_step(report_for_stop, STOP_REPORT_SECONDS);
    }
    const double left = start + STOP_RANK_SECONDS - fw_clock_seconds();
    if (!signal->is_crash && fw_settings.rank != FW_MISSING && fw_child_pid() == FW_MISSING &&
        left > 0)
        fw_pause(left);
    die_of_signal(signal, info);
}

static bool is_our_handler(const struct sigaction *action)
{
    return action->sa_sigaction == on_fatal_signal;
}

/* A handler of the program's, set after ours, has called ours. What follows is for it to decide. */
static void pass_signal_back(void)
{
    if (fw_in_safe_section() || stopping_signal)
        return;
    fw_safe_begin();
    fw_report_snapshot(false);
    fw_safe_end();
}

static void on_fatal_signal(int number, siginfo_t *info, void *context)
{
    (void)context;
    const int error = errno;
    const fatal_signal *signal = fatal_signals, *none = NULL;
    while (signal < fatal_signals + FATAL_SIGNALS - 1 && signal->number != number)
        signal++;
    struct sigaction current;
    sigaction(number, NULL, &current);
    if (!is_our_handler(&current))
        info = NULL; /* a caller may have passed only the number */

    if (signal->is_crash && stop_step_thread == kernel_thread_id())
        siglongjmp(stop_step_exit, 1);
    if (!signal->is_crash && !is_our_handler(&current) && current.sa_handler != SIG_DFL) {
        if (getpid() == signals_process)
            pass_signal_back();
    } else if (getpid() != signals_process || (signal->is_crash && fw_in_safe_section())) {
        die_of_signal(signal, info);
    } else if (!atomic_compare_exchange_strong(&stopping_signal, &none, signal)) {
        /* The thread that had the first signal ends the process. */
        while (!fw_in_safe_section() && stopping_thread != kernel_thread_id())
            pause();
    } else if (fw_in_safe_section()) {
        stopping_thread = kernel_thread_id();
        set_stop_deadline(STOP_REPORT_SECONDS); /* the report at exit goes on */
    } else {
        report_and_die(signal, info);
    }
    errno = error;
}

/* These run times set a handler that prints a backtrace and dies, so the report can come first. */
static bool only_prints_backtrace(const fatal_signal *signal, const struct sigaction *action)
{
    static const char *const libraries[] = {"/libgfortran", "/libopen-pal", "/libucs."};
    Dl_info object;
    if (!(signal->is_crash || signal->number == SIGXCPU || signal->number == SIGQUIT) ||
        action->sa_handler == SIG_IGN || !dladdr((void *)action->sa_handler, &object))
        return false;
    for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++)
        if (object.dli_fname && strstr(object.dli_fname, libraries[i]))
            return true;
    return false;
}

static void release_signal_stack(void *stack)
{
    stack_t current;
    if (sigaltstack(NULL, &current) == 0 && current.ss_sp == stack &&
        sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL) == 0)
        munmap(stack, STOP_STACK_BYTES);
}

void fw_signals_protect_thread(void)
{
    static _Thread_local bool asked;
    if (asked || !signal_stacks_wanted)
        return;
    asked = true;
    stack_t stack;
    if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE))
        return;
    stack = (stack_t){.ss_size = STOP_STACK_BYTES,
                      .ss_sp = mmap(NULL, STOP_STACK_BYTES, PROT_READ | PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0)};
    if (stack.ss_sp == MAP_FAILED)
        return;
    mprotect(stack.ss_sp, (size_t)getpagesize(), PROT_NONE);
    sigaltstack(&stack, NULL);
    pthread_setspecific(signal_stack_key, stack.ss_sp);
}

static void take_fatal_signal(fatal_signal *signal)
{
    struct sigaction current,
        ours = {.sa_sigaction = on_fatal_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigfillset(&ours.sa_mask);
    if (sigaction(signal->number, NULL, &current) != 0 ||
        (current.sa_handler != SIG_DFL && !only_prints_backtrace(signal, &current)))
        return;
    signal->previous = current;
    sigaction(signal->number, &ours, NULL);
}

void fw_signals_start_rank(void)
{
    signals_process = getpid();
    take_fatal_signal(&fatal_signals[0]);
}

void fw_signals_start(void)
{
    static bool started; /* in this process, or in the one that it was forked from */
    if (signals_process != getpid()) {
        stopping_signal = NULL;
        stop_step_thread = 0;
        signals_process = getpid();
    }
    if (started)
        return;
    started = true;
    signal_stacks_wanted = pthread_key_create(&signal_stack_key, release_signal_stack) == 0;
    for (size_t i = 0; i < FATAL_SIGNALS; i++)
        take_fatal_signal(&fatal_signals[i]);
}

/* A static copy of the library may be unloaded with its plug-in. */
void fw_signals_finish(void)
{
    for (const fatal_signal *signal = fatal_signals; signal < fatal_signals + FATAL_SIGNALS;
         signal++) {
        struct sigaction current;
        if (sigaction(signal->number, NULL, &current) == 0 && is_our_handler(&current))
            sigaction(signal->number, &signal->previous, NULL);
    }
    if (stopping_signal)
        die_of_signal(stopping_signal, NULL);
    if (atomic_exchange(&signal_stacks_wanted, false))
        pthread_key_delete(signal_stack_key);
}
