#include "results/record.h"

#if __FINITE_MATH_ONLY__
#error "flopwatch marks missing figures with NaN: compile it with -fno-fast-math"
#endif

#include <math.h>
#include <stdlib.h>
#include <string.h>

void *fw_list_add(const fw_record_type *type, void *list)
{
    void *record = fw_list_grow(list, type->size);
    if (record)
        fw_record_init(type, record);
    return record;
}

void fw_list_free(const fw_record_type *type, void *list)
{
    fw_any_list view = fw_list_view(list);
    for (size_t i = 0; i < view.count; i++)
        fw_record_free(type, (char *)view.items + i * type->size);
    free(view.items);
    memset(list, 0, sizeof view);
}

static int64_t initial_integer(const fw_field *field)
{
    return field->flags & (FW_ZERO | FW_SIGNED) ? 0 : FW_MISSING;
}

void fw_record_init(const fw_record_type *type, void *record)
{
    memset(record, 0, type->size);
    for (const fw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        void *member = (char *)record + field->offset;
        if (field->kind == FW_FIELD_NUMBER && !(field->flags & FW_ZERO))
            *(double *)member = NAN;
        else if (field->kind == FW_FIELD_INTEGER)
            *(int64_t *)member = initial_integer(field);
        else if (field->kind == FW_FIELD_PATH)
            ((fw_path *)member)->parent = FW_MISSING;
        else if (field->kind == FW_FIELD_RECORD)
            fw_record_init(field->type, member);
    }
}

void fw_record_free(const fw_record_type *type, void *record)
{
    for (const fw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        void *member = (char *)record + field->offset;
        if (field->kind == FW_FIELD_TEXT)
            free(*(char **)member);
        else if (field->kind == FW_FIELD_TEXTS)
            fw_texts_free(member);
        else if (field->kind == FW_FIELD_PATH)
            free(((fw_path *)member)->name);
        else if (field->kind == FW_FIELD_RECORD)
            fw_record_free(field->type, member);
        else if (field->kind == FW_FIELD_LIST)
            fw_list_free(field->type, member);
    }
    fw_record_init(type, record);
}

bool fw_member_copy(const fw_field *field, void *to, const void *from)
{
    switch (field->kind) {
    case FW_FIELD_TEXT:
        return fw_set_text(to, *(char *const *)from);
    case FW_FIELD_NUMBER:
        *(double *)to = *(const double *)from;
        return true;
    case FW_FIELD_INTEGER:
        *(int64_t *)to = *(const int64_t *)from;
        return true;
    case FW_FIELD_FLAG:
        *(bool *)to = *(const bool *)from;
        return true;
    case FW_FIELD_CHOICE:
        *(int *)to = *(const int *)from;
        return true;
    case FW_FIELD_TEXTS:
        fw_texts_free(to);
        for (size_t i = 0; i < fw_list_view(from).count; i++)
            if (!fw_texts_add(to, ((const fw_text_list *)from)->items[i]))
                return false;
        return true;
    case FW_FIELD_PATH:
        ((fw_path *)to)->parent = ((const fw_path *)from)->parent;
        return fw_set_text(&((fw_path *)to)->name, ((const fw_path *)from)->name);
    case FW_FIELD_RECORD:
        return fw_record_copy(field->type, to, from);
    case FW_FIELD_LIST:
        fw_list_free(field->type, to);
        for (size_t i = 0; i < fw_list_view(from).count; i++) {
            const char *item = (char *)fw_list_view(from).items + i * field->type->size;
            void *copy = fw_list_add(field->type, to);
            if (!copy || !fw_record_copy(field->type, copy, item))
                return false;
        }
        return true;
    }
    return false;
}

bool fw_record_copy(const fw_record_type *type, void *to, const void *from)
{
    for (const fw_field *field = type->fields; field < type->fields + type->field_count; field++)
        if (!fw_member_copy(field, (char *)to + field->offset, (const char *)from + field->offset))
            return false;
    return true;
}

int fw_member_compare(const fw_field *field, const void *first, const void *second)
{
    if (field->kind == FW_FIELD_TEXT)
        return fw_compare_texts(*(char *const *)first, *(char *const *)second);
    if (field->kind == FW_FIELD_FLAG)
        return *(const bool *)first - *(const bool *)second;
    if (field->kind == FW_FIELD_INTEGER) {
        const int64_t a = *(const int64_t *)first, b = *(const int64_t *)second;
        return (a > b) - (a < b);
    }
    const double a = *(const double *)first, b = *(const double *)second;
    return isnan(a) || isnan(b) ? !isnan(a) - !isnan(b) : (a > b) - (a < b);
}

bool fw_field_is_initial(const fw_field *field, const void *record)
{
    const void *member = (const char *)record + field->offset;
    switch (field->kind) {
    case FW_FIELD_TEXT:
        return !*(char *const *)member;
    case FW_FIELD_NUMBER:
        return field->flags & FW_ZERO ? *(const double *)member == 0
                                      : !isfinite(*(const double *)member);
    case FW_FIELD_INTEGER:
        return *(const int64_t *)member == initial_integer(field);
    case FW_FIELD_FLAG:
        return !*(const bool *)member;
    case FW_FIELD_CHOICE:
        return *(const int *)member == 0;
    case FW_FIELD_TEXTS:
    case FW_FIELD_LIST:
        return fw_list_view(member).count == 0;
    case FW_FIELD_PATH:
        return !((const fw_path *)member)->name;
    case FW_FIELD_RECORD:
        for (size_t i = 0; i < field->type->field_count; i++)
            if (!fw_field_is_initial(&field->type->fields[i], member))
                return false;
        return true;
    }
    return false;
}

const fw_field *fw_record_field_of_kind(const fw_record_type *type, fw_field_kind kind)
{
    for (size_t i = 0; i < type->field_count; i++)
        if (type->fields[i].kind == kind)
            return &type->fields[i];
    return NULL;
}

bool fw_integer_is_missing(const fw_field *field, int64_t value)
{
    return value < 0 && !(field->flags & FW_SIGNED);
}

double fw_sum_of_known(double first, double second)
{
    return isnan(first) ? second : isnan(second) ? first : first + second;
}

int64_t fw_sum_of_counts(int64_t first, int64_t second)
{
    int64_t sum;
    if (first == FW_MISSING || second == FW_MISSING)
        return first == FW_MISSING ? second : first;
    return __builtin_add_overflow(first, second, &sum) ? INT64_MAX : sum;
}
