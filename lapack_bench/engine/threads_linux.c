#include "engine/threads.h"

#include <dirent.h>
#include <flopwatch.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Intel's OpenMP threads spin for 0.2 s after their last work, and OpenBLAS's for about 0.1 s. */
#define LONGEST_SPIN_SECONDS 0.33
/* Of the calling thread's time. A thread that only wakes to poll has far less. */
#define LEAST_BUSY_SHARE 0.1

enum { POLL_MICROSECONDS = 2000 };

typedef struct fw_thread_time {
    pid_t id;
    double seconds;
} thread_time;

static double clock_seconds(clockid_t clock)
{
    struct timespec time;
    return clock_gettime(clock, &time) == 0 ? (double)time.tv_sec + (double)time.tv_nsec * 1e-9 : 0;
}

/* Linux's number for a thread's clock, which libc gives only to those who hold its pthread_t. */
static clockid_t thread_clock(pid_t id)
{
    enum { SCHEDULER_CLOCK_OF_A_THREAD = 6 };
    return (clockid_t)(~(unsigned)id << 3 | SCHEDULER_CLOCK_OF_A_THREAD);
}

/* Of our own threads that have ended, such as those that restore operands. */
static _Atomic int64_t discounted_nanoseconds;

void fw_discount_this_thread(void)
{
    discounted_nanoseconds += (int64_t)(1e9 * clock_seconds(CLOCK_THREAD_CPUTIME_ID));
}

fw_thread_times fw_read_thread_times(void)
{
    fw_thread_times times = {0};
    DIR *folder = opendir("/proc/self/task");
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        const pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
        thread_time *thread = id ? fw_list_grow(&times.threads, sizeof *thread) : NULL;
        if (thread)
            *thread = (thread_time){id, clock_seconds(thread_clock(id))};
    }
    if (folder)
        closedir(folder);
    times.process_seconds =
        clock_seconds(CLOCK_PROCESS_CPUTIME_ID) - 1e-9 * (double)discounted_nanoseconds;
    return times;
}

static void add_cores(cpu_set_t *cores, pid_t thread)
{
    cpu_set_t own;
    if (sched_getaffinity(thread, sizeof own, &own) == 0)
        CPU_OR(cores, cores, &own);
}

cpu_set_t fw_cores_of_all_threads(void)
{
    cpu_set_t cores;
    CPU_ZERO(&cores);
    add_cores(&cores, 0);
    const fw_thread_times all = fw_read_thread_times();
    for (size_t i = 0; i < all.threads.count; i++)
        add_cores(&cores, all.threads.items[i].id);
    free(all.threads.items);
    return cores;
}

static int running_threads(void)
{
    const fw_thread_times all = fw_read_thread_times();
    int running = 0;
    for (size_t i = 0; i < all.threads.count; i++) {
        char path[64], line[128];
        snprintf(path, sizeof path, "/proc/self/task/%d/stat", all.threads.items[i].id);
        FILE *file = fopen(path, "r");
        /* The state follows the thread's name, which is in brackets. */
        const char *name_end = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
        running += name_end && strncmp(name_end, ") R", 3) == 0;
        if (file)
            fclose(file);
    }
    free(all.threads.items);
    return running;
}

void fw_await_idle_threads(int most)
{
    const double start = fw_wtime();
    while (running_threads() > most && fw_wtime() - start < LONGEST_SPIN_SECONDS)
        usleep(POLL_MICROSECONDS);
}

static double seconds_of(const fw_thread_times *times, pid_t id)
{
    for (size_t i = 0; i < times->threads.count; i++)
        if (times->threads.items[i].id == id)
            return times->threads.items[i].seconds;
    return 0;
}

void fw_count_busy_threads(fw_thread_times *start, fw_case *record)
{
    const fw_thread_times end = fw_read_thread_times();
    const double own = seconds_of(&end, gettid()) - seconds_of(start, gettid());
    double of_ended_threads = end.process_seconds - start->process_seconds;
    int64_t busy = 0;
    cpu_set_t cores;
    CPU_ZERO(&cores);
    for (size_t i = 0; i < end.threads.count; i++) {
        const thread_time *thread = &end.threads.items[i];
        const double used = thread->seconds - seconds_of(start, thread->id);
        of_ended_threads -= used;
        if (used >= LEAST_BUSY_SHARE * own) {
            busy++;
            add_cores(&cores, thread->id);
        }
    }
    if (own > 0) {
        /* Some libraries start their threads anew for each call, on the caller's cores. */
        record->busy_threads = busy + (int64_t)fmax(round(of_ended_threads / own), 0);
        record->busy_processors = (int64_t)fmin(CPU_COUNT(&cores), (double)record->busy_threads);
    }
    free(end.threads.items);
    free(start->threads.items);
}
