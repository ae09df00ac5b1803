#include "filter.h"

#include "commands.h"

#include <stdlib.h>

void fw_filter_add(void *filter, const char *option, const char *pattern)
{
    fw_filter_rule *rule = fw_list_grow(filter, sizeof *rule);
    FW_NEED_MEMORY(rule && (rule->pattern = malloc(sizeof *rule->pattern)));
    rule->wanted = fw_same_text(option, "--filter");
    int error = regcomp(rule->pattern, pattern, REG_EXTENDED | REG_NOSUB);
    if (error) {
        char cause[128];
        regerror(error, rule->pattern, cause, sizeof cause);
        fw_refuse("%s '%s': %s", option, fw_text_excerpt(pattern).text, cause);
    }
}

void fw_filter_free(fw_filter *filter)
{
    for (size_t i = 0; i < filter->count; i++) {
        regfree(filter->items[i].pattern);
        free(filter->items[i].pattern);
    }
    free(filter->items);
    *filter = (fw_filter){0};
}

bool fw_filter_keeps_texts(const fw_filter *filter, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < filter->count; i++) {
        bool matches = false;
        for (size_t j = 0; j < count && !matches; j++)
            matches = texts[j] && regexec(filter->items[i].pattern, texts[j], 0, NULL, 0) == 0;
        if (matches != filter->items[i].wanted)
            return false;
    }
    return true;
}

bool fw_filter_keeps_name(const fw_filter *filter, const char *name)
{
    return fw_filter_keeps_texts(filter, &name, 1);
}

bool fw_filter_keeps_case(const fw_filter *filter, const fw_case *record)
{
    const char *texts[] = {record->name, record->backend, record->library,
                           fw_status_name(record->status)};
    return fw_filter_keeps_texts(filter, texts, sizeof texts / sizeof texts[0]);
}

void fw_filter_cases(const fw_filter *filter, fw_case_list *cases)
{
    size_t kept = 0;
    for (size_t i = 0; i < cases->count; i++) {
        if (fw_filter_keeps_case(filter, &cases->items[i]))
            cases->items[kept++] = cases->items[i];
        else
            fw_record_free(&fw_case_type, &cases->items[i]);
    }
    cases->count = kept;
}
