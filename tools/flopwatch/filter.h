/* The --filter and --exclude options. */
#ifndef FW_CLI_FILTER_H
#define FW_CLI_FILTER_H

#include "results/case.h"

#include <regex.h>

#define FW_FILTER_HELP                                                                             \
    "  --filter REGEX    keep only what matches: a region's or kernel's name, or a case's name,\n" \
    "                    back end, library or status. If it is repeated, all must match.\n"        \
    "  --exclude REGEX   leave out what matches\n"

typedef struct {
    regex_t *pattern;
    bool wanted;
} fw_filter_rule;

/* All zeros keeps everything. */
typedef FW_LIST(fw_filter_rule) fw_filter;

/* An fw_option_reader for "--filter --exclude". */
void fw_filter_add(void *filter, const char *option, const char *pattern);
void fw_filter_free(fw_filter *filter);

/* A rule matches if it matches any of the texts, which may be NULL. */
bool fw_filter_keeps_texts(const fw_filter *filter, const char *const *texts, size_t count);
bool fw_filter_keeps_name(const fw_filter *filter, const char *name);
bool fw_filter_keeps_case(const fw_filter *filter, const fw_case *record);

/* Removes the cases that it does not keep. */
void fw_filter_cases(const fw_filter *filter, fw_case_list *cases);

#endif
