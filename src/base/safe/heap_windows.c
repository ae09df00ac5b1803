/* Windows runs handlers on threads of their own, so the C library's heap is always safe. */
#include "base/safe/section.h"

#include <stdlib.h>
#include <string.h>

bool fw_reallocate(void *address, size_t size)
{
    void *block;
    memcpy(&block, address, sizeof block);
    block = realloc(block, size);
    if (block)
        memcpy(address, &block, sizeof block);
    return block != NULL;
}
