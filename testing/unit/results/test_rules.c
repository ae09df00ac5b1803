#include "written.h"

#include "results/merge.h"

static bool rule_suits(fw_rule rule, fw_field_kind kind)
{
    const bool is_number = kind == FW_FIELD_NUMBER || kind == FW_FIELD_INTEGER;
    const bool is_nested = kind == FW_FIELD_RECORD || kind == FW_FIELD_LIST;
    switch (rule) {
    case FW_RULE_KEY:
        return !is_nested && kind != FW_FIELD_PATH;
    case FW_RULE_SUM:
        return is_number;
    case FW_RULE_MIN:
    case FW_RULE_COMMON:
        return is_number || kind == FW_FIELD_TEXT;
    case FW_RULE_MAX:
        return is_number || kind == FW_FIELD_TEXT || kind == FW_FIELD_FLAG;
    case FW_RULE_MEDIAN:
        return kind == FW_FIELD_NUMBER;
    case FW_RULE_MIXED:
        return kind == FW_FIELD_TEXT;
    case FW_RULE_NESTED:
        return is_nested;
    case FW_RULE_FIRST:
    case FW_RULE_OWN:
    case FW_RULE_NONE:
        return true;
    }
    return false;
}

/* Returns the number of keys. */
static int check_rules(const fw_record_type *type)
{
    int keys = 0;
    for (const fw_field *field = type->fields; field < type->fields + type->field_count; field++) {
        if (!rule_suits(field->rule, field->kind) ||
            (field->profile_rule && !rule_suits(field->profile_rule, field->kind)))
            fail_msg("the rule of \"%s\" does not suit its kind", field->key);
        const int inner_keys = field->type ? check_rules(field->type) : 0;
        if (field->rule == FW_RULE_NESTED && field->kind == FW_FIELD_LIST && inner_keys == 0)
            fail_msg("the items of \"%s\" have no key", field->key);
        keys += field->rule == FW_RULE_KEY;
    }
    return keys;
}

TEST(every_field_has_a_rule_that_suits_it)
{
    check_rules(&fw_results_type);
}

typedef struct {
    char *name;
    int64_t size;
    int64_t count;
    double least;
    double typical;
    char *method;
} sample;

static const fw_field sample_fields[] = {
    FW_FIELD(sample, name, KEY, TEXT),         FW_FIELD(sample, size, KEY, INTEGER),
    FW_FIELD(sample, count, SUM, INTEGER),     FW_FIELD(sample, least, MIN, NUMBER),
    FW_FIELD(sample, typical, MEDIAN, NUMBER), FW_FIELD(sample, method, MIXED, TEXT),
};
static const fw_record_type sample_type = FW_RECORD_TYPE(sample, sample_fields);

TEST(a_new_type_merges_by_its_table_alone)
{
    enum { SIZES = 50, REPEATS = 21 };
    static char empty[] = "", fast[] = "fast", slow[] = "slow";
    char *const names[] = {NULL, empty, fast};
    FW_LIST(sample) list = {0};
    fw_merge_index index = {0};
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        for (int key = 0; key < 3 * SIZES; key++) {
            const double value = key + (repeat * 8 + key) % REPEATS; /* each once, shuffled */
            const sample from = {names[key % 3], key / 3, 2,
                                 value,          value,   repeat == key ? slow : fast};
            assert_true(fw_list_merge(&index, &sample_type, &list, &from));
        }
    }
    assert_int_equal(list.count, 3 * SIZES);
    for (int key = 0; key < 3 * SIZES; key++) {
        const sample *merged = &list.items[key];
        assert_int_equal(merged->count, 2 * REPEATS);
        assert_true(merged->least == key && merged->typical == key + (REPEATS - 1) / 2.0);
        assert_string_equal(merged->method, key < REPEATS ? FW_MIXED : fast);
    }
    fw_merge_index_free(&index);
    fw_list_free(&sample_type, &list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_field_has_a_rule_that_suits_it),
        cmocka_unit_test(a_new_type_merges_by_its_table_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
