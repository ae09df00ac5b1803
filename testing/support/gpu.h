/* A program's use of CUDA, for tests that run both on the fake driver and on a real card. It needs
 * no CUDA toolkit. A call that CUDA refuses ends the test program. */
#ifndef TEST_GPU_H
#define TEST_GPU_H

#include <stdbool.h>

bool test_gpu_is_fake(void);

/* Ends the program with status 77, a skip, unless there is a device. Makes no context. */
void test_gpu_require(void);
int test_gpu_count(void);

/* As cudaSetDevice. */
void test_gpu_use(int device);
bool test_gpu_is_active(int device);
/* The thread's device, or -1. */
int test_gpu_current(void);
/* As cudaDeviceReset. */
void test_gpu_reset(int device);

/* A new non-blocking stream. */
void *test_gpu_stream(void);

/* Each returns CUDA's status. */
int test_gpu_spin(void *stream, double seconds);
int test_gpu_fault(void *stream);
int test_gpu_wait(void *stream);
bool test_gpu_is_busy(void *stream);

/* A capture in the strictest mode. Its end says whether the graph is valid. */
void test_gpu_begin_capture(void *stream);
bool test_gpu_end_capture(void *stream);

/* Spends time on the host, by the fake clock or the real one. */
void test_sleep(double seconds);
/* The same for a test that bounds the time: beside a real card it spins, since sleeps overrun. */
void test_host_work(double seconds);
/* The test's own reading of the fake clock or the real one, in seconds. */
double test_clock(void);

#endif
