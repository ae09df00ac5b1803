/* The profiler's entries are the catalogue's rows, each once. */
#include "preload/bind/entry.h"
#include "support/test.h"

#include <string.h>

/* Otherwise a row of named.inc could take the rate from a row of rows.h. */
TEST(no_symbol_has_two_rows)
{
    for (size_t i = 0; i < fw_entry_count; i++)
        for (size_t j = 0; j < i; j++)
            assert_string_not_equal(fw_entries[i].symbol, fw_entries[j].symbol);
}

TEST(every_lapack_routine_with_a_count_is_rated)
{
    for (fw_routine_id id = 0; id < FW_RATED_COUNT; id++) {
        char name[FW_ROUTINE_NAME_SIZE];
        if (fw_routines[id].family >= FW_FAMILY_TRANSFER || fw_routines[id].count_only)
            continue;
        assert_true(fw_routine_name(id, FW_PRECISION_Z, name));
        size_t i = 0;
        while (i < fw_entry_count && strcmp(fw_entries[i].symbol, name) != 0)
            i++;
        assert_true(i < fw_entry_count && fw_entries[i].routine == id);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_symbol_has_two_rows),
        cmocka_unit_test(every_lapack_routine_with_a_count_is_rated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
