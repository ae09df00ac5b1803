/* Times `flopwatch report` on the files of 1,000 and of 10,000 ranks with 200 regions each, and the
 * JSON writer on 100,000 regions. Usage: bench_merge FOLDER, a new one with room for 600 MB. */
#include "commands.h"
#include "flopwatch.h"
#include "process.h"
#include "results/machine/describe.h"
#include "results/write/json.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_RANKS = 10000, REGIONS = 200, MANY_REGIONS = 100000, CHILDREN = 6 };

/* The fields that the library writes, with times of 17 digits; one region in four has flops. */
static void make_regions(fw_region_list *regions, int count)
{
    fw_list_free(&fw_region_record_type, regions);
    for (int i = 0; i < count; i++) {
        fw_region_record *region = fw_list_add(&fw_region_record_type, regions);
        FW_NEED_MEMORY(region);
        region->path = (fw_path){fw_new_text("routine_%d", i), i / CHILDREN - 1};
        region->calls = 1000;
        region->total_seconds = 1 + drand48();
        region->self_seconds = drand48();
        region->min_seconds = 1e-3 * drand48();
        region->max_seconds = 1e-2 * (1 + drand48());
        if (i % 4 == 0) {
            region->flops = 1e10;
            region->gflops = 10 / region->total_seconds;
            region->rate_basis = FW_RATE_HOST;
        }
    }
}

static long write_file(const char *path, const fw_results *results)
{
    FILE *file = fopen(path, "w");
    fw_need_written(path, file ? 0 : errno);
    FW_NEED_MEMORY(fw_write_json(file, results));
    long size = ftell(file);
    fw_need_written(path, fclose(file) == 0 ? 0 : errno);
    return size;
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

static void time_report(char *folder, int ranks, double bytes)
{
    static char program[] = PROGRAM, command[] = "report";
    int nothing = open("/dev/null", O_RDWR);
    struct rusage before, after;
    pid_t process;
    getrusage(RUSAGE_CHILDREN, &before);
    double start = fw_wtime();
    if (fw_start_process((char *[]){program, command, folder, NULL},
                         (int[]){nothing, nothing, STDERR_FILENO}, &process) != 0 ||
        fw_wait_for_process(process) != 0)
        fw_refuse("%s failed", program);
    double seconds = fw_wtime() - start;
    getrusage(RUSAGE_CHILDREN, &after);
    printf("%5d files, %3.0f MB: %5.2f s, %5.2f s of CPU time, peak memory %.1f MiB\n", ranks,
           bytes / 1e6, seconds,
           seconds_of(after.ru_utime) + seconds_of(after.ru_stime) - seconds_of(before.ru_utime) -
               seconds_of(before.ru_stime),
           (double)after.ru_maxrss / 1024);
    close(nothing);
}

int main(int argc, char **argv)
{
    fw_name_program(argv[0]);
    if (argc != 2)
        fw_refuse("usage: bench_merge FOLDER");
    fw_need_written(argv[1], mkdir(argv[1], 0777) == 0 ? 0 : errno);
    fw_results results;
    fw_results_init(&results);
    fw_describe_machine(&results.machine);
    fw_describe_run(&results.run);

    double bytes = 0;
    for (int rank = 0; rank < MOST_RANKS; rank++) {
        char *path = fw_new_text("%s/run.%d.json", argv[1], rank);
        make_regions(&results.regions, REGIONS);
        results.run.rank = rank;
        bytes += (double)write_file(path, &results);
        free(path);
        if (rank + 1 == MOST_RANKS / 10 || rank + 1 == MOST_RANKS)
            time_report(argv[1], rank + 1, bytes);
    }

    make_regions(&results.regions, MANY_REGIONS);
    double start = fw_wtime();
    write_file("/dev/null", &results);
    printf("%d regions as JSON: %.3f s\n", MANY_REGIONS, fw_wtime() - start);
    fw_results_free(&results);
    return 0;
}
