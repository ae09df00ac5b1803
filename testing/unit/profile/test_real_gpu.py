"""The real cuBLAS and cuSOLVER, from C, CuPy and PyTorch."""
import importlib.util
import sys
import unittest

from harness import NO_GPU, run, skip_without_gpu
from profiling import BENCH, SOURCES, Profile, ProfileTest, program


def setUpModule() -> None:
    if run(program("cuda_program")).returncode == NO_GPU:
        skip_without_gpu()


class RealGpu(ProfileTest):
    def test_c_program(self) -> None:
        profile = self.unchanged(program("cuda_program"))
        self.assertEqual(profile.calls(), {
            "dgemm m=2048 n=2048 k=2048": 5, "dgemm m=2048 n=2048 k=2048 transa=T": 1,
            "dgemm m=10 n=20 k=30 transa=T ldb=40": 1, "dgemm m=8 n=9 k=10 transb=T batch=11": 1,
            "dgemm m=12 n=13 k=14": 1, "dgemm m=4 n=5 k=6 batch=7": 1,
            "dtrmm m=15 n=16 side=R uplo=U transa=T diag=U": 1, "daxpy n=100 incx=2": 1,
            "dnrm2 n=200": 1, "dgemm m=64 n=64 k=64": 3, "dgemm m=16 n=32 k=48": 1,
            "dgemm m=32 n=16 k=48 transb=T": 1, "dpotrf n=500 uplo=U lda=2048": 1,
            "dpotrs n=500 k=3 uplo=U lda=2048": 1, "dgetrf m=300 n=200": 1})
        self.assertEqual(profile.calls("failed"), {"dgemv m=50 n=60": 1})
        untimed = {case["case"]: case.get("untimed_calls", 0) for case in profile.cases}
        self.assertEqual({name: count for name, count in untimed.items() if count},
                         {"dgemm m=64 n=64 k=64": 2})
        # No card does 200 TFLOP/s in double precision, but a launch alone would seem to.
        self.assertLess(profile.case("dgemm m=2048 n=2048 k=2048")["gflops"], 200e3)

    @unittest.skipUnless(BENCH.exists(), "needs lapack_bench")
    def test_a_call_takes_as_long_as_in_the_benchmark(self) -> None:
        name = "dgemm m=2048 n=2048 k=2048"
        profiled = Profile(program("cuda_program")).case(name)["min_seconds"]
        self.run_program(str(BENCH), name, "--backend", "cuda", "--json", "timed.json")
        self.assert_between(profiled / self.load("timed.json")["cases"][0]["seconds"], 0.9, 1.1)

    @unittest.skipUnless(importlib.util.find_spec("cupy"), "needs CuPy")
    def test_cupy(self) -> None:
        profile = self.unchanged(sys.executable, str(SOURCES / "foreign/cupy_calls.py"))
        self.assert_gpu_calls(profile, {
            "dgemm m=4096 n=2048 k=1024": 7, "sgemm m=4096 n=2048 k=1024": 1,
            "dgemm m=32 n=32 k=32 batch=10": 1, "dpotrf n=300 uplo=U": 3, "dgetrf m=300 n=300": 1,
            "dgetrs n=300 k=4": 1, "dsyevd n=300 jobz=V": 1, "dgeqrf m=200 n=100": 1,
            "dgesvd m=200 n=100 jobu=A jobvt=O": 1, "dorgqr m=200 n=100 k=100": 1,
            "dgeev n=50 jobvr=V": 1})

    @unittest.skipUnless(importlib.util.find_spec("torch"), "needs PyTorch")
    def test_pytorch(self) -> None:
        profile = self.unchanged(sys.executable, str(SOURCES / "foreign/torch_calls.py"))
        large = "gemm m=4096 n=2048 k=1024"
        self.assert_gpu_calls(profile, {
            f"d{large}": 7, f"s{large}": 1, f"h{large}": 1, f"bf16{large}": 1, f"tf32{large}": 2,
            "dgemm m=32 n=32 k=32 batch=10": 1, "hgemm m=512 n=2048 k=1024 transa=T": 1,
            "dpotrf n=300": 3, "dgetrf m=300 n=300": 1, "dsyevd n=300 jobz=V": 1,
            "dgesvdj m=200 n=100 jobz=V": 1, "dgemv m=1024 n=2048 trans=T": 1, "ddot n=1024": 1,
            "dgemm m=300 n=300 k=300": 2})
        self.assertEqual(profile.case("dgemm m=300 n=300 k=300")["untimed_calls"], 1)

    @unittest.skipUnless(BENCH.exists(), "needs lapack_bench")
    def test_every_routine_is_seen_as_the_benchmark_names_it(self) -> None:
        self.assert_sees_benchmark("cuda")
