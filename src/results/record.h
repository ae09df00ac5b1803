/* Plain records, each described once by a table of fields. The table drives initialising, copying
 * and freeing here, and the merge, the JSON writer, the CSV writer and the reader elsewhere.
 *
 * A record owns its texts and lists. Functions that allocate return false or NULL without memory,
 * and leave records that can still be freed. */
#ifndef FW_RESULTS_RECORD_H
#define FW_RESULTS_RECORD_H

#include "base/list.h"

#include <stdint.h>

/* A missing integer. A missing number is NaN, and a missing text NULL. */
#define FW_MISSING (-1)

/* A record's place in the tree that its list forms. A parent stands before its children. */
typedef struct {
    char *name;
    int64_t parent; /* an index in the same list, or FW_MISSING at the root */
} fw_path;

typedef enum {                   /* the member's type; its initial value */
               FW_FIELD_TEXT,    /* char *; NULL */
               FW_FIELD_NUMBER,  /* double, never negative unless FW_SIGNED; NaN */
               FW_FIELD_INTEGER, /* int64_t, never negative unless FW_SIGNED; FW_MISSING */
               FW_FIELD_FLAG,    /* bool; false */
               FW_FIELD_CHOICE,  /* an enum, written as one of `choices`; the first */
               FW_FIELD_TEXTS,   /* fw_text_list; empty */
               FW_FIELD_PATH,    /* fw_path, written as the names from the root down */
               FW_FIELD_RECORD,  /* a record of `type` */
               FW_FIELD_LIST     /* FW_LIST of records of `type`; empty */
} fw_field_kind;

/* A field that has its initial value is left out of the JSON, unless it is FW_ALWAYS. */
enum {
    FW_ALWAYS = 1,   /* written even then; as null if it is missing */
    FW_REQUIRED = 2, /* the reader refuses a record without it */
    FW_ZERO = 4,     /* a number or integer that starts at 0, as a sum does */
    FW_SIGNED = 8,   /* may be negative. Such an integer is never missing, and starts at 0. */
    FW_PAIRED = 16   /* a key on which the two sides of a comparison must agree too */
};

/* In place of a text on which merged records disagree. */
#define FW_MIXED "mixed"

/* What a merge makes of a field. SUM to FIRST pass over what is missing. */
typedef enum {
    FW_RULE_KEY = 1, /* records of a list merge if they agree on all its keys */
    FW_RULE_SUM,     /* numbers and integers */
    FW_RULE_MIN,     /* numbers, integers and texts */
    FW_RULE_MAX,     /* the same, and flags: set if any is */
    FW_RULE_MEDIAN,  /* numbers */
    FW_RULE_FIRST,   /* anything: the first that is known */
    FW_RULE_COMMON,  /* a number, integer or text on which all agree, or else missing */
    FW_RULE_MIXED,   /* a text on which all agree, or else FW_MIXED */
    FW_RULE_NESTED,  /* a record, or the union of two lists, by the table of their own type */
    FW_RULE_OWN,     /* by the type's own code: see `merge` and `derive` */
    FW_RULE_NONE     /* left alone, and not even copied from the first record */
} fw_rule;

typedef struct fw_record_type fw_record_type;

typedef struct {
    const char *key;
    size_t offset;
    fw_rule rule;
    fw_rule profile_rule; /* if there is one, it replaces `rule` where `is_profiled` holds */
    fw_field_kind kind;
    unsigned flags;
    const fw_record_type *type;
    const char *const *choices; /* ends with NULL */
} fw_field;

struct fw_record_type {
    size_t size;
    const fw_field *fields;
    size_t field_count;

    /* All optional. Only records of one `variant` merge, even if their keys agree. */
    int (*variant)(const void *record);
    bool (*is_profiled)(const void *record);
    bool (*merge)(void *into, const void *from); /* before the rules, and not for a first record */
    void (*derive)(void *record);                /* after them */
};

/* A row of a field table: FW_FIELD(fw_case, seconds, MEDIAN, NUMBER, .flags = FW_ALWAYS). */
#define FW_FIELD_AS(name, record, member, how, ...)                                                \
    {                                                                                              \
        .key = name, .offset = offsetof(record, member), .rule = FW_RULE_##how,                    \
        .kind = FW_FIELD_##__VA_ARGS__                                                             \
    }
#define FW_FIELD(record, member, ...) FW_FIELD_AS(#member, record, member, __VA_ARGS__)

/* A type: {FW_TABLE(fw_case, case_fields), .derive = ...}, or FW_RECORD_TYPE() without code. */
#define FW_TABLE(record, table)                                                                    \
    .size = sizeof(record), .fields = (table), .field_count = sizeof(table) / sizeof((table)[0])
#define FW_RECORD_TYPE(record, table)                                                              \
    {                                                                                              \
        FW_TABLE(record, table)                                                                    \
    }

void fw_record_init(const fw_record_type *type, void *record);

/* Frees what the record owns, and initialises it again. */
void fw_record_free(const fw_record_type *type, void *record);

/* A deep copy over an initialised record. Members that are not in the table are left alone. */
bool fw_record_copy(const fw_record_type *type, void *to, const void *from);

/* These two take the field's members, not their records. The order is as for qsort(), of texts,
 * numbers, integers and flags; what is missing comes first. */
bool fw_member_copy(const fw_field *field, void *to, const void *from);
int fw_member_compare(const fw_field *field, const void *first, const void *second);

/* Whether a field of the record has its initial value. */
bool fw_field_is_initial(const fw_field *field, const void *record);

bool fw_integer_is_missing(const fw_field *field, int64_t value);

/* The first field of a kind, or NULL. */
const fw_field *fw_record_field_of_kind(const fw_record_type *type, fw_field_kind kind);

/* Appends an initialised record to an FW_LIST, and returns it. Earlier items may move. */
void *fw_list_add(const fw_record_type *type, void *list);

/* Frees an FW_LIST of records, and leaves it empty. */
void fw_list_free(const fw_record_type *type, void *list);

/* Sums that pass over what is missing. A count stops at the largest one, since files supply it. */
double fw_sum_of_known(double first, double second);
int64_t fw_sum_of_counts(int64_t first, int64_t second);

#endif
