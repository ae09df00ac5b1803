#include "backends/cuda/kernels.h"

#include <algorithm>

namespace
{

constexpr int64_t block_threads = 256, most_blocks = 8192;
constexpr int64_t busy_threads = 1 << 18, most_parts = 1024, coalesced_parts = 16;

unsigned blocks_for(int64_t items)
{
    return static_cast<unsigned>(
        std::min((items + block_threads - 1) / block_threads, most_blocks));
}

__device__ int64_t first_item()
{
    return blockIdx.x * block_threads + threadIdx.x;
}

__device__ int64_t item_step()
{
    return gridDim.x * block_threads;
}

/* Neighbouring items are neighbours in memory. */
__device__ fw_place place_of(int64_t item, int64_t rows, int64_t columns, bool down)
{
    const int64_t inner = down ? rows : columns, outer = down ? columns : rows;
    const int64_t line = item / inner, along = item - line * inner;
    const int64_t member = line < outer ? 0 : line / outer, across = line - member * outer;
    return {member, down ? along : across, down ? across : along};
}

__global__ void apply_step(const fw_step step, const fw_view view)
{
    const int64_t items = view.batch * view.rows * view.columns;
    for (int64_t item = first_item(); item < items; item += item_step()) {
        const fw_place place = place_of(item, view.rows, view.columns, fw_view_runs_down(&view));
        const int64_t diagonal = place.column - place.row;
        if (diagonal >= view.first_diagonal && diagonal <= view.last_diagonal)
            fw_step_element(&step, step.kind, &view, view.precision, place);
    }
}

/* A thread sums every parts-th column of one row. */
__global__ void sum_parts(const fw_view view, const fw_view factor, int64_t parts, const fw_sum *x,
                          fw_sum *y)
{
    const int64_t results = view.batch * view.rows;
    for (int64_t item = first_item(); item < results * parts; item += item_step()) {
        fw_place place = place_of(item, view.rows, parts, fw_view_runs_down(&view));
        const int64_t part = place.column;
        const fw_span span = fw_view_row_span(&view, place.row);
        fw_sum sum = {0, 0, 0};
        for (place.column = span.first + part; place.column < span.end; place.column += parts)
            fw_sum_add_product(
                &sum, fw_view_term(&view, factor.data ? &factor : nullptr, view.precision, place),
                x[place.member * view.columns + place.column], fw_is_complex(view.precision));
        y[part * results + place.member * view.rows + place.row] = sum;
    }
}

/* In a fixed order, so that a residual is the same in every run. */
__global__ void add_parts(int64_t results, int64_t parts, fw_sum *y)
{
    for (int64_t item = first_item(); item < results; item += item_step()) {
        fw_sum sum = {0, 0, 0};
        for (int64_t part = 0; part < parts; part++)
            fw_sum_add_product(&sum, fw_value_of(1, 0), y[part * results + item], true);
        y[item] = sum;
    }
}

__global__ void widen(const int32_t *from, int64_t *to, int64_t count)
{
    for (int64_t item = first_item(); item < count; item += item_step())
        to[item] = from[item];
}

} // namespace

cudaError_t fw_queue_step(const fw_step *step, const fw_view *view, cudaStream_t stream)
{
    const unsigned blocks = blocks_for(view->batch * view->rows * view->columns);
    apply_step<<<blocks, block_threads, 0, stream>>>(*step, *view);
    return cudaGetLastError();
}

int64_t fw_multiply_parts(const fw_view *view)
{
    const int64_t wanted = std::max(busy_threads / (view->batch * view->rows),
                                    fw_view_runs_down(view) ? 1 : coalesced_parts);
    return std::min({wanted, view->columns / 32 + 1, most_parts});
}

cudaError_t fw_queue_multiply(const fw_view *view, const fw_view *factor, const fw_sum *x,
                              fw_sum *y, cudaStream_t stream)
{
    const int64_t results = view->batch * view->rows, parts = fw_multiply_parts(view);
    sum_parts<<<blocks_for(results * parts), block_threads, 0, stream>>>(
        *view, factor ? *factor : fw_view{}, parts, x, y);
    if (parts > 1)
        add_parts<<<blocks_for(results), block_threads, 0, stream>>>(results, parts, y);
    return cudaGetLastError();
}

cudaError_t fw_queue_widen(const int32_t *from, int64_t *to, int64_t count, cudaStream_t stream)
{
    widen<<<blocks_for(count), block_threads, 0, stream>>>(from, to, count);
    return cudaGetLastError();
}
