#include "catalogue/call.h"
#include "base/words.h"
#include "catalogue/rules.h"
#include "catalogue/signature.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    size_t offset;
    const char *letters;  /* an option's values, the default first; NULL for an integer */
    const char *listed;   /* those values, for a message */
    const char *words[2]; /* for an option that is spelt out, in the order of its letters */
} call_key;

#define FW_MEMBER_KEY(member, ...)                                                                 \
    [FW_KEY_##member] = {#member, offsetof(fw_call, member), .letters = __VA_ARGS__}
#define FW_STRIDE_KEY(slot, name)                                                                  \
    [FW_KEY_##slot] = {name, offsetof(fw_call, stride[FW_SLOT_##slot]), .letters = NULL}

static const call_key call_keys[FW_KEY_COUNT] = {
    FW_MEMBER_KEY(m, NULL, NULL),
    FW_MEMBER_KEY(n, NULL, NULL),
    FW_MEMBER_KEY(k, NULL, NULL),
    FW_MEMBER_KEY(kl, NULL, NULL),
    FW_MEMBER_KEY(ku, NULL, NULL),
    FW_MEMBER_KEY(side, "LR", "L or R"),
    FW_MEMBER_KEY(uplo, "LU", "L or U"),
    FW_MEMBER_KEY(trans, "NTC", "N, T or C"),
    FW_MEMBER_KEY(transa, "NTC", "N, T or C"),
    FW_MEMBER_KEY(transb, "NTC", "N, T or C"),
    FW_MEMBER_KEY(diag, "NU", "N or U"),
    FW_MEMBER_KEY(jobz, "NV", "N or V"),
    FW_MEMBER_KEY(jobu, "NSAO", "N, S, A or O"),
    FW_MEMBER_KEY(jobvt, "NSAO", "N, S, A or O"),
    FW_MEMBER_KEY(jobvl, "NV", "N or V"),
    FW_MEMBER_KEY(jobvr, "NV", "N or V"),
    FW_MEMBER_KEY(jobvs, "NV", "N or V"),
    FW_MEMBER_KEY(balanc, "NPSB", "N, P, S or B"),
    FW_MEMBER_KEY(host, "PM", "pinned or pageable", {"pinned", "pageable"}),
    FW_MEMBER_KEY(itype, NULL, NULL),
    FW_MEMBER_KEY(batch, NULL, NULL),
    FW_STRIDE_KEY(A, "lda"),
    FW_STRIDE_KEY(B, "ldb"),
    FW_STRIDE_KEY(C, "ldc"),
    FW_STRIDE_KEY(X, "incx"),
    FW_STRIDE_KEY(Y, "incy"),
    FW_MEMBER_KEY(plan, "ME", "measure or estimate", {"measure", "estimate"}),
    FW_MEMBER_KEY(place, "OI", "out or in", {"out", "in"}),
    FW_MEMBER_KEY(layout, "SI", "consecutive or interleaved", {"consecutive", "interleaved"}),
};

static char *call_letter(fw_call *call, fw_key_id key)
{
    return (char *)call + call_keys[key].offset;
}

/* The row that has the option's letters. */
static const call_key *call_letters(const fw_call *call, fw_key_id key)
{
    return &call_keys[key == FW_KEY_jobz && fw_routines[call->routine].jobz_is_jobu ? FW_KEY_jobu
                                                                                    : key];
}

static int64_t *call_integer(fw_call *call, fw_key_id key)
{
    return (int64_t *)((char *)call + call_keys[key].offset);
}

/* Always false. The message names the routine, if there is one, and is safe on a terminal. */
__attribute__((format(printf, 3, 4))) static bool refuse_call(const fw_call *call, char *error,
                                                              const char *format, ...)
{
    if (!error)
        return false;
    char name[FW_ROUTINE_NAME_SIZE];
    int length = 0;
    if (call && fw_routine_name(call->routine, call->precision, name))
        length = snprintf(error, FW_CALL_ERROR_SIZE, "%s: ", name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error + length, FW_CALL_ERROR_SIZE - length, format, arguments);
    va_end(arguments);
    for (char *letter = error; *letter; letter++)
        if (*letter < ' ' || *letter > '~')
            *letter = '?';
    return false;
}

const char *fw_call_key(int index)
{
    return index >= 0 && index < FW_KEY_COUNT ? call_keys[index].name : NULL;
}

/* FW_KEY_COUNT if the routine has no such key. */
static fw_key_id find_call_key(fw_routine_id routine, const char *name)
{
    if (fw_routines[routine].k_is_nrhs && fw_is_word(name, "nrhs"))
        return FW_KEY_k;
    fw_key_id key = 0;
    while (key < FW_KEY_COUNT &&
           !(fw_routine_has_key(routine, key) && fw_is_word(name, call_keys[key].name)))
        key++;
    return key;
}

bool fw_routine_takes(fw_routine_id routine, const char *key)
{
    return find_call_key(routine, key) != FW_KEY_COUNT;
}

static bool refuse_call_key(const fw_call *call, const char *name, char *error)
{
    char keys[FW_CALL_ERROR_SIZE] = "";
    size_t length = 0;
    for (fw_key_id key = 0; key < FW_KEY_COUNT; key++)
        if (fw_routine_has_key(call->routine, key))
            length += snprintf(keys + length, sizeof keys - length, " %s", call_keys[key].name);
    return refuse_call(call, error, "no key '%.40s'; its keys are%s", name, keys);
}

static bool set_call_option(fw_call *call, fw_key_id key, const char *value, char *error)
{
    const call_key *row = &call_keys[key];
    char letter = !row->words[0] && strlen(value) == 1 ? fw_upper_letter(value[0]) : '\0';
    for (int i = 0; row->words[0] && i < 2; i++)
        if (fw_is_word(value, row->words[i]))
            letter = row->letters[i];
    if (!letter || !strchr(call_letters(call, key)->letters, letter))
        return refuse_call(call, error, "%s must be %s, not '%.40s'", call_keys[key].name,
                           call_letters(call, key)->listed, value);
    *call_letter(call, key) = letter;
    return true;
}

static bool set_call_integer(fw_call *call, fw_key_id key, const char *value, char *error)
{
    const char *name = call_keys[key].name;
    const int least = key <= FW_KEY_ku ? 0 : 1;
    char *end;
    errno = 0;
    const int64_t number = strtoll(value, &end, 10);
    if (end == value || *end)
        return refuse_call(call, error, "%s must be a whole number, not '%.40s'", name, value);
    if (number < least)
        return refuse_call(call, error, "%s must be at least %d, not %.40s", name, least, value);
    if (errno == ERANGE)
        return refuse_call(call, error, "%s=%.40s does not fit in 64 bits", name, value);
    *call_integer(call, key) = number;
    return true;
}

bool fw_call_set(fw_call *call, const char *key, const char *value, char error[FW_CALL_ERROR_SIZE])
{
    const fw_key_id id = find_call_key(call->routine, key);
    if (id == FW_KEY_COUNT)
        return refuse_call_key(call, key, error);
    return call_keys[id].letters ? set_call_option(call, id, value, error)
                                 : set_call_integer(call, id, value, error);
}

static bool normalise_call_option(fw_call *call, fw_key_id key, char *error)
{
    const call_key *row = call_letters(call, key);
    char *letter = call_letter(call, key);
    if (!*letter || !fw_routine_has_key(call->routine, key))
        *letter = row->letters[0];
    *letter = fw_upper_letter(*letter);
    if (!strchr(row->letters, *letter))
        return refuse_call(call, error, "%s must be %s", call_keys[key].name, row->listed);
    if (*letter == 'C' && !fw_precisions[call->precision].is_complex)
        *letter = 'T';
    return true;
}

static bool normalise_call_integer(fw_call *call, fw_key_id key, char *error)
{
    int64_t *number = call_integer(call, key);
    if (!fw_routine_has_key(call->routine, key))
        *number = 0;
    if (key >= FW_KEY_X && *number < 0 && *number != INT64_MIN)
        *number = -*number;
    return *number >= 0 || refuse_call(call, error, "%s is negative", call_keys[key].name);
}

static bool normalise_call_strides(fw_call *call, char *error)
{
    fw_operand operands[FW_SLOT_COUNT];
    fw_call_operands(call, operands);
    for (int slot = 0; slot < FW_STRIDED_SLOTS; slot++) {
        const int64_t least = fw_operand_least_stride(&operands[slot]);
        if (call->stride[slot] && call->stride[slot] < least)
            return refuse_call(call, error, "%s must be at least %" PRId64 ", not %" PRId64,
                               call_keys[FW_KEY_A + slot].name, least, call->stride[slot]);
        if (call->stride[slot] == least)
            call->stride[slot] = 0;
    }
    return true;
}

/* A transform's dimensions of length 1 go last. */
static void drop_unit_dimensions(fw_call *call)
{
    if (call->n == 1)
        call->n = call->k, call->k = 1;
    if (call->m == 1)
        call->m = call->n, call->n = call->k, call->k = 1;
}

bool fw_call_normalise(fw_call *call, char error[FW_CALL_ERROR_SIZE])
{
    char name[FW_ROUTINE_NAME_SIZE];
    if (!fw_routine_name(call->routine, call->precision, name))
        return refuse_call(NULL, error, "%s does not exist in precision %s",
                           fw_routines[call->routine].complex_name,
                           fw_precisions[call->precision].prefix);
    for (fw_key_id key = 0; key < FW_KEY_COUNT; key++)
        if (!(call_keys[key].letters ? normalise_call_option(call, key, error)
                                     : normalise_call_integer(call, key, error)))
            return false;
    call->batch = fw_larger(call->batch, 1);
    if (call->batch == 1)
        call->layout = FW_CONSECUTIVE;
    if (call->layout == FW_INTERLEAVED)
        call->stride[FW_SLOT_X] = 0;
    if (call->layout == FW_INTERLEAVED || call->place == FW_IN_PLACE)
        call->stride[FW_SLOT_Y] = 0;
    call->itype = fw_larger(call->itype, 1);
    if (call->itype > 3)
        return refuse_call(call, error, "itype must be 1, 2 or 3");
    const fw_routine *routine = &fw_routines[call->routine];
    if (routine->family == FW_FAMILY_FFT)
        drop_unit_dimensions(call);
    const char *fault = routine->fault ? routine->fault(call) : NULL;
    return fault ? refuse_call(call, error, "%s", fault) : normalise_call_strides(call, error);
}

enum { CALL_WORD_SIZE = 64 };

/* Takes the next word, or an "=", from *text. One that is too long to be right ends in "...". */
static bool next_call_word(const char **text, char word[CALL_WORD_SIZE])
{
    const char *start = *text + strspn(*text, " \t\r\n");
    const size_t length = *start == '=' ? 1 : strcspn(start, " \t\r\n=");
    if (length < CALL_WORD_SIZE)
        snprintf(word, CALL_WORD_SIZE, "%.*s", (int)length, start);
    else
        snprintf(word, CALL_WORD_SIZE, "%.30s...", start);
    *text = start + length;
    return length > 0;
}

static bool complete_call_sizes(fw_call *call, uint64_t given, char *error)
{
    if (!(given & (FW_KEY_BIT(FW_KEY_m) | FW_KEY_BIT(FW_KEY_n))))
        return refuse_call(call, error, "no size is given; add one, such as n=1000");
    const fw_routine *routine = &fw_routines[call->routine];
    const bool transforms = routine->family == FW_FAMILY_FFT;
    if (!(given & FW_KEY_BIT(FW_KEY_m)))
        call->m = transforms ? 1 : call->n;
    if (!(given & FW_KEY_BIT(FW_KEY_n)))
        call->n = transforms ? 1 : call->m;
    if (!(given & FW_KEY_BIT(FW_KEY_k)))
        call->k = transforms || routine->k_is_nrhs ? 1 : fw_smaller(call->m, call->n);
    return true;
}

bool fw_call_parse(const char *text, fw_call *call, char error[FW_CALL_ERROR_SIZE])
{
    char word[CALL_WORD_SIZE], equals[CALL_WORD_SIZE], value[CALL_WORD_SIZE];
    if (!next_call_word(&text, word))
        return refuse_call(NULL, error, "the case is empty");
    if (!fw_routine_find(word, call))
        return refuse_call(NULL, error, "unknown routine '%s'", word);
    uint64_t given = 0;
    while (next_call_word(&text, word)) {
        if (!next_call_word(&text, equals) || *equals != '=' || !next_call_word(&text, value))
            return refuse_call(call, error, "expected key=value at '%s'", word);
        if (!fw_call_set(call, word, value, error))
            return false;
        const fw_key_id key = find_call_key(call->routine, word);
        if (given & FW_KEY_BIT(key))
            return refuse_call(call, error, "%s is given twice", call_keys[key].name);
        given |= FW_KEY_BIT(key);
    }
    return complete_call_sizes(call, given, error) && fw_call_normalise(call, error);
}

/* False for a value that is left out, being the default. */
static bool format_call_value(fw_call *call, fw_key_id key, char value[CALL_WORD_SIZE])
{
    if (call_keys[key].letters) {
        const char letter = *call_letter(call, key);
        const char *word = call_keys[key].words[1];
        snprintf(value, CALL_WORD_SIZE, "%s", word ? word : (const char[]){letter, '\0'});
        return letter != call_keys[key].letters[0];
    }
    const int64_t number = *call_integer(call, key);
    snprintf(value, CALL_WORD_SIZE, "%" PRId64, number);
    return key <= FW_KEY_ku || number > 1;
}

void fw_call_format(const fw_call *call, char text[FW_CALL_TEXT_SIZE])
{
    fw_call members = *call;
    fw_routine_name(call->routine, call->precision, text);
    for (fw_key_id key = 0; key < FW_KEY_COUNT; key++) {
        char value[CALL_WORD_SIZE];
        const size_t length = strlen(text);
        if (fw_routine_has_key(call->routine, key) && format_call_value(&members, key, value))
            snprintf(text + length, FW_CALL_TEXT_SIZE - length, " %s=%s", call_keys[key].name,
                     value);
    }
}
