#include "support/test.h"

#include "base/safe/section.h"
#include "base/safe/substitutes.h"

#include <stdint.h>

static uint32_t next_random(void)
{
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 33);
}

static bool is_filled(const char *block, size_t size, char byte)
{
    return size == 0 || (block[0] == byte && memcmp(block, block + 1, size - 1) == 0);
}

TEST(blocks_keep_their_bytes_in_and_out_of_sections)
{
    enum { BLOCKS = 50 };
    char *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    for (int step = 0; step < 3000; step++) {
        const size_t i = next_random() % BLOCKS;
        const size_t size = 1 + next_random() % (step % 40 ? 2000 : 3 << 20);
        const bool in_section = next_random() % 4 != 0;
        if (in_section)
            fw_safe_begin();
        assert_true(is_filled(blocks[i], sizes[i], (char)i));
        if (next_random() % 2) {
            blocks[i] = realloc(blocks[i], size);
            assert_true(is_filled(blocks[i], size < sizes[i] ? size : sizes[i], (char)i));
        } else {
            free(blocks[i]);
            blocks[i] = calloc(size, 1);
            assert_true(is_filled(blocks[i], size, 0));
        }
        assert_int_equal((uintptr_t)blocks[i] % _Alignof(long double), 0);
        memset(blocks[i], (int)i, sizes[i] = size);
        if (in_section)
            fw_safe_end();
    }
    for (size_t i = 0; i < BLOCKS; i++)
        free(blocks[i]);
}

static int by_thousands(const void *first, const void *second)
{
    return *(const int *)first / 1000 - *(const int *)second / 1000;
}

TEST(a_section_s_sort_keeps_equal_items_in_order)
{
    int items[200];
    fw_safe_begin();
    for (int count = 0; count < 200; count++) {
        for (int i = 0; i < count; i++)
            items[i] = (int)(next_random() % 20) * 1000 + i;
        qsort(items, (size_t)count, sizeof *items, by_thousands);
        for (int i = 1; i < count; i++)
            assert_true(items[i - 1] < items[i]);
    }
    fw_safe_end();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_keep_their_bytes_in_and_out_of_sections),
        cmocka_unit_test(a_section_s_sort_keeps_equal_items_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
