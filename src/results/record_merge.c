#include "results/record_merge.h"

#include "base/median.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Past so many values a median is that of a random sample, so that memory stops growing. */
enum { MOST_MEDIAN_VALUES = 1000 };

/* A list, an item of a list, or a median. */
struct fw_merge_node {
    size_t count; /* the items indexed; the item's position plus one; the values met */
    FW_LIST(double) sorted;
};

/* Where a member lies, whatever the address of its record is by now. */
typedef struct {
    int64_t item; /* the node of the list item that holds it, or FW_MISSING at the top */
    int64_t offset;
} merge_place;

/* The node of the key that has been put together; FW_MISSING without memory. */
static int64_t merge_node_of_key(fw_merge_index *index)
{
    if (!fw_list_reserve(&index->nodes, sizeof *index->nodes.items, 1))
        return FW_MISSING;
    const int64_t node = fw_key_row(&index->keys, NULL, 0);
    if (node == (int64_t)index->nodes.count)
        fw_list_grow(&index->nodes, sizeof *index->nodes.items);
    return node;
}

static int64_t merge_node_at(fw_merge_index *index, merge_place place)
{
    fw_key_add(&index->keys, &place, sizeof place);
    return merge_node_of_key(index);
}

static fw_rule rule_of_field(const fw_field *field, bool profiled)
{
    return profiled && field->profile_rule ? field->profile_rule : field->rule;
}

static int64_t merge_node_of_item(fw_merge_index *index, int64_t list, const fw_record_type *type,
                                  const char *record)
{
    const bool profiled = type->is_profiled && type->is_profiled(record);
    const int64_t head[] = {list, profiled, type->variant ? type->variant(record) : 0};
    fw_key_add(&index->keys, head, sizeof head);
    for (const fw_field *field = type->fields; field < type->fields + type->field_count; field++)
        if (rule_of_field(field, profiled) == FW_RULE_KEY)
            fw_key_add_member(&index->keys, field, record + field->offset);
    return merge_node_of_key(index);
}

static bool merge_median(fw_merge_index *index, merge_place place, double *median, double value)
{
    const int64_t at = merge_node_at(index, place);
    struct fw_merge_node *node = at == FW_MISSING ? NULL : &index->nodes.items[at];
    if (!node || !fw_list_reserve(&node->sorted, sizeof(double), 2))
        return false;
    double *sorted = node->sorted.items;
    if (node->count == 0) {
        sorted[0] = *median;
        node->count = node->sorted.count = 1;
    }
    if (++node->count > MOST_MEDIAN_VALUES) {
        /* Reservoir sampling, with Knuth's 64-bit congruential generator. */
        index->random = index->random * 6364136223846793005U + 1442695040888963407U;
        const size_t dropped = (size_t)((index->random >> 32) % node->count);
        if (dropped >= MOST_MEDIAN_VALUES)
            return true;
        memmove(sorted + dropped, sorted + dropped + 1,
                (--node->sorted.count - dropped) * sizeof(double));
    }
    fw_sorted_insert(sorted, node->sorted.count++, value);
    *median = fw_median_of_sorted(sorted, node->sorted.count).median;
    return true;
}

/* Of the rules that pass over what is missing, given two values that are not. */
static bool merge_known_values(fw_merge_index *index, merge_place place, const fw_field *field,
                               fw_rule rule, void *own, const void *other)
{
    if (rule == FW_RULE_MEDIAN)
        return merge_median(index, place, own, *(const double *)other);
    if (rule == FW_RULE_MIN || rule == FW_RULE_MAX) {
        const int order = fw_member_compare(field, other, own);
        return (rule == FW_RULE_MIN ? order >= 0 : order <= 0) || fw_member_copy(field, own, other);
    }
    if (rule == FW_RULE_FIRST)
        return true;
    if (field->kind == FW_FIELD_NUMBER)
        *(double *)own = fw_sum_of_known(*(double *)own, *(const double *)other);
    else if (field->flags & FW_SIGNED) /* it wraps, as a counter on a device does */
        *(uint64_t *)own += *(const uint64_t *)other;
    else
        *(int64_t *)own = fw_sum_of_counts(*(int64_t *)own, *(const int64_t *)other);
    return true;
}

static bool merge_fields(fw_merge_index *index, merge_place place, const fw_record_type *type,
                         char *into, const char *from, bool first);

static bool merge_items(fw_merge_index *index, merge_place place, const fw_record_type *type,
                        void *list, const char *items, size_t count)
{
    const int64_t list_node = merge_node_at(index, place);
    if (list_node == FW_MISSING)
        return false;
    /* The list may hold items from before this index. */
    const fw_any_list old = fw_list_view(list);
    for (size_t i = index->nodes.items[list_node].count; i < old.count; i++) {
        const int64_t node =
            merge_node_of_item(index, list_node, type, (char *)old.items + i * type->size);
        if (node == FW_MISSING)
            return false;
        index->nodes.items[node].count = i + 1;
    }
    for (const char *from = items; from < items + count * type->size; from += type->size) {
        const int64_t node = merge_node_of_item(index, list_node, type, from);
        const bool first = node != FW_MISSING && index->nodes.items[node].count == 0;
        if (node == FW_MISSING || (first && !fw_list_add(type, list)))
            return false;
        const fw_any_list view = fw_list_view(list);
        if (first)
            index->nodes.items[node].count = view.count;
        index->nodes.items[list_node].count = view.count;
        char *into = (char *)view.items + (index->nodes.items[node].count - 1) * type->size;
        if (!merge_fields(index, (merge_place){node, 0}, type, into, from, first))
            return false;
    }
    return true;
}

static bool merge_field(fw_merge_index *index, merge_place place, const fw_field *field,
                        fw_rule rule, char *into, const char *from, bool first)
{
    void *own = into + field->offset;
    const void *other = from + field->offset;
    place.offset += (int64_t)field->offset;
    if (rule == FW_RULE_NESTED && field->kind == FW_FIELD_RECORD)
        return merge_fields(index, place, field->type, own, other, first);
    if (rule == FW_RULE_NESTED) {
        const fw_any_list items = fw_list_view(other);
        return !items.count ||
               merge_items(index, place, field->type, own, items.items, items.count);
    }
    if (first && rule != FW_RULE_NONE)
        return fw_member_copy(field, own, other);
    if (rule == FW_RULE_KEY || rule == FW_RULE_OWN || rule == FW_RULE_NONE)
        return true;
    if (rule == FW_RULE_COMMON || rule == FW_RULE_MIXED) {
        if (fw_member_compare(field, own, other) == 0)
            return true;
        if (field->kind == FW_FIELD_TEXT)
            return fw_set_text(own, rule == FW_RULE_MIXED ? FW_MIXED : NULL);
        if (field->kind == FW_FIELD_NUMBER)
            *(double *)own = NAN;
        else
            *(int64_t *)own = FW_MISSING;
        return true;
    }
    if (fw_field_is_initial(field, from))
        return true;
    return fw_field_is_initial(field, into)
               ? fw_member_copy(field, own, other)
               : merge_known_values(index, place, field, rule, own, other);
}

static bool merge_fields(fw_merge_index *index, merge_place place, const fw_record_type *type,
                         char *into, const char *from, bool first)
{
    const bool profiled = type->is_profiled && type->is_profiled(from);
    if (!first && type->merge && !type->merge(into, from))
        return false;
    for (const fw_field *field = type->fields; field < type->fields + type->field_count; field++)
        if (!merge_field(index, place, field, rule_of_field(field, profiled), into, from, first))
            return false;
    if (type->derive)
        type->derive(into);
    return true;
}

bool fw_record_merge(fw_merge_index *index, const fw_record_type *type, void *into,
                     const void *from, bool first)
{
    return merge_fields(index, (merge_place){FW_MISSING, 0}, type, into, from, first);
}

bool fw_record_add(const fw_record_type *type, void *into, const void *from)
{
    fw_merge_index index = {0};
    const bool merged = fw_record_merge(&index, type, into, from, false);
    fw_merge_index_free(&index);
    return merged;
}

bool fw_list_merge(fw_merge_index *index, const fw_record_type *type, void *list, const void *from)
{
    return merge_items(index, (merge_place){FW_MISSING, 0}, type, list, from, 1);
}

void fw_merge_index_free(fw_merge_index *index)
{
    for (size_t i = 0; i < index->nodes.count; i++)
        free(index->nodes.items[i].sorted.items);
    free(index->nodes.items);
    fw_key_index_free(&index->keys);
    *index = (fw_merge_index){0};
}
