/* Prints the entries of the "cpu" or the "gpu": a symbol and its arguments' names on each line. */
#include "preload/bind/entry.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    const bool gpu = argc > 1 && strcmp(argv[1], "gpu") == 0;
    for (const fw_entry *entry = fw_entries; entry < fw_entries + fw_entry_count; entry++)
        if (gpu == (strstr(entry->symbol, "cublas") || strstr(entry->symbol, "cusolver")))
            printf("%s %s\n", entry->symbol, entry->arguments);
    return 0;
}
