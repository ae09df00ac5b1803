#include "results/read/arena.h"

#include <jansson.h>
#include <pthread.h>
#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

enum { ARENA_BYTES = 16 << 10 };

/* jansson's allocator takes no context, so each thread finds its block here. */
static _Thread_local alignas(max_align_t) char block[ARENA_BYTES];
static _Thread_local size_t used = ARENA_BYTES;

static void *allocate(size_t size)
{
    if (size >= ARENA_BYTES - used)
        return malloc(size);
    void *memory = block + used;
    used += (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
    return memory;
}

static void release(void *memory)
{
    if ((uintptr_t)memory - (uintptr_t)block >= ARENA_BYTES)
        free(memory);
}

static void install(void)
{
    json_set_alloc_funcs(allocate, release);
    json_object_seed(0);
}

void fw_json_arena_install(void)
{
    static pthread_once_t installed = PTHREAD_ONCE_INIT;
    pthread_once(&installed, install);
}

void fw_json_arena_begin(void)
{
    used = 0;
}

void fw_json_arena_end(void)
{
    used = ARENA_BYTES;
}
