#include "regions/job/bare_report.h"

#include "base/number.h"
#include "base/text.h"
#include "clock/clock.h"
#include "regions/record/thread.h"

static void write_bare_node(FILE *stream, const fw_thread *thread, const fw_region_node *node)
{
    const uint64_t clock = FW_LOAD(node->clock), start = FW_LOAD(node->start);
    const uint64_t now = fw_clock_ticks();
    const uint64_t ticks = (clock & 1 ? clock + 2 * (now > start ? now : start) : clock) / 2;
    fprintf(stream, "%zu\t%u\t%u\t%llu\t%s\t%.0f\t%s\n", (size_t)thread->number,
            (unsigned)node->index, (unsigned)node->parent->index,
            (unsigned long long)FW_LOAD(node->calls),
            fw_format_seconds((double)ticks * fw_clock_seconds_per_tick()).text,
            FW_LOAD(node->flops), fw_text_excerpt(node->path->name).text);
}

bool fw_write_bare_report(FILE *stream, const fw_results *unused)
{
    (void)unused;
    fputs("flopwatch: the regions as each thread recorded them\n"
          "thread\trow\tinside row\tcalls\ttotal\town flops or count\tname\n",
          stream);
    for (fw_thread *thread = fw_threads(); thread; thread = thread->next) {
        pthread_mutex_lock(&thread->lock);
        const bool is_void = thread->slow_reasons & FW_SLOW_RESET_DUE;
        for (size_t i = 0; !is_void && i < thread->nodes.count; i++)
            if (thread->nodes.items[i]->parent)
                write_bare_node(stream, thread, thread->nodes.items[i]);
        pthread_mutex_unlock(&thread->lock);
    }
    return true;
}
