#include "driver/sizes.h"

#include <ctype.h>
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

#include "base/text.h"
#include "common/usage.h"
#include "results/results.h"

/* One comma-separated field. A plain integer is a range whose step is zero. */
typedef struct {
    int64_t value; /* the next one to give */
    int64_t end;
    int64_t step;
    bool geometric; /* the step multiplies */
} size_range;

static const char malformed[] = "expected m[,n[,k]], each a number or start:end:step";

static const char *read_integer(const char **text, int64_t *value)
{
    const char *digits = *text + (**text == '-' || **text == '+');
    if (!isdigit((unsigned char)*digits))
        return malformed;
    char *rest;
    errno = 0;
    *value = strtoll(*text, &rest, 10);
    *text = rest;
    return errno ? "a number is too large" : NULL;
}

static const char *read_size(const char **text, int64_t *value)
{
    const char *error = read_integer(text, value);
    return error || *value >= 0 ? error : "a size cannot be negative";
}

static bool skip(const char **text, char expected)
{
    const bool found = tolower((unsigned char)**text) == expected;
    *text += found;
    return found;
}

static const char *read_range(const char **text, size_range *range)
{
    *range = (size_range){0};
    const char *error = read_size(text, &range->value);
    if (error || !skip(text, ':'))
        return error;
    error = read_size(text, &range->end);
    if (error)
        return error;
    if (!skip(text, ':'))
        return "a range needs a step, as in 100:1000:100 or 256:4096:x2";
    range->geometric = skip(text, 'x');
    error = read_integer(text, &range->step);
    if (error)
        return error;
    if (range->geometric && range->step < 2)
        return "the factor after x must be at least 2";
    if (range->geometric && range->value == 0)
        return "a range that multiplies cannot start at 0";
    if (range->step > 0 && range->value > range->end)
        return "the range ends before it starts; to count down, give a negative step";
    return range->step < 0 && range->value < range->end ? "a negative step needs start >= end"
                                                        : NULL;
}

/* How often a range can advance, counted without overflow; INT64_MAX if it stands still. */
static int64_t count_steps(const size_range *range)
{
    if (range->step == 0)
        return INT64_MAX;
    if (!range->geometric)
        return (range->end - range->value) / range->step;
    int64_t steps = 0;
    for (int64_t value = range->value; value <= range->end / range->step; value *= range->step)
        steps++;
    return steps;
}

static const char *append_ranges(fw_size_list *list, size_range *ranges, int fields)
{
    int64_t steps = INT64_MAX;
    bool moves = false;
    for (int i = 0; i < fields; i++) {
        const int64_t own_steps = count_steps(&ranges[i]);
        steps = own_steps < steps ? own_steps : steps;
        moves |= ranges[i].step != 0;
    }
    steps = moves ? steps : 0;
    if (steps >= FW_MOST_CASES - (int64_t)list->count)
        return "more than 100,000 sizes, the limit of one run";
    if (!fw_list_reserve(list, sizeof *list->items, steps + 1))
        return "out of memory";
    for (int64_t step = 0; step <= steps; step++) {
        for (size_range *range = ranges; range < ranges + fields && step > 0; range++)
            range->value =
                range->geometric ? range->value * range->step : range->value + range->step;
        list->items[list->count++] =
            (fw_size){ranges[0].value, ranges[fields > 1].value, ranges[fields - 1].value, fields};
    }
    return NULL;
}

const char *fw_sizes_append(fw_size_list *list, const char *text)
{
    size_range ranges[3];
    int fields = 0;
    do {
        if (fields == 3)
            return "commas separate m, n and k; for several sizes, repeat the option";
        const char *error = read_range(&text, &ranges[fields++]);
        if (error)
            return error;
    } while (skip(&text, ','));
    return *text ? malformed : append_ranges(list, ranges, fields);
}

void fw_read_sizes(void *list, const char *option, const char *text)
{
    const char *error = fw_sizes_append(list, text);
    if (error)
        fw_refuse("%s '%s': %s", option, fw_text_excerpt(text).text, error);
}
