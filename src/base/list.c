#include "base/list.h"

#include "base/safe/section.h"

#include <stdlib.h>
#include <string.h>

/* Lists are copied in and out as bytes, since each FW_LIST is a type of its own. */
fw_any_list fw_list_view(const void *list)
{
    fw_any_list view;
    memcpy(&view, list, sizeof view);
    return view;
}

bool fw_list_reserve(void *list, size_t item_size, size_t more)
{
    fw_any_list view = fw_list_view(list);
    if (view.capacity - view.count >= more)
        return true;
    size_t capacity = view.count + (more > view.count ? more : view.count);
    if (!fw_reallocate((char *)list + offsetof(fw_any_list, items), capacity * item_size))
        return false;
    memcpy((char *)list + offsetof(fw_any_list, capacity), &capacity, sizeof capacity);
    return true;
}

void *fw_list_grow(void *list, size_t item_size)
{
    if (!fw_list_reserve(list, item_size, 1))
        return NULL;
    fw_any_list view = fw_list_view(list);
    void *item = (char *)view.items + view.count++ * item_size;
    memcpy(list, &view, sizeof view);
    return memset(item, 0, item_size);
}

bool fw_set_text(char **text, const char *value)
{
    char *copy = value ? strdup(value) : NULL;
    if (value && !copy)
        return false;
    free(*text);
    *text = copy;
    return true;
}

bool fw_texts_add(fw_text_list *texts, const char *value)
{
    char *copy = fw_list_reserve(texts, sizeof(char *), 1) ? strdup(value) : NULL;
    if (copy)
        texts->items[texts->count++] = copy;
    return copy != NULL;
}

void fw_texts_free(fw_text_list *texts)
{
    for (size_t i = 0; i < texts->count; i++)
        free(texts->items[i]);
    free((void *)texts->items);
    *texts = (fw_text_list){0};
}

int fw_compare_texts(const char *first, const char *second)
{
    return first && second ? strcmp(first, second) : (first != NULL) - (second != NULL);
}

bool fw_same_text(const char *first, const char *second)
{
    return fw_compare_texts(first, second) == 0;
}
