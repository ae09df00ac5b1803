/* Takes steps on the fake GPU, one for each argument:
 *   KERNEL:MICROSECONDS:LAUNCHES   graph   +REGION   -REGION   flops=N   work=FRACTION   tensor=0|1
 *   status=N   slower=MICROSECONDS   suite
 * test_spin lasts its argument, and the kernel "other" always the same. */
#include "gpu/driver.h"
#include "support/fake_cuda.h"
#include "support/fake_cupti.h"
#include "support/gpu.h"

#include <flopwatch.h>

#include <stdlib.h>
#include <string.h>

/* The fake driver takes a name's address for the kernel's handle. */
static const char spin_kernel[] = "test_spin", other_kernel[] = "other";
static void *stream;

static int launch(const char *kernel, int64_t ns)
{
    return fw_cuda()->launch((void *)kernel, 1, 1, 1, 1, 1, 1, 0, stream, (void *[]){&ns}, NULL);
}

static int spin(void *data, int64_t copy)
{
    (void)data, (void)copy;
    return launch(spin_kernel, 100000);
}

static int spin_in_graph(void)
{
    void *graph, *executable;
    const fw_cuda_driver *cuda = fw_cuda();
    return cuda->capture_begin(stream, 0) || spin(NULL, 0) || spin(NULL, 0) ||
           cuda->capture_end(stream, &graph) || cuda->graph_instantiate(&executable, graph, 0) ||
           cuda->graph_launch(executable, stream);
}

static int run_suite(void)
{
    fw_suite suite = {.json = "suite.json"};
    fw_benchmark benchmark = {.run = spin, .stream = stream, .count = true};
    fw_suite_measure(&suite, "counted", &benchmark, 0, 0);
    fw_suite_measure(&suite, "declared", &benchmark, 123, 0);
    benchmark.count = false;
    fw_suite_measure(&suite, "neither", &benchmark, 0, 0);
    return fw_suite_finish(&suite);
}

static int launch_several(char *step)
{
    char *rest = strchr(step, ':');
    *rest = '\0';
    const int64_t ns = 1000 * strtol(rest + 1, &rest, 10);
    int status = 0;
    for (long left = strtol(rest + 1, NULL, 10); left > 0 && !status; left--)
        status = launch(strcmp(step, spin_kernel) == 0 ? spin_kernel : other_kernel, ns);
    return status;
}

static int take_step(char *step)
{
    const double value = strchr(step, '=') ? strtod(strchr(step, '=') + 1, NULL) : 0;
    if (strchr(step, ':'))
        return launch_several(step);
    if (strcmp(step, "graph") == 0)
        return spin_in_graph();
    if (strcmp(step, "suite") == 0)
        return run_suite();
    if (*step == '+')
        fw_gpu_begin(step + 1, stream);
    else if (*step == '-')
        fw_end(step + 1);
    else if (strstr(step, "flops="))
        fw_add_flops(value);
    else if (strstr(step, "work="))
        fake_cupti.extra_work = value;
    else if (strstr(step, "tensor="))
        fake_cupti.uses_tensor_cores = value > 0;
    else if (strstr(step, "status="))
        fake_cupti.profiler_status = (int)value;
    else if (strstr(step, "slower="))
        fake_cuda.write_back_ns = (int64_t)(1000 * value);
    else
        return 2;
    return 0;
}

int main(int argc, char **argv)
{
    fake_cuda.is_hopper = true;
    test_gpu_use(0);
    stream = test_gpu_stream();
    int status = 0;
    for (int i = 1; i < argc && !status; i++)
        status = take_step(argv[i]);
    return status || test_gpu_wait(stream);
}
