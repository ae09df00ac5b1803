#include "engine/operands/view.h"

fw_view fw_view_dense(void *data, fw_precision precision, int64_t rows, int64_t columns)
{
    const int64_t bytes = fw_precisions[precision].bytes;
    return (fw_view){.data = data,
                     .precision = precision,
                     .rows = rows,
                     .columns = columns,
                     .batch = 1,
                     .row_step = bytes,
                     .column_step = rows * bytes,
                     .first_diagonal = -FW_ALL_DIAGONALS,
                     .last_diagonal = FW_ALL_DIAGONALS};
}

int64_t fw_view_bytes(const fw_view *view)
{
    return view->batch_step < view->row_step ? view->columns * view->column_step
                                             : view->batch * view->batch_step;
}

fw_view fw_view_op(fw_view view, char trans)
{
    if (trans == 'N')
        return view;
    fw_view turned = fw_view_band(view, -view.last_diagonal, -view.first_diagonal);
    turned.rows = view.columns;
    turned.columns = view.rows;
    turned.row_step = view.column_step;
    turned.column_step = view.row_step;
    turned.conjugate = view.conjugate != (trans == 'C');
    return turned;
}

fw_view fw_view_band(fw_view view, int64_t first_diagonal, int64_t last_diagonal)
{
    view.first_diagonal = first_diagonal;
    view.last_diagonal = last_diagonal;
    return view;
}

fw_view fw_view_triangle(fw_view view, char uplo, char diag)
{
    view.unit = diag == 'U';
    view.mirror = 0;
    const int64_t gap = view.unit;
    return uplo == 'U' ? fw_view_band(view, gap, FW_ALL_DIAGONALS)
                       : fw_view_band(view, -FW_ALL_DIAGONALS, -gap);
}

fw_view fw_view_block(fw_view view, int64_t row, int64_t column, int64_t rows, int64_t columns)
{
    if (rows > 0 && columns > 0)
        view.data = fw_view_address(&view, (fw_place){.row = row, .column = column});
    view.rows = rows;
    view.columns = columns;
    view.unit = false;
    view.mirror = 0;
    return fw_view_band(view, -FW_ALL_DIAGONALS, FW_ALL_DIAGONALS);
}

fw_view fw_view_reversed(fw_view view)
{
    if (view.rows > 0 && view.columns > 0)
        view.data = fw_view_address(&view, (fw_place){0, view.rows - 1, view.columns - 1});
    view.row_step = -view.row_step;
    view.column_step = -view.column_step;
    const int64_t corner = view.columns - view.rows;
    return fw_view_band(view, corner - view.last_diagonal, corner - view.first_diagonal);
}

fw_view fw_view_as_qr(fw_view view, const fw_routine *routine, bool is_matrix)
{
    if (is_matrix && routine->below_diagonal)
        view = fw_view_block(view, 1, 0, view.rows - 1, view.columns - 1);
    if (is_matrix && routine->by_rows)
        view = fw_view_op(view, 'C');
    return routine->from_the_end ? fw_view_reversed(view) : view;
}
