/* By system calls, since glibc's functions refuse this signal. */
#include "preload/sample/sample_signal.h"

#include <errno.h>
#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <ucontext.h>
#include <unistd.h>

/* The kernel looks at CPU timers on its tick, so the true period is often 4 ms. */
enum { SAMPLE_SIGNAL = 32, PERIOD_NANOSECONDS = 2000000 };

typedef void signal_handler(int number, siginfo_t *details, void *context);

/* The kernel's own struct sigaction. */
typedef struct {
    signal_handler *handler;
    unsigned long flags;
    void (*restorer)(void);
    uint64_t mask;
} kernel_action;

static kernel_action own_action;
static fw_sample_handler *take_sample;
static signal_handler *_Atomic cancel_handler;

static uintptr_t interrupted_address(const ucontext_t *context)
{
#ifdef __x86_64__
    return context->uc_mcontext.gregs[REG_RIP];
#else
    return context->uc_mcontext.pc;
#endif
}

static void handle_signal(int number, siginfo_t *details, void *context)
{
    if (details->si_code == SI_TIMER) {
        const int error = errno;
        take_sample(interrupted_address(context));
        errno = error;
    } else if (cancel_handler) {
        /* It may run the program's clean-up code, which expects the program's mask. */
        syscall(SYS_rt_sigprocmask, SIG_SETMASK, &((ucontext_t *)context)->uc_sigmask, NULL,
                sizeof own_action.mask);
        cancel_handler(number, details, context);
    }
}

static void exchange_action(int number, const kernel_action *action, kernel_action *old)
{
    syscall(SYS_rt_sigaction, number, action, old, sizeof action->mask);
}

void fw_sample_signal_start(fw_sample_handler *handler)
{
    /* Unwinders know a signal's frame by glibc's code for returning from it. To learn its address,
     * have glibc install a handler for another signal, and put the old one back. */
    kernel_action old;
    exchange_action(SIGSYS, NULL, &old);
    const struct sigaction model = {.sa_sigaction = handle_signal,
                                    .sa_flags = SA_SIGINFO | SA_RESTART | SA_ONSTACK};
    sigaction(SIGSYS, &model, NULL);
    exchange_action(SIGSYS, &old, &own_action);
    own_action.handler = handle_signal;
    own_action.mask = UINT64_MAX;
    take_sample = handler;
    fw_sample_signal_claim();
}

void fw_sample_signal_claim(void)
{
    kernel_action found;
    exchange_action(SAMPLE_SIGNAL, NULL, &found);
    if (found.handler == handle_signal)
        return;
    if (found.flags & SA_SIGINFO)
        cancel_handler = found.handler;
    exchange_action(SAMPLE_SIGNAL, &own_action, NULL);
}

int fw_sample_timer_start(void)
{
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SAMPLE_SIGNAL};
    event._sigev_un._tid = (pid_t)syscall(SYS_gettid);
    int timer;
    if (syscall(SYS_timer_create, CLOCK_THREAD_CPUTIME_ID, &event, &timer) != 0)
        return -1;
    /* The first tick counts, so that short threads are seen too. */
    const struct itimerspec times = {.it_interval.tv_nsec = PERIOD_NANOSECONDS,
                                     .it_value.tv_nsec = 1};
    syscall(SYS_timer_settime, timer, 0, &times, NULL);
    return timer;
}

void fw_sample_timer_stop(int timer)
{
    syscall(SYS_timer_delete, timer);
}
