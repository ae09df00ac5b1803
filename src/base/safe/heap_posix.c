/* The heap of safe sections, and the C library's functions that allocate. */
#include "base/safe/section.h"
#include "base/safe/substitutes.h"

#include <errno.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

/* A block's size is a multiple of 16 bytes up to 1 KiB, and beyond that a power of two, of which
 * only the touched pages cost memory. */
enum { HEAP_GRAIN = 16, HEAP_FINE_CLASSES = 64, HEAP_CLASSES = HEAP_FINE_CLASSES + 40 };
enum { HEAP_MOST_CHUNKS = 256, HEAP_RESERVE_BYTES = 4 << 20, HEAP_PIECE_BYTES = 1 << 20 };

typedef struct heap_header {
    _Alignas(HEAP_GRAIN) size_t size_class;
    struct heap_header *next_free;
} heap_header;

/* The first chunk is static, so a program that has used up its memory still gets a report. */
static _Alignas(HEAP_GRAIN) char heap_reserve[HEAP_RESERVE_BYTES];

/* Any thread reads the chunks; the rest belongs to the one in the section. */
static struct {
    char *start;
    size_t size;
} heap_chunks[HEAP_MOST_CHUNKS];
static atomic_size_t heap_chunk_count;
static size_t heap_chunk_used, heap_bytes;
static heap_header *heap_free_lists[HEAP_CLASSES];

static size_t heap_class_bytes(size_t size_class)
{
    return size_class <= HEAP_FINE_CLASSES
               ? size_class * HEAP_GRAIN
               : (size_t)HEAP_FINE_CLASSES * HEAP_GRAIN << (size_class - HEAP_FINE_CLASSES);
}

static bool heap_owns(const void *block)
{
    for (size_t i = heap_chunk_count; i-- > 0;)
        if ((uintptr_t)block - (uintptr_t)heap_chunks[i].start < heap_chunks[i].size)
            return true;
    return false;
}

static bool heap_add_chunk(size_t least)
{
    const size_t count = heap_chunk_count;
    size_t size = HEAP_RESERVE_BYTES + heap_bytes / 16 / HEAP_GRAIN * HEAP_GRAIN;
    size = least > size ? least : size;
    if (count == HEAP_MOST_CHUNKS)
        return false;
    char *start = count == 0 && size == HEAP_RESERVE_BYTES
                      ? heap_reserve
                      : mmap(NULL, size, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED)
        return false;
    heap_chunks[count].start = start;
    heap_chunks[count].size = size;
    heap_chunk_used = 0;
    heap_bytes += size;
    heap_chunk_count = count + 1;
    return true;
}

static void *heap_take(size_t size, bool zeroed)
{
    size_t size_class = size <= heap_class_bytes(HEAP_FINE_CLASSES)
                            ? (size + !size + HEAP_GRAIN - 1) / HEAP_GRAIN
                            : HEAP_FINE_CLASSES;
    while (size_class < HEAP_CLASSES && heap_class_bytes(size_class) < size)
        size_class++;
    if (size_class == HEAP_CLASSES) {
        errno = ENOMEM;
        return NULL;
    }
    heap_header *header = heap_free_lists[size_class];
    if (header) {
        heap_free_lists[size_class] = header->next_free;
        return zeroed ? memset(header + 1, 0, size) : header + 1;
    }
    const size_t bytes = sizeof *header + heap_class_bytes(size_class), count = heap_chunk_count;
    if ((count == 0 || heap_chunks[count - 1].size - heap_chunk_used < bytes) &&
        !heap_add_chunk(bytes))
        return NULL;
    header = (heap_header *)(heap_chunks[heap_chunk_count - 1].start + heap_chunk_used);
    heap_chunk_used += bytes;
    header->size_class = size_class;
    return header + 1;
}

/* Hands the whole pages of a large piece back to the system. */
static void heap_drop_pages(char *start, size_t size)
{
    const size_t page = (size_t)getpagesize(), skipped = -(uintptr_t)start % page;
    if (size >= HEAP_PIECE_BYTES)
        madvise(start + skipped, (size - skipped) / page * page, MADV_DONTNEED);
}

void *fw_safe_malloc(size_t size)
{
    return fw_in_safe_section() ? heap_take(size, false) : (malloc)(size);
}

void *fw_safe_calloc(size_t count, size_t size)
{
    if (!fw_in_safe_section())
        return (calloc)(count, size);
    size_t bytes;
    return heap_take(__builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes, true);
}

void fw_safe_free(void *block)
{
    if (!block)
        return;
    if (!fw_in_safe_section()) {
        if (!heap_owns(block))
            (free)(block);
    } else if (heap_owns(block)) {
        heap_header *header = (heap_header *)block - 1;
        heap_drop_pages(block, heap_class_bytes(header->size_class));
        header->next_free = heap_free_lists[header->size_class];
        heap_free_lists[header->size_class] = header;
    } else {
        /* It cannot go back to libc. A pointer to it keeps leak checkers from blaming the user. */
        void **kept = heap_take(sizeof *kept, false);
        if (kept)
            *kept = block;
    }
}

void *fw_safe_realloc(void *block, size_t size)
{
    const bool own = heap_owns(block);
    if (!own && !fw_in_safe_section())
        return (realloc)(block, size);
    const size_t old =
        own ? heap_class_bytes(((heap_header *)block - 1)->size_class) : malloc_usable_size(block);
    if (block && size <= old)
        return block;
    char *larger = fw_safe_malloc(size);
    if (!larger)
        return NULL;
    /* Piece by piece, so that a long list is never in memory twice. */
    for (size_t done = 0; block && done < old; done += HEAP_PIECE_BYTES) {
        const size_t piece = old - done < HEAP_PIECE_BYTES ? old - done : HEAP_PIECE_BYTES;
        memcpy(larger + done, (char *)block + done, piece);
        if (own)
            heap_drop_pages((char *)block + done, piece);
    }
    fw_safe_free(block);
    return larger;
}

char *fw_safe_strndup(const char *text, size_t most)
{
    const size_t length = strnlen(text, most);
    char *copy = fw_safe_malloc(length + 1);
    if (!copy)
        return NULL;
    copy[length] = '\0';
    return memcpy(copy, text, length);
}

char *fw_safe_strdup(const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = fw_safe_malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}

int fw_safe_asprintf(char **text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    *text = length < 0 ? NULL : fw_safe_malloc((size_t)length + 1);
    if (!*text)
        return -1;
    va_start(arguments, format);
    vsnprintf(*text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return length;
}

typedef int item_order(const void *, const void *);

/* `spare` holds half of the items. */
static void merge_sort_items(char *items, size_t count, size_t size, item_order *compare,
                             char *spare)
{
    if (count < 2)
        return;
    const size_t half = count / 2 * size;
    char *right = items + half, *const end = items + count * size;
    merge_sort_items(items, count / 2, size, compare, spare);
    merge_sort_items(right, count - count / 2, size, compare, spare);
    if (compare(right - size, right) <= 0)
        return;
    const char *left = memcpy(spare, items, half);
    for (; left < spare + half; items += size) {
        const bool from_right = right < end && compare(left, right) > 0;
        memcpy(items, from_right ? right : left, size);
        if (from_right)
            right += size;
        else
            left += size;
    }
}

/* glibc's allocates. Like that one, this keeps equal items in their order. */
void fw_safe_qsort(void *items, size_t count, size_t size, item_order *compare)
{
    if (count < 2)
        return;
    char *spare = fw_in_safe_section() ? heap_take(count / 2 * size, false) : NULL;
    if (spare)
        merge_sort_items(items, count, size, compare, spare);
    else
        (qsort)(items, count, size, compare);
    fw_safe_free(spare);
}
