/* Scenarios whose procedures use known amounts of CPU time. */
#include "spin.h"

#include <dlfcn.h>
#include <flopwatch.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <threads.h>
#include <unistd.h>

static DEFINE_WORK(heavy) static DEFINE_WORK(light) static DEFINE_WORK(dgemm_kernel)

    static char **arguments;

static void need(int condition)
{
    if (!condition)
        exit(1);
}

/* Prints how long each part took by the program's own clock. */
static void parts(void)
{
    const double start = read_seconds(CLOCK_MONOTONIC);
    heavy(0.3);
    const double middle = read_seconds(CLOCK_MONOTONIC);
    dgemm_kernel(0.1);
    const double end = read_seconds(CLOCK_MONOTONIC);
    poll(NULL, 0, 300);
    printf("%f %f %f\n", middle - start, end - middle, read_seconds(CLOCK_MONOTONIC) - end);
}

static void *work(void *unused)
{
    heavy(0.2);
    return unused;
}

static void *idle(void *unused)
{
    pause();
    return unused;
}

static void threads(void)
{
    pthread_t workers[3], idler;
    need(pthread_create(&idler, NULL, idle, NULL) == 0);
    const double start = read_seconds(CLOCK_MONOTONIC);
    light(0.2);
    const double middle = read_seconds(CLOCK_MONOTONIC);
    for (int i = 0; i < 3; i++)
        need(pthread_create(&workers[i], NULL, work, NULL) == 0);
    for (int i = 0; i < 3; i++)
        pthread_join(workers[i], NULL);
    printf("%f %f\n", middle - start, read_seconds(CLOCK_MONOTONIC) - middle);
}

static int standard_work(void *unused)
{
    return work(unused) != NULL;
}

static void standard_thread(void)
{
    thrd_t worker;
    need(thrd_create(&worker, standard_work, NULL) == thrd_success);
    need(thrd_join(worker, NULL) == thrd_success);
}

static void cancels(void)
{
    for (int i = 0; i < 3; i++) {
        pthread_t idler;
        void *result = NULL;
        need(pthread_create(&idler, NULL, idle, NULL) == 0);
        poll(NULL, 0, 10);
        need(pthread_cancel(idler) == 0 && pthread_join(idler, &result) == 0);
        need(result == PTHREAD_CANCELED);
    }
    heavy(0.2);
}

static void hides(void)
{
    sigset_t all;
    memset(&all, 0xff, sizeof all);
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
    heavy(0.1);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    heavy(0.1);
    sigfillset(&all);
    need(sigtimedwait(&all, NULL, &(struct timespec){0}) < 0);
}

/* Nearly all its CPU time is in calls that any signal would interrupt. */
static void blocks(void)
{
    while (read_seconds(CLOCK_THREAD_CPUTIME_ID) < 0.15) {
        need(nanosleep(&(struct timespec){.tv_nsec = 1}, NULL) == 0);
        need(ppoll(NULL, 0, &(struct timespec){.tv_nsec = 1}, NULL) == 0);
    }
}

static volatile sig_atomic_t own_ticks;

static void count_tick(int number)
{
    own_ticks += number == SIGPROF;
}

static void profiles_itself(void)
{
    signal(SIGPROF, count_tick);
    setitimer(ITIMER_PROF, &(struct itimerval){{0, 20000}, {0, 20000}}, NULL);
    heavy(0.2);
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    printf("%d\n", (int)own_ticks);
}

static void dies(void)
{
    heavy(0.2);
    raise(SIGKILL);
}

static void forks(void)
{
    if (fork() == 0) {
        light(0.2);
        execl(arguments[0], arguments[0], "dies", (char *)NULL);
    }
    wait(NULL);
}

/* Workers that are shorter than a tick, and end as those of Python and R do. */
static void short_workers(void)
{
    for (int i = 0; i < 200; i++) {
        if (fork() == 0) {
            while (read_seconds(CLOCK_THREAD_CPUTIME_ID) < 0.001)
                continue;
            _exit(7);
        }
        int status;
        need(wait(&status) > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 7);
    }
}

/* The second plug-in is usually loaded where the first was. */
static void loads(void)
{
    for (char **word = arguments + 2; *word; word += 2) {
        void *plugin = dlopen(word[0], RTLD_NOW);
        need(plugin != NULL);
        ((void (*)(double))dlsym(plugin, word[1]))(0.2);
        dlclose(plugin);
    }
}

static void regions(void)
{
    pthread_t worker;
    fw_begin("outer");
    light(0.1);
    fw_begin("inner");
    need(pthread_create(&worker, NULL, work, NULL) == 0 && pthread_join(worker, NULL) == 0);
    fw_end("inner");
    fw_end("outer");
    dgemm_kernel(0.1);
}

/* It says when it has started, and ends with its input. */
static void rank(void)
{
    heavy(strtod(arguments[2], NULL));
    need(puts("ready") >= 0 && fflush(stdout) == 0 && getchar() == EOF);
}

int main(int count, char **words)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } scenarios[] = {{"parts", parts},
                     {"threads", threads},
                     {"c11", standard_thread},
                     {"cancels", cancels},
                     {"hides", hides},
                     {"blocks", blocks},
                     {"dies", dies},
                     {"forks", forks},
                     {"sigprof", profiles_itself},
                     {"loads", loads},
                     {"regions", regions},
                     {"rank", rank},
                     {"workers", short_workers}};
    arguments = words;
    for (size_t i = 0; count > 1 && i < sizeof scenarios / sizeof scenarios[0]; i++)
        if (strcmp(words[1], scenarios[i].name) == 0) {
            scenarios[i].run();
            return 0;
        }
    return 2;
}
