/* Growing arrays, and owned texts. Functions that allocate return false or NULL without memory. */
#ifndef FW_BASE_LIST_H
#define FW_BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

/* A growing array; all zeros is empty. */
#define FW_LIST(item_type)                                                                         \
    struct {                                                                                       \
        item_type *items;                                                                          \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

typedef FW_LIST(void) fw_any_list;
typedef FW_LIST(char *) fw_text_list;

/* Appends a zeroed item to an FW_LIST of anything; free(list.items) frees such a list. */
void *fw_list_grow(void *list, size_t item_size);

/* Makes room for `more` items after the last. */
bool fw_list_reserve(void *list, size_t item_size, size_t more);

/* Any FW_LIST's members. */
fw_any_list fw_list_view(const void *list);

/* Replaces an owned text by a copy of `value`, which may be NULL. */
bool fw_set_text(char **text, const char *value);

/* Appends a copy of `value`. */
bool fw_texts_add(fw_text_list *texts, const char *value);
void fw_texts_free(fw_text_list *texts);

/* Order and equality of texts that may be missing; a missing one comes first. */
int fw_compare_texts(const char *first, const char *second);
bool fw_same_text(const char *first, const char *second);

#endif
