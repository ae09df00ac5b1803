/* From JSON values to records, by their field tables. */
#ifndef FW_RESULTS_READ_FIELDS_H
#define FW_RESULTS_READ_FIELDS_H

#include "results/path_index.h"

#include <jansson.h>

/* Starts as all zeros. */
typedef struct {
    char place[160]; /* such as ".cases[3].seconds" */
    char cause[512];
} fw_field_error;

/* Fills an initialised record, which must be freed even after a failure. */
bool fw_read_record(json_t *object, const fw_record_type *type, void *record,
                    fw_field_error *error);

/* Adds items to an FW_LIST one by one. The members are private. */
typedef struct {
    const fw_record_type *type;
    void *list;
    size_t added;
    const fw_field *path; /* if the records form a tree */
    fw_path_index index;
    FW_LIST(bool) read; /* an ancestor may be in the list before its own record is read */
} fw_list_reader;

void fw_list_reader_open(fw_list_reader *reader, const fw_record_type *type, void *list);
bool fw_list_reader_add(fw_list_reader *reader, json_t *item, fw_field_error *error);
void fw_list_reader_close(fw_list_reader *reader);

/* The search starts at *next, and moves it, since keys usually come in the table's order. */
const fw_field *fw_find_field(const fw_record_type *type, const char *key, size_t *next);

/* Puts a key in front of the error's place, and returns false. */
bool fw_failed_in_key(const char *key, fw_field_error *error);

#endif
