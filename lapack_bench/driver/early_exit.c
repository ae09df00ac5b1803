#include "driver/early_exit.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/usage.h"

/* A thread that crashed may hold a lock that saving needs, so it waits only this long. */
enum { LONGEST_WAIT_MILLISECONDS = 10000, POLL_MILLISECONDS = 5 };
enum { NO_CAUSE = -1, EXIT_CAUSE = 0 };

static const struct {
    int number;
    bool is_crash;
} signals[] = {{SIGINT, false},  {SIGTERM, false}, {SIGHUP, false},
               {SIGPIPE, false}, {SIGSEGV, true},  {SIGBUS, true},
               {SIGILL, true},   {SIGFPE, true},   {SIGABRT, true}};
enum { SIGNALS = sizeof signals / sizeof *signals };

/* A signal handler may do next to nothing, so it wakes a thread. Blocking the signals and waiting
 * for them would not do: a BLAS starts its threads before main(), with the signals unblocked. */
static struct {
    fw_saver *save;
    void *data;
    bool run_is_open;
    bool has_thread;
    pthread_t thread;
    sem_t wake;
    atomic_int cause;
    atomic_bool saved;
    struct sigaction earlier[SIGNALS];
} early_exit;

static void restore_handlers(void)
{
    for (int i = 0; i < SIGNALS; i++)
        sigaction(signals[i].number, &early_exit.earlier[i], NULL);
}

static void wake_thread(int cause)
{
    const int saved_errno = errno;
    int expected = NO_CAUSE;
    atomic_compare_exchange_strong(&early_exit.cause, &expected, cause);
    sem_post(&early_exit.wake);
    errno = saved_errno;
}

static void await_saving(int cause)
{
    wake_thread(cause);
    for (int waited = 0; !early_exit.saved && waited < LONGEST_WAIT_MILLISECONDS;
         waited += POLL_MILLISECONDS)
        poll(NULL, 0, POLL_MILLISECONDS);
}

/* The thread that crashed ends the program, so that a core dump or MPI's trace shows its stack. */
static void on_crash(int number)
{
    await_saving(number);
    restore_handlers();
    raise(number);
}

/* Fortran's STOP, with which LAPACK answers an argument that it refuses, has status 0. */
static void on_early_exit(int status, void *unused)
{
    (void)unused;
    if (!early_exit.run_is_open)
        return;
    if (early_exit.has_thread)
        await_saving(EXIT_CAUSE);
    if (status == FW_EXIT_FINE)
        _exit(FW_EXIT_FAILED);
}

static void *save_when_woken(void *unused)
{
    while (sem_wait(&early_exit.wake) != 0)
        continue;
    const int cause = early_exit.cause;
    bool requested = false;
    for (int i = 0; i < SIGNALS; i++)
        requested |= signals[i].number == cause && !signals[i].is_crash;
    if (cause != NO_CAUSE)
        early_exit.save(early_exit.data, cause, requested);
    early_exit.saved = true;
    if (requested) {
        signal(cause, SIG_DFL);
        raise(cause);
    }
    return unused;
}

void fw_catch_early_exit(fw_saver *save, void *data)
{
    early_exit.save = save;
    early_exit.data = data;
    early_exit.cause = NO_CAUSE;
    early_exit.run_is_open = true;
    on_exit(on_early_exit, NULL);
    early_exit.has_thread = sem_init(&early_exit.wake, 0, 0) == 0 &&
                            pthread_create(&early_exit.thread, NULL, save_when_woken, NULL) == 0;
    for (int i = 0; early_exit.has_thread && i < SIGNALS; i++) {
        struct sigaction action = {.sa_handler = signals[i].is_crash ? on_crash : wake_thread,
                                   .sa_flags = SA_RESTART};
        sigemptyset(&action.sa_mask);
        /* What the caller ignores, as nohup does, stays ignored. */
        if (sigaction(signals[i].number, NULL, &early_exit.earlier[i]) == 0 &&
            early_exit.earlier[i].sa_handler != SIG_IGN)
            sigaction(signals[i].number, &action, NULL);
    }
}

void fw_stop_catching_early_exit(void)
{
    early_exit.run_is_open = false;
    if (!early_exit.has_thread)
        return;
    restore_handlers();
    sem_post(&early_exit.wake);
    pthread_join(early_exit.thread, NULL);
}
