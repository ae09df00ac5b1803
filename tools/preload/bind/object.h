/* The ELF objects that are loaded. Nothing here loads or initialises one, so all of it may be
 * called while the dynamic linker is at work. */
#ifndef FW_PRELOAD_BIND_OBJECT_H
#define FW_PRELOAD_BIND_OBJECT_H

#include <link.h>
#include <stdbool.h>

/* Valid while the object is loaded. The program's own path is "". */
typedef struct {
    const char *path;
    uintptr_t base;
    const Elf64_Phdr *segments;
    size_t segment_count;
} fw_object;

/* Visits the objects in the order of their loading, until `visit` returns true. */
typedef bool fw_object_visitor(const fw_object *object, void *data);
bool fw_objects_visit(fw_object_visitor *visit, void *data);

bool fw_object_at(const void *address, fw_object *object);

/* The segment of that type that holds an address, or NULL. */
const Elf64_Phdr *fw_object_segment_at(const fw_object *object, uint32_t type, const void *address);

/* An entry of the dynamic section, as a number or as an address; 0 or NULL if there is none. */
size_t fw_object_number(const fw_object *object, int64_t tag);
const void *fw_object_table(const fw_object *object, int64_t tag);

/* Whether it names a library among its dependencies, by the whole name or by its start. */
bool fw_object_needs(const fw_object *object, const char *library, bool whole);

bool fw_object_is_mkl(const fw_object *object);

/* The object that was opened, and brought this one with it. */
fw_object fw_object_root(const fw_object *object);

/* The version that it asks of one of its symbols, or NULL. */
const char *fw_object_symbol_version(const fw_object *object, size_t symbol);

#endif
