/* Seeded random threaded programs, against the calls, flops and intervals that they record
 * themselves. Threads run freely, and each moves the one fake clock on as it works. */
#include "report.h"
#include "support/fake_clock.h"

#include <omp.h>
#include <pthread.h>
#include <sched.h>

#define TOLERANCE 0.02
enum { SEEDS = 150, MOST_ROWS = 2000, MOST_THREADS = 4 };

/* A call lies between the clock's readings just outside it, and covers those just inside. */
typedef struct {
    double start, end;
} interval;
typedef FW_LIST(interval) interval_list;

typedef struct true_row {
    char path[256];
    const char *name;
    struct true_row *parent;
    int64_t calls;
    double flops;
    interval_list inner, outer;
} true_row;

static true_row rows[MOST_ROWS];
static size_t row_count;
static pthread_mutex_t rows_lock = PTHREAD_MUTEX_INITIALIZER;

static unsigned draw(unsigned *seed, unsigned count)
{
    return (unsigned)rand_r(seed) / 16 % count;
}

typedef struct {
    true_row *row;
    double before, after;
} open_call;

static open_call begin(true_row *parent, const char *name)
{
    pthread_mutex_lock(&rows_lock);
    true_row *row = rows;
    while (row < rows + row_count && (row->parent != parent || strcmp(row->name, name) != 0))
        row++;
    if (row == rows + row_count) {
        assert_true(++row_count < MOST_ROWS);
        *row = (true_row){.name = name, .parent = parent};
        char path[sizeof row->path];
        snprintf(path, sizeof path, "%.200s%s%s", parent ? parent->path : "", parent ? "/" : "",
                 name);
        memcpy(row->path, path, sizeof path);
    }
    pthread_mutex_unlock(&rows_lock);
    const double before = fw_wtime();
    fw_begin(name);
    return (open_call){row, before, fw_wtime()};
}

static void end(open_call call)
{
    const double before = fw_wtime();
    fw_end(call.row->name);
    const double after = fw_wtime();
    pthread_mutex_lock(&rows_lock);
    call.row->calls++;
    *(interval *)fw_list_grow(&call.row->inner, sizeof(interval)) = (interval){call.after, before};
    *(interval *)fw_list_grow(&call.row->outer, sizeof(interval)) = (interval){call.before, after};
    pthread_mutex_unlock(&rows_lock);
}

static void pass_time(unsigned *seed)
{
    fake_clock_advance(1e-3 * (1 + draw(seed, 1000)) / 1000);
    if (draw(seed, 3) == 0)
        sched_yield();
}

/* Work that `cause` has caused. */
static void work(true_row *cause, unsigned *seed)
{
    const double flops = 1 + draw(seed, 1000);
    pass_time(seed);
    fw_add_flops(flops);
    pthread_mutex_lock(&rows_lock);
    for (; cause; cause = cause->parent)
        cause->flops += flops;
    pthread_mutex_unlock(&rows_lock);
}

/* In a region of that name, or in none. */
static void work_in(true_row *cause, const char *name, unsigned *seed)
{
    pass_time(seed);
    if (!name) {
        work(cause, seed);
        return;
    }
    const open_call call = begin(cause, name);
    work(call.row, seed);
    end(call);
}

static const char *kernel_or_none(unsigned *seed)
{
    return (const char *[]){"gemm", "trsm", NULL}[draw(seed, 3)];
}

static unsigned own_seed(unsigned seed)
{
    return seed * 31 + (unsigned)omp_get_thread_num();
}

/* Each kind of team runs inside the region `around`, with so many threads. */
typedef void team_kind(true_row *around, int threads, unsigned seed);

static void all_do_the_same(true_row *around, int threads, unsigned seed)
{
#pragma omp parallel num_threads(threads) firstprivate(seed)
    {
        unsigned own = own_seed(seed);
        for (unsigned i = 1 + draw(&seed, 6); i-- > 0;)
            work_in(around, kernel_or_none(&seed), &own);
    }
}

static void each_has_its_section(true_row *around, int threads, unsigned seed)
{
    static const char *const sections[MOST_THREADS] = {"air", "ocean", "ice", "land"};
#pragma omp parallel num_threads(threads)
    {
        unsigned own = own_seed(seed);
        const open_call call = begin(around, sections[omp_get_thread_num()]);
        work_in(call.row, kernel_or_none(&own), &own);
        end(call);
    }
}

static void master_times_a_loop(true_row *around, int threads, unsigned seed)
{
    const char *kernel = kernel_or_none(&seed);
    open_call call;
#pragma omp parallel num_threads(threads)
    {
        unsigned own = own_seed(seed);
#pragma omp master
        call = begin(around, "stencil");
#pragma omp barrier
#pragma omp for schedule(static)
        for (int i = 0; i < 9; i++)
            work_in(call.row, kernel, &own);
#pragma omp master
        end(call);
    }
}

/* LLVM's runtime crashes, with or without flopwatch, once a thread that has run tasks has ended. */
static bool tasks_are_unsafe;

static void one_makes_tasks(true_row *around, int threads, unsigned seed)
{
    if (tasks_are_unsafe)
        return;
#pragma omp parallel num_threads(threads)
#pragma omp single
    {
        const open_call call = begin(around, "factor");
        for (unsigned i = 1 + draw(&seed, 12); i-- > 0;) {
            unsigned own = seed + i;
#pragma omp task firstprivate(own)
            work_in(call.row, kernel_or_none(&own), &own);
            pass_time(&seed);
        }
#pragma omp taskwait
        end(call);
    }
}

static void each_starts_a_team(true_row *around, int threads, unsigned seed)
{
    static const char *const blocks[] = {"block", "block", "edge", "corner"};
#pragma omp parallel num_threads(threads)
    {
        unsigned own = own_seed(seed);
        const open_call call = begin(around, blocks[omp_get_thread_num()]);
        (draw(&own, 2) ? all_do_the_same : one_makes_tasks)(call.row, 2, own);
        end(call);
    }
}

static void run_teams(true_row *parent, unsigned seed)
{
    static const struct {
        const char *name;
        team_kind *run;
    } kinds[] = {{"same", all_do_the_same},
                 {"sections", each_has_its_section},
                 {"master", master_times_a_loop},
                 {"tasks", one_makes_tasks},
                 {"nested", each_starts_a_team}};
    for (unsigned i = 1 + draw(&seed, 4); i-- > 0;) {
        const unsigned kind = draw(&seed, sizeof kinds / sizeof kinds[0]);
        const open_call call = begin(parent, kinds[kind].name);
        work(call.row, &seed);
        kinds[kind].run(call.row, 2 + (int)draw(&seed, MOST_THREADS - 1), seed);
        end(call);
        work_in(parent, "serial", &seed);
    }
}

typedef struct {
    pthread_t handle;
    true_row *cause;
    const char *name;
    unsigned seed;
    unsigned calls;
    pthread_barrier_t *meeting;
} plain_thread;

static void *work_for_main(void *data)
{
    plain_thread *self = data;
    for (unsigned i = 0; i < self->calls; i++)
        work_in(self->cause, self->name, &self->seed);
    return NULL;
}

static void *start_teams(void *data)
{
    plain_thread *self = data;
    const open_call call = begin(self->cause, self->name);
    run_teams(call.row, self->seed);
    end(call);
    return NULL;
}

static void run_plain_threads(true_row *parent, const char *name, void *(*run)(void *),
                              unsigned calls, unsigned seed)
{
    plain_thread threads[MOST_THREADS];
    const unsigned count = 2 + draw(&seed, MOST_THREADS - 1);
    const open_call call = begin(parent, name);
    for (unsigned i = 0; i < count; i++) {
        const char *own = run == start_teams ? (i % 2 ? "east" : "west") : kernel_or_none(&seed);
        threads[i] =
            (plain_thread){.cause = call.row, .name = own, .seed = seed + i, .calls = calls};
        assert_int_equal(pthread_create(&threads[i].handle, NULL, run, &threads[i]), 0);
    }
    for (unsigned i = 0; i < count; i++)
        pthread_join(threads[i].handle, NULL);
    end(call);
}

/* Its first call lies inside the main thread's "poll", and its second outlasts that. */
static void *work_in_background(void *data)
{
    plain_thread *self = data;
    work_in(self->cause, "compute", &self->seed);
    const open_call call = begin(self->cause, "save");
    pthread_barrier_wait(self->meeting);
    pthread_barrier_wait(self->meeting);
    work(call.row, &self->seed);
    end(call);
    for (int i = 0; i < 5; i++)
        work_in(self->cause, "compute", &self->seed);
    return NULL;
}

static void run_beside_background(true_row *parent, unsigned seed)
{
    pthread_barrier_t meeting;
    pthread_barrier_init(&meeting, NULL, 2);
    plain_thread thread = {.cause = parent, .seed = seed, .meeting = &meeting};
    const open_call call = begin(parent, "poll");
    assert_int_equal(pthread_create(&thread.handle, NULL, work_in_background, &thread), 0);
    pthread_barrier_wait(&meeting);
    end(call);
    pthread_barrier_wait(&meeting);
    run_teams(parent, seed);
    pthread_join(thread.handle, NULL);
    pthread_barrier_destroy(&meeting);
}

static void run_program(unsigned seed)
{
    const bool has_outer = draw(&seed, 2);
    const open_call outer = has_outer ? begin(NULL, "program") : (open_call){0};
    for (unsigned i = 1 + draw(&seed, 4); i-- > 0;) {
        const unsigned part = draw(&seed, 5);
#ifdef KMP_VERSION_MAJOR
        tasks_are_unsafe = part == 1;
#endif
        if (part == 0)
            run_plain_threads(outer.row, "pthreads", work_for_main, 1 + draw(&seed, 5), seed);
        else if (part == 1)
            run_plain_threads(outer.row, "starters", start_teams, 0, seed);
        else if (part == 2)
            run_beside_background(outer.row, seed);
        else
            run_teams(outer.row, seed);
    }
    if (has_outer)
        end(outer);
}

static int by_start(const void *first, const void *second)
{
    const interval *one = first, *other = second;
    return (one->start > other->start) - (one->start < other->start);
}

/* Of one row, or with `by_name` of all that have its name. */
static double covered_seconds(const true_row *of, bool by_name, bool outer)
{
    interval_list all = {0};
    for (const true_row *row = rows; row < rows + row_count; row++) {
        const interval_list *own = outer ? &row->outer : &row->inner;
        for (size_t i = 0; i < own->count && (by_name ? !strcmp(row->name, of->name) : row == of);
             i++)
            *(interval *)fw_list_grow(&all, sizeof(interval)) = own->items[i];
    }
    if (all.count > 0)
        qsort(all.items, all.count, sizeof(interval), by_start);
    double seconds = 0, reached = 0;
    for (size_t i = 0; i < all.count; i++) {
        seconds += fmax(0, all.items[i].end - fmax(all.items[i].start, reached));
        reached = fmax(reached, all.items[i].end);
    }
    free(all.items);
    return seconds;
}

static void check(bool holds, unsigned seed, const true_row *row, const char *what)
{
    if (holds)
        return;
    fw_report(NULL);
    fail_msg("seed %u, %s (%d calls, %g flops, %g s): %s", seed, row->path, (int)row->calls,
             row->flops, covered_seconds(row, false, false), what);
}

static bool is_covered_time(double seconds, const true_row *row, bool by_name, double tolerance)
{
    return seconds >= (1 - tolerance) * covered_seconds(row, by_name, false) &&
           seconds <= (1 + tolerance) * covered_seconds(row, by_name, true);
}

static void check_report(unsigned seed, double tolerance)
{
    take_report();
    for (const true_row *truth = rows; truth < rows + row_count; truth++) {
        const fw_region_record *found = find_region(&report.regions, truth->path);
        check(found && found->calls == truth->calls, seed, truth, "calls");
        check(found->flops == truth->flops, seed, truth, "flops");
        check(is_covered_time(found->total_seconds, truth, false, tolerance), seed, truth, "total");
        check(found->total_seconds <= report.region_summary.elapsed_seconds &&
                  found->self_seconds <= found->total_seconds && found->missed_ends == 0,
              seed, truth, "bounds");
        check(truth->flops == 0 ||
                  is_covered_time(truth->flops / found->gflops / 1e9, truth, false, tolerance),
              seed, truth, "rate");
    }
    for (const true_row *truth = rows; truth < rows + row_count; truth++) {
        double flops = 0;
        const true_row *first = NULL;
        for (const true_row *same = rows + row_count; same-- > rows;)
            if (strcmp(same->name, truth->name) == 0)
                flops += (first = same)->flops;
        if (first != truth)
            continue;
        check(is_covered_time(fw_region_seconds(truth->name), truth, true, tolerance), seed, truth,
              "total by name");
        check(flops == 0 || is_covered_time(flops / fw_region_gflops(truth->name) / 1e9, truth,
                                            true, tolerance),
              seed, truth, "rate by name");
    }
    check(report.regions.count == row_count, seed, rows, "the number of rows");
    for (; row_count > 0; row_count--) {
        free(rows[row_count - 1].inner.items);
        free(rows[row_count - 1].outer.items);
    }
    fw_reset();
}

TEST(random_programs_get_their_own_figures)
{
    omp_set_max_active_levels(2);
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        run_program(seed * 2654435761u);
        check_report(seed, 1e-4);
    }
}

TEST(so_many_calls_that_their_intervals_are_sampled)
{
    for (unsigned seed = 1; seed <= 4; seed++) {
        run_plain_threads(NULL, "pthreads", work_for_main, 10000 * seed, seed);
        check_report(seed, TOLERANCE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REGION_TEST(random_programs_get_their_own_figures),
        REGION_TEST(so_many_calls_that_their_intervals_are_sampled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
