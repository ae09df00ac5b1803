#include "commands.h"
#include "profile/symbols.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <stdlib.h>
#include <string.h>

const bool fw_can_read_symbols = true;

/* libdw's own search for a symbol reads the whole table, so there is a sorted one here. */
struct fw_elf {
    Dwfl *session;
    Dwfl_Module *module;
    FW_LIST(fw_procedure) procedures; /* by address */
};

static void add_procedure(fw_elf *symbols, fw_procedure procedure)
{
    FW_NEED_MEMORY(fw_list_reserve(&symbols->procedures, sizeof procedure, 1));
    symbols->procedures.items[symbols->procedures.count++] = procedure;
}

static void add_named(fw_elf *symbols)
{
    const int count = dwfl_module_getsymtab(symbols->module);
    for (int i = 0; i < count; i++) {
        GElf_Sym symbol;
        GElf_Addr start;
        GElf_Word section;
        const char *name =
            dwfl_module_getsym_info(symbols->module, i, &symbol, &start, &section, NULL, NULL);
        if (name && *name && section != SHN_UNDEF && GELF_ST_TYPE(symbol.st_info) == STT_FUNC)
            add_procedure(symbols, (fw_procedure){start, start + symbol.st_size, name});
    }
}

/* The index of .eh_frame, as every linker writes it: a head, then a pair of 32-bit offsets for
 * each procedure, of which the first leads to its code. */
static void add_from_unwind_index(fw_elf *symbols, const Elf_Data *index, uint64_t address)
{
    static const unsigned char head[] = {1, DW_EH_PE_pcrel | DW_EH_PE_sdata4, DW_EH_PE_udata4,
                                         DW_EH_PE_datarel | DW_EH_PE_sdata4};
    enum { FIRST_PAIR = 12 };
    int32_t pair[2];
    if (!index || index->d_size < FIRST_PAIR || memcmp(index->d_buf, head, sizeof head) != 0)
        return;
    for (size_t at = FIRST_PAIR; at + sizeof pair <= index->d_size; at += sizeof pair) {
        memcpy(pair, (const char *)index->d_buf + at, sizeof pair);
        add_procedure(symbols, (fw_procedure){address + pair[0], address + pair[0], NULL});
    }
}

static void add_unnamed(fw_elf *symbols)
{
    GElf_Addr bias;
    Elf *file = dwfl_module_getelf(symbols->module, &bias);
    GElf_Phdr segment;
    for (int i = 0; file && gelf_getphdr(file, i, &segment); i++)
        if (segment.p_type == PT_GNU_EH_FRAME)
            add_from_unwind_index(
                symbols,
                elf_getdata_rawchunk(file, (int64_t)segment.p_offset, segment.p_filesz, ELF_T_BYTE),
                segment.p_vaddr + bias);
}

/* Of several names for one address, the plainest comes first: "malloc" before "__libc_malloc". */
static int compare_procedures(const void *first, const void *second)
{
    const fw_procedure *a = first, *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (!a->symbol || !b->symbol)
        return !a->symbol - !b->symbol;
    const size_t lengths[] = {strcspn(a->symbol, "@"), strcspn(b->symbol, "@")};
    if (lengths[0] != lengths[1])
        return lengths[0] < lengths[1] ? -1 : 1;
    return strcmp(a->symbol, b->symbol);
}

/* Leaves no two that overlap. One of unknown size reaches to the next. */
static void sort_procedures(fw_elf *symbols)
{
    fw_procedure *all = symbols->procedures.items;
    if (!all)
        return;
    qsort(all, symbols->procedures.count, sizeof *all, compare_procedures);
    size_t kept = 1;
    for (size_t i = 1; i < symbols->procedures.count; i++) {
        fw_procedure *last = &all[kept - 1];
        if (all[i].start == last->start || (all[i].start < last->end && !all[i].symbol))
            continue;
        if (last->end == last->start)
            last->end = all[i].start;
        all[kept++] = all[i];
    }
    if (all[kept - 1].end == all[kept - 1].start)
        all[kept - 1].end = UINT64_MAX;
    symbols->procedures.count = kept;
}

fw_elf *fw_elf_open(const char *path)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_standard_find_debuginfo};
    /* Or libdw would ask servers for debug files. The program has its own environment by now. */
    unsetenv("DEBUGINFOD_URLS");
    fw_elf *symbols = calloc(1, sizeof *symbols);
    FW_NEED_MEMORY(symbols && (symbols->session = dwfl_begin(&callbacks)));
    symbols->module = dwfl_report_elf(symbols->session, path, path, -1, 0, true);
    if (!symbols->module || dwfl_report_end(symbols->session, NULL, NULL) != 0) {
        fw_elf_close(symbols);
        return NULL;
    }
    add_named(symbols);
    add_unnamed(symbols);
    sort_procedures(symbols);
    return symbols;
}

void fw_elf_close(fw_elf *symbols)
{
    if (!symbols)
        return;
    dwfl_end(symbols->session);
    free(symbols->procedures.items);
    free(symbols);
}

const fw_procedure *fw_elf_find(const fw_elf *symbols, uint64_t address)
{
    const fw_procedure *all = symbols->procedures.items;
    size_t low = 0, high = symbols->procedures.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (all[middle].start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && address < all[low - 1].end ? &all[low - 1] : NULL;
}

/* libdw's index of addresses, which LLVM does not write, may be missing or lead elsewhere. */
static Dwarf_Die *find_unit(Dwfl_Module *module, uint64_t address, Dwarf_Addr *bias)
{
    Dwarf_Die *unit = dwfl_module_addrdie(module, address, bias);
    if (unit && dwarf_haspc(unit, address - *bias) > 0)
        return unit;
    unit = NULL;
    while ((unit = dwfl_module_nextcu(module, unit, bias)))
        if (dwarf_haspc(unit, address - *bias) > 0)
            break;
    return unit;
}

typedef struct {
    Dwarf_Addr address;
    const char *file;
    int line;
} declaration;

static int read_declaration(Dwarf_Die *function, void *data)
{
    declaration *sought = data;
    if (dwarf_haspc(function, sought->address) <= 0)
        return DWARF_CB_OK;
    if (dwarf_decl_line(function, &sought->line) == 0)
        sought->file = dwarf_decl_file(function);
    return DWARF_CB_ABORT;
}

const char *fw_elf_source(fw_elf *symbols, const fw_procedure *procedure, int *line)
{
    Dwarf_Addr bias;
    Dwarf_Die *unit = find_unit(symbols->module, procedure->start, &bias);
    if (!unit)
        return NULL;
    declaration found = {.address = procedure->start - bias};
    dwarf_getfuncs(unit, read_declaration, &found, 0);
    /* An OpenMP body, or a routine in assembly, is declared nowhere. */
    Dwarf_Line *first = found.file ? NULL : dwarf_getsrc_die(unit, found.address);
    if (first && dwarf_lineno(first, &found.line) == 0)
        found.file = dwarf_linesrc(first, NULL, NULL);
    *line = found.line;
    return found.file;
}
