/* How right and how quick fw_measure is on a GPU.
 *   bench_measure accuracy    its error against CUPTI, beside the simple methods'
 *   bench_measure speed       the time it takes to measure the reference set */
#include "peers.h"
#include "workloads.h"

#include <cuda_runtime_api.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

static fw_measurement measure(fw_benchmark benchmark)
{
    fw_measurement result;
    if (fw_measure(&benchmark, &result)) {
        fprintf(stderr, "bench_measure: %s\n", result.error);
        exit(1);
    }
    return result;
}

static fw_measurement measure_as(fw_benchmark benchmark, bool capturable, int64_t copies)
{
    benchmark.capturable = capturable;
    benchmark.copies = copies;
    return measure(benchmark);
}

static int run_and_wait(void *data, int64_t copy)
{
    const fw_benchmark *benchmark = data;
    const int status = benchmark->run(benchmark->data, copy);
    return status ? status : (int)cudaStreamSynchronize(benchmark->stream);
}

static const workload accuracy_works[] = {
    {SPIN, 1},        {SPIN, 10},       {SPIN, 1000},     {READ, 1 << 16},   {READ, 1 << 21},
    {READ, 1 << 25},  {WRITE, 1 << 17}, {WRITE, 1 << 21}, {WRITE, 1 << 25},  {TRIAD, 1 << 18},
    {TRIAD, 1 << 20}, {TRIAD, 1 << 22}, {TRIAD, 1 << 25}, {TRANSPOSE, 1536}, {HORNER, 64},
    {HORNER, 4096},   {DGEMM, 64},      {DGEMM, 256},     {DGEMM, 1024},     {DGEMM, 3072}};
static const char *const methods[] = {"graph",      "1 copy",     "queued",
                                      "call waits", "event pair", "sync, clock"};

/* Returns the streaming figure. */
static double time_by_every_method(workload work, double seconds[COUNT(methods)])
{
    fw_benchmark benchmark = prepare_workload(work);
    const fw_measurement in_graph = measure(benchmark);
    seconds[0] = in_graph.seconds;
    seconds[1] = measure_as(benchmark, true, 1).seconds;
    seconds[2] = measure_as(benchmark, false, benchmark.copies).seconds;
    seconds[3] =
        measure((fw_benchmark){.run = run_and_wait, .data = &benchmark, .stream = benchmark.stream})
            .seconds;
    seconds[4] = time_by_event_pair(&benchmark);
    seconds[5] = time_by_sync_and_wall_clock(&benchmark);
    return in_graph.streaming_seconds;
}

static void show_accuracy(void)
{
    const double short_call_seconds = 12.5e-6; /* where 0.25 us is 2% */
    double seconds[COUNT(accuracy_works)][COUNT(methods)], streaming[COUNT(accuracy_works)];
    double worst_short[COUNT(methods)] = {0}, worst_long[COUNT(methods)] = {0};
    for (size_t i = 0; i < COUNT(accuracy_works); i++)
        streaming[i] = time_by_every_method(accuracy_works[i], seconds[i]);

    printf("CUPTI's duration of one cold call, and each method's difference from it, in us\n%27s",
           "CUPTI");
    for (size_t method = 0; method < COUNT(methods); method++)
        printf("%12s", methods[method]);
    printf("%11s%7s\n", "streaming", "GB/s");
    for (size_t i = 0; i < COUNT(accuracy_works); i++) {
        const fw_benchmark benchmark = prepare_workload(accuracy_works[i]);
        const double reference = time_by_cupti(&benchmark);
        const bool is_short = reference < short_call_seconds;
        print_workload(accuracy_works[i]);
        printf("%9.2f", reference * 1e6);
        for (size_t method = 0; method < COUNT(methods); method++) {
            const double error = seconds[i][method] - reference;
            double *worst = is_short ? &worst_short[method] : &worst_long[method];
            *worst = fmax(*worst, fabs(error) / (is_short ? 1e-6 : reference / 100));
            printf("%+12.2f", error * 1e6);
        }
        printf("%11.2f%7.0f\n", streaming[i] * 1e6,
               workload_bytes(accuracy_works[i]) / streaming[i] / 1e9);
    }
    for (int is_short = 1; is_short >= 0; is_short--) {
        printf("%-27s", is_short ? "worst under 12.5 us, in us" : "worst of the rest, in %");
        for (size_t method = 0; method < COUNT(methods); method++)
            printf("%12.2f", is_short ? worst_short[method] : worst_long[method]);
        printf("\n");
    }
}

static void show_speed(void)
{
    static const workload works[] = {{SPIN, 2},     {SPIN, 10},    {SPIN, 100},    {DGEMM, 64},
                                     {DGEMM, 256},  {DGEMM, 1024}, {DGEMM, 2048},  {DGEMM, 4096},
                                     {DGEMM, 8192}, {DGETRF, 256}, {DGETRF, 1024}, {DGETRF, 4096}};
    double all_seconds = 0, dgemm_seconds = 0, first_call_seconds = 0;
    printf("%18s %10s %10s %10s %10s %7s %7s %9s %6s %8s\n", "", "us", "streaming", "host us",
           "first us", "method", "samples", "stop", "MHz", "took ms");
    for (size_t i = 0; i < COUNT(works); i++) {
        const fw_benchmark benchmark = prepare_workload(works[i]);
        const double start = fw_wtime();
        const fw_measurement result = measure(benchmark);
        const double took = fw_wtime() - start;
        all_seconds += took;
        dgemm_seconds += works[i].kind == DGEMM ? took : 0;
        first_call_seconds += result.first_seconds;
        print_workload(works[i]);
        printf(" %10.2f %10.2f %10.2f %10.0f %7s %7d %9s %6.0f %8.1f\n", result.seconds * 1e6,
               result.streaming_seconds * 1e6, result.host_seconds * 1e6,
               result.first_seconds * 1e6, fw_method_name(result.method), (int)result.samples,
               result.converged ? "precision" : "budget", result.sm_clock_mhz, took * 1e3);
    }
    printf("all twelve %.3f s, of which first calls %.3f s; the six dgemm cases %.3f s\n",
           all_seconds, first_call_seconds, dgemm_seconds);
}

int main(int argc, char **argv)
{
    const bool accuracy = argc == 2 && strcmp(argv[1], "accuracy") == 0;
    if (!accuracy && !(argc == 2 && strcmp(argv[1], "speed") == 0)) {
        fprintf(stderr, "usage: bench_measure accuracy|speed\n");
        return 2;
    }
    start_gpu();
    if (accuracy)
        show_accuracy();
    else
        show_speed();
    return 0;
}
