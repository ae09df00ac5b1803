"""Counting on the fake GPU, whose roofs are 1,024 GFLOP/s in FP64 and 1,000 GB/s."""
import os
import random

from harness import ProgramTest, Record, regions_by_path

FLOPWATCH, PROGRAM = os.environ["FLOPWATCH_PROGRAM"], os.environ["PROGRAM"]
FLOPS, TENSOR_FLOPS, BYTES = 1e5, 3e7, 5e5  # in a microsecond


class Counting(ProgramTest):
    def count(self, *steps: str, name: str = "run.json", on: str = "1") -> Record:
        self.report = self.run_program(PROGRAM, "+all", *steps, "-all", FLOPWATCH_COUNT=on,
                                       FLOPWATCH_OUTPUT=f"{name},stdout").stdout
        self.file = self.load(name)
        self.counting = self.file["gpu"].get("counting")
        return self.file["gpu"]["kernels"][0]

    def assert_close(self, value: float, expected: float) -> None:
        self.assertAlmostEqual(value / expected, 1, delta=0.01)

    def test_it_is_off_by_default(self) -> None:
        self.assertNotIn("counted", self.count("test_spin:100:5", on=""))
        self.assertIsNone(self.counting)
        self.assertNotIn("Count", self.report)

    def test_a_kernel_and_its_regions(self) -> None:
        kernel = self.count("flops=7e6", "test_spin:100:6", "+inner", "test_spin:100:14", "-inner")
        self.assertEqual(len(self.file["gpu"]["kernels"]), 1)
        self.assertEqual(self.counting["passes"], 3)
        counted = kernel["counted"]
        self.assertEqual((kernel["launches"], counted["launches"]), (20, 20))
        self.assertEqual((counted["flops"], counted["fp64_flops"], counted["bytes"]),
                         (2000 * FLOPS, 2000 * FLOPS, 2000 * BYTES))
        self.assert_close(kernel["seconds"], 2e-3)
        self.assert_close(counted["roof_share"], 0.5)
        self.assertEqual((counted["bound"], counted["intensity"]), ("memory", 0.2))
        regions = regions_by_path(self.counting)
        self.assertEqual(regions["all"]["counted"]["flops"], 2000 * FLOPS)
        self.assertEqual(regions["all/inner"]["counted"]["flops"], 1400 * FLOPS)
        declared = regions_by_path(self.file)["all"]
        self.assertEqual(declared["flops"], 7e6)
        self.assert_close(declared["gflops"], 3.5)
        self.assertRegex(self.report, r"all +2\.00\d ms +all +2\.000e\+08 +7\.000e\+06")
        self.assertIn("Counting 3 launches took", self.report)

    def test_tensor_cores_between_other_kernels(self) -> None:
        steps = ["tensor=1", "test_spin:100:1", "tensor=0", "other:0:1"]
        counted = self.count(*steps * 20)["counted"]
        self.assertEqual(counted["tensor_fp16_flops"], 2000 * TENSOR_FLOPS)
        self.assertEqual(counted["bound"], "arithmetic")
        other = self.file["gpu"]["kernels"][1]["counted"]
        self.assertEqual((other["launches"], other["tensor_fp16_flops"]), (20, 0))
        self.assertAlmostEqual(self.counting["regions"][0]["counted"]["roof_seconds"],
                               counted["roof_seconds"] + other["roof_seconds"])
        self.assertNotIn("counted", self.count(*steps * 4))

    def test_launches_that_no_count_holds_for(self) -> None:
        for steps in (["test_spin:100:1"], ["graph"] * 4,
                      [f"test_spin:{100 + i}:1" for i in range(10)],
                      ["test_spin:100:2", "work=1", "test_spin:100:3"],
                      ["test_spin:100:10", "work=0.02", "test_spin:100:10"]):
            with self.subTest(steps):
                self.assertNotIn("counted", self.count(*steps))
                self.assertRegex(self.report, r"test_spin +\S+ .s +none +- +-")

    def test_work_that_grows_tenfold_has_no_total(self) -> None:
        kernel = self.count("test_spin:100:20", "slower=900", "test_spin:100:20")
        self.assertEqual((kernel["counted"]["launches"], kernel["counted"]["flops"]),
                         (20, 2000 * FLOPS))
        self.assertRegex(self.report, r"test_spin +22\.0\d ms +9\.\d% +- ")

    def test_an_argument_that_always_differs_and_does_not_matter(self) -> None:
        counted = self.count(*(f"other:{step}:1" for step in range(200)))["counted"]
        self.assertEqual((counted["launches"], counted["flops"]), (200, 200 * FLOPS))
        self.assertLess(self.counting["passes"], 8)
        steps = [f"other:{step}:1" for step in range(30)]
        self.assertNotIn("counted", self.count(*steps[:12], "work=0.1", *steps[12:]))
        self.assertNotIn("counted", self.count(*steps[:5]))
        counted = self.count(*steps[:2], "work=1", "other:2:9")["counted"]
        self.assertEqual((counted["launches"], counted["flops"]), (9, 18 * FLOPS))

    def test_no_pass_falls_in_a_measurement(self) -> None:
        self.count("other:0:1", "suite")
        self.assertEqual(self.counting["passes"], 0)

    def test_any_mixture_of_arguments_adds_up(self) -> None:
        lengths = random.Random(1).choices([50, 51, 52, 200, 400], k=120)
        counted = self.count(*(f"test_spin:{length}:1" for length in lengths))["counted"]
        self.assertEqual((counted["launches"], counted["flops"]), (120, sum(lengths) * FLOPS))

    def test_an_obstacle_gets_one_line_and_the_timing_goes_on(self) -> None:
        for status, cure in (35, "NVreg_Restrict"), (26, "dcgmi"), (43, "whole card"):
            kernel = self.count(f"status={status}", "test_spin:100:20")
            self.assertEqual(kernel["launches"], 20)
            self.assertNotIn("counted", kernel)
            self.assertIn(cure, self.counting["obstacle"])
            self.assertEqual(self.report.count("not counted"), 1)
            self.assertNotIn("Counted", self.report)

    def test_files_merge(self) -> None:
        self.count("status=35", "test_spin:100:5", name="a.json")
        self.count("test_spin:100:10", name="b.json")
        self.count("test_spin:200:10", name="c.json")
        self.run_program(FLOPWATCH, "report", "a.json", "b.json", "c.json", "--json", "all.json")
        gpu = self.load("all.json")["gpu"]
        for record in gpu["kernels"][0], gpu["counting"]["regions"][0]:
            counted = record["counted"]
            self.assertEqual((record["launches"], counted["launches"], counted["flops"]),
                             (25, 20, 3000 * FLOPS))
            self.assert_close(counted["roof_share"], 0.5)

    def test_a_profile_and_its_roofline(self) -> None:
        done = self.run_program(FLOPWATCH, "profile", "--count", "-o", "run.json", PROGRAM,
                                "tensor=1", "test_spin:100:9", "tensor=0", "other:0:900")
        table = done.stderr[done.stderr.index("Counted kernels"):]
        kernels = {kernel["name"]: kernel for kernel in self.load("run.json")["gpu"]["kernels"]}
        gains = {name: kernel["seconds"] - kernel["counted"]["roof_seconds"]
                 for name, kernel in kernels.items()}
        self.assertEqual(sorted(gains, key=table.index), sorted(gains, key=gains.get, reverse=True))
        self.run_program(FLOPWATCH, "plot", "--kind", "roofline", "run.json", "-o", "plot.gp")
        for text in "FP64 peak 1024 GFLOP/s, 1000 GB/s", "FP16 tensor peak", "\n0.2 ", " ps 3.20":
            self.assertIn(text, self.read("plot.gp"))

    def test_a_suite_uses_counts_where_none_are_declared(self) -> None:
        done = self.run_program(PROGRAM, "suite")
        counted, declared, neither = self.load("suite.json")["cases"]
        self.assertEqual((counted["flops"], counted["counted_flops"], counted["counted_bytes"]),
                         (None, 100 * FLOPS, 100 * BYTES))
        self.assert_close(counted["gflops"] * counted["seconds"] * 1e9, 100 * FLOPS)
        self.assert_close(declared["gflops"] * declared["seconds"] * 1e9, 123)
        self.assertEqual(declared["counted_flops"], 100 * FLOPS)
        self.assertNotIn("counted_flops", neither)
        self.assertEqual(done.stdout.count("#"), 4)

    def test_a_denied_suite_is_timed_all_the_same(self) -> None:
        done = self.run_program(PROGRAM, "status=35", "suite")
        self.assertEqual(done.stderr.count("not counted"), 1)
        case = self.load("suite.json")["cases"][0]
        self.assertEqual((case["status"], case["gflops"]), ("ok", None))
