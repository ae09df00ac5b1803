"""The real cuBLAS and cuSOLVER, from C, CuPy and PyTorch."""
import importlib.util
import shutil
import signal
import sys
import unittest

from harness import NO_GPU, parse_json, run, skip_without_gpu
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

    @unittest.skipUnless(importlib.util.find_spec("cupy"), "needs CuPy")
    def test_cupy_kernels_have_their_known_lengths(self) -> None:
        gpu = Profile(sys.executable, str(SOURCES / "foreign/cupy_kernels.py")).file["gpu"]
        self.assertEqual([(kernel["name"], kernel["launches"]) for kernel in gpu["kernels"]],
                         [("spin<2000000>", 10), ("spin<500000>", 20)])
        self.assert_between(gpu["kernels"][0]["seconds"], 20e-3, 20.2e-3)
        self.assert_between(gpu["kernels"][1]["seconds"], 10e-3, 10.1e-3)
        self.assert_between(gpu["kernel_seconds"], 30e-3, 30.3e-3)
        self.assertEqual({(copy["direction"], copy["pageable"]): copy["bytes"]
                          for copy in gpu["copies"]},
                         {("to_device", True): 2**25, ("to_host", False): 2**25})

    @unittest.skipUnless(importlib.util.find_spec("cupy"), "needs CuPy")
    def test_a_program_that_is_stopped_keeps_its_kernels(self) -> None:
        profile = Profile(sys.executable, str(SOURCES / "foreign/cupy_kernels.py"), "stop")
        self.assertEqual(profile.status, -signal.SIGTERM)
        self.assert_between(profile.file["gpu"]["busy_seconds"], 0.4, 0.404)

    @unittest.skipUnless(shutil.which("ncu"), "needs Nsight Compute")
    def test_nsight_compute_runs_under_the_profiler(self) -> None:
        profile = Profile("ncu", "--clock-control", "none", "--launch-count", "1", "--metrics",
                          "launch__grid_size", program("cuda_program"))
        if "ERR_NVGPUCTRPERM" in profile.stdout:
            self.skipTest("may not read the GPU's counters")
        self.assertRegex(profile.stdout, r"launch__grid_size +\d+")

    @unittest.skipUnless(importlib.util.find_spec("torch"), "needs PyTorch")
    def test_pytorch_keeps_its_own_profiler_and_agrees_with_it(self) -> None:
        profile = Profile(sys.executable, str(SOURCES / "foreign/torch_training.py"))
        theirs, kernels = parse_json(profile.stdout), profile.file["gpu"]["kernels"]
        self.assertEqual(sum(kernel["launches"] for kernel in kernels), theirs["launches"])
        self.assert_between(sum(kernel["seconds"] for kernel in kernels) / theirs["seconds"],
                            0.98, 1.02)
        self.assertIn("another tool is using CUPTI", profile.stderr)

    @unittest.skipUnless(BENCH.exists(), "needs lapack_bench")
    def test_every_routine_is_seen_as_the_benchmark_names_it(self) -> None:
        self.assert_sees_benchmark("cuda")
