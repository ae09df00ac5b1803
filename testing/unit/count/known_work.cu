// Kernels whose flops and bytes are known. `known_work SCENARIO [LAUNCHES]` prints a checksum of
// what they computed, and on stderr the seconds of the last third of its launches.
#include <flopwatch.h>

#include <cublas_v2.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <thread>
#include <utility>

namespace
{

constexpr int BLOCKS = 1024, THREADS = 256, ORDER = 2048;
constexpr size_t LENGTH = size_t{1} << 26;

double *a, *b, *c;
int *steps_on_device;
cublasHandle_t blas;
cudaStream_t stream;

template <class T> __device__ void multiply_add(T *values, int steps)
{
    const size_t i = size_t{blockIdx.x} * THREADS + threadIdx.x;
    T x = values[i];
    for (int step = 0; step < steps; step++)
        x = x * T(0.999) + T(0.5);
    values[i] = x;
}

} // namespace

extern "C" {
__global__ void fp64(double *values, int steps)
{
    multiply_add(values, steps);
}

__global__ void fp32(float *values, int steps)
{
    multiply_add(values, steps);
}

__global__ void indirect(double *values, const int *steps)
{
    multiply_add(values, *steps);
}

__global__ void once(double *values)
{
    multiply_add(values, 100);
}

__global__ void triad(double *x, const double *y, const double *z)
{
    const size_t i = size_t{blockIdx.x} * THREADS + threadIdx.x;
    x[i] = y[i] + 3 * z[i];
}

__global__ void store(int *place, int value)
{
    *place = value;
}
}

template <int N> __global__ void numbered(double *values)
{
    multiply_add(values, 100 + N);
}

namespace
{

void gemm(cudaDataType type, cublasComputeType_t compute)
{
    const double wide[] = {1, 0};
    const float narrow[] = {1, 0};
    const bool is_wide = type == CUDA_R_64F;
    if (!blas && (cublasCreate(&blas) || cublasSetStream(blas, stream)))
        exit(1);
    cublasGemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, ORDER, ORDER, ORDER,
                 is_wide ? (const void *)wide : narrow, b, type, ORDER, c, type, ORDER,
                 is_wide ? (const void *)(wide + 1) : narrow + 1, a, type, ORDER, compute,
                 CUBLAS_GEMM_DEFAULT);
}

int run_fp64(void *, int64_t)
{
    fp64<<<BLOCKS, THREADS, 0, stream>>>(a, 1000);
    return 0;
}

int run_triad(void *, int64_t)
{
    triad<<<LENGTH / THREADS, THREADS, 0, stream>>>(a, b, c);
    return 0;
}

int run_hgemm(void *, int64_t)
{
    gemm(CUDA_R_16F, CUBLAS_COMPUTE_32F);
    return 0;
}

void plain(int)
{
    fw_gpu_begin("step", stream);
    fw_add_flops(1e6);
    run_triad(nullptr, 0);
    fw_begin("arithmetic");
    run_fp64(nullptr, 0);
    fp32<<<BLOCKS, THREADS, 0, stream>>>((float *)(a + LENGTH / 2), 1000);
    fw_end("arithmetic");
    fw_end("step");
}

void tensor(int)
{
    const struct {
        const char *name;
        cudaDataType type;
        cublasComputeType_t compute;
    } kinds[] = {{"fp64", CUDA_R_64F, CUBLAS_COMPUTE_64F},
                 {"tf32", CUDA_R_32F, CUBLAS_COMPUTE_32F_FAST_TF32},
                 {"fp16", CUDA_R_16F, CUBLAS_COMPUTE_32F}};
    for (const auto &kind : kinds) {
        fw_begin(kind.name);
        gemm(kind.type, kind.compute);
        fw_end(kind.name);
    }
}

// `indirect` does tenfold from its 41st launch on, with the same grid and arguments.
void varying(int launch)
{
    if (launch == 0)
        once<<<BLOCKS, THREADS, 0, stream>>>(a);
    store<<<1, 1, 0, stream>>>(steps_on_device, launch < 40 ? 1000 : 10000);
    indirect<<<BLOCKS, THREADS, 0, stream>>>(a, steps_on_device);
    // Memory binds these two, so they take the same time.
    fp64<<<LENGTH / THREADS, THREADS, 0, stream>>>(a, 1 + launch % 2);
    fp32<<<BLOCKS *(1 + launch % 2), THREADS, 0, stream>>>((float *)b, 1000);
}

void alternating(int launch)
{
    store<<<1, 1, 0, stream>>>(steps_on_device, launch % 2 ? 1000 : 10000);
    indirect<<<BLOCKS, THREADS, 0, stream>>>(a, steps_on_device);
}

void in_graph(int)
{
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    run_fp64(nullptr, 0);
    if (cudaStreamEndCapture(stream, &graph) || cudaGraphInstantiate(&executable, graph, 0))
        exit(1);
    cudaGraphLaunch(executable, stream);
}

void threads(int)
{
    std::thread other([] { fp32<<<BLOCKS, THREADS, 0, cudaStreamPerThread>>>((float *)b, 1000); });
    run_fp64(nullptr, 0);
    other.join();
    cudaDeviceSynchronize();
}

template <int... N> void launch_numbered(std::integer_sequence<int, N...>)
{
    for (void (*kernel)(double *) : {numbered<N>...})
        kernel<<<BLOCKS, THREADS, 0, stream>>>(a);
}

template <int COUNT> void distinct(int)
{
    launch_numbered(std::make_integer_sequence<int, COUNT>());
}

void suite(int)
{
    fw_suite cases = {};
    cases.json = "suite.json";
    const std::pair<const char *, fw_callback> runs[] = {
        {"fp64", run_fp64}, {"triad", run_triad}, {"hgemm", run_hgemm}};
    for (const auto &[name, run] : runs) {
        fw_benchmark benchmark = {};
        benchmark.run = run;
        benchmark.stream = stream;
        benchmark.count = true;
        fw_suite_measure(&cases, name, &benchmark, 0, 0);
    }
    fw_suite_finish(&cases);
}

} // namespace

int main(int argc, char **argv)
{
    const std::pair<std::string, void (*)(int)> scenarios[] = {
        {"plain", plain},    {"tensor", tensor},    {"varying", varying},
        {"graph", in_graph}, {"threads", threads},  {"alternating", alternating},
        {"suite", suite},    {"four", distinct<4>}, {"hundred", distinct<100>}};
    fw_begin("setup");
    if (cudaMalloc(&a, 3 * LENGTH * sizeof *a) || cudaMalloc(&steps_on_device, sizeof(int)))
        return 77;
    b = a + LENGTH;
    c = b + LENGTH;
    cudaMemset(a, 0x3c, 3 * LENGTH * sizeof *a);
    cudaStreamCreate(&stream);
    cudaDeviceSynchronize();
    fw_end("setup");

    const int launches = argc > 2 ? atoi(argv[2]) : 1;
    for (const auto &[name, scenario] : scenarios) {
        if (argc < 2 || name != argv[1])
            continue;
        // The last third is after all of a long run's counting.
        auto start = std::chrono::steady_clock::now();
        for (int launch = 0; launch < launches; launch++) {
            if (launch == 2 * launches / 3 && !cudaDeviceSynchronize())
                start = std::chrono::steady_clock::now();
            scenario(launch);
        }
        double checksum;
        if (cudaDeviceSynchronize() || cudaMemcpy(&checksum, a, sizeof checksum, cudaMemcpyDefault))
            return 1;
        const std::chrono::duration<double> last_third = std::chrono::steady_clock::now() - start;
        printf("%a\n", checksum);
        fprintf(stderr, "last third %.6f\n", last_third.count());
        return 0;
    }
    return 2;
}
