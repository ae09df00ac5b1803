/* Making and checking large operands on one core would take longer than the library does on all. */
#include "backends/cpu/library.h"
#include "catalogue/rules.h"
#include "engine/threads.h"

#include <pthread.h>

enum { MOST_THREADS = 64, LEAST_BYTES_FOR_A_THREAD = 8 << 20 };

typedef struct {
    fw_span_task *task;
    const void *data;
    fw_span span;
} share;

static void *do_share(void *argument)
{
    const share *own = argument;
    own->task(own->data, own->span);
    fw_discount_this_thread();
    return NULL;
}

void fw_cpu_share_out(const fw_backend *backend, fw_span_task *task, const void *data,
                      int64_t items, int64_t bytes)
{
    const int64_t useful =
        fw_smaller(fw_smaller(bytes / LEAST_BYTES_FOR_A_THREAD, items), MOST_THREADS);
    const int64_t count = fw_larger(fw_smaller(backend->info.threads, useful), 1);
    share shares[MOST_THREADS];
    pthread_t threads[MOST_THREADS];
    int64_t started = 0;
    for (int64_t i = 0; i < count; i++) {
        shares[i] = (share){task, data, {items * i / count, items * (i + 1) / count}};
        if (i + 1 < count && pthread_create(&threads[started], NULL, do_share, &shares[i]) == 0)
            started++;
        else
            task(data, shares[i].span);
    }
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
