/* The engine's warm times on the CPU beside a plain loop around the same call, in turns.
 * The ratio is the median over the turns, and the noise the loop's interquartile range. */
#include "base/median.h"
#include "engine/engine.h"

#include <flopwatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void daxpy_(const int *, const double *, const double *, const int *, double *, const int *);
void dgemv_(const char *, const int *, const int *, const double *, const double *, const int *,
            const double *, const int *, const double *, double *, const int *, size_t);
void dgemm_(const char *, const char *, const int *, const int *, const int *, const double *,
            const double *, const int *, const double *, const int *, const double *, double *,
            const int *, size_t, size_t);
void dpotrf_(const char *, const int *, double *, const int *, int *, size_t);

enum { LARGEST = 512, ROUNDS = 15 };
#define LOOP_SECONDS 5e-3

static const double alpha = 0.29, beta = -0.48;
static const int one = 1;

typedef struct {
    int n;
    double *a, *b, *c;
} operands;

/* potrf's loop copies its input each time; the same loop without a routine times that copying. */
static double loop_seconds(fw_routine_id routine, const operands *in, int64_t calls)
{
    const int *n = &in->n;
    int info;
    const double start = fw_wtime();
    for (int64_t i = 0; i < calls; i++) {
        if (routine == FW_AXPY)
            daxpy_(n, &alpha, in->a, &one, in->c, &one);
        else if (routine == FW_GEMV)
            dgemv_("N", n, n, &alpha, in->a, n, in->b, &one, &beta, in->c, &one, 1);
        else if (routine == FW_GEMM)
            dgemm_("N", "N", n, n, n, &alpha, in->a, n, in->b, n, &beta, in->c, n, 1, 1);
        else
            memcpy(in->c, in->a, sizeof(double) * *n * *n);
        if (routine == FW_POTRF)
            dpotrf_("L", n, in->c, n, &info, 1);
    }
    return (fw_wtime() - start) / (double)calls;
}

static double plain_seconds(fw_routine_id routine, const operands *in)
{
    int64_t calls = 1;
    while (loop_seconds(routine, in, calls) * (double)calls < LOOP_SECONDS)
        calls *= 2;
    const double copying = routine == FW_POTRF ? loop_seconds(FW_COPY, in, calls) : 0;
    return loop_seconds(routine, in, calls) - copying;
}

static void compare(fw_backend *backend, fw_routine_id routine, int n, double *memory)
{
    const operands in = {n, memory, memory + n * n, memory + 2 * n * n};
    for (int i = 0; i < 3 * n * n; i++)
        memory[i] = drand48() - 0.5 + (i < n * n && i % (n + 1) == 0 ? n : 0);
    const fw_call call = {.routine = routine, .precision = FW_PRECISION_D, .m = n, .n = n, .k = n};
    double plain[ROUNDS], engine[ROUNDS], ratios[ROUNDS], whole[ROUNDS];
    fw_case record = {0};
    for (size_t round = 0; round < ROUNDS; round++) {
        const double looped = plain_seconds(routine, &in);
        fw_sorted_insert(plain, round, looped);
        fw_record_free(&fw_case_type, &record);
        const double start = fw_wtime();
        fw_run_case(backend, &call, &(fw_case_options){.warm = true}, &record);
        fw_sorted_insert(whole, round, fw_wtime() - start);
        fw_sorted_insert(engine, round, record.seconds);
        fw_sorted_insert(ratios, round, record.seconds / looped);
    }
    printf("%-26s %12.1f %12.1f %7.3f %7.1f%% %8.3f\n", record.name, 1e9 * plain[ROUNDS / 2],
           1e9 * engine[ROUNDS / 2], ratios[ROUNDS / 2],
           100 * (plain[3 * ROUNDS / 4] / plain[ROUNDS / 4] - 1), whole[ROUNDS / 2]);
    fw_record_free(&fw_case_type, &record);
}

int main(void)
{
    static _Alignas(64) double memory[3 * LARGEST * LARGEST];
    static const fw_routine_id routines[] = {FW_AXPY, FW_GEMV, FW_GEMM, FW_POTRF};
    char reason[FW_REASON_SIZE];
    fw_backend *backend = fw_backend_open_cpu(NULL, reason);
    if (!backend)
        return 2;
    printf("%-26s %12s %12s %7s %8s %8s\n", "case", "loop ns", "engine ns", "ratio", "noise",
           "case s");
    for (size_t i = 0; i < sizeof routines / sizeof routines[0]; i++)
        for (int n = 8; n <= LARGEST; n *= 4)
            compare(backend, routines[i], n, memory);
    fw_backend_close(backend);
    return 0;
}
