/* Whole programs for test_programs.py, which reads what they leave: scenario NAME [ARGUMENT...] */
#include "support/gpu.h"

#include <fenv.h>
#include <flopwatch.h>
#include <locale.h>
#include <pthread.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void pair(const char *name)
{
    fw_begin(name);
    fw_add_flops(1500);
    fw_end(name);
}

static void named(char **names)
{
    setlocale(LC_ALL, "");
    fw_begin("outer");
    for (; *names; names++)
        pair(*names);
    fw_count("=count", 0.5);
    fw_end("outer");
    fw_begin("open");
    printf("%.1f\n", 0.5);
}

static void reporting(char **paths)
{
    pair("work");
    for (; *paths; paths++)
        printf("%d\n", fw_report(*paths));
}

static void moving(char **folder)
{
    pair("work");
    if (chdir(*folder))
        exit(1);
}

static void many_calls(char **count)
{
    FW_SCOPE("all");
    for (long i = strtol(*count, NULL, 10); i > 0; i--)
        pair("call");
}

static void *keep_busy(void *unused)
{
    for (unsigned i = 0;; i++) {
        char name[16];
        snprintf(name, sizeof name, "busy %u", i % 1000);
        pair(name);
    }
    return unused;
}

static void start_thread(void *(*run)(void *))
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, run, NULL) || pthread_detach(thread))
        exit(1);
}

static void forking(char **unused)
{
    (void)unused;
    fw_begin("shared");
    pair("before");
    start_thread(keep_busy);
    /* AddressSanitizer's own locks are not safe across a fork, and a starting thread holds them. */
    usleep(200000);
    const pid_t child = fork();
    pair(child ? "parent" : "child");
    fw_end("shared");
    int status = 0;
    if (child && (waitpid(child, &status, 0) != child || status))
        exit(1);
}

static void spawning(char **command)
{
    pair("parent");
    pid_t child;
    int status;
    if (posix_spawn(&child, *command, NULL, NULL, command, environ) ||
        waitpid(child, &status, 0) != child || status)
        exit(1);
}

static void *exit_from_here(void *unused)
{
    (void)unused;
    fw_begin("worker");
    exit(3);
}

static void pair_at_exit(void)
{
    pair("handler");
}

static void exiting_worker(char **unused)
{
    atexit(pair_at_exit);
    fw_begin("main");
    start_thread(exit_from_here);
    keep_busy(unused);
}

static void hanging(char **unused)
{
    (void)unused;
    pair("done");
    fw_begin("stuck");
    for (;;)
        pause();
}

static void spin_in_region(const char *name, void *stream, double seconds)
{
    fw_gpu_begin(name, stream);
    test_gpu_spin(stream, seconds);
    fw_end(name);
}

/* The last kernel is still running at exit. */
static void streams(char **unused)
{
    (void)unused;
    test_gpu_use(0);
    void *first = test_gpu_stream(), *second = test_gpu_stream();
    test_gpu_spin(first, 0.02);
    fw_gpu_begin("batch", first);
    for (int i = 0; i < 50; i++)
        spin_in_region("small", first, 1e-4);
    fw_end("batch");
    fw_begin("wait");
    test_gpu_wait(first);
    fw_end("wait");
    test_sleep(0.3);
    spin_in_region("last", second, 0.02);
}

static void hidden_stream(char **unused)
{
    (void)unused;
    test_gpu_use(0);
    void *stream = test_gpu_stream();
    test_gpu_spin(stream, 0.2);
    fw_begin("library");
    test_gpu_spin(stream, 0.02);
    fw_add_flops(1e12);
    fw_end("library");
    test_gpu_begin_capture(stream);
    spin_in_region("captured", stream, 0.01);
    if (!test_gpu_end_capture(stream))
        exit(1);
}

/* A host region in a capture, which a GPU region around it may show. */
static void capturing(char **around)
{
    test_gpu_use(0);
    void *stream = test_gpu_stream();
    if (*around)
        fw_gpu_begin(*around, stream);
    test_gpu_begin_capture(stream);
    pair("plain");
    printf("%s\n", test_gpu_end_capture(stream) ? "valid" : "broken");
    if (*around)
        fw_end(*around);
}

/* CUDA starts in a region, and then the program runs another, in its place. */
static void gpu_then_command(char **command)
{
    fw_begin("first");
    test_gpu_use(0);
    test_gpu_spin(NULL, 0.01);
    fw_end("first");
    if (*command && (fw_report("parent.json") || execv(*command, command)))
        exit(1);
}

/* As gfortran -ffpe-trap=invalid,zero,overflow, where the processor can trap. */
static void trapping(char **unused)
{
    enum { TRAPS = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW };
    feenableexcept(TRAPS);
    const int traps = fegetexcept();
    streams(unused);
    hidden_stream(unused);
    fw_region_gflops("library");
    if (fw_report("now.txt") || fegetexcept() != traps || fetestexcept(TRAPS))
        exit(1);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(char **arguments);
    } scenarios[] = {{"named", named},
                     {"reporting", reporting},
                     {"moving", moving},
                     {"many_calls", many_calls},
                     {"forking", forking},
                     {"exiting_worker", exiting_worker},
                     {"hanging", hanging},
                     {"streams", streams},
                     {"hidden_stream", hidden_stream},
                     {"capturing", capturing},
                     {"spawning", spawning},
                     {"trapping", trapping},
                     {"gpu_then_command", gpu_then_command}};
    for (size_t i = 0; argc > 1 && i < sizeof scenarios / sizeof scenarios[0]; i++)
        if (strcmp(argv[1], scenarios[i].name) == 0) {
            scenarios[i].run(argv + 2);
            return 0;
        }
    return 2;
}
