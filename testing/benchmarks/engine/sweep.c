/* Where the time of a sweep goes, and how near each check comes to its limit.
 *
 *     bench_sweep cpu|cuda [PATTERN [SIZE...]]      default: those in d, 256 1024 4096
 *     bench_sweep cpu|cuda CASE...                  case strings */
#include "engine/checks/check.h"

#include <flopwatch.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    double preparing;
    double measuring;
    double checking;
    int failures;
} totals;

static void run(fw_backend *backend, const fw_call *call, totals *sum)
{
    fw_case record;
    fw_record_init(&fw_case_type, &record);
    const double start = fw_wtime();
    fw_job *job = fw_job_open(backend, call, &(fw_case_options){0}, &record);
    const double prepared = fw_sync_wtime();
    if (job)
        fw_job_measure(job, &record);
    const double measured = fw_wtime();
    fw_residual again;
    if (job) /* once more, to tell its time from that of measuring */
        fw_check_job(job, &again);
    const double checking = fw_wtime() - measured;
    fw_job_close(job);
    const double preparing = prepared - start + fw_wtime() - measured - checking;

    printf("%-36s %-7s %-6s %10.4f %10.4f %9.1f %7.3f %8.1f %8.1f %8.1f %s\n", record.name,
           fw_status_name(record.status), record.method ? record.method : "-", 1e3 * record.seconds,
           1e3 * record.host_seconds, record.gflops, record.residual / record.residual_limit,
           1e3 * preparing, 1e3 * (measured - prepared - checking), 1e3 * checking,
           record.reason ? record.reason : "");
    fflush(stdout);
    sum->preparing += preparing;
    sum->measuring += measured - prepared - checking;
    sum->checking += checking;
    sum->failures += record.status == FW_STATUS_FAILED;
    fw_record_free(&fw_case_type, &record);
}

static void sweep(fw_backend *backend, const char *pattern, int64_t size, totals *sum)
{
    for (fw_routine_id id = 0; id < FW_ROUTINE_COUNT; id++) {
        for (fw_precision precision = 0; precision < FW_PRECISION_COUNT; precision++) {
            char name[FW_ROUTINE_NAME_SIZE];
            const int64_t k = fw_routines[id].k_is_nrhs ? 1 : size;
            if (fw_routine_name(id, precision, name) && fnmatch(pattern, name, FNM_EXTMATCH) == 0)
                run(backend,
                    &(fw_call){.routine = id, .precision = precision, .m = size, .n = size, .k = k},
                    sum);
        }
    }
}

static bool run_arguments(fw_backend *backend, int count, char **words, totals *sum)
{
    const char *pattern = count > 0 ? words[0] : "d[!z]*";
    if (!strchr(pattern, '=')) {
        for (int64_t size = 256; count < 2 && size <= 4096; size *= 4)
            sweep(backend, pattern, size, sum);
        for (int i = 1; i < count; i++)
            sweep(backend, pattern, strtoll(words[i], NULL, 10), sum);
        return true;
    }
    for (int i = 0; i < count; i++) {
        fw_call call;
        char error[FW_CALL_ERROR_SIZE];
        if (!fw_call_parse(words[i], &call, error)) {
            fprintf(stderr, "%s\n", error);
            return false;
        }
        run(backend, &call, sum);
    }
    return true;
}

int main(int argc, char **argv)
{
    const double start = fw_wtime();
    char reason[FW_REASON_SIZE] = "usage: bench_sweep cpu|cuda [PATTERN [SIZE...] | CASE...]";
    fw_backend *backend = argc < 2                       ? NULL
                          : strcmp(argv[1], "cuda") == 0 ? fw_backend_open_cuda(0, reason)
                                                         : fw_backend_open_cpu(NULL, reason);
    if (!backend) {
        fprintf(stderr, "%s\n", reason);
        return 2;
    }
    const fw_backend_info *info = fw_backend_describe(backend);
    printf("%s %s %s, opened in %.2f s. Times are ms.\n", info->library, info->version,
           info->card.name, fw_wtime() - start);
    printf("%-36s %-7s %-6s %10s %10s %9s %7s %8s %8s %8s\n", "case", "status", "method", "call",
           "host", "GFLOP/s", "/limit", "prepare", "measure", "check");
    totals sum = {0};
    const bool understood = run_arguments(backend, argc - 2, argv + 2, &sum);
    fw_backend_close(backend);
    printf("%.2f s in all: preparing %.2f, measuring %.2f, checking %.2f\n",
           fw_wtime() - start - sum.checking, sum.preparing, sum.measuring, sum.checking);
    return !understood ? 2 : sum.failures > 0;
}
