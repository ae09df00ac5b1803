#ifndef BENCH_MEASURE_KERNELS_H
#define BENCH_MEASURE_KERNELS_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One thread that waits on the global timer. */
cudaError_t launch_spin(cudaStream_t stream, int microseconds);

/* Full-mantissa values in (-1, 1). */
cudaError_t launch_randomise(cudaStream_t stream, double *values, size_t count);

/* These only read, only write, and do both. */
cudaError_t launch_read(cudaStream_t stream, double *values, size_t count);
cudaError_t launch_write(cudaStream_t stream, double *values, size_t count);
cudaError_t launch_triad(cudaStream_t stream, double *a, const double *b, const double *c,
                         size_t count);
cudaError_t launch_transpose(cudaStream_t stream, double *to, const double *from, int order);

/* `steps` dependent operations on each of HORNER_VALUES values. */
enum { HORNER_VALUES = 1 << 18 };
cudaError_t launch_horner(cudaStream_t stream, double *values, int steps);

#ifdef __cplusplus
}
#endif

#endif
