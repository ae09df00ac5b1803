/* Shared libraries loaded at run time. They stay loaded. */
#ifndef FW_BASE_DYNAMIC_H
#define FW_BASE_DYNAMIC_H

/* Each returns NULL for what is not there. */
void *fw_dynamic_open(const char *file);
void *fw_dynamic_symbol(void *library, const char *name);

#endif
