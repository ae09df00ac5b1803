/* Users' text, which may hold any bytes, written so that it stays text. Bytes that are not UTF-8
 * are taken as Latin-1, which keeps different names different. */
#ifndef FW_BASE_TEXT_H
#define FW_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static inline bool fw_starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

typedef enum { FW_STYLE_TERMINAL, FW_STYLE_MARKDOWN, FW_STYLE_HTML } fw_style;

/* Writes text with the style's markup escaped. Control characters show as \x1b or \u202e. */
void fw_write_text(FILE *stream, const char *text, fw_style style);

/* The columns that fw_write_text() takes in a terminal. */
size_t fw_text_width(const char *text);

/* For a message: the text made harmless for a terminal, and cut in the middle if it is long. */
typedef struct {
    char text[320];
} fw_excerpt;
fw_excerpt fw_text_excerpt(const char *text);

/* Reads one character, and moves *text past it. */
uint32_t fw_next_character(const char **text);

/* Encodes one character, and returns the number of bytes. */
size_t fw_encode_character(uint32_t character, char bytes[4]);

/* The same, but a control character becomes its visible escape. */
size_t fw_show_character(uint32_t character, char bytes[8]);

#endif
