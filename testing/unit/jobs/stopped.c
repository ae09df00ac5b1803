/* For test_signals.py and test_streams.py. The arguments are steps, taken in order. */
#include <flopwatch.h>

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void need(bool condition)
{
    if (!condition)
        _exit(99);
}

static void say_ready(void)
{
    need(write(STDOUT_FILENO, "ready\n", 6) == 6);
}

static void open_region(void)
{
    fw_begin("done");
    fw_end("done");
    fw_begin("outer");
}

static void begin_nth(unsigned number)
{
    char name[32];
    snprintf(name, sizeof name, "step %u", number);
    fw_begin(name);
    fw_end(name);
}

static void new_regions(void)
{
    for (unsigned i = 0;; i++)
        begin_nth(i % 20000);
}

static void allocate(void)
{
    void *volatile blocks[64] = {0};
    for (unsigned seed = 1;; seed = seed * 1103515245 + 12345) {
        free(blocks[seed >> 26]);
        blocks[seed >> 26] = malloc(1100 + (seed >> 8) % 9000);
    }
}

static void open_streams(void)
{
    for (;;) {
        FILE *stream = fopen("/dev/null", "w");
        fprintf(stream, "%f\n", 1.5);
        fflush(NULL);
        fclose(stream);
    }
}

static void report_again(void)
{
    for (;;)
        fw_report("/dev/null");
}

static void idle(void)
{
    for (;;)
        pause();
}

static void *run_step(void *step)
{
    fw_begin("worker");
    ((void (*)(void))step)();
    return NULL;
}

static void start_thread(void (*step)(void))
{
    pthread_t thread;
    need(pthread_create(&thread, NULL, run_step, (void *)step) == 0);
}

static void start_busy_threads(void)
{
    start_thread(allocate);
    start_thread(open_streams);
}

static void block_signals(void)
{
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
}

static void exit_from_handler(int number)
{
    (void)number;
    exit(0); /* NOLINT(bugprone-signal-handler): many programs do */
}

static void set_exiting_handler(void)
{
    signal(SIGTERM, exit_from_handler);
}

static struct sigaction earlier;
static volatile sig_atomic_t was_told;

static void chain(int number, siginfo_t *info, void *context)
{
    if (earlier.sa_handler != SIG_DFL)
        earlier.sa_sigaction(number, info, context);
    was_told = 1;
}

static void set_chaining_handler(void)
{
    sigaction(SIGTERM, &(struct sigaction){.sa_sigaction = chain, .sa_flags = SA_SIGINFO},
              &earlier);
}

static void wait_until_told(void)
{
    while (!was_told)
        usleep(1000);
}

static void ignore_hangup(void)
{
    signal(SIGHUP, SIG_IGN);
}

static void fault(void)
{
    raise(SIGSEGV);
}

static volatile int deepest = -1;

static int recurse(int depth)
{
    volatile char frame[1024];
    frame[0] = 1;
    return depth == deepest ? 0 : recurse(depth + 1) + frame[0];
}

static void overflow(void)
{
    recurse(0);
}

static void overflow_in_thread(void)
{
    start_thread(overflow);
}

/* glibc aborts inside free(), with its lock held. */
static void free_twice(void)
{
    void *volatile block = malloc(5000), *volatile after = malloc(5000);
    free(block);
    free(block); /* NOLINT(clang-analyzer-unix.Malloc) */
    free(after);
}

static void stop_child(void)
{
    const pid_t child = fork();
    if (child == 0) {
        fw_begin("child");
        raise(SIGTERM);
    }
    int status;
    need(waitpid(child, &status, 0) == child && WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
}

static void limit_memory(void)
{
    need(setrlimit(RLIMIT_AS, &(struct rlimit){128 << 20, 128 << 20}) == 0);
}

static void use_up_memory(void)
{
    static void *volatile last;
    for (size_t size = 1 << 20; size > 0; size /= 2)
        while ((last = malloc(size)))
            continue;
}

static void make_many_regions(void)
{
    for (unsigned i = 0; i < 50000; i++)
        begin_nth(i);
}

static void report_now(void)
{
    need(fw_report("now.json") == 0);
}

static void misuse(void)
{
    fw_end("never begun");
}

static void open_data(void)
{
    need(write(open("data", O_WRONLY | O_CREAT, 0644), "DATA", 4) == 4);
}

static void close_stdout(void)
{
    close(STDOUT_FILENO);
}

static void close_stderr(void)
{
    close(STDERR_FILENO);
}

static void reopen_stderr(void)
{
    need(freopen("log", "w", stderr));
}

static void redirect_stderr(void)
{
    need(dup2(open("log", O_WRONLY | O_CREAT, 0644), STDERR_FILENO) >= 0);
}

#define STEP(name)                                                                                 \
    {                                                                                              \
#name, name                                                                                \
    }
static const struct {
    const char *name;
    void (*take)(void);
} steps[] = {STEP(say_ready),
             STEP(open_region),
             STEP(new_regions),
             STEP(allocate),
             STEP(open_streams),
             STEP(report_again),
             STEP(idle),
             STEP(start_busy_threads),
             STEP(block_signals),
             STEP(set_exiting_handler),
             STEP(set_chaining_handler),
             STEP(wait_until_told),
             STEP(ignore_hangup),
             STEP(fault),
             STEP(overflow),
             STEP(overflow_in_thread),
             STEP(free_twice),
             STEP(abort),
             STEP(stop_child),
             STEP(limit_memory),
             STEP(use_up_memory),
             STEP(make_many_regions),
             STEP(report_now),
             STEP(misuse),
             STEP(open_data),
             STEP(close_stdout),
             STEP(close_stderr),
             STEP(reopen_stderr),
             STEP(redirect_stderr)};

int main(int argc, char **argv)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int i = 1; i < argc; i++) {
        size_t step = 0;
        while (strcmp(steps[step].name, argv[i]) != 0)
            need(++step < sizeof steps / sizeof *steps);
        steps[step].take();
    }
    return 0;
}
