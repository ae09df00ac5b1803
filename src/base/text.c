#include "base/text.h"

#include <stdbool.h>
#include <string.h>

/* mbrtowc() and wcwidth() follow the host program's locale, which the library must not depend on.
 */

typedef struct {
    uint32_t first;
    uint32_t last;
} character_range;

/* Controls, line separators, and the marks that reorder the text around them. */
static const character_range control_characters[] = {{0x00, 0x1f},     {0x7f, 0x9f},
                                                     {0x61c, 0x61c},   {0x200e, 0x200f},
                                                     {0x2028, 0x202e}, {0x2066, 0x2069}};

/* The main blocks of combining marks, and of East Asian wide characters and emoji. */
static const character_range zero_width_characters[] = {
    {0x300, 0x36f},   {0x483, 0x489},   {0x591, 0x5bd},   {0x610, 0x61a},   {0x64b, 0x65f},
    {0x1160, 0x11ff}, {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff}, {0x200b, 0x200d}, {0x2060, 0x2064},
    {0x20d0, 0x20ff}, {0x3099, 0x309a}, {0xfe00, 0xfe0f}, {0xfe20, 0xfe2f}, {0xfeff, 0xfeff}};
static const character_range wide_characters[] = {
    {0x1100, 0x115f},   {0x2e80, 0xa4cf},   {0xac00, 0xd7a3},  {0xf900, 0xfaff},
    {0xfe30, 0xfe6f},   {0xff01, 0xff60},   {0xffe0, 0xffe6},  {0x1f300, 0x1f64f},
    {0x1f680, 0x1f6ff}, {0x1f900, 0x1faff}, {0x20000, 0x3fffd}};

#define CHARACTER_IS_IN(character, ranges)                                                         \
    character_in_ranges(character, ranges, sizeof(ranges) / sizeof((ranges)[0]))

static bool character_in_ranges(uint32_t character, const character_range *ranges, size_t count)
{
    for (size_t i = 0; i < count && ranges[i].first <= character; i++)
        if (character <= ranges[i].last)
            return true;
    return false;
}

uint32_t fw_next_character(const char **text)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)(*text)++;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return bytes[0];
    int more = 1 + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t character = bytes[0] & (0x3fU >> more);
    for (int i = 1; i <= more; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return bytes[0];
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = character >= 0xd800 && character <= 0xdfff;
    if (character < smallest[more] || character > 0x10ffff || surrogate)
        return bytes[0];
    *text += more;
    return character;
}

size_t fw_encode_character(uint32_t character, char bytes[4])
{
    static const unsigned lead_bits[] = {0, 0xc0, 0xe0, 0xf0};
    size_t more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t i = more; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3f));
    bytes[0] = (char)(lead_bits[more] | character);
    return more + 1;
}

size_t fw_show_character(uint32_t character, char bytes[8])
{
    if (!CHARACTER_IS_IN(character, control_characters))
        return fw_encode_character(character, bytes);
    return (size_t)snprintf(bytes, 8, character < 0x100 ? "\\x%02x" : "\\u%04x",
                            (unsigned)character);
}

static size_t printable_ascii_length(const char *text)
{
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~')
        length++;
    return length;
}

void fw_write_text(FILE *stream, const char *text, fw_style style)
{
    static const char *const entities[] = {"", "<>&", "<>&\"'"};
    static const char *const markup[] = {"", "<>&\\`*_[]|~#!$@", "<>&\"'"};
    const size_t printable = printable_ascii_length(text), plain = strcspn(text, markup[style]);
    text += fwrite(text, 1, plain < printable ? plain : printable, stream);
    while (*text) {
        char bytes[8];
        const size_t length = fw_show_character(fw_next_character(&text), bytes);
        for (size_t i = 0; i < length; i++) {
            if (strchr(entities[style], bytes[i])) {
                fprintf(stream, "&#%d;", bytes[i]);
                continue;
            }
            if (strchr(markup[style], bytes[i]))
                putc('\\', stream);
            putc(bytes[i], stream);
        }
    }
}

size_t fw_text_width(const char *text)
{
    size_t width = printable_ascii_length(text);
    for (text += width; *text;) {
        char bytes[8];
        uint32_t character = fw_next_character(&text);
        if (CHARACTER_IS_IN(character, control_characters))
            width += fw_show_character(character, bytes);
        else if (!CHARACTER_IS_IN(character, zero_width_characters))
            width += CHARACTER_IS_IN(character, wide_characters) ? 2 : 1;
    }
    return width;
}

fw_excerpt fw_text_excerpt(const char *text)
{
    enum { HEAD_BYTES = 100, TAIL_BYTES = 200 };
    char bytes[8];
    size_t left = 0;
    for (const char *rest = text; *rest;)
        left += fw_show_character(fw_next_character(&rest), bytes);

    fw_excerpt excerpt;
    size_t used = 0;
    bool cut = false;
    while (*text) {
        size_t length = fw_show_character(fw_next_character(&text), bytes);
        if (left <= TAIL_BYTES || (used < HEAD_BYTES && !cut)) {
            memcpy(excerpt.text + used, bytes, length);
            used += length;
        } else if (!cut) {
            memset(excerpt.text + used, '.', 3);
            used += 3;
            cut = true;
        }
        left -= length;
    }
    excerpt.text[used] = '\0';
    return excerpt;
}
