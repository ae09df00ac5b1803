#include "preload/bind/rebind.h"

#include "preload/bind/route.h"
#include "preload/record/gpu_trace.h"

#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>

typedef struct {
    const fw_object *object;
    const Elf64_Sym *symbols;
    const char *strings;
    bool deep;
    bool uses_mkl;
    const Elf64_Phdr *unlocked; /* the read-only segment, while it is writable */
} rebinding;

/* As the dynamic linker does it, which rounds both ends down. */
static bool protect_segment(const fw_object *object, const Elf64_Phdr *segment, int protection)
{
    const uintptr_t page_mask = ~(getauxval(AT_PAGESZ) - 1);
    const uintptr_t start = object->base + segment->p_vaddr, end = start + segment->p_memsz;
    return mprotect((void *)(start & page_mask), (end & page_mask) - (start & page_mask),
                    protection) == 0;
}

static bool make_writable(rebinding *work, const void *slot)
{
    const Elf64_Phdr *loaded = fw_object_segment_at(work->object, PT_LOAD, slot);
    const Elf64_Phdr *locked = fw_object_segment_at(work->object, PT_GNU_RELRO, slot);
    if (locked && !work->unlocked && protect_segment(work->object, locked, PROT_READ | PROT_WRITE))
        work->unlocked = locked;
    return loaded && loaded->p_flags & PF_W && (!locked || locked == work->unlocked);
}

static fw_route_kind kind_of(const fw_object *importer, const char *name)
{
    if (fw_is_claim_to_cupti(importer, name))
        return FW_ROUTE_CUPTI;
    if (strcmp(name, "getenv") == 0 && strstr(basename(importer->path), "libcuda.so"))
        return FW_ROUTE_DRIVER_GETENV;
    if (name[0] == 'd' && (strcmp(name, "dlopen") == 0 || strcmp(name, "dlsym") == 0))
        return name[2] == 'o' ? FW_ROUTE_DLOPEN : FW_ROUTE_DLSYM;
    if (strcmp(name, "_exit") == 0)
        return FW_ROUTE_EXIT;
    const bool jumps = strcmp(name, "longjmp") == 0 || strcmp(name, "_longjmp") == 0 ||
                       strcmp(name, "siglongjmp") == 0 || strcmp(name, "__longjmp_chk") == 0;
    return jumps ? FW_ROUTE_LONGJMP : FW_ROUTE_ROUTINE;
}

static bool recognise_import(const rebinding *work, const Elf64_Sym *symbol, fw_import *import)
{
    import->kind = kind_of(work->object, import->name);
    /* ncu's library has a dlopen() of its own, by whose address it finds itself. */
    if (import->kind == FW_ROUTE_DLOPEN)
        return symbol->st_shndx == SHN_UNDEF;
    /* These two look routines up to test them, and to forward calls that are seen already. */
    if (import->kind == FW_ROUTE_DLSYM)
        return !strstr(basename(work->object->path), "blastrampoline") &&
               !fw_object_is_mkl(work->object);
    if (import->kind != FW_ROUTE_ROUTINE)
        return true;
    /* LAPACK calls its own small routines all the time, so those calls go straight there. The
     * others may be a program's, in a library that also holds its BLAS, as PyTorch's does. */
    return fw_symbol_find(import->name, work->uses_mkl, &import->symbol) &&
           (symbol->st_shndx == SHN_UNDEF || !import->symbol.list);
}

static void rebind_slot(rebinding *work, const Elf64_Rela *relocation)
{
    const size_t type = ELF64_R_TYPE(relocation->r_info), index = ELF64_R_SYM(relocation->r_info);
    if (type != FW_RELOCATION_CALL && type != FW_RELOCATION_ADDRESS && type != FW_RELOCATION_DATA)
        return;
    const Elf64_Sym *symbol = &work->symbols[index];
    if (relocation->r_addend || ELF64_ST_TYPE(symbol->st_info) == STT_OBJECT)
        return;
    fw_import import = {.name = work->strings + symbol->st_name};
    if (!recognise_import(work, symbol, &import))
        return;
    void *slot = (void *)(work->object->base + relocation->r_offset);
    memcpy(&import.original, slot, sizeof import.original);
    if (!import.original || fw_is_thunk(import.original) || !make_writable(work, slot))
        return;
    import.importer = *work->object;
    import.version = fw_object_symbol_version(work->object, index);
    /* Until its first use, a lazy slot points back into its own object. */
    import.lazy = type == FW_RELOCATION_CALL &&
                  fw_object_segment_at(work->object, PT_LOAD, import.original) &&
                  (symbol->st_shndx == SHN_UNDEF ||
                   (uintptr_t)import.original != work->object->base + symbol->st_value);
    import.deep = work->deep;
    const void *thunk = fw_route_add(&import);
    memcpy(slot, &thunk, sizeof thunk);
}

static void rebind_table(rebinding *work, int64_t tag, int64_t size_tag, size_t first)
{
    const Elf64_Rela *relocations = fw_object_table(work->object, tag);
    const size_t count = fw_object_number(work->object, size_tag) / sizeof *relocations;
    for (size_t i = first; relocations && i < count; i++)
        rebind_slot(work, &relocations[i]);
}

void fw_rebind_object(const fw_object *object, bool deep)
{
    rebinding work = {.object = object,
                      .symbols = fw_object_table(object, DT_SYMTAB),
                      .strings = fw_object_table(object, DT_STRTAB),
                      .deep = deep,
                      .uses_mkl = fw_object_needs(object, "libmkl", false)};
    if (!work.symbols || !work.strings)
        return;
    /* The relative relocations, which are most, come first and name no symbol. */
    rebind_table(&work, DT_RELA, DT_RELASZ, fw_object_number(object, DT_RELACOUNT));
    rebind_table(&work, DT_JMPREL, DT_PLTRELSZ, 0);
    if (work.unlocked)
        protect_segment(object, work.unlocked, PROT_READ);
}
