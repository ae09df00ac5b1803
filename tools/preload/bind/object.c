#include "preload/bind/object.h"

#include <string.h>

enum { VERSION_INDEX_MASK = 0x7fff };

typedef struct {
    fw_object_visitor *visit;
    void *data;
} object_visit;

static int visit_object(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    const object_visit *visit = data;
    const fw_object object = {info->dlpi_name, info->dlpi_addr, info->dlpi_phdr, info->dlpi_phnum};
    return visit->visit(&object, visit->data);
}

bool fw_objects_visit(fw_object_visitor *visit, void *data)
{
    return dl_iterate_phdr(visit_object, &(object_visit){visit, data});
}

const Elf64_Phdr *fw_object_segment_at(const fw_object *object, uint32_t type, const void *address)
{
    for (size_t i = 0; i < object->segment_count; i++) {
        const Elf64_Phdr *segment = &object->segments[i];
        if (segment->p_type == type &&
            (uintptr_t)address - object->base - segment->p_vaddr < segment->p_memsz)
            return segment;
    }
    return NULL;
}

typedef struct {
    const void *wanted;
    fw_object *found;
} object_search;

static bool holds_address(const fw_object *object, void *data)
{
    const object_search *search = data;
    *search->found = *object;
    return fw_object_segment_at(object, PT_LOAD, search->wanted);
}

bool fw_object_at(const void *address, fw_object *object)
{
    return fw_objects_visit(holds_address, &(object_search){address, object});
}

static const Elf64_Dyn *dynamic_section(const fw_object *object)
{
    static const Elf64_Dyn empty = {DT_NULL, {0}};
    for (size_t i = 0; i < object->segment_count; i++)
        if (object->segments[i].p_type == PT_DYNAMIC)
            return (const Elf64_Dyn *)(object->base + object->segments[i].p_vaddr);
    return &empty;
}

size_t fw_object_number(const fw_object *object, int64_t tag)
{
    for (const Elf64_Dyn *entry = dynamic_section(object); entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return entry->d_un.d_val;
    return 0;
}

/* The dynamic linker adds the base to some of the entries, and not to others. */
const void *fw_object_table(const fw_object *object, int64_t tag)
{
    const uintptr_t address = fw_object_number(object, tag);
    return (const void *)(address && address < object->base ? object->base + address : address);
}

bool fw_object_needs(const fw_object *object, const char *library, bool whole)
{
    const char *strings = fw_object_table(object, DT_STRTAB);
    for (const Elf64_Dyn *entry = dynamic_section(object); entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_NEEDED && strings &&
            strncmp(basename(strings + entry->d_un.d_val), library, strlen(library) + whole) == 0)
            return true;
    return false;
}

bool fw_object_is_mkl(const fw_object *object)
{
    return strncmp(basename(object->path), "libmkl", strlen("libmkl")) == 0;
}

/* The name by which other objects need it. */
static const char *soname_of(const fw_object *object)
{
    const size_t soname = fw_object_number(object, DT_SONAME);
    const char *strings = fw_object_table(object, DT_STRTAB);
    return basename(soname && strings ? strings + soname : object->path);
}

/* An object is loaded after the one that first needed it. */
static bool is_loader_or_self(const fw_object *object, void *data)
{
    const object_search *search = data;
    const fw_object *loaded = search->wanted;
    *search->found = *object;
    return object->segments == loaded->segments ||
           fw_object_needs(object, soname_of(loaded), true) ||
           fw_object_needs(object, basename(loaded->path), true);
}

fw_object fw_object_root(const fw_object *object)
{
    fw_object root = *object, loader;
    while (fw_objects_visit(is_loader_or_self, &(object_search){&root, &loader}) &&
           loader.segments != root.segments)
        root = loader;
    return root;
}

const char *fw_object_symbol_version(const fw_object *object, size_t symbol)
{
    const Elf64_Half *indices = fw_object_table(object, DT_VERSYM);
    const char *strings = fw_object_table(object, DT_STRTAB);
    const char *next_file = indices ? fw_object_table(object, DT_VERNEED) : NULL;
    for (size_t files = fw_object_number(object, DT_VERNEEDNUM); next_file && files > 0; files--) {
        const Elf64_Verneed *file = (const Elf64_Verneed *)next_file;
        const char *next_version = next_file + file->vn_aux;
        for (size_t i = 0; i < file->vn_cnt; i++) {
            const Elf64_Vernaux *version = (const Elf64_Vernaux *)next_version;
            if (version->vna_other == (indices[symbol] & VERSION_INDEX_MASK))
                return strings + version->vna_name;
            next_version += version->vna_next;
        }
        next_file += file->vn_next;
    }
    return NULL;
}
