"""Whole programs on a real GPU: those that hold no stream, and those under NVIDIA's tools."""

import glob
import os
import shutil

from harness import ProgramTest, regions_by_path


class OpenAcc(ProgramTest):
    def test_asynchronous_kernels_belong_to_the_regions_that_launched_them(self) -> None:
        self.run_program(os.environ["PROBE"], "streams")  # skips without a GPU
        self.run_program(os.environ["PROGRAM"], FLOPWATCH_OUTPUT="run.json")
        file = self.load("run.json")
        regions = regions_by_path(file)
        kernels = {share["path"][0]: share for kernel in file["gpu"]["kernels"]
                   for share in kernel["regions"]}
        for name in ("stencil", "update"):
            self.assertEqual(kernels[name]["launches"], 100)
            self.assert_between(regions[name]["gpu_seconds"] / kernels[name]["seconds"], 1, 1.1)
        self.assertEqual(regions["stencil"]["rate_basis"], "gpu")
        self.assertLess(regions["check"]["gpu_seconds"], regions["check"]["waiting_seconds"] / 10)
        uploaded = sum(copy["bytes"] for copy in file["gpu"]["copies"]
                       if any(share.get("path") == ["upload"] for share in copy["regions"]))
        self.assert_between(uploaded / (16 * 4098**2), 1, 1.001)


class OpenMp(ProgramTest):
    def test_target_regions_agree_with_the_program_s_clock(self) -> None:
        seconds = float(self.run_program(os.environ["PROGRAM"], FLOPWATCH_OUTPUT="run.json").stdout)
        regions = regions_by_path(self.load("run.json"))
        self.assertGreater(regions["start"]["gpu_seconds"], 0)
        for key in ("gpu_seconds", "waiting_seconds"):
            self.assert_between(regions["chains"][key] / seconds, 0.8, 1)


class Tools(ProgramTest):
    def run_under(self, tool: str, *options: str) -> str:
        beside_ncu = glob.glob(f"/opt/nvidia/nsight-compute/*/host/target-linux-*/{tool}")
        path = shutil.which(tool) or next(iter(beside_ncu), None)
        self.run_program(os.environ["PROBE"], "streams")  # skips without a GPU
        if not path:
            self.skipTest(f"there is no {tool}")
        done = self.run_program(path, *options, os.environ["PROBE"], "streams",
                                FLOPWATCH_OUTPUT="run.json")
        file = self.load("run.json")
        self.assertIn("another tool", file["gpu"]["not_traced"])
        self.assertGreater(regions_by_path(file)["last"]["gpu_seconds"], 0.0199)
        return done.stdout

    def test_nsight_systems_keeps_cupti(self) -> None:
        self.run_under("nsys", "profile", "--output=run")

    def test_nsight_compute_keeps_cupti(self) -> None:
        output = self.run_under("ncu", "--clock-control=none", "--launch-count=1")
        self.assertIn("test_spin", output)

    def test_the_sanitizer_keeps_cupti(self) -> None:
        self.assertIn("ERROR SUMMARY: 0 errors", self.run_under("compute-sanitizer"))
