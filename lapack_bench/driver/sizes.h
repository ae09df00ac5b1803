/* MAGMA's size grammar: "m[,n[,k]]", each an integer, "start:end:step" or "start:end:xFACTOR". */
#ifndef FW_DRIVER_SIZES_H
#define FW_DRIVER_SIZES_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    int64_t m, n, k;
    int fields; /* how many of the three were written: n defaults to m, and k to n */
} fw_size;

/* All zeros is empty. */
typedef struct {
    fw_size *items;
    size_t count;
} fw_size_list;

/* Appends the sizes that `text` stands for. Ranges advance in lockstep and stop with the shortest.
 * Returns NULL, or the cause of a refusal, which leaves the list as it was. */
const char *fw_sizes_append(fw_size_list *list, const char *text);

/* The same for the value of an option: a refusal ends the program. */
void fw_sizes_argument(const char *option, const char *text, fw_size_list *sizes);

void fw_sizes_free(fw_size_list *list);

#endif
