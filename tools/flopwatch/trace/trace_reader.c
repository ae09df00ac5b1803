#include "trace/trace_reader.h"

#include "commands.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LONGEST_LINE = 1 << 20, MOST_TRACKS = 1 << 30 };

/* Times past these are damage. Below them, sums of nanoseconds fit in 64 bits. */
#define LATEST_MICROSECOND 1e14
#define LATEST_SECOND 1e10

static const char *const opening_lines[] = {"{\n", " \"displayTimeUnit\": \"ns\",\n",
                                            " \"traceEvents\": [\n"};

static _Noreturn void refuse_line(const fw_trace_reader *reader)
{
    fw_refuse("%s, line %zu: not a trace as flopwatch writes it, or cut short",
              fw_text_excerpt(reader->path).text, reader->line_number);
}

static char *read_line(fw_trace_reader *reader)
{
    reader->line_number++;
    if (!fgets(reader->line, LONGEST_LINE, reader->stream))
        refuse_line(reader);
    return reader->line;
}

void fw_trace_reader_open(fw_trace_reader *reader, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        fw_refuse("%s: not an ordinary file; name the traces themselves",
                  fw_text_excerpt(path).text);
    *reader = (fw_trace_reader){.path = path, .stream = fopen(path, "rbe")};
    if (!reader->stream)
        fw_refuse("%s: %s", fw_text_excerpt(path).text, strerror(errno));
    FW_NEED_MEMORY(reader->line = malloc(LONGEST_LINE));
    for (size_t i = 0; i < sizeof opening_lines / sizeof opening_lines[0]; i++)
        if (strcmp(read_line(reader), opening_lines[i]) != 0)
            refuse_line(reader);
}

void fw_trace_reader_close(fw_trace_reader *reader)
{
    fclose(reader->stream);
    free(reader->line);
}

/* Each of these moves past what it finds, and is false if something else is there. */
static bool skip(char **at, const char *text)
{
    const size_t length = strlen(text);
    if (strncmp(*at, text, length) != 0)
        return false;
    *at += length;
    return true;
}

static bool skip_string(char **at)
{
    if (!skip(at, "\""))
        return false;
    for (char *byte = *at; (unsigned char)*byte >= ' '; byte++) {
        if (*byte == '"') {
            *at = byte + 1;
            return true;
        }
        if (*byte != '\\')
            continue;
        byte++;
        if (*byte != '"' && *byte != '\\' &&
            (*byte != 'u' || strspn(byte + 1, "0123456789abcdef") < 4))
            return false;
    }
    return false;
}

static bool skip_digits(char **at)
{
    const size_t count = strspn(*at, "0123456789");
    *at += count;
    return count > 0;
}

static bool read_number(char **at, double limit, double *value)
{
    const char *start = *at;
    skip(at, "-");
    if (!(skip(at, "0") || skip_digits(at)) || (skip(at, ".") && !skip_digits(at)))
        return false;
    if ((skip(at, "e+") || skip(at, "e-") || skip(at, "e")) && !skip_digits(at))
        return false;
    *value = strtod(start, NULL);
    return fabs(*value) <= limit;
}

static bool skip_flat_object(char **at)
{
    double number;
    if (!skip(at, "{"))
        return false;
    do {
        if (!skip_string(at) || !skip(at, ":") ||
            !(**at == '"' ? skip_string(at)
                          : skip(at, "null") || read_number(at, INFINITY, &number)))
            return false;
    } while (skip(at, ","));
    return skip(at, "}");
}

static bool parse_event(char *at, fw_trace_event *event)
{
    const bool is_slice = skip(&at, "  {\"ph\":\"X\",\"name\":");
    if (!is_slice && !skip(&at, "  {\"ph\":\"M\",\"name\":"))
        return false;
    *event = (fw_trace_event){.name = at};
    if (!skip_string(&at))
        return false;
    char *const name_end = at;
    double process, track, start = 0, length = 0;
    if (!skip(&at, ",\"pid\":") || !read_number(&at, INFINITY, &process) ||
        !skip(&at, ",\"tid\":") || !read_number(&at, MOST_TRACKS, &track) || track < 0)
        return false;
    if (!is_slice && skip(&at, ",\"args\":"))
        event->arguments = at;
    if (is_slice ? !skip(&at, ",\"ts\":") || !read_number(&at, LATEST_MICROSECOND, &start) ||
                       !skip(&at, ",\"dur\":") || !read_number(&at, LATEST_MICROSECOND, &length)
                 : !event->arguments || !skip_flat_object(&at))
        return false;
    if (length < 0 || (strcmp(at, "},\n") != 0 && strcmp(at, "}\n") != 0))
        return false;
    *name_end = *at = '\0';
    event->track = (int64_t)track;
    event->start = llround(start * 1e3);
    event->end = event->start + llround(length * 1e3);
    return true;
}

bool fw_trace_reader_next(fw_trace_reader *reader, fw_trace_event *event)
{
    if (strcmp(read_line(reader), " ]\n") == 0)
        return false;
    if (!parse_event(reader->line, event))
        refuse_line(reader);
    return true;
}

/* NaN if it is not there. */
static double argument(const fw_trace_event *event, const char *key)
{
    char *start = fw_new_text("\"%s\":", key), *at = strstr(event->arguments, start);
    double value;
    const bool found = at && skip(&at, start) && read_number(&at, LATEST_SECOND, &value);
    free(start);
    return found ? value : NAN;
}

static int64_t count_argument(const fw_trace_event *event, const char *key)
{
    const double count = argument(event, key);
    return count >= 0 ? (int64_t)count : FW_MISSING;
}

fw_trace_clock fw_read_trace_clock(const char *path)
{
    if (fw_is_merged_trace(path))
        fw_refuse("%s is a merge; name the ranks' own traces", fw_text_excerpt(path).text);
    fw_trace_reader reader;
    fw_trace_reader_open(&reader, path);
    fw_trace_event event;
    bool found = fw_trace_reader_next(&reader, &event); /* the process's name */
    found = found && fw_trace_reader_next(&reader, &event);
    if (!found || !event.arguments || strcmp(event.name, "\"flopwatch_clock\"") != 0)
        fw_refuse(
            "%s does not say when it began, as no trace of flopwatch 0.1.0 does, so it cannot "
            "be aligned; open it alone, or run the program again",
            fw_text_excerpt(path).text);
    fw_trace_clock clock = {.rank = count_argument(&event, "rank"),
                            .ranks = count_argument(&event, "ranks"),
                            .origin = argument(&event, "origin"),
                            .end = argument(&event, "end"),
                            .calendar_offset = argument(&event, "calendar_offset"),
                            .job_offset = argument(&event, "job_offset"),
                            .job_error = argument(&event, "job_error"),
                            .job_time = argument(&event, "job_time")};
    sscanf(event.arguments, "{\"clock\":\"%63[^\"]", clock.name);
    if (isnan(clock.origin + clock.end + clock.calendar_offset))
        refuse_line(&reader);
    fw_trace_reader_close(&reader);
    return clock;
}

bool fw_is_merged_trace(const char *path)
{
    char start[128] = "";
    FILE *file = fw_holds_results(path) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    const bool read = fread(start, 1, sizeof start - 1, file) > 0;
    fclose(file);
    return read && strstr(start, "{\"ph\":\"M\",\"name\":\"" FW_MERGE_EVENT "\"");
}
