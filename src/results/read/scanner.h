/* Steps through the outermost object and lists of a JSON text, and has jansson parse each value in
 * them. A tree of the whole text would take over ten times its size in memory. */
#ifndef FW_RESULTS_READ_SCANNER_H
#define FW_RESULTS_READ_SCANNER_H

#include <jansson.h>
#include <stdbool.h>

/* Set the first two members. After a fault, `at` is its place and every function fails. */
typedef struct {
    const char *bytes;
    size_t size;
    size_t at;
    char fault[JSON_ERROR_TEXT_LENGTH];
} fw_scanner;

/* The next byte that is not white space, or EOF. */
int fw_scanner_peek(fw_scanner *scanner);

/* Passes that byte if it is `wanted`, which may be EOF; if not, that is a fault. */
bool fw_scanner_expect(fw_scanner *scanner, int wanted);

/* Whether there is another member or item, passing the comma before it or else the bracket
 * `closing`. `index` counts those already read. */
bool fw_scanner_more(fw_scanner *scanner, size_t index, char closing);

/* The next value, for json_decref(); NULL after a fault. */
json_t *fw_scanner_value(fw_scanner *scanner);

/* Records a fault, unless there is one, and returns false. */
bool fw_scanner_fail(fw_scanner *scanner, const char *fault);

/* Of the byte at `offset`, both from 1. */
typedef struct {
    size_t line;
    size_t column;
} fw_text_place;
fw_text_place fw_scanner_place(const fw_scanner *scanner, size_t offset);

#endif
