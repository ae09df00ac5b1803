/* The work that every method is asked to time. */
#ifndef BENCH_MEASURE_WORKLOADS_H
#define BENCH_MEASURE_WORKLOADS_H

#include <flopwatch.h>

typedef enum { SPIN, READ, WRITE, TRIAD, TRANSPOSE, HORNER, DGEMM, DGETRF } workload_kind;

typedef struct {
    workload_kind kind;
    int size; /* microseconds, the doubles in a vector, steps, or the order of the matrices */
} workload;

/* Makes the stream and the libraries' handles, and prints the card's name. */
void start_gpu(void);

/* A capturable benchmark with enough copies. Its operands last until the next is prepared. */
fw_benchmark prepare_workload(workload work);

/* What one call must move to or from memory; 0 unless that bounds it. */
double workload_bytes(workload work);

void print_workload(workload work);

/* Ends the program unless a CUDA, cuBLAS, cuSOLVER or CUPTI call returned 0. */
#define MUST(call) must_succeed((int)(call), #call)
void must_succeed(int status, const char *call);

#endif
