#include "base/text.h"
#include "results/read/arena.h"
#include "results/read/fields.h"
#include "results/read/refuse.h"
#include "results/read/scanner.h"

#include <string.h>

/* A bad record does not end the scan: a fault of syntax or a newer version, which may come after
 * it, is the better explanation. */
typedef struct {
    fw_scanner scanner;
    fw_results *results;
    json_t *head; /* the top level, without the items of its lists of records */
    fw_field_error failure;
    size_t failure_offset;
} parsing;

/* `field` is NULL for a list that is not known, whose items are passed over. */
static void scan_list(parsing *state, const fw_field *field)
{
    fw_list_reader list = {0};
    if (field)
        fw_list_reader_open(&list, field->type, (char *)state->results + field->offset);
    fw_scanner_expect(&state->scanner, '[');
    for (size_t i = 0; fw_scanner_more(&state->scanner, i, ']'); i++) {
        fw_scanner_peek(&state->scanner);
        size_t offset = state->scanner.at;
        fw_json_arena_begin();
        json_t *item = fw_scanner_value(&state->scanner);
        if (item && field && !state->failure.cause[0] &&
            !fw_list_reader_add(&list, item, &state->failure)) {
            fw_failed_in_key(field->key, &state->failure);
            state->failure_offset = offset;
        }
        json_decref(item);
        fw_json_arena_end();
    }
    fw_list_reader_close(&list);
}

static void scan_member(parsing *state, const char *key)
{
    size_t first = 0;
    const fw_field *field = fw_find_field(&fw_results_type, key, &first);
    if (json_object_get(state->head, key)) {
        fw_scanner_fail(&state->scanner, "duplicate object key");
    } else if (fw_scanner_peek(&state->scanner) == '[' &&
               (!field || field->kind == FW_FIELD_LIST)) {
        scan_list(state, field);
        json_object_set_new(state->head, key, json_null());
    } else {
        json_object_set_new(state->head, key, fw_scanner_value(&state->scanner));
    }
}

static bool scan_document(parsing *state)
{
    fw_scanner *scanner = &state->scanner;
    fw_scanner_expect(scanner, '{');
    for (size_t i = 0; fw_scanner_more(scanner, i, '}'); i++) {
        json_t *key = fw_scanner_peek(scanner) == '"' ? fw_scanner_value(scanner) : NULL;
        if (!key)
            fw_scanner_fail(scanner, "a key in quotes expected");
        else if (fw_scanner_expect(scanner, ':'))
            scan_member(state, json_string_value(key));
        json_decref(key);
    }
    return fw_scanner_expect(scanner, EOF);
}

static bool starts_with(const char *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

/* A cut inside a number, a word or a character is reported as a fault in the last few bytes. */
static bool is_cut_short(const fw_scanner *scanner)
{
    enum { LONGEST_CHARACTER = 4 };
    return scanner->at == scanner->size || (scanner->at + LONGEST_CHARACTER > scanner->size &&
                                            (scanner->bytes[scanner->size - 1] & 0x80));
}

static bool refuse_syntax(const char *name, const parsing *state, fw_read_error *error)
{
    const fw_scanner *scanner = &state->scanner;
    if (scanner->size == 0)
        return fw_read_refuse(error, name, "the file is empty");
    if (starts_with(scanner->bytes, scanner->size, "\xff\xfe") ||
        starts_with(scanner->bytes, scanner->size, "\xfe\xff"))
        return fw_read_refuse(error, name,
                              "the file is in UTF-16; save it as UTF-8, as JSON requires");
    fw_text_place place = fw_scanner_place(scanner, scanner->at);
    const char *cause = is_cut_short(scanner) ? "the file is truncated"
                        : json_object_get(state->head, "flopwatch")
                            ? "not valid JSON"
                            : "not a flopwatch results file";
    return fw_read_refuse(error, name, "line %zu, column %zu: %s (%s)", place.line, place.column,
                          cause, fw_text_excerpt(scanner->fault).text);
}

static bool check_version(const char *name, const json_t *head, fw_read_error *error)
{
    const json_t *version = json_object_get(head, "flopwatch");
    if (!version && json_object_get(head, "traceEvents"))
        return fw_read_refuse(error, name, "a trace, not a results file: open it in Perfetto");
    if (!version)
        return fw_read_refuse(
            error, name, "not a flopwatch results file: its top level has no key \"flopwatch\"");
    if (json_number_value(version) > FW_RESULTS_VERSION)
        return fw_read_refuse(
            error, name,
            "key \"flopwatch\": format version %g is newer than this program, which "
            "reads version %d; upgrade flopwatch",
            json_number_value(version), FW_RESULTS_VERSION);
    if (json_number_value(version) != FW_RESULTS_VERSION)
        return fw_read_refuse(error, name,
                              "key \"flopwatch\": expected the format's version, the number %d",
                              FW_RESULTS_VERSION);
    return true;
}

static bool finish_records(const char *name, parsing *state, fw_read_error *error)
{
    fw_field_error *failure = &state->failure;
    fw_results *results = state->results;
    if (failure->cause[0])
        return fw_read_refuse(error, name, "line %zu: %s: %s",
                              fw_scanner_place(&state->scanner, state->failure_offset).line,
                              failure->place + 1, failure->cause);
    if (!fw_read_record(state->head, &fw_results_type, results, failure))
        return fw_read_refuse(error, name, "%s: %s", failure->place + 1, failure->cause);
    if (results->run.settings.count > FW_MOST_SETTINGS)
        return fw_read_refuse(error, name, "run.settings: more than the limit of %d",
                              FW_MOST_SETTINGS);
    /* No rate for a wrong answer, whoever wrote the file. */
    for (size_t i = 0; i < results->cases.count; i++)
        if (results->cases.items[i].status != FW_STATUS_OK)
            fw_case_update_rates(&results->cases.items[i]);
    return true;
}

bool fw_parse_results(const char *name, const char *bytes, size_t size, fw_results *results,
                      fw_read_error *error)
{
    size_t mark = starts_with(bytes, size, "\xef\xbb\xbf") ? 3 : 0;
    fw_json_arena_install();
    fw_results_init(results);
    parsing state = {.scanner = {.bytes = bytes + mark, .size = size - mark},
                     .results = results,
                     .head = json_object()};
    bool read = (scan_document(&state) || refuse_syntax(name, &state, error)) &&
                check_version(name, state.head, error) && finish_records(name, &state, error);
    json_decref(state.head);
    if (!read)
        fw_results_free(results);
    return read;
}
