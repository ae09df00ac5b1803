#include "gpu/count/launch_key.h"

#include "base/hash_map.h"
#include "gpu/driver.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { WARP_THREADS = 32, MOST_COMPARED_ADDRESSES = 32, REMEMBERED_WORDS = 1024 };
enum { MOST_REMEMBERED_LAYOUTS = 32768 };

/* The values of cuda.h. */
enum { EXTRA_BUFFER = 1, EXTRA_BUFFER_SIZE = 2, POINTER_MEMORY_TYPE = 2, INVALID_VALUE = 1 };

/* CUDA's addresses lie between these. That leaves a word's top byte for its kind of memory. */
#define LOWEST_ADDRESS (UINT64_C(1) << 32)
#define ADDRESS_BITS 56

typedef struct {
    fw_launch_key *key;
    uint64_t addresses[MOST_COMPARED_ADDRESSES];
    size_t address_count;
} key_in_making;

static atomic_bool driver_hides_arguments;

const char *fw_launch_key_obstacle(void)
{
    return driver_hides_arguments ? "the driver does not describe kernels' arguments (install one "
                                    "for CUDA 12.4 or later)"
                                  : NULL;
}

/* 0 for a word that is no address. */
static unsigned memory_type_of(uint64_t word)
{
    static _Atomic uint64_t remembered[REMEMBERED_WORDS];
    if (word < LOWEST_ADDRESS || word >> ADDRESS_BITS)
        return 0;
    _Atomic uint64_t *slot = &remembered[fw_hash_word(0, word) % REMEMBERED_WORDS];
    const uint64_t known = atomic_load_explicit(slot, memory_order_relaxed);
    if ((known ^ word) << (64 - ADDRESS_BITS) == 0)
        return (unsigned)(known >> ADDRESS_BITS);
    unsigned type = 0;
    if (fw_cuda()->pointer_attribute(&type, POINTER_MEMORY_TYPE, word) != FW_CUDA_SUCCESS)
        type = 0;
    atomic_store_explicit(slot, word | (uint64_t)type << ADDRESS_BITS, memory_order_relaxed);
    return type;
}

static uint64_t word_without_address(key_in_making *making, uint64_t word)
{
    const unsigned type = memory_type_of(word);
    if (!type)
        return word;
    size_t earlier = 0;
    while (earlier < making->address_count && making->addresses[earlier] != word)
        earlier++;
    if (earlier == making->address_count && earlier < MOST_COMPARED_ADDRESSES)
        making->addresses[making->address_count++] = word;
    making->key->addresses = fw_hash_word(making->key->addresses, word);
    return fw_hash_word(type, earlier);
}

static bool add_argument(key_in_making *making, const char *bytes, size_t size)
{
    fw_launch_key *key = making->key;
    for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        if (!bytes || key->word_count == FW_MOST_ARGUMENT_WORDS)
            return false;
        memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
        word = word_without_address(making, word);
        key->words[key->word_count++] = (uint32_t)word;
        key->words[key->word_count++] = (uint32_t)(word >> 32);
    }
    return true;
}

static bool add_packed_arguments(key_in_making *making, void *const *extra)
{
    const char *bytes = NULL;
    const size_t *size = NULL;
    for (; *extra; extra += 2) {
        if ((uintptr_t)extra[0] == EXTRA_BUFFER)
            bytes = extra[1];
        else if ((uintptr_t)extra[0] == EXTRA_BUFFER_SIZE)
            size = extra[1];
    }
    return size && add_argument(making, bytes, *size);
}

typedef int parameter_describer(void *function, size_t index, size_t *offset, size_t *size);

/* How to ask for a function's parameters, and how many it has. Only an error shows where they end,
 * and errors take the driver microseconds, so this is remembered. */
typedef struct {
    uint64_t hash;
    parameter_describer *describe; /* NULL if none can */
    size_t count;
} parameter_layout;

/* The handle is a function's or a kernel's. */
static parameter_layout ask_for_layout(void *function)
{
    parameter_describer *const describers[] = {fw_cuda()->kernel_parameter,
                                               fw_cuda()->function_parameter};
    parameter_layout layout = {0};
    for (size_t i = 0; i < sizeof describers / sizeof *describers && layout.count == 0; i++) {
        size_t offset, size;
        int status;
        while ((status = describers[i](function, layout.count, &offset, &size)) == FW_CUDA_SUCCESS)
            layout.count++;
        if (status == INVALID_VALUE || layout.count > 0)
            layout.describe = status == INVALID_VALUE ? describers[i] : NULL;
        if (status == FW_CUDA_NOT_SUPPORTED)
            driver_hides_arguments = true;
    }
    return layout;
}

static bool is_layout_with_hash(const void *layout, const void *hash)
{
    return ((const parameter_layout *)layout)->hash == *(const uint64_t *)hash;
}

static parameter_layout layout_of(void *function, uint64_t hash)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static fw_hash_map layouts;
    pthread_mutex_lock(&lock);
    parameter_layout *kept = fw_hash_map_find(&layouts, hash, is_layout_with_hash, &hash);
    parameter_layout layout = kept ? *kept : ask_for_layout(function);
    if (!kept && layouts.count < MOST_REMEMBERED_LAYOUTS && fw_hash_map_reserve(&layouts) &&
        (kept = malloc(sizeof *kept))) {
        layout.hash = hash;
        *kept = layout;
        fw_hash_map_add(&layouts, hash, kept);
    }
    pthread_mutex_unlock(&lock);
    return layout;
}

/* Each size is asked for anew, since a handle and a name may return with another module. */
static bool add_listed_arguments(key_in_making *making, void *function, uint64_t function_hash,
                                 void *const *arguments)
{
    const parameter_layout layout = layout_of(function, function_hash);
    bool added = layout.describe != NULL;
    for (size_t i = 0, offset, size; added && i < layout.count; i++)
        added = layout.describe(function, i, &offset, &size) == FW_CUDA_SUCCESS &&
                add_argument(making, arguments[i], size);
    return added;
}

/* A name may end in the mark of the per-thread stream. */
static bool is_driver_function(const char *name, const char *function)
{
    const size_t length = strlen(function);
    return strncmp(name, function, length) == 0 &&
           (!name[length] || strcmp(name + length, "_ptsz") == 0);
}

static bool read_launch(const fw_cupti_call *call, fw_extended_launch *launch)
{
    const fw_plain_launch *plain = call->parameters;
    if (is_driver_function(call->function, "cuLaunchKernel"))
        *launch =
            (fw_extended_launch){&plain->sizes, plain->function, plain->arguments, plain->extra};
    else if (is_driver_function(call->function, "cuLaunchCooperativeKernel"))
        *launch = (fw_extended_launch){&plain->sizes, plain->function, plain->arguments, NULL};
    else if (is_driver_function(call->function, "cuLaunchKernelEx"))
        *launch = *(const fw_extended_launch *)call->parameters;
    else
        return false;
    return launch->sizes && launch->function && call->symbol;
}

bool fw_launch_key_of(const fw_cupti_call *call, fw_launch_key *key)
{
    fw_extended_launch launch;
    if (!read_launch(call, &launch))
        return false;
    const fw_launch_sizes *sizes = launch.sizes;
    const uint64_t threads = (uint64_t)sizes->block[0] * sizes->block[1] * sizes->block[2];
    const uint64_t block_warps = (threads + WARP_THREADS - 1) / WARP_THREADS;
    key->warps = (double)block_warps * sizes->grid[0] * sizes->grid[1] * sizes->grid[2];
    key->kernel = fw_hash_text(0, call->symbol);
    const uint64_t function =
        fw_hash_word(fw_hash_word(key->kernel, call->context_number), (uintptr_t)launch.function);
    key->grid = fw_hash_bytes(function, sizes, sizeof *sizes);
    key->addresses = key->word_count = 0;
    key_in_making making = {.key = key};
    if (launch.arguments)
        return add_listed_arguments(&making, launch.function, function, launch.arguments);
    return !launch.extra || add_packed_arguments(&making, launch.extra);
}
