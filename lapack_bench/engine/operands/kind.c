#include "engine/operands/kind.h"

#include "base/words.h"

#include <stdio.h>

typedef struct {
    const char *name;
    int value;
} named;

#define COUNT(table) (sizeof(table) / sizeof((table)[0]))

static const named families[] = {
    {"zero", FW_KIND_ZERO},         {"zeros", FW_KIND_ZERO},     {"ones", FW_KIND_ONES},
    {"identity", FW_KIND_IDENTITY}, {"jordan", FW_KIND_JORDAN},  {"kronecker", FW_KIND_KRONECKER},
    {"diag", FW_KIND_DIAGONAL},     {"svd", FW_KIND_SVD},        {"poev", FW_KIND_DEFINITE},
    {"spd", FW_KIND_DEFINITE},      {"heev", FW_KIND_HERMITIAN}, {"syev", FW_KIND_HERMITIAN},
};

static const named draws[] = {
    {"rands", FW_DRAW_SIGNED},        {"rand", FW_DRAW_UNIFORM},       {"randn", FW_DRAW_NORMAL},
    {"logrand", FW_DRAW_LOG_UNIFORM}, {"arith", FW_DRAW_ARITHMETIC},   {"geo", FW_DRAW_GEOMETRIC},
    {"cluster0", FW_DRAW_ONE_LARGE},  {"cluster1", FW_DRAW_ONE_SMALL},
};

static const named diagonals[] = {{"shifted", FW_DIAGONAL_SHIFTED},
                                  {"dominant", FW_DIAGONAL_DOMINANT}};

/* If *text is `prefix` and then a name of the table as a whole part, moves past them. */
static bool take_part(const char **text, const char *prefix, const named *table, size_t count,
                      int *value)
{
    for (size_t i = 0; i < count; i++) {
        const char *rest = fw_after_word(fw_after_word(*text, prefix), table[i].name);
        if (rest && (*rest == '\0' || *rest == '_')) {
            *text = rest;
            *value = table[i].value;
            return true;
        }
    }
    return false;
}

bool fw_kind_parse(const char *name, fw_matrix_kind *kind)
{
    int family = FW_KIND_RANDOM, draw = FW_DRAW_UNIFORM, diagonal = FW_DIAGONAL_PLAIN;
    bool reversed = false;
    if (!take_part(&name, "", families, COUNT(families), &family) &&
        !(take_part(&name, "", draws, COUNT(draws), &draw) && draw <= FW_DRAW_NORMAL))
        return false;
    if (family >= FW_KIND_DIAGONAL && !take_part(&name, "_", draws, COUNT(draws), &draw))
        reversed = take_part(&name, "_r", draws, COUNT(draws), &draw);
    take_part(&name, "_", diagonals, COUNT(diagonals), &diagonal);
    *kind = (fw_matrix_kind){family, draw, reversed, diagonal, 0};
    return *name == '\0' && (!reversed || draw >= FW_DRAW_ARITHMETIC);
}

static const char *name_of(const named *table, size_t count, int value)
{
    for (size_t i = 0; i < count; i++)
        if (table[i].value == value)
            return table[i].name;
    return "";
}

void fw_kind_format(const fw_matrix_kind *kind, char name[FW_KIND_NAME_SIZE])
{
    const bool spectral = kind->family >= FW_KIND_DIAGONAL;
    const bool drawn = spectral || kind->family == FW_KIND_RANDOM;
    const int length =
        snprintf(name, FW_KIND_NAME_SIZE, "%s%s%s%s%s%s",
                 name_of(families, COUNT(families), kind->family), spectral ? "_" : "",
                 kind->reversed ? "r" : "", drawn ? name_of(draws, COUNT(draws), kind->draw) : "",
                 kind->diagonal ? "_" : "", name_of(diagonals, COUNT(diagonals), kind->diagonal));
    if (kind->family == FW_KIND_KRONECKER || (spectral && kind->draw >= FW_DRAW_LOG_UNIFORM))
        snprintf(name + length, FW_KIND_NAME_SIZE - length, " cond=%g", kind->cond);
}
