/* Tables and CSV, and the safety of users' text in them. */
#include "written.h"

#include "results/write/cases.h"
#include "results/write/csv.h"
#include "results/write/table.h"

#include <string.h>

static void add_row(fw_table *table, size_t depth, const char *name, const char *time)
{
    fw_table_row(table, depth);
    fw_table_cell(table, name);
    fw_table_cell(table, NULL);
    fw_table_cell(table, time);
}

static fw_table table_with_columns(size_t name_width)
{
    fw_table table = {0};
    fw_table_column(&table, "name", FW_COLUMN_LEFT, name_width);
    fw_table_column(&table, "idle", FW_COLUMN_OPTIONAL, 0);
    fw_table_column(&table, "time", 0, 0);
    return table;
}

static const char *finished(fw_table *table, fw_style style)
{
    FILE *stream = written_open();
    assert_true(fw_table_write(table, stream, style));
    fw_table_free(table);
    return written_close(stream);
}

TEST(columns_line_up_by_the_width_of_characters)
{
    fw_table table = table_with_columns(0);
    add_row(&table, 0, "行列積", "1 s");
    add_row(&table, 1, "e\xcc\x81", "250 ms");
    fw_table_note(&table, "%d rows", 2);
    assert_string_equal(finished(&table, FW_STYLE_TERMINAL), "name      time\n"
                                                             "------  ------\n"
                                                             "行列積     1 s\n"
                                                             "  e\xcc\x81     250 ms\n"
                                                             "2 rows\n");
}

TEST(markup_in_a_name_stays_text)
{
    fw_table table = table_with_columns(0);
    add_row(&table, 0, "<b>|*a*\n", "1");
    assert_string_equal(finished(&table, FW_STYLE_MARKDOWN),
                        "| name | time |\n| :-- | --: |\n| &#60;b&#62;\\|\\*a\\*\\\\x0a | 1 |\n\n");
    table = table_with_columns(0);
    add_row(&table, 1, "<a href='x'>&", "1");
    assert_non_null(strstr(finished(&table, FW_STYLE_HTML),
                           "<tr data-depth=\"1\"><td class=\"left\">&emsp;&#60;a "
                           "href=&#39;x&#39;&#62;&#38;</td><td>1</td></tr>"));
}

TEST(rows_print_as_they_come_and_recover_from_an_overflow)
{
    fw_table table = table_with_columns(6);
    FILE *stream = written_open();
    add_row(&table, 0, "a", "1");
    assert_true(fw_table_print_new(&table, stream));
    assert_string_equal(written_text,
                        "name    idle  time\n------  ----  ----\na          -     1\n");
    size_t printed = written_size;
    add_row(&table, 0, "abcdefghij", "2");
    assert_true(fw_table_print_new(&table, stream));
    assert_string_equal(written_close(stream) + printed, "abcdefghij  -    2\n");
    fw_table_free(&table);
}

TEST(a_very_deep_row_states_its_depth)
{
    fw_table table = table_with_columns(0);
    add_row(&table, 9999, "leaf", "1");
    const char *text = finished(&table, FW_STYLE_TERMINAL);
    assert_non_null(strstr(text, " [9999] leaf  "));
    assert_in_range(strlen(text), 1, 300);
}

TEST(no_bytes_reach_a_terminal_as_controls)
{
    assert_string_equal(fw_text_excerpt("\x1b[2J\x9b\xe2\x80\xae\xe9").text,
                        "\\x1b[2J\\x9b\\u202eé");
    for (int i = 0; i < 2000; i++) {
        char name[600];
        random_name(name, sizeof name);
        FILE *stream = written_open();
        fw_write_text(stream, name, FW_STYLE_TERMINAL);
        fputs(fw_text_excerpt(name).text, stream);
        for (const char *rest = written_close(stream), *before = rest; *rest; before = rest) {
            uint32_t character = fw_next_character(&rest);
            assert_true(character >= ' ' && (character < 0x7f || character >= 0xa0));
            assert_true(character < 0x80 || rest - before > 1);
        }
    }
}

TEST(an_excerpt_keeps_both_ends)
{
    char name[4097];
    memset(name, 'x', sizeof name);
    name[0] = 'A';
    memcpy(name + 4095, "Z", 2);
    fw_excerpt excerpt = fw_text_excerpt(name);
    assert_int_equal(excerpt.text[0], 'A');
    assert_non_null(strstr(excerpt.text, "x...x"));
    assert_int_equal(excerpt.text[strlen(excerpt.text) - 1], 'Z');
}

TEST(a_spreadsheet_runs_nothing)
{
    const char *const cells[] = {"=1+1", " +x", "-x", "@x", "\tx", "a;=1", "say \"é\", twice",
                                 NULL};
    fw_csv csv = {.stream = written_open()};
    for (size_t i = 0; i < sizeof cells / sizeof cells[0]; i++)
        fw_csv_text(&csv, cells[i]);
    fw_csv_number(&csv, -1.5);
    fw_csv_number(&csv, NAN);
    fw_csv_end_row(&csv);
    assert_string_equal(written_close(csv.stream),
                        "'=1+1,' +x,'-x,'@x,\"'\tx\",\"a;=1\",\"say \"\"é\"\", twice\",,-1.5,\n");
}

TEST(a_huge_interval_fits_its_column)
{
    fw_case record;
    fw_record_init(&fw_case_type, &record);
    record.seconds = 1;
    record.high_seconds = 70;
    FILE *stream = written_open();
    assert_true(fw_write_cases(stream, &(fw_case_list){&record, 1, 1}, FW_STYLE_TERMINAL));
    assert_non_null(strstr(written_close(stream), " >999% "));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_line_up_by_the_width_of_characters),
        cmocka_unit_test(markup_in_a_name_stays_text),
        cmocka_unit_test(rows_print_as_they_come_and_recover_from_an_overflow),
        cmocka_unit_test(a_very_deep_row_states_its_depth),
        cmocka_unit_test(no_bytes_reach_a_terminal_as_controls),
        cmocka_unit_test(an_excerpt_keeps_both_ends),
        cmocka_unit_test(a_spreadsheet_runs_nothing),
        cmocka_unit_test(a_huge_interval_fits_its_column),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
