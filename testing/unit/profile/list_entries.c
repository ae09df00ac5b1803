/* Prints the entries of the "cpu" or the "gpu": a symbol and its arguments' names on each line. */
#include "preload/bind/entry.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    const fw_entry_table *table =
        argc > 1 && strcmp(argv[1], "gpu") == 0 ? &fw_gpu_entries : &fw_cpu_entries;
    for (size_t i = 0; i < table->count; i++)
        printf("%s %s\n", table->entries[i].symbol, table->entries[i].arguments);
    return 0;
}
