/* The procedures of an ELF file, from its symbols or its separate debug file. Addresses are the
 * file's own. Built without libdw, it opens no file. */
#ifndef FW_CLI_PROFILE_SYMBOLS_H
#define FW_CLI_PROFILE_SYMBOLS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct fw_elf fw_elf;

typedef struct {
    uint64_t start;
    uint64_t end;
    const char *symbol; /* NULL if it was stripped; the table for unwinding still shows its start */
} fw_procedure;

extern const bool fw_can_read_symbols;

/* NULL if the file cannot be read. */
fw_elf *fw_elf_open(const char *path);
void fw_elf_close(fw_elf *symbols);

/* NULL if the address is in none. It lasts until the file is closed, as does the name below. */
const fw_procedure *fw_elf_find(const fw_elf *symbols, uint64_t address);

/* The source file that defines it, or NULL. */
const char *fw_elf_source(fw_elf *symbols, const fw_procedure *procedure, int *line);

#endif
