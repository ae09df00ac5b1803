/* Comes before every source of the library. Each substitute is the C library's function, except in
 * a safe section (section.h). Memory from such a section must be freed by the library. */
#ifndef FW_BASE_SAFE_SUBSTITUTES_H
#define FW_BASE_SAFE_SUBSTITUTES_H

#ifndef _WIN32

#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *fw_safe_malloc(size_t size) __attribute__((malloc, alloc_size(1)));
void *fw_safe_calloc(size_t count, size_t size) __attribute__((malloc, alloc_size(1, 2)));
void *fw_safe_realloc(void *block, size_t size) __attribute__((alloc_size(2)));
void fw_safe_free(void *block);
char *fw_safe_strdup(const char *text);
char *fw_safe_strndup(const char *text, size_t most);
int fw_safe_asprintf(char **text, const char *format, ...) __attribute__((format(printf, 2, 3)));
void fw_safe_qsort(void *items, size_t count, size_t size,
                   int (*compare)(const void *, const void *));
int fw_safe_mutex_lock(pthread_mutex_t *lock);

/* The analyser follows allocations only under their own names. A name in brackets is libc's. */
#ifndef __clang_analyzer__
#undef asprintf
#define malloc(...) fw_safe_malloc(__VA_ARGS__)
#define calloc(...) fw_safe_calloc(__VA_ARGS__)
#define realloc(...) fw_safe_realloc(__VA_ARGS__)
#define free(...) fw_safe_free(__VA_ARGS__)
#define strdup(...) fw_safe_strdup(__VA_ARGS__)
#define strndup(...) fw_safe_strndup(__VA_ARGS__)
#define asprintf(...) fw_safe_asprintf(__VA_ARGS__)
#define qsort(...) fw_safe_qsort(__VA_ARGS__)
#define pthread_mutex_lock(...) fw_safe_mutex_lock(__VA_ARGS__)
#endif

#endif

#endif
