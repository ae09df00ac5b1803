#include "preload/record/matmul.h"

#include <string.h>

/* The arguments, and the values of cublasLt.h. */
enum { MATMUL_WORD = 1, A_WORD = 4, B_WORD = 6, D_WORD = 11, STREAM_WORD = 15 };
enum { MATMUL_COMPUTE = 0, MATMUL_TRANSA = 3, MATMUL_TRANSB = 4 };
enum { LAYOUT_TYPE, LAYOUT_ORDER, LAYOUT_ROWS, LAYOUT_COLUMNS, LAYOUT_STRIDE, LAYOUT_BATCH };
enum { ORDER_COLUMNS, ORDER_ROWS };

typedef int attribute_getter(void *descriptor, int attribute, void *value, size_t size,
                             size_t *written);

typedef struct {
    int64_t type, order, rows, columns, stride, batch;
} matrix_layout;

/* Negative if it cannot be read, which makes the call an illegal one. */
static int64_t read_attribute(attribute_getter *get, const fw_frame *frame, size_t word,
                              int attribute, size_t size)
{
    void *descriptor = (void *)fw_word_at(frame, fw_word_offset(word));
    int64_t value = 0;
    size_t written;
    return get && descriptor && get(descriptor, attribute, &value, size, &written) == 0 ? value
                                                                                        : -1;
}

static matrix_layout read_layout(attribute_getter *get, const fw_frame *frame, size_t word)
{
    matrix_layout layout = {read_attribute(get, frame, word, LAYOUT_TYPE, 4),
                            read_attribute(get, frame, word, LAYOUT_ORDER, 4),
                            read_attribute(get, frame, word, LAYOUT_ROWS, 8),
                            read_attribute(get, frame, word, LAYOUT_COLUMNS, 8),
                            read_attribute(get, frame, word, LAYOUT_STRIDE, 8),
                            read_attribute(get, frame, word, LAYOUT_BATCH, 4)};
    if (layout.order > ORDER_ROWS)
        layout.stride = 0; /* tiles have no leading dimension in gemm's sense */
    return layout;
}

/* An operand that is stored the other way than the result is in effect transposed. */
static int64_t effective_transpose(int64_t transpose, const matrix_layout *operand,
                                   const matrix_layout *result)
{
    return (operand->order == ORDER_ROWS) == (result->order == ORDER_ROWS) ? transpose : !transpose;
}

void *fw_matmul_read(const fw_argument_map *map, const fw_frame *frame, fw_shape_key *key)
{
    attribute_getter *get = map->library.get_matmul;
    const int64_t compute = read_attribute(get, frame, MATMUL_WORD, MATMUL_COMPUTE, 4);
    const int64_t transa = read_attribute(get, frame, MATMUL_WORD, MATMUL_TRANSA, 4);
    const int64_t transb = read_attribute(get, frame, MATMUL_WORD, MATMUL_TRANSB, 4);
    const matrix_layout a = read_layout(map->library.get_layout, frame, A_WORD);
    const matrix_layout b = read_layout(map->library.get_layout, frame, B_WORD);
    const matrix_layout d = read_layout(map->library.get_layout, frame, D_WORD);

    /* In the order of the entry's names. */
    const int64_t values[FW_MOST_FIELDS] = {d.order == ORDER_ROWS ? FW_ROW_MAJOR : 0,
                                            a.type,
                                            compute,
                                            effective_transpose(transa, &a, &d),
                                            effective_transpose(transb, &b, &d),
                                            d.rows,
                                            d.columns,
                                            transa ? a.rows : a.columns,
                                            a.stride,
                                            b.stride,
                                            d.stride,
                                            d.batch};
    memcpy(key->values, values, sizeof values);
    return (void *)fw_word_at(frame, fw_word_offset(STREAM_WORD));
}
