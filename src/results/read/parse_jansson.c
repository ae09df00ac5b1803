/* From JSON to records, by their field tables. */
#include "base/text.h"
#include "results/path_index.h"
#include "results/read/reader.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* A worker thread's 10,000 levels may hang under the main thread's 10,000. */
enum { DEEPEST_PATH = 25000 };

typedef struct {
    char place[160]; /* such as ".cases[3].seconds" */
    char cause[512];
} field_error;

typedef struct {
    const fw_record_type *type;
    void *list;
    const fw_field *path; /* if the records form a tree */
    fw_path_index index;
    FW_LIST(bool) read; /* an ancestor may be in the list before its own record is read */
} list_reader;

static bool read_record(json_t *object, const fw_record_type *type, void *record,
                        field_error *error);

static bool fail(field_error *error, const char *cause)
{
    snprintf(error->cause, sizeof error->cause, "%s", cause);
    return false;
}

static bool allocated(bool success, field_error *error)
{
    return success || fail(error, "out of memory");
}

static bool expected(const char *wanted, const json_t *value, field_error *error)
{
    char found[64];
    size_t length = json_dumpb(value, found, sizeof found - 1, JSON_ENCODE_ANY);
    if (length < sizeof found)
        found[length] = '\0';
    else
        snprintf(found, sizeof found, "a long %s",
                 json_is_string(value)  ? "text"
                 : json_is_array(value) ? "list"
                                        : "object");
    snprintf(error->cause, sizeof error->cause, "expected %s, found %s", wanted,
             fw_text_excerpt(found).text);
    return false;
}

/* The place is put together on the way out of a failure, so success pays nothing for it. */
__attribute__((format(printf, 2, 3))) static bool failed_in(field_error *error, const char *format,
                                                            ...)
{
    char step[64];
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(step, sizeof step, format, arguments);
    va_end(arguments);
    const size_t inner = strlen(error->place);
    if (length < sizeof step && length + inner < sizeof error->place) {
        memmove(error->place + length, error->place, inner + 1);
        memcpy(error->place, step, length);
    }
    return false;
}

static bool read_number(const json_t *value, const fw_field *field, double *number,
                        field_error *error)
{
    bool is_signed = field->flags & FW_SIGNED;
    *number = json_number_value(value);
    if (json_is_number(value) && (is_signed || *number >= 0))
        return true;
    return expected(is_signed ? "a number" : "a number that is not negative", value, error);
}

/* Other tools may write 25 back as 25.0. */
static bool read_integer(const json_t *value, const fw_field *field, int64_t *integer,
                         field_error *error)
{
    double real = json_real_value(value);
    bool whole = json_is_real(value) && real == floor(real) && fabs(real) < 0x1p63;
    *integer = whole ? (int64_t)real : json_integer_value(value);
    if ((whole || json_is_integer(value)) && !fw_integer_is_missing(field, *integer))
        return true;
    return expected(field->flags & FW_SIGNED ? "a whole number"
                                             : "a whole number that is not negative",
                    value, error);
}

static bool read_choice(const json_t *value, const fw_field *field, int *choice, field_error *error)
{
    for (int i = 0; field->choices[i]; i++) {
        if (fw_same_text(json_string_value(value), field->choices[i])) {
            *choice = i;
            return true;
        }
    }
    char wanted[128] = "one of";
    for (int i = 0; field->choices[i]; i++)
        snprintf(wanted + strlen(wanted), sizeof wanted - strlen(wanted), " \"%s\"",
                 field->choices[i]);
    return expected(wanted, value, error);
}

static bool is_list_of_texts(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!json_is_string(json_array_get(value, i)))
            return false;
    return json_is_array(value);
}

static bool read_texts(const json_t *value, fw_text_list *texts, field_error *error)
{
    if (!is_list_of_texts(value))
        return expected("a list of texts", value, error);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!fw_texts_add(texts, json_string_value(json_array_get(value, i))))
            return allocated(false, error);
    return true;
}

/* The row of the record with this path, or FW_MISSING. */
static int64_t place_in_tree(list_reader *reader, const json_t *names, field_error *error)
{
    size_t depth = is_list_of_texts(names) ? json_array_size(names) : 0;
    if (depth == 0 || depth > DEEPEST_PATH) {
        expected("a list of 1 to 25,000 names", names ? names : json_null(), error);
        return FW_MISSING;
    }
    int64_t row = FW_MISSING;
    for (size_t i = 0; i < depth; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        row = fw_path_find_or_add(&reader->index, reader->type, reader->list, row, name);
        bool is_new = row == (int64_t)reader->read.count;
        if (!allocated(row != FW_MISSING && (!is_new || fw_list_grow(&reader->read, sizeof(bool))),
                       error))
            return FW_MISSING;
    }
    if (reader->read.items[row]) {
        fail(error, "an earlier record has the same path");
        return FW_MISSING;
    }
    reader->read.items[row] = true;
    return row;
}

static bool read_item(list_reader *reader, json_t *item, field_error *error)
{
    const fw_record_type *type = reader->type;
    if (!json_is_object(item))
        return expected("an object", item, error);
    if (!reader->path) {
        void *record = fw_list_add(type, reader->list);
        return allocated(record, error) && read_record(item, type, record, error);
    }
    int64_t row = place_in_tree(reader, json_object_get(item, reader->path->key), error);
    if (row == FW_MISSING)
        return failed_in(error, ".%s", reader->path->key);
    char *items = fw_list_view(reader->list).items;
    return read_record(item, type, items + (size_t)row * type->size, error);
}

static bool read_list(json_t *items, const fw_record_type *type, void *list, field_error *error)
{
    if (!json_is_array(items))
        return expected("a list", items, error);
    list_reader reader = {type, list, .path = fw_record_field_of_kind(type, FW_FIELD_PATH)};
    size_t done = 0;
    /* Each item is freed while it is in the cache, and its memory serves the records' texts. */
    while (done < json_array_size(items) && read_item(&reader, json_array_get(items, done), error))
        json_array_set_new(items, done++, json_null());
    fw_path_index_free(&reader.index);
    free(reader.read.items);
    return done == json_array_size(items) || failed_in(error, "[%zu]", done);
}

static bool read_member(json_t *value, const fw_field *field, void *member, field_error *error)
{
    switch (field->kind) {
    case FW_FIELD_TEXT:
        if (!json_is_string(value))
            return expected("a text", value, error);
        return allocated(fw_set_text(member, json_string_value(value)), error);
    case FW_FIELD_NUMBER:
        return read_number(value, field, member, error);
    case FW_FIELD_INTEGER:
        return read_integer(value, field, member, error);
    case FW_FIELD_FLAG:
        *(bool *)member = json_is_true(value);
        return json_is_boolean(value) || expected("true or false", value, error);
    case FW_FIELD_CHOICE:
        return read_choice(value, field, member, error);
    case FW_FIELD_TEXTS:
        return read_texts(value, member, error);
    case FW_FIELD_PATH: /* read_item() has placed the record by it */
        return true;
    case FW_FIELD_RECORD:
        return read_record(value, field->type, member, error);
    case FW_FIELD_LIST:
        return read_list(value, field->type, member, error);
    }
    return false;
}

/* The search starts at *next, and moves it, since keys usually come in the table's order. */
static const fw_field *find_field(const fw_record_type *type, const char *key, size_t *next)
{
    for (size_t tried = 0; tried < type->field_count; tried++) {
        const fw_field *field = &type->fields[*next];
        *next = *next + 1 < type->field_count ? *next + 1 : 0;
        if (field->key[0] == key[0] && strcmp(field->key, key) == 0)
            return field;
    }
    return NULL;
}

static bool read_record(json_t *object, const fw_record_type *type, void *record,
                        field_error *error)
{
    if (!json_is_object(object))
        return expected("an object", object, error);
    size_t next = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *value = json_object_iter_value(at);
        const fw_field *field = find_field(type, json_object_iter_key(at), &next);
        if (field && !json_is_null(value) &&
            !read_member(value, field, (char *)record + field->offset, error))
            return failed_in(error, ".%s", field->key);
    }
    for (const fw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (!(field->flags & FW_REQUIRED))
            continue;
        const json_t *value = json_object_get(object, field->key);
        if (!value || json_is_null(value))
            return fail(error, "this key is missing") || failed_in(error, ".%s", field->key);
    }
    return true;
}

static bool starts_with(const char *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

static bool refuse_syntax(const char *name, const char *bytes, size_t size,
                          const json_error_t *fault, fw_read_error *error)
{
    static const char key[] = "\"flopwatch\"";
    enum { LONGEST_CHARACTER = 4 };
    if (size == 0)
        return fw_read_refuse(error, name, "the file is empty");
    if (starts_with(bytes, size, "\xff\xfe") || starts_with(bytes, size, "\xfe\xff"))
        return fw_read_refuse(error, name,
                              "the file is in UTF-16; save it as UTF-8, as JSON requires");
    /* A cut inside a character is reported as a fault before it. */
    const size_t at = (size_t)fault->position;
    const bool cut = at == size || (at + LONGEST_CHARACTER > size && bytes[size - 1] & 0x80);
    const char *cause = cut                                   ? "the file is truncated"
                        : memmem(bytes, at, key, strlen(key)) ? "not valid JSON"
                                                              : "not a flopwatch results file";
    return fw_read_refuse(error, name, "line %d, column %d: %s (%s)", fault->line,
                          fault->column + 1, cause, fw_text_excerpt(fault->text).text);
}

static bool check_version(const char *name, const json_t *document, fw_read_error *error)
{
    const json_t *version = json_object_get(document, "flopwatch");
    if (!version && json_object_get(document, "traceEvents"))
        return fw_read_refuse(
            error, name,
            "a trace, not a results file: open it in Perfetto, or use flopwatch trace");
    if (!version)
        return fw_read_refuse(
            error, name, "not a flopwatch results file: its top level has no key \"flopwatch\"");
    if (json_number_value(version) > FW_RESULTS_VERSION)
        return fw_read_refuse(
            error, name,
            "key \"flopwatch\": format version %g is newer than this program, which "
            "reads version %d; upgrade flopwatch",
            json_number_value(version), FW_RESULTS_VERSION);
    if (json_number_value(version) != 1 && json_number_value(version) != FW_RESULTS_VERSION)
        return fw_read_refuse(error, name,
                              "key \"flopwatch\": expected the format's version, the number %d",
                              FW_RESULTS_VERSION);
    return true;
}

/* Version 1 is brought up to date in two steps: its keys here, and then its figures. */
static void rename_version_1_keys(json_t *document)
{
    const json_t *regions = json_object_get(document, "regions");
    for (size_t i = 0; i < json_array_size(regions); i++) {
        json_t *region = json_array_get(regions, i);
        json_object_set(region, "longest_thread_seconds", json_object_get(region, "wall_seconds"));
    }
}

/* A cold GPU case was timed in batches where its copies allowed. No lone call was timed. */
static void migrate_case(fw_case *record)
{
    const bool held =
        fw_same_text(record->method, "graph") || fw_same_text(record->method, "queued");
    const bool batched = record->samples > 0 && record->calls > record->samples;
    if (held && batched && fw_same_text(record->cache, "cold"))
        record->streaming_seconds = record->seconds;
}

static void migrate_version_1(fw_results *results)
{
    results->version = FW_RESULTS_VERSION;
    for (size_t i = 0; i < results->regions.count; i++)
        fw_region_migrate(&results->regions.items[i]);
    for (size_t i = 0; i < results->cases.count; i++)
        migrate_case(&results->cases.items[i]);
}

static bool read_document(const char *name, json_t *document, fw_results *results,
                          fw_read_error *error)
{
    const bool is_version_1 = json_number_value(json_object_get(document, "flopwatch")) == 1;
    if (is_version_1)
        rename_version_1_keys(document);
    field_error failure = {0};
    if (!read_record(document, &fw_results_type, results, &failure))
        return fw_read_refuse(error, name, "%s: %s", failure.place + 1, failure.cause);
    if (results->run.settings.count > FW_MOST_SETTINGS)
        return fw_read_refuse(error, name, "run.settings: more than the limit of %d",
                              FW_MOST_SETTINGS);
    if (is_version_1)
        migrate_version_1(results);
    /* No rate for a wrong answer, whoever wrote the file. */
    for (size_t i = 0; i < results->cases.count; i++)
        if (results->cases.items[i].status != FW_STATUS_OK)
            fw_case_update_rates(&results->cases.items[i]);
    return true;
}

bool fw_parse_results(const char *name, const char *bytes, size_t size, fw_results *results,
                      fw_read_error *error)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (starts_with(bytes, size, byte_order_mark)) {
        bytes += strlen(byte_order_mark);
        size -= strlen(byte_order_mark);
    }
    fw_results_init(results);
    json_error_t fault;
    errno = 0;
    json_t *document = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, &fault);
    /* Other tools write a large flop count in full, past the range of an integer. */
    if (!document && errno != ENOMEM && json_error_code(&fault) == json_error_numeric_overflow)
        document =
            json_loadb(bytes, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &fault);
    if (!document)
        return errno == ENOMEM ? fw_read_refuse(error, name, "out of memory")
                               : refuse_syntax(name, bytes, size, &fault, error);
    const bool read =
        check_version(name, document, error) && read_document(name, document, results, error);
    json_decref(document);
    if (!read)
        fw_results_free(results);
    return read;
}
