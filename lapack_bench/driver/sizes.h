/* MAGMA's size grammar: "m[,n[,k]]", each an integer, "start:end:step" or "start:end:xFACTOR". */
#ifndef FW_DRIVER_SIZES_H
#define FW_DRIVER_SIZES_H

#include <stdint.h>

#include "base/list.h"

typedef struct {
    int64_t m, n, k;
    int fields; /* how many of the three were written: n defaults to m, and k to n */
} fw_size;

typedef FW_LIST(fw_size) fw_size_list;

/* Appends the sizes that `text` stands for. Ranges advance in lockstep and stop with the shortest.
 * Returns NULL, or the cause of a refusal, which leaves the list as it was. */
const char *fw_sizes_append(fw_size_list *list, const char *text);

/* The same as an fw_option_reader: a refusal ends the program. */
void fw_read_sizes(void *list, const char *option, const char *text);

#endif
