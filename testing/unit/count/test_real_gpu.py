"""A real card's counters, against work that is known."""
import importlib.util
import os
import sys
import unittest
from pathlib import Path

from harness import ProgramTest, Record, regions_by_path

FLOPWATCH, KNOWN_WORK, OPENACC = (os.environ[name] for name in ("FLOPWATCH_PROGRAM", "KNOWN_WORK",
                                                                "OPENACC"))
THREADS, LENGTH, GEMM_FLOPS = 1024 * 256, 2**26, 2 * 2048**3


class RealGpu(ProgramTest):
    def count(self, scenario: str, launches: int) -> dict[str, Record]:
        self.done = self.run_program(KNOWN_WORK, scenario, str(launches), FLOPWATCH_COUNT="1",
                                     FLOPWATCH_OUTPUT="counted.json,stderr")
        self.file = self.load("counted.json")
        self.assertNotIn("obstacle", self.file["gpu"]["counting"])
        self.regions = regions_by_path(self.file["gpu"]["counting"])
        return {kernel["symbol"]: kernel for kernel in self.file["gpu"]["kernels"]}

    def assert_each(self, record: Record, key: str, value: float, error: float = 0.005) -> None:
        self.assertIn("counted", record, self.done.stderr)
        counted = record["counted"]
        self.assertGreater(counted["launches"], 0.8 * record["launches"], self.done.stderr)
        self.assertAlmostEqual(counted[key] / counted["launches"] / value, 1, delta=error)

    def test_flops_and_bytes(self) -> None:
        kernels = self.count("plain", 20)
        self.assert_each(kernels["fp64"], "fp64_flops", 2000 * THREADS)
        self.assert_each(kernels["fp32"], "fp32_flops", 2000 * THREADS)
        self.assert_each(kernels["triad"], "flops", 2 * LENGTH)
        self.assert_each(kernels["triad"], "bytes", 24 * LENGTH, 0.03)
        self.assertEqual(kernels["triad"]["counted"]["bound"], "memory")
        self.assert_between(kernels["triad"]["counted"]["roof_share"], 0.6, 1)
        self.assertEqual(kernels["fp64"]["counted"]["bound"], "arithmetic")
        self.assertEqual(self.regions["step"]["declared_flops"], 20e6)
        self.assertAlmostEqual(self.regions["step"]["counted"]["flops"] / sum(
            kernel["counted"]["flops"] for kernel in kernels.values()), 1)

        plain = self.run_program(KNOWN_WORK, "plain", "20", FLOPWATCH_OUTPUT="traced.json")
        self.assertEqual(self.done.stdout, plain.stdout)
        for traced in self.load("traced.json")["gpu"]["kernels"]:
            kernel = kernels[traced["symbol"]]
            self.assertEqual(kernel["launches"], 20)
            self.assert_between(kernel["seconds"] / traced["seconds"], 0.95, 1.05)

    def test_tensor_cores(self) -> None:
        self.count("tensor", 12)
        self.assert_each(self.regions["fp64"], "flops", GEMM_FLOPS)
        self.assert_each(self.regions["tf32"], "tensor_tf32_flops", GEMM_FLOPS)
        self.assert_each(self.regions["fp16"], "tensor_fp16_flops", GEMM_FLOPS)

    def test_a_count_is_not_passed_off_for_other_work(self) -> None:
        kernels = self.count("varying", 60)
        self.assertNotIn("counted", kernels["once"])
        self.assert_each(kernels["fp64"], "flops", 3 * LENGTH, 0.02)
        self.assert_each(kernels["fp32"], "flops", 3000 * THREADS, 0.02)
        grown = kernels["indirect"]["counted"]
        self.assert_between(grown["launches"], 35, 40)
        self.assert_between(grown["flops"] / grown["launches"] / (2000 * THREADS), 0.995, 1.005)
        self.assertNotIn("counted", self.count("alternating", 6)["indirect"])
        self.assertNotIn("counted", self.count("graph", 6)["fp64"])

    def test_another_thread_stays_out_of_a_count(self) -> None:
        kernels = self.count("threads", 10)
        for name in "fp64", "fp32":
            counted = kernels[name]["counted"]
            self.assertAlmostEqual(counted["flops"] / counted["launches"] / (2000 * THREADS), 1,
                                   delta=0.005)

    def test_a_suite(self) -> None:
        done = self.run_program(KNOWN_WORK, "suite")
        fp64, triad, hgemm = self.load("suite.json")["cases"]
        for case, key, value, error in ((fp64, "flops", 2000 * THREADS, 0.005),
                                        (hgemm, "flops", GEMM_FLOPS, 0.005),
                                        (triad, "bytes", 24 * LENGTH, 0.03)):
            self.assertAlmostEqual(case.get("counted_" + key, 0) / value, 1, delta=error,
                                   msg=done.stderr)

    def plot(self, *command: str) -> list[Record]:
        self.run_program(KNOWN_WORK, "four")
        self.done = self.run_program(FLOPWATCH, "profile", "--count", "-o", "run.json", *command)
        self.run_program(FLOPWATCH, "plot", "--kind", "roofline", "run.json", "-o", "roofline.gp")
        self.assertIn("peak", self.read("roofline.gp"))
        return self.load("run.json")["gpu"]["kernels"]

    @unittest.skipUnless(OPENACC, "needs a compiler that offloads")
    def test_an_openacc_program(self) -> None:
        kernels = self.plot(OPENACC)
        polynomial, triad = (next(kernel for kernel in kernels if name in kernel["symbol"])
                             for name in ("polynomial", "triad"))
        self.assert_each(polynomial, "fp64_flops", 512 * LENGTH)
        self.assert_each(triad, "fp64_flops", 2 * LENGTH)
        self.assert_each(triad, "bytes", 24 * LENGTH, 0.03)

    @unittest.skipUnless(importlib.util.find_spec("cupy"), "needs CuPy")
    def test_a_cupy_script(self) -> None:
        product, smooth, scale = self.plot(sys.executable, str(Path("stencil.py").resolve()))[:3]
        self.assert_each(scale, "flops", 4096**2)
        self.assert_each(product, "flops", 2 * 4096**3)
        self.assert_each(smooth, "fp64_flops", 4 * LENGTH)
        self.assert_each(smooth, "bytes", 16 * LENGTH, 0.03)
