#include "written.h"

#include "base/text.h"
#include "results/read/reader.h"
#include "results/write/json.h"

#include <jansson.h>
#include <string.h>

static fw_results results;
static fw_read_error error;

static bool parse(const char *text)
{
    fw_results_free(&results);
    return fw_parse_results("run.json", text, strlen(text), &results, &error);
}

static const char *as_json(const fw_results *records)
{
    FILE *stream = written_open();
    assert_true(fw_write_json(stream, records));
    return written_close(stream);
}

/* Every value of `old` must come out again; a later release may add keys. */
static void assert_contains(json_t *new, json_t *old, const char *key)
{
    const char *inner_key;
    json_t *value;
    size_t index;
    if (json_is_object(old)) {
        json_object_foreach(old, inner_key, value)
            assert_contains(json_object_get(new, inner_key), value, inner_key);
    } else if (json_is_array(old)) {
        assert_int_equal(json_array_size(new), json_array_size(old));
        json_array_foreach(old, index, value)
            assert_contains(json_array_get(new, index), value, key);
    } else if (!json_equal(new, old)) {
        fail_msg("the sample's \"%s\" was lost or changed", key);
    }
}

TEST(the_sample_of_version_1_is_read_whole)
{
    fw_results_free(&results);
    assert_true(fw_read_results(SAMPLE, &results, &error));
    fw_results copy;
    fw_results_init(&copy);
    assert_true(fw_record_copy(&fw_results_type, &copy, &results));
    json_t *old = json_load_file(SAMPLE, JSON_DECODE_INT_AS_REAL, NULL);
    json_t *new = json_loads(as_json(&copy), JSON_DECODE_INT_AS_REAL, NULL);
    assert_true(old && new);
    /* The total of "lu" was its longest thread's, and its threads were staggered. */
    json_t *lu = json_array_get(json_object_get(old, "regions"), 1);
    json_object_set(lu, "longest_thread_seconds", json_object_get(lu, "total_seconds"));
    json_object_set(lu, "total_seconds", json_object_get(lu, "wall_seconds"));
    json_object_del(lu, "wall_seconds");
    json_object_set_new(lu, "self_seconds", json_real(0.2 * (1.5 / 1.2)));
    json_object_set_new(lu, "overhead_seconds", json_real(1e-7 * (1.5 / 1.2)));
    json_object_set_new(old, "flopwatch", json_real(FW_RESULTS_VERSION));
    assert_contains(new, old, "document");
    json_decref(old);
    json_decref(new);
    fw_results_free(&copy);
}

TEST(a_cold_batch_of_version_1_is_a_streaming_time)
{
    const struct {
        int version, calls;
        const char *method, *cache;
        bool streams;
    } rows[] = {{1, 384, "graph", "cold", true}, {1, 12, "queued", "cold", true},
                {1, 6, "graph", "cold", false},  {1, 384, "graph", "warm", false},
                {1, 384, "host", "cold", false}, {2, 384, "graph", "cold", false}};
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "{\"flopwatch\":%d,\"cases\":[{\"case\":\"a\",\"seconds\":2,\"samples\":6,"
                 "\"calls\":%d,\"method\":\"%s\",\"cache\":\"%s\"}]}",
                 rows[i].version, rows[i].calls, rows[i].method, rows[i].cache);
        assert_true(parse(text));
        assert_int_equal(results.cases.items[0].streaming_seconds == 2, rows[i].streams);
        assert_true(results.cases.items[0].seconds == 2);
    }
}

TEST(a_file_that_passed_through_other_tools_reads_the_same)
{
    char clean[2048];
    assert_true(
        parse("{\"flopwatch\":1,\"cases\":[{\"case\":\"é\",\"calls\":25,\"flops\":1e19}]}"));
    snprintf(clean, sizeof clean, "%s", as_json(&results));
    assert_true(
        parse("\xef\xbb\xbf{\r\n\t\"later\":{\"x\":[1]},\"regions\":null,\r\n\"cases\":[{\"flops\":"
              "10000000000000000000,\"calls\":25.0,\"m\":null,\"case\":\"\\u00e9\"}],"
              "\r\n\"flopwatch\":1.0}\r\n\r\n"));
    assert_string_equal(as_json(&results), clean);
}

TEST(regions_may_come_in_any_order_and_without_ancestors)
{
    assert_true(parse("{\"flopwatch\":1,\"regions\":[{\"path\":[\"a\",\"b\",\"c\"],\"calls\":3},"
                      "{\"path\":[\"a\"],\"calls\":1}]}"));
    assert_int_equal(results.regions.count, 3);
    assert_int_equal(results.regions.items[0].calls, 1);
    assert_true(isnan(results.regions.items[1].total_seconds));
    assert_int_equal(results.regions.items[2].path.parent, 1);
    assert_int_equal(results.regions.items[2].calls, 3);
}

TEST(a_wrong_answer_has_no_rate)
{
    assert_true(
        parse("{\"flopwatch\":1,\"cases\":[{\"case\":\"a\",\"status\":\"failed\",\"gflops\":9}]}"));
    assert_non_null(strstr(as_json(&results), "\"gflops\":null"));
}

TEST(a_refusal_names_the_file_the_place_and_the_cause)
{
    static const char *const refusals[][2] = {
        {"", "run.json: the file is empty"},
        {"\xff\xfe{", "UTF-16"},
        {"case,seconds\n", "line 1, column 5: not a flopwatch results file"},
        {"{\"flopwatch\":1,\n\"cases\":[{\"ca", "line 2, column 14: the file is truncated"},
        {"{\"flopwatch\":1,\"flopwatch\":1}", "duplicate"},
        {"{\"flopwatch\":1,\"cases\":[{\"case\":\"a\"},]}\n", "column 39: not valid JSON"},
        {"{\"flopwatch\":1 \"cases\":[]}", "'}' expected"},
        {"{\"flopwatch\":1,}", "string or '}' expected"},
        {"{\"flopwatch\":1} {}", "end of file expected"},
        {"{\"flopwatch\":1,\"machine\":[]}", "machine: expected an object"},
        {"{\"cases\":[{}],\"flopwatch\":3}", "version 3 is newer"},
        {"{\"flopwatch\":1,\"cases\":[\n{\"case\":\"a\"},\n7]}", "cases[1]: expected an"},
        {"[1]", "not a flopwatch results file"},
        {"{\"traceEvents\":[]}", "Perfetto"},
        {"{\"cases\":7,\"flopwatch\":3}", "version 3 is newer"},
        {"{\"flopwatch\":\"1\"}", "expected the format's version"},
        {"{\"flopwatch\":1,\"cases\":{}}", "cases: expected a list, found {}"},
        {"{\"flopwatch\":1,\"cases\":[{}]}", "cases[0].case: this key is missing"},
        {"{\"flopwatch\":1,\"cases\":[{\"seconds\":-1}]}", "cases[0].seconds: expected a number"},
        {"{\"flopwatch\":1,\"cases\":[{\"calls\":1.5}]}", "calls: expected a whole number"},
        {"{\"flopwatch\":1,\"cases\":[{\"status\":\"\\u009b\"}]}", "\"skipped\", found \"\\x9b\""},
        {"{\"flopwatch\":1,\"regions\":[{\"path\":[]}]}", "regions[0].path: expected a list"},
        {"{\"flopwatch\":1,\"regions\":[{\"path\":[\"a\"]},{\"path\":[\"a\"]}]}",
         "regions[1].path: an earlier record has the same path"},
    };
    for (size_t i = 0; i < sizeof refusals / sizeof refusals[0]; i++) {
        assert_false(parse(refusals[i][0]));
        if (!strstr(error.text, refusals[i][1]) || strstr(error.text, "run.json: ") != error.text)
            fail_msg("\"%s\" lacks \"%s\"", error.text, refusals[i][1]);
        assert_int_equal(results.cases.count + results.regions.count, 0);
    }
}

TEST(a_cut_anywhere_is_called_a_truncation)
{
    const char whole[] =
        "{\"flopwatch\": 1,\n \"cases\": [{\"case\": \"é\\n\\u00e9\", \"seconds\": 1.5e-3,"
        " \"m\": null, \"throttled\": false}]}";
    fw_results_free(&results);
    for (size_t size = 1; size < strlen(whole); size++) {
        assert_false(fw_parse_results("run.json", whole, size, &results, &error));
        if (!strstr(error.text, "truncated"))
            fail_msg("after %zu bytes: %s", size, error.text);
    }
}

TEST(any_bytes_in_a_name_give_valid_json)
{
    for (int i = 0; i < 1000; i++) {
        char name[40];
        random_name(name, sizeof name);
        assert_true(parse("{\"flopwatch\":1,\"cases\":[{\"case\":\"\"}]}"));
        assert_true(fw_set_text(&results.cases.items[0].name, name));
        assert_true(parse(as_json(&results)));
        const char *before = name, *after = results.cases.items[0].name;
        while (*before)
            assert_int_equal(fw_next_character(&after), fw_next_character(&before));
        assert_int_equal(*after, '\0');
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sample_of_version_1_is_read_whole),
        cmocka_unit_test(a_cold_batch_of_version_1_is_a_streaming_time),
        cmocka_unit_test(a_file_that_passed_through_other_tools_reads_the_same),
        cmocka_unit_test(regions_may_come_in_any_order_and_without_ancestors),
        cmocka_unit_test(a_wrong_answer_has_no_rate),
        cmocka_unit_test(a_refusal_names_the_file_the_place_and_the_cause),
        cmocka_unit_test(a_cut_anywhere_is_called_a_truncation),
        cmocka_unit_test(any_bytes_in_a_name_give_valid_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
