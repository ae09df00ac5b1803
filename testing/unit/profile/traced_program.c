/* An unmodified program on the fake driver and CUPTI, by the real clock. */
#include "mock_cublas.h"
#include "scenario.h"
#include "support/fake_cupti.h"
#include "support/gpu.h"

#include <cupti.h>
#include <dlfcn.h>
#include <fenv.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static mock_handle handle = {.launch = test_gpu_spin};

static void start_cuda(void)
{
    test_gpu_require();
    test_gpu_use(0);
    handle.stream = test_gpu_stream();
}

/* A kernel of n microseconds. */
static void gemm(int n)
{
    cublasDgemm_v2(&handle, 0, 0, n, n, n, NULL, NULL, n, NULL, n, NULL, &handle, n);
}

static void kernels(void)
{
    start_cuda();
    for (int i = 0; i < 4; i++)
        test_gpu_spin(handle.stream, 5e-3);
    test_gpu_wait(handle.stream);
}

/* The second kind is still queued at exit. */
static void calls(void)
{
    start_cuda();
    for (int i = 0; i < 5; i++)
        gemm(20);
    test_gpu_spin(handle.stream, 5e-3);
    for (int i = 0; i < 2; i++)
        gemm(1000);
}

static void children(void)
{
    for (int i = 0; i < 2; i++) {
        if (fork() == 0) {
            kernels();
            exit(0);
        }
        wait(NULL);
    }
    kernels();
    if (fork() == 0)
        exit(0);
    wait(NULL);
}

/* Until the launches of kernels() are in a file of the profiler's. */
static void await_snapshot(void)
{
    char pattern[4096], text[1 << 14];
    snprintf(pattern, sizeof pattern, "%s/*.json", getenv("FLOPWATCH_PROFILE_FOLDER"));
    for (int tries = 0; tries < 3000; tries++, usleep(10000)) {
        glob_t found;
        if (glob(pattern, 0, NULL, &found) != 0)
            continue;
        FILE *file = fopen(found.gl_pathv[0], "r");
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
        globfree(&found);
        if (strstr(text, "\"launches\":5"))
            return;
    }
}

static void killed(void)
{
    kernels();
    await_snapshot();
    raise(SIGKILL);
}

static void terminated(void)
{
    kernels();
    await_snapshot();
    test_gpu_spin(handle.stream, 5e-3);
    raise(SIGTERM);
}

static void ignore_call(void *data, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                        const void *call)
{
    (void)data, (void)domain, (void)id, (void)call;
}

static void profile_itself(__typeof__(cuptiSubscribe) *subscribe)
{
    CUpti_SubscriberHandle subscriber;
    printf("subscribed %d\n", subscribe(&subscriber, ignore_call, NULL) == CUPTI_SUCCESS);
}

static void own_profiler_later(void)
{
    kernels();
    profile_itself(cuptiSubscribe);
    gemm(1000);
}

static void own_profiler_by_dlsym(void)
{
    kernels();
    profile_itself(dlsym(dlopen("libcupti.so.13", RTLD_LAZY), "cuptiSubscribe"));
    gemm(1000);
}

static void own_profiler_first(void)
{
    profile_itself(cuptiSubscribe);
    kernels();
    gemm(1000);
}

static void drops(void)
{
    fake_cupti.records_to_drop = 1;
    kernels();
}

static void no_gpu_work(void)
{
    printf("subscribed %d\n", fake_cupti.subscribed);
}

int main(int argc, char **argv)
{
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    const scenario scenarios[] = {SCENARIO(kernels),
                                  SCENARIO(calls),
                                  SCENARIO(children),
                                  SCENARIO(killed),
                                  SCENARIO(terminated),
                                  SCENARIO(own_profiler_later),
                                  SCENARIO(own_profiler_by_dlsym),
                                  SCENARIO(own_profiler_first),
                                  SCENARIO(drops),
                                  SCENARIO(no_gpu_work),
                                  {0}};
    return run_scenario(scenarios, argv[argc - 1]);
}
