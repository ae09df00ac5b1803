#include "results/write/cases.h"

#include <math.h>

typedef void case_cell_writer(fw_table *table, const fw_case *record);

/* A member of the record, shown as a text, a count, a time or a whole number;
 * or else a cell that `write` works out. */
typedef enum { CASE_TEXT, CASE_COUNT, CASE_TIME, CASE_WHOLE, CASE_OTHER } case_cell_kind;

typedef struct {
    const char *title;
    unsigned shown_by;
    unsigned flags;
    size_t width;
    case_cell_kind kind;
    size_t offset;
    case_cell_writer *write;
} case_column;

static void case_interval_cell(fw_table *table, const fw_case *record)
{
    double reach =
        fmax(record->high_seconds - record->seconds, record->seconds - record->low_seconds);
    /* A wider cell would shift a row that is printed at once. */
    const double share = reach / record->seconds;
    fw_table_cell(table, isfinite(share) && share > 9.99 ? ">999%" : fw_format_percent(share).text);
}

void fw_case_rate_cell(fw_table *table, const fw_case *record, double rate, bool nominal)
{
    if (isnan(rate))
        fw_table_cell(table, NULL);
    else
        fw_table_cellf(table, "%s%s%s", record->lower_bound ? ">=" : "", nominal ? "~" : "",
                       fw_format_significant(rate).text);
}

static bool has_counted_flops(const fw_case *record)
{
    return isnan(record->flops) && !isnan(record->counted_flops);
}

static bool has_counted_bytes(const fw_case *record)
{
    return isnan(record->bytes) && !isnan(record->counted_bytes);
}

static void counted_rate_cell(fw_table *table, double rate)
{
    fw_table_cellf(table, "%s%s", fw_format_significant(rate).text, isnan(rate) ? "" : "#");
}

static void case_gflops_cell(fw_table *table, const fw_case *record)
{
    if (has_counted_flops(record))
        counted_rate_cell(table, record->gflops);
    else
        fw_case_rate_cell(table, record, record->gflops, record->nominal_flops);
}

static void case_gbytes_cell(fw_table *table, const fw_case *record)
{
    if (fw_case_outruns_memory(record) && !isnan(record->gbytes_per_second))
        fw_table_cellf(table, "%s^", fw_format_significant(record->gbytes_per_second).text);
    else if (fw_case_outruns_memory(record))
        fw_table_cell(table, "^");
    else if (has_counted_bytes(record))
        counted_rate_cell(table, record->gbytes_per_second);
    else
        fw_case_rate_cell(table, record, record->gbytes_per_second, false);
}

static void case_sustained_cell(fw_table *table, const fw_case *record)
{
    double rate = record->status == FW_STATUS_OK ? record->sustained.gflops : NAN;
    fw_case_rate_cell(table, record, rate, record->nominal_flops);
}

static void case_busy_cell(fw_table *table, const fw_case *record)
{
    if (record->busy_processors < record->busy_threads)
        fw_table_cellf(table, "%s on %s", fw_format_integer(record->busy_threads).text,
                       fw_format_integer(record->busy_processors).text);
    else
        fw_table_count(table, record->busy_threads);
}

static void case_roofline_cell(fw_table *table, const fw_case *record)
{
    fw_table_cell(table, fw_format_percent(fw_case_roofline_share(record)).text);
}

static void case_host_time_cell(fw_table *table, const fw_case *record)
{
    bool on_host = fw_same_text(record->backend, "cpu");
    fw_table_cell(table, fw_format_seconds(on_host ? NAN : record->host_seconds).text);
}

static void case_clock_cell(fw_table *table, const fw_case *record)
{
    fw_table_cellf(table, "%s%s", fw_format_fixed(record->sm_clock_mhz, 0).text,
                   record->throttled ? "*" : "");
}

static void case_method_cell(fw_table *table, const fw_case *record)
{
    if (record->method && record->cache)
        fw_table_cellf(table, "%s, %s", record->method, record->cache);
    else
        fw_table_cell(table, record->method);
}

static void case_status_cell(fw_table *table, const fw_case *record)
{
    fw_table_outcome(table, fw_status_name(record->status), record->reason);
}

#define CASE_LEFT (FW_COLUMN_LEFT | FW_COLUMN_OPTIONAL)
#define CASE_RIGHT FW_COLUMN_OPTIONAL
#define CASE_MEMBER(cell_kind, member) cell_kind, offsetof(fw_case, member), NULL
#define CASE_WRITER(function) CASE_OTHER, 0, function

static const case_column case_columns[] = {
    {"case", 0, FW_COLUMN_LEFT, 0, CASE_MEMBER(CASE_TEXT, name)},
    {"host", FW_SHOW_HOST, CASE_LEFT, 0, CASE_MEMBER(CASE_TEXT, host)},
    {"rank", FW_SHOW_HOST, CASE_RIGHT, 0, CASE_MEMBER(CASE_COUNT, rank)},
    {"on", FW_SHOW_BACKEND, CASE_LEFT, 4, CASE_MEMBER(CASE_TEXT, backend)},
    {"device", FW_SHOW_DEVICE, CASE_LEFT, 0, CASE_MEMBER(CASE_TEXT, device)},
    {"GPU", FW_SHOW_DEVICE_INDEX, CASE_RIGHT, 0, CASE_MEMBER(CASE_COUNT, device_index)},
    {"library", FW_SHOW_LIBRARY, CASE_LEFT, 0, CASE_MEMBER(CASE_TEXT, library)},
    {"version", FW_SHOW_LIBRARY_VERSION, CASE_LEFT, 0, CASE_MEMBER(CASE_TEXT, library_version)},
    {"math", FW_SHOW_MATH_MODE, CASE_LEFT, 0, CASE_MEMBER(CASE_TEXT, math_mode)},
    {"threads", FW_SHOW_THREADS, CASE_RIGHT, 0, CASE_MEMBER(CASE_COUNT, threads)},
    {"busy", FW_SHOW_THREADS, CASE_RIGHT, 0, CASE_WRITER(case_busy_cell)},
    {"calls", FW_SHOW_TOTALS, CASE_RIGHT, 0, CASE_MEMBER(CASE_COUNT, calls)},
    {"total", FW_SHOW_TOTALS, CASE_RIGHT, 8, CASE_MEMBER(CASE_TIME, total_seconds)},
    {"runs", FW_SHOW_RUNS, CASE_RIGHT, 0, CASE_MEMBER(CASE_COUNT, runs)},
    {"time", 0, 0, 8, CASE_MEMBER(CASE_TIME, seconds)},
    {"+/-", FW_SHOW_INTERVAL, CASE_RIGHT, 6, CASE_WRITER(case_interval_cell)},
    {"streaming", FW_SHOW_HOST_TIME, CASE_RIGHT, 0, CASE_MEMBER(CASE_TIME, streaming_seconds)},
    {"GFLOP/s", FW_SHOW_GFLOPS, CASE_RIGHT, 8, CASE_WRITER(case_gflops_cell)},
    {"GB/s", FW_SHOW_GBYTES, CASE_RIGHT, 7, CASE_WRITER(case_gbytes_cell)},
    {"roofline", FW_SHOW_ROOFLINE, CASE_RIGHT, 0, CASE_WRITER(case_roofline_cell)},
    {"host time", FW_SHOW_HOST_TIME, CASE_RIGHT, 0, CASE_WRITER(case_host_time_cell)},
    {"first", FW_SHOW_FIRST_CALL, CASE_RIGHT, 8, CASE_MEMBER(CASE_TIME, first_seconds)},
    {"MHz", FW_SHOW_CLOCK, CASE_RIGHT, 5, CASE_WRITER(case_clock_cell)},
    {"sustained", FW_SHOW_SUSTAINED, CASE_RIGHT, 0, CASE_WRITER(case_sustained_cell)},
    {"at MHz", FW_SHOW_SUSTAINED, CASE_RIGHT, 0, CASE_MEMBER(CASE_WHOLE, sustained.sm_clock_mhz)},
    {"watts", FW_SHOW_SUSTAINED, CASE_RIGHT, 0, CASE_MEMBER(CASE_WHOLE, sustained.power_watts)},
    {"throttled by", FW_SHOW_SUSTAINED, CASE_LEFT, 0,
     CASE_MEMBER(CASE_TEXT, sustained.throttle_reasons)},
    {"method", FW_SHOW_METHOD, CASE_LEFT, 12, CASE_WRITER(case_method_cell)},
    {"status", FW_SHOW_STATUS, FW_COLUMN_LEFT, 0, CASE_WRITER(case_status_cell)},
};
enum { CASE_COLUMN_COUNT = sizeof case_columns / sizeof case_columns[0] };

static bool case_column_is_shown(const case_column *column, const fw_case_layout *layout)
{
    return !column->shown_by || column->shown_by & layout->columns;
}

void fw_case_columns(fw_table *table, const fw_case_layout *layout)
{
    for (const case_column *column = case_columns; column < case_columns + CASE_COLUMN_COUNT;
         column++) {
        size_t width = column->width;
        if (column == case_columns)
            width = layout->case_width;
        else if (column->shown_by == FW_SHOW_LIBRARY)
            width = layout->library_width;
        if (case_column_is_shown(column, layout))
            fw_table_column(table, column->title, column->flags, width);
    }
}

static void case_cell(fw_table *table, const case_column *column, const fw_case *record)
{
    const void *member = (const char *)record + column->offset;
    if (column->kind == CASE_TEXT)
        fw_table_cell(table, *(char *const *)member);
    else if (column->kind == CASE_COUNT)
        fw_table_count(table, *(const int64_t *)member);
    else if (column->kind == CASE_TIME)
        fw_table_cell(table, fw_format_seconds(*(const double *)member).text);
    else if (column->kind == CASE_WHOLE)
        fw_table_cell(table, fw_format_fixed(*(const double *)member, 0).text);
    else
        column->write(table, record);
}

void fw_case_row(fw_table *table, const fw_case_layout *layout, const fw_case *record)
{
    fw_table_row(table, 0);
    for (size_t i = 0; i < CASE_COLUMN_COUNT; i++)
        if (case_column_is_shown(&case_columns[i], layout))
            case_cell(table, &case_columns[i], record);
}

void fw_case_notes(fw_table *table, const fw_case_list *cases)
{
    bool nominal = false, lower_bound = false, throttled = false, merged = false;
    bool streaming = false, cached = false, above = false, counted = false;
    for (size_t i = 0; i < cases->count; i++) {
        const fw_case *record = &cases->items[i];
        nominal |= record->nominal_flops && !isnan(record->gflops);
        lower_bound |= record->lower_bound;
        throttled |= record->throttled;
        streaming |= record->streaming_seconds > 0;
        cached |= fw_case_outruns_memory(record);
        above |= fw_case_roofline_share(record) > 1;
        counted |= has_counted_flops(record) || has_counted_bytes(record);
        merged |= record->runs > 1;
    }
    if (streaming)
        fw_table_note(table, "Rates rest on the streaming time: a call in a run of cold calls.");
    if (above)
        fw_table_note(table, "A case above its measured roofline is helped by the caches.");
    if (cached)
        fw_table_note(table, "^ above the memory's peak, so from the cache; a cold case needs more "
                             "copies for its bandwidth");
    if (counted)
        fw_table_note(table, "# from the GPU's counters");
    if (nominal)
        fw_table_note(table, "~ from a nominal flop count: the true one depends on the data");
    if (lower_bound)
        fw_table_note(table, ">= a lower bound: launch gaps may be part of the time");
    if (throttled)
        fw_table_note(table, "* the SM clock was below the card's highest");
    if (merged)
        fw_table_note(table, "Over several runs, time is the median and +/- reaches the farthest.");
}

/* Whether two cases that both have this text disagree on it, on one back end and library. */
static bool case_text_varies(const fw_case_list *cases, size_t offset)
{
    enum { MOST_LIBRARIES = 16 };
    const fw_case *seen[MOST_LIBRARIES];
    size_t seen_count = 0;
    for (const fw_case *record = cases->items; record < cases->items + cases->count; record++) {
        const char *text = *(char *const *)((const char *)record + offset);
        size_t i = 0;
        while (i < seen_count && !(fw_same_text(seen[i]->backend, record->backend) &&
                                   fw_same_text(seen[i]->library, record->library)))
            i++;
        if (!text)
            continue;
        if (i == MOST_LIBRARIES)
            return true;
        if (i == seen_count)
            seen[seen_count++] = record;
        if (!fw_same_text(text, *(char *const *)((const char *)seen[i] + offset)))
            return true;
    }
    return false;
}

static unsigned telling_case_columns(const fw_case_list *cases)
{
    unsigned columns = ~(unsigned)(FW_SHOW_DEVICE | FW_SHOW_DEVICE_INDEX | FW_SHOW_LIBRARY_VERSION |
                                   FW_SHOW_MATH_MODE | FW_SHOW_TOTALS | FW_SHOW_FIRST_CALL);
    int64_t card = FW_MISSING;
    for (const fw_case *record = cases->items; record < cases->items + cases->count; record++) {
        if (fw_case_is_profiled(record)) {
            columns |= FW_SHOW_TOTALS | FW_SHOW_FIRST_CALL;
        } else if (record->device_index != FW_MISSING) {
            columns |=
                card != FW_MISSING && card != record->device_index ? FW_SHOW_DEVICE_INDEX : 0;
            card = record->device_index;
        }
    }
    if (case_text_varies(cases, offsetof(fw_case, device)))
        columns |= FW_SHOW_DEVICE;
    if (case_text_varies(cases, offsetof(fw_case, library_version)))
        columns |= FW_SHOW_LIBRARY_VERSION;
    if (case_text_varies(cases, offsetof(fw_case, math_mode)))
        columns |= FW_SHOW_MATH_MODE;
    return columns;
}

bool fw_write_cases(FILE *stream, const fw_case_list *cases, fw_style style)
{
    if (!cases->count)
        return true;
    fw_case_layout layout = {.columns = telling_case_columns(cases)};
    fw_table table = {0};
    fw_case_columns(&table, &layout);
    for (size_t i = 0; i < cases->count; i++)
        fw_case_row(&table, &layout, &cases->items[i]);
    fw_case_notes(&table, cases);
    bool written = fw_table_write(&table, stream, style);
    fw_table_free(&table);
    return written;
}
