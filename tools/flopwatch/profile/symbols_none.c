#include "profile/symbols.h"

#include <stddef.h>

const bool fw_can_read_symbols = false;

fw_elf *fw_elf_open(const char *path)
{
    (void)path;
    return NULL;
}

void fw_elf_close(fw_elf *symbols)
{
    (void)symbols;
}

const fw_procedure *fw_elf_find(const fw_elf *symbols, uint64_t address)
{
    (void)symbols;
    (void)address;
    return NULL;
}

const char *fw_elf_source(fw_elf *symbols, const fw_procedure *procedure, int *line)
{
    (void)symbols;
    (void)procedure;
    *line = 0;
    return NULL;
}
