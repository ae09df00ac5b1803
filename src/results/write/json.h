/* Writes JSON: the same in every locale, with exact doubles, and valid whatever a text holds.
 * Errors are left in the stream, for ferror() or fw_file_commit() to find. */
#ifndef FW_RESULTS_WRITE_JSON_H
#define FW_RESULTS_WRITE_JSON_H

#include "results/results.h"

#include <stdio.h>

/* Start with {.stream = stream}. Members of the two outermost levels get a line each. */
typedef struct {
    FILE *stream;
    int depth;
    bool after_value;
    size_t used;
    char buffer[4096];
} fw_json;

/* `key` is NULL for the document itself and inside an array. Closing the outermost object or
 * array hands the rest of the buffer to the stream. */
void fw_json_open_object(fw_json *json, const char *key);
void fw_json_close_object(fw_json *json);
void fw_json_open_array(fw_json *json, const char *key);
void fw_json_close_array(fw_json *json);

/* NULL, NaN and infinity are written as null. */
void fw_json_text(fw_json *json, const char *key, const char *text);
void fw_json_number(fw_json *json, const char *key, double value);
void fw_json_integer(fw_json *json, const char *key, int64_t value);

/* A record as an object, by its field table. False without memory. */
bool fw_json_record(fw_json *json, const char *key, const fw_record_type *type, const void *record);

/* The results file. False without memory. */
bool fw_write_json(FILE *stream, const fw_results *results);

#endif
