#include "results/read/fields.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A worker thread's 10,000 levels may hang under the main thread's 10,000. */
enum { DEEPEST_PATH = 25000 };

static bool fail(fw_field_error *error, const char *cause)
{
    snprintf(error->cause, sizeof error->cause, "%s", cause);
    return false;
}

static bool allocated(bool success, fw_field_error *error)
{
    return success || fail(error, "out of memory");
}

static bool expected(const char *wanted, const json_t *value, fw_field_error *error)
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
static bool failed_in(const char *step, fw_field_error *error)
{
    size_t length = strlen(step);
    size_t inner = strlen(error->place);
    if (length + inner < sizeof error->place) {
        memmove(error->place + length, error->place, inner + 1);
        memcpy(error->place, step, length);
    }
    return false;
}

bool fw_failed_in_key(const char *key, fw_field_error *error)
{
    failed_in(key, error);
    return failed_in(".", error);
}

static bool failed_in_item(size_t index, fw_field_error *error)
{
    char step[32];
    snprintf(step, sizeof step, "[%zu]", index);
    return failed_in(step, error);
}

static bool read_number(const json_t *value, const fw_field *field, double *number,
                        fw_field_error *error)
{
    bool is_signed = field->flags & FW_SIGNED;
    *number = json_number_value(value);
    if (json_is_number(value) && (is_signed || *number >= 0))
        return true;
    return expected(is_signed ? "a number" : "a number that is not negative", value, error);
}

/* Other tools may write 25 back as 25.0. */
static bool read_integer(const json_t *value, const fw_field *field, int64_t *integer,
                         fw_field_error *error)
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

static bool read_choice(const json_t *value, const fw_field *field, int *choice,
                        fw_field_error *error)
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

static bool read_texts(const json_t *value, fw_text_list *texts, fw_field_error *error)
{
    if (!is_list_of_texts(value))
        return expected("a list of texts", value, error);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!fw_texts_add(texts, json_string_value(json_array_get(value, i))))
            return allocated(false, error);
    return true;
}

/* The row of the record with this path, or FW_MISSING. */
static int64_t place_in_tree(fw_list_reader *reader, const json_t *names, fw_field_error *error)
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

static bool read_item(fw_list_reader *reader, json_t *item, fw_field_error *error)
{
    const fw_record_type *type = reader->type;
    if (!json_is_object(item))
        return expected("an object", item, error);
    if (!reader->path) {
        void *record = fw_list_add(type, reader->list);
        return allocated(record, error) && fw_read_record(item, type, record, error);
    }
    int64_t row = place_in_tree(reader, json_object_get(item, reader->path->key), error);
    if (row == FW_MISSING)
        return fw_failed_in_key(reader->path->key, error);
    char *items = fw_list_view(reader->list).items;
    return fw_read_record(item, type, items + (size_t)row * type->size, error);
}

void fw_list_reader_open(fw_list_reader *reader, const fw_record_type *type, void *list)
{
    *reader = (fw_list_reader){
        .type = type, .list = list, .path = fw_record_field_of_kind(type, FW_FIELD_PATH)};
}

bool fw_list_reader_add(fw_list_reader *reader, json_t *item, fw_field_error *error)
{
    size_t index = reader->added++;
    return read_item(reader, item, error) || failed_in_item(index, error);
}

void fw_list_reader_close(fw_list_reader *reader)
{
    fw_path_index_free(&reader->index);
    free(reader->read.items);
}

static bool read_list(const json_t *value, const fw_record_type *type, void *list,
                      fw_field_error *error)
{
    if (!json_is_array(value))
        return expected("a list", value, error);
    fw_list_reader reader;
    fw_list_reader_open(&reader, type, list);
    bool read = true;
    for (size_t i = 0; read && i < json_array_size(value); i++)
        read = fw_list_reader_add(&reader, json_array_get(value, i), error);
    fw_list_reader_close(&reader);
    return read;
}

static bool read_member(json_t *value, const fw_field *field, void *member, fw_field_error *error)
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
        return fw_read_record(value, field->type, member, error);
    case FW_FIELD_LIST:
        return read_list(value, field->type, member, error);
    }
    return false;
}

const fw_field *fw_find_field(const fw_record_type *type, const char *key, size_t *next)
{
    for (size_t tried = 0; tried < type->field_count; tried++) {
        const fw_field *field = &type->fields[*next];
        *next = *next + 1 < type->field_count ? *next + 1 : 0;
        if (field->key[0] == key[0] && strcmp(field->key, key) == 0)
            return field;
    }
    return NULL;
}

bool fw_read_record(json_t *object, const fw_record_type *type, void *record, fw_field_error *error)
{
    if (!json_is_object(object))
        return expected("an object", object, error);
    size_t next = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *value = json_object_iter_value(at);
        const fw_field *field = fw_find_field(type, json_object_iter_key(at), &next);
        if (field && !json_is_null(value) &&
            !read_member(value, field, (char *)record + field->offset, error))
            return fw_failed_in_key(field->key, error);
    }
    for (const fw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (!(field->flags & FW_REQUIRED))
            continue;
        const json_t *value = json_object_get(object, field->key);
        if (!value || json_is_null(value))
            return fail(error, "this key is missing") || fw_failed_in_key(field->key, error);
    }
    return true;
}
