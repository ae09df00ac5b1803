#include "results/read/scanner.h"

int fw_scanner_peek(fw_scanner *scanner)
{
    for (; !scanner->fault[0] && scanner->at < scanner->size; scanner->at++) {
        unsigned char byte = (unsigned char)scanner->bytes[scanner->at];
        if (byte != ' ' && byte != '\n' && byte != '\r' && byte != '\t')
            return byte;
    }
    return EOF;
}

bool fw_scanner_fail(fw_scanner *scanner, const char *fault)
{
    if (!scanner->fault[0])
        snprintf(scanner->fault, sizeof scanner->fault, "%s", fault);
    return false;
}

bool fw_scanner_expect(fw_scanner *scanner, int wanted)
{
    if (fw_scanner_peek(scanner) != wanted || scanner->fault[0]) {
        char fault[] = "'?' expected";
        fault[1] = (char)wanted;
        return fw_scanner_fail(scanner, wanted == EOF ? "the end of the file expected" : fault);
    }
    scanner->at += wanted != EOF;
    return true;
}

bool fw_scanner_more(fw_scanner *scanner, size_t index, char closing)
{
    if (fw_scanner_peek(scanner) == closing) {
        scanner->at++;
        return false;
    }
    return index == 0 ? !scanner->fault[0] : fw_scanner_expect(scanner, ',');
}

json_t *fw_scanner_value(fw_scanner *scanner)
{
    if (scanner->fault[0])
        return NULL;
    const size_t flags = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES;
    const char *rest = scanner->bytes + scanner->at;
    size_t left = scanner->size - scanner->at;
    json_error_t outcome;
    json_t *value = json_loadb(rest, left, flags, &outcome);
    /* Other tools write a large flop count in full, past the range of an integer. */
    if (!value && json_error_code(&outcome) == json_error_numeric_overflow)
        value = json_loadb(rest, left, flags | JSON_DECODE_INT_AS_REAL, &outcome);
    scanner->at += (size_t)outcome.position;
    if (!value)
        fw_scanner_fail(scanner, outcome.text[0] ? outcome.text : "out of memory");
    return value;
}

fw_text_place fw_scanner_place(const fw_scanner *scanner, size_t offset)
{
    fw_text_place place = {1, 1};
    for (size_t i = 0; i < offset; i++) {
        if (scanner->bytes[i] == '\n')
            place = (fw_text_place){place.line + 1, 1};
        else if ((scanner->bytes[i] & 0xc0) != 0x80)
            place.column++;
    }
    return place;
}
