#include "kernels.h"

#include <cstdint>

constexpr unsigned block_threads = 256;

static unsigned blocks_for(size_t count)
{
    return unsigned((count + block_threads - 1) / block_threads);
}

static __device__ size_t thread_index()
{
    return size_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

static __device__ uint64_t global_nanoseconds()
{
    uint64_t now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
}

static __global__ void spin(uint64_t nanoseconds)
{
    const uint64_t end = global_nanoseconds() + nanoseconds;
    while (global_nanoseconds() < end)
        ;
}

static __global__ void randomise(double *values, size_t count)
{
    const size_t i = thread_index();
    const double scrambled = 1e5 * sin(double(i + 1));
    if (i < count)
        values[i] = scrambled - trunc(scrambled) + 1e-5 * cos(double(i));
}

/* The store never happens, and only keeps the load. */
static __global__ void read_pairs(double2 *pairs, size_t count)
{
    const size_t i = thread_index();
    if (i < count && pairs[i].x + pairs[i].y == 1e300)
        pairs[i].x = 0;
}

static __global__ void write_pairs(double2 *pairs, size_t count)
{
    const size_t i = thread_index();
    if (i < count)
        pairs[i] = {0.3 * double(i), 0.7 * double(i)};
}

static __global__ void triad(double *a, const double *b, const double *c, size_t count)
{
    const size_t i = thread_index();
    if (i < count)
        a[i] = b[i] + 0.3 * c[i];
}

static __global__ void transpose(double *to, const double *from, size_t order)
{
    const size_t i = thread_index();
    if (i < order * order)
        to[i % order * order + i / order] = from[i];
}

static __global__ void horner(double *values, int steps)
{
    const double x = values[thread_index()];
    double sum = 0;
    for (int step = 0; step < steps; step++)
        sum = sum * x + 0.3;
    values[HORNER_VALUES + thread_index()] = sum;
}

cudaError_t launch_spin(cudaStream_t stream, int microseconds)
{
    spin<<<1, 1, 0, stream>>>(uint64_t(microseconds) * 1000);
    return cudaGetLastError();
}

cudaError_t launch_randomise(cudaStream_t stream, double *values, size_t count)
{
    randomise<<<blocks_for(count), block_threads, 0, stream>>>(values, count);
    return cudaGetLastError();
}

cudaError_t launch_read(cudaStream_t stream, double *values, size_t count)
{
    read_pairs<<<blocks_for(count / 2), block_threads, 0, stream>>>(
        reinterpret_cast<double2 *>(values), count / 2);
    return cudaGetLastError();
}

cudaError_t launch_write(cudaStream_t stream, double *values, size_t count)
{
    write_pairs<<<blocks_for(count / 2), block_threads, 0, stream>>>(
        reinterpret_cast<double2 *>(values), count / 2);
    return cudaGetLastError();
}

cudaError_t launch_triad(cudaStream_t stream, double *a, const double *b, const double *c,
                         size_t count)
{
    triad<<<blocks_for(count), block_threads, 0, stream>>>(a, b, c, count);
    return cudaGetLastError();
}

cudaError_t launch_transpose(cudaStream_t stream, double *to, const double *from, int order)
{
    transpose<<<blocks_for(size_t(order) * order), block_threads, 0, stream>>>(to, from, order);
    return cudaGetLastError();
}

cudaError_t launch_horner(cudaStream_t stream, double *values, int steps)
{
    horner<<<blocks_for(HORNER_VALUES), block_threads, 0, stream>>>(values, steps);
    return cudaGetLastError();
}
