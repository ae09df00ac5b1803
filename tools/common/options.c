#include "common/options.h"

#include <errno.h>
#include <float.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

/* getopt_long() returns WORD for what is not an option, and FIRST_NAME + i for the long name i. */
enum { WORD = 1, FIRST_NAME = 256, MOST_NAMES = 128 };

typedef struct {
    char text[24];
    const fw_option *row;
} spelling;

/* A table in getopt_long()'s terms. */
typedef struct {
    spelling names[MOST_NAMES];
    int count;
    struct option long_options[MOST_NAMES + 1];
    char letters[2 * MOST_NAMES + 3];
} grammar;

void fw_add_word(fw_word_list *list, const char *word)
{
    const char **item = fw_list_grow(list, sizeof *item);
    FW_NEED_MEMORY(item);
    *item = word;
}

int64_t fw_integer_argument(const char *option, const char *text, int64_t low, int64_t high)
{
    char *rest;
    errno = 0;
    const int64_t value = strtoll(text, &rest, 10);
    if (errno || rest == text || *rest || value < low || value > high)
        fw_refuse("%s '%s': expected a whole number from %" PRId64 " to %" PRId64, option,
                  fw_text_excerpt(text).text, low, high);
    return value;
}

double fw_real_argument(const char *option, const char *text, double low, double high)
{
    char *rest;
    const double value = strtod(text, &rest);
    if (rest == text || *rest || !(value >= low && value <= high))
        fw_refuse("%s '%s': expected a number from %g to %g", option, fw_text_excerpt(text).text,
                  low, high);
    return value;
}

int fw_choice_argument(const char *option, const char *text, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (strcasecmp(text, choices[i]) == 0)
            return i;
    char list[256] = "";
    for (int i = 0; choices[i]; i++)
        snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", i ? ", " : "",
                 choices[i]);
    fw_refuse("%s '%s': expected one of %s", option, fw_text_excerpt(text).text, list);
}

static void apply(const spelling *option, const char *value)
{
    const fw_option *row = option->row;
    const char *name = option->text;
    if (row->text)
        *row->text = value;
    if (row->list)
        fw_add_word(row->list, value);
    if (row->integer)
        *row->integer = fw_integer_argument(name, value, (int64_t)row->low,
                                            row->high != 0 ? (int64_t)row->high : INT64_MAX);
    if (row->real)
        *row->real = fw_real_argument(name, value, row->low, row->high != 0 ? row->high : DBL_MAX);
    if (row->percent) {
        const size_t length = strlen(value);
        char *number = strndup(value, length - (length && value[length - 1] == '%'));
        FW_NEED_MEMORY(number);
        *row->percent = fw_real_argument(name, number, row->low, row->high) / 100;
        free(number);
    }
    if (row->choice)
        *row->choice = fw_choice_argument(name, value, row->choices);
    if (row->read)
        row->read(row->data, name, value);
    if (row->set)
        *row->set = true;
    if (row->clear)
        *row->clear = false;
    if (row->given)
        *row->given = name;
    if (row->call)
        row->call(row->data, name);
}

static const spelling *find(const grammar *self, const char *name)
{
    for (int i = 0; i < self->count; i++)
        if (strcmp(self->names[i].text, name) == 0)
            return &self->names[i];
    return NULL;
}

static void add_spellings(grammar *self, const fw_option *row)
{
    for (; row && (row->names || row->more); row = row->names ? row + 1 : row->more) {
        for (const char *name = row->names; name && *name; name += strspn(name, " ")) {
            const int length = (int)strcspn(name, " ");
            if (self->count == MOST_NAMES)
                fw_refuse("a table of options has more than %d names", MOST_NAMES);
            spelling *added = &self->names[self->count++];
            snprintf(added->text, sizeof added->text, "%.*s", length, name);
            added->row = row;
            name += length;
        }
    }
}

static void translate_for_getopt(grammar *self, fw_option_syntax syntax)
{
    const char *order = find(self, "WORD") ? "-" : syntax == FW_OPTIONS_ANYWHERE ? "" : "+";
    char *letter = self->letters + sprintf(self->letters, "%s:", order);
    struct option *next = self->long_options;
    for (int i = 0; i < self->count; i++) {
        const fw_option *row = self->names[i].row;
        const char *name = self->names[i].text;
        const size_t dashes = strspn(name, "-");
        const int takes_value = row->text || row->list || row->integer || row->real ||
                                row->percent || row->choice || row->read;
        if (dashes == 1 && syntax != FW_OPTIONS_EXACT)
            letter += sprintf(letter, "%c%s", name[1], takes_value ? ":" : "");
        else if (dashes)
            *next++ = (struct option){name + dashes, takes_value, NULL, FIRST_NAME + i};
    }
}

void fw_refuse_unknown_option(const char *word)
{
    fw_refuse("unknown option '%s'; --help lists the options", fw_text_excerpt(word).text);
}

char **fw_parse_options(int argc, char **argv, fw_option_syntax syntax, const fw_option *table,
                        const char *help)
{
    static grammar self; /* the names that it gives out outlive the call */
    static const fw_option questions[] = {{.names = "-h --help"}, {.names = "--version"}, {0}};
    const bool exact = syntax == FW_OPTIONS_EXACT;
    add_spellings(&self, table);
    add_spellings(&self, questions);
    translate_for_getopt(&self, syntax);
    for (;;) {
        if (exact && optind < argc && !find(&self, argv[optind]))
            fw_refuse_unknown_option(argv[optind]);
        const int code = (exact ? getopt_long_only : getopt_long)(argc, argv, self.letters,
                                                                  self.long_options, NULL);
        if (code == -1)
            break;
        const int key = code == '?' || code == ':' ? optopt : code;
        const char letter[] = {'-', (char)key, '\0'};
        const spelling *option = key >= FIRST_NAME ? &self.names[key - FIRST_NAME]
                                                   : find(&self, key == WORD ? "WORD" : letter);
        if (code == '?' || !option)
            fw_refuse_unknown_option(key == 0 || key >= FIRST_NAME ? argv[optind - 1] : letter);
        if (option->row == &questions[0]) {
            fputs(help, stdout);
            exit(FW_EXIT_FINE);
        }
        /* A tester has a "--version N" of its own. */
        if (option->row == &questions[1] || (code == ':' && !strcmp(option->text, "--version"))) {
            fw_print_version();
            exit(FW_EXIT_FINE);
        }
        if (code == ':')
            fw_refuse("%s needs a value", option->text);
        apply(option, optarg);
    }
    for (const spelling *words = find(&self, "WORD"); words && optind < argc;)
        apply(words, argv[optind++]);
    return argv + optind;
}
