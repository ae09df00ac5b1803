/* The command line of every program: a table of options, read by getopt_long(). */
#ifndef FW_COMMON_OPTIONS_H
#define FW_COMMON_OPTIONS_H

#include "base/list.h"
#include "common/usage.h"

typedef FW_LIST(const char *) fw_word_list;

/* `name` is the option as the table spells it. */
typedef void fw_option_reader(void *data, const char *name, const char *value);

/* A row fills in the members that it needs, and all of them take effect. */
typedef struct fw_option {
    /* Its spellings, as "-o --output". "WORD" takes the words that are not options, in order. */
    const char *names;

    /* These make the option take a value. */
    const char **text;
    fw_word_list *list;
    int64_t *integer;
    double *real;
    double *percent;  /* stored as a fraction */
    double low, high; /* of a number; a `high` of 0 is no limit */
    int *choice;      /* the index among `choices`, which end with NULL */
    const char *const *choices;
    fw_option_reader *read;

    bool *set, *clear;
    const char **given;                         /* gets the name */
    void (*call)(void *data, const char *name); /* after the others */
    void *data;                                 /* for `read` and `call` */

    /* A row without names ends a table, and may lead on to another. */
    const struct fw_option *more;
} fw_option;

typedef enum {
    FW_OPTIONS_ANYWHERE, /* GNU's rules */
    FW_OPTIONS_FIRST,    /* the first other word ends them */
    FW_OPTIONS_EXACT     /* MAGMA's: whole names such as -NT, a value in the next word, no others */
} fw_option_syntax;

/* Returns the words that are left, which end with NULL. Bad input, -h, --help and --version end the
 * program. It is called once in a process. */
char **fw_parse_options(int argc, char **argv, fw_option_syntax syntax, const fw_option *table,
                        const char *help);

_Noreturn void fw_refuse_unknown_option(const char *word);

void fw_add_word(fw_word_list *list, const char *word);

/* Each refuses a text that is not what it expects. */
int64_t fw_integer_argument(const char *option, const char *text, int64_t low, int64_t high);
double fw_real_argument(const char *option, const char *text, double low, double high);
int fw_choice_argument(const char *option, const char *text, const char *const *choices);

#endif
