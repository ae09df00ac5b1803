/* flopwatch trace */
#include "base/number.h"
#include "commands.h"
#include "overlap.h"
#include "trace/alignment.h"
#include "trace/trace_reader.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LATEST_START_SECONDS 1e9 /* past which nanoseconds might not fit in 64 bits */

static const char help[] =
    "Usage: flopwatch trace TRACE... -o MERGED.trace.json\n"
    "Merges the traces of a job's ranks on one time axis, and says how well they are aligned.\n"
    "The result opens at https://ui.perfetto.dev.\n\n"
    "  -o, --output FILE   - is stdout. It may replace an earlier merge, but no run's own trace\n";

static int compare_parts(const void *first_part, const void *second_part)
{
    const fw_trace_part *first = first_part, *second = second_part;
    if (first->clock.rank != second->clock.rank)
        return first->clock.rank < second->clock.rank ? -1 : 1;
    return strverscmp(first->path, second->path);
}

static char *describe_alignment(fw_alignment alignment)
{
    if (alignment.clocks == 1)
        return fw_new_text("all on one host's clock");
    if (isnan(alignment.error))
        return fw_new_text("from %zu hosts, aligned only as well as their calendar clocks agree; "
                           "flopwatch-mpi measures the offsets in MPI_Finalize",
                           alignment.clocks);
    return fw_new_text("from %zu hosts, aligned to within %s at MPI_Finalize", alignment.clocks,
                       fw_format_seconds(alignment.error).text);
}

/* The parts are in the order of their ranks. */
static void note_doubts(const fw_trace_part *parts, size_t count, fw_alignment alignment)
{
    int64_t present = 0, ranks = FW_MISSING;
    for (size_t i = 0; i < count; i++) {
        const fw_trace_clock *clock = &parts[i].clock;
        present += clock->rank != FW_MISSING && (i == 0 || clock->rank != parts[i - 1].clock.rank);
        ranks = clock->ranks > ranks ? clock->ranks : ranks;
    }
    if (present < ranks)
        fw_note("only %" PRId64 " of %" PRId64 " ranks have a trace here", present, ranks);
    if (!alignment.overlapping)
        fw_note("some of these traces ended before others began, so they may be of different runs");
}

static void write_microseconds(FILE *stream, const char *key, int64_t nanoseconds)
{
    const lldiv_t parts = lldiv(llabs(nanoseconds), 1000);
    fprintf(stream, ",\"%s\":%s%lld.%03lld", key, nanoseconds < 0 ? "-" : "", parts.quot,
            parts.rem);
}

/* Its tracks are numbered after `last_track`. Returns the last of them. */
static int64_t copy_part(FILE *stream, const fw_trace_part *part, size_t process,
                         int64_t last_track)
{
    if (part->start > LATEST_START_SECONDS)
        fw_refuse("%s began decades after another of these traces",
                  fw_text_excerpt(part->path).text);
    const int64_t shift = llround(part->start * 1e9), base = last_track;
    fprintf(stream,
            ",\n  {\"ph\":\"M\",\"name\":\"process_sort_index\",\"pid\":%zu,\"tid\":0,"
            "\"args\":{\"sort_index\":%zu}}",
            process, process);
    fw_trace_reader reader;
    fw_trace_reader_open(&reader, part->path);
    for (fw_trace_event event; fw_trace_reader_next(&reader, &event);) {
        const int64_t track = event.track ? base + event.track : 0;
        last_track = track > last_track ? track : last_track;
        fprintf(stream, ",\n  {\"ph\":\"%c\",\"name\":%s,\"pid\":%zu,\"tid\":%" PRId64,
                event.arguments ? 'M' : 'X', event.name, process, track);
        if (event.arguments) {
            fprintf(stream, ",\"args\":%s", event.arguments);
        } else {
            write_microseconds(stream, "ts", event.start + shift);
            write_microseconds(stream, "dur", event.end - event.start);
        }
        putc('}', stream);
    }
    fw_trace_reader_close(&reader);
    return last_track;
}

static void save_merge(const char *path, const fw_trace_part *parts, size_t count,
                       const char *alignment)
{
    fw_file file;
    fw_need_written(path, fw_file_open(&file, path));
    fprintf(
        file.stream,
        "{\n \"displayTimeUnit\": \"ns\",\n \"traceEvents\": [\n  {\"ph\":\"M\",\"name\":\"%s\","
        "\"pid\":1,\"tid\":0,\"args\":{\"traces\":%zu,\"alignment\":\"%s\"}}",
        FW_MERGE_EVENT, count, alignment);
    /* Hosts repeat process numbers, and viewers expect no two processes or threads to share one. */
    int64_t last_track = (int64_t)count;
    for (size_t i = 0; i < count; i++)
        last_track = copy_part(file.stream, &parts[i], i + 1, last_track);
    fputs("\n ]\n}\n", file.stream);
    fw_need_written(path, fw_file_commit(&file));
}

int fw_trace_command(int argc, char **argv)
{
    const char *output = NULL;
    const fw_option options[] = {{"-o --output", .text = &output}, {0}};
    char **files = fw_parse_options(argc, argv, FW_OPTIONS_ANYWHERE, options, help);
    if (!*files || !output)
        fw_refuse(
            "trace needs traces and an output: flopwatch trace TRACE... -o merged.trace.json");
    fw_need_output(output, fw_is_merged_trace(output) ? FW_OUTPUT_RESULTS : FW_OUTPUT_OTHER_JSON,
                   files);
    fw_text_list paths = {0};
    for (; *files; files++)
        FW_NEED_MEMORY(fw_texts_add(&paths, *files));
    fw_drop_repeated_files(&paths);

    fw_trace_part *parts = calloc(paths.count, sizeof *parts);
    FW_NEED_MEMORY(parts);
    for (size_t i = 0; i < paths.count; i++)
        parts[i] =
            (fw_trace_part){.path = paths.items[i], .clock = fw_read_trace_clock(paths.items[i])};
    qsort(parts, paths.count, sizeof *parts, compare_parts);
    const fw_alignment alignment = fw_align_traces(parts, paths.count);
    char *description = describe_alignment(alignment);
    save_merge(output, parts, paths.count, description);
    fw_note("merged %zu trace%s, %s", paths.count, paths.count == 1 ? "" : "s", description);
    note_doubts(parts, paths.count, alignment);
    free(description);
    free(parts);
    fw_texts_free(&paths);
    return FW_EXIT_FINE;
}
