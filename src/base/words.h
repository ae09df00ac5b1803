/* Names in any case. These are ASCII's cases, whatever the program's locale. */
#ifndef FW_BASE_WORDS_H
#define FW_BASE_WORDS_H

#include <stdbool.h>
#include <stddef.h>

static inline char fw_upper_letter(char letter)
{
    return letter >= 'a' && letter <= 'z' ? (char)(letter - 'a' + 'A') : letter;
}

/* What follows `word` in `text`, or NULL if either is NULL or the text does not start with it. */
static inline const char *fw_after_word(const char *text, const char *word)
{
    if (!text || !word)
        return NULL;
    for (; *word; word++, text++)
        if (fw_upper_letter(*text) != fw_upper_letter(*word))
            return NULL;
    return text;
}

static inline bool fw_is_word(const char *text, const char *word)
{
    const char *rest = fw_after_word(text, word);
    return rest && !*rest;
}

#endif
