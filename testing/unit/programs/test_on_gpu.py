"""The real programs on a real GPU."""

import os
import subprocess
import time

from harness import run, skip_without_gpu
from tables import TableTest


def setUpModule() -> None:
    done = run(os.environ["LAPACK_BENCH"], "daxpy", "-n", "1", "--backend", "cuda")
    if done.returncode != 0 and "no GPU" in done.stderr:
        skip_without_gpu()


class OnGpu(TableTest):
    def test_testers(self) -> None:
        for name in ("dgemm", "zgemm", "dgetrf_gpu", "spotrf_gpu", "cgeqrf_gpu", "dpotrf_batched"):
            out = self.run_tester(f"{name} -n 0 -n 1 -n 65 -n 130,40 -l --budget 0.002").stdout
            self.has(out, "^% GPU 0: ")
            self.has(out, " ok$", 4)
            self.lacks(out, "skipping|no .* row")
        self.assert_tester_refuses("no such device", "dgemm --dev 999")

    def test_tf32_passed_off_as_fp32(self) -> None:
        out = self.run_tester("sgemm -n 2048", status=1, NVIDIA_TF32_OVERRIDE="1").stdout
        self.has(out, " failed$")
        self.has(out, "math mode .*NVIDIA_TF32_OVERRIDE")

    def test_crossover(self) -> None:
        out = self.bench("dgemm -n 8 512 --json out.json").stdout
        self.has(out, "^dgemm .* cuBLAS .*x .*x .* ok$", 2)
        self.has(out, "GPU wins from")
        self.has(self.read("out.json"), '"transfer_seconds"')

    def test_a_large_product_runs_near_the_cards_peak_and_never_above(self) -> None:
        self.bench("dgemm -n 2048 --backend cuda --json out.json")
        [case] = self.load("out.json")["cases"]
        self.assert_between(case["gflops"] / case["peak_gflops"], 0.7, 1)
        # The host's own clock sees the same call, and its launch.
        self.assert_between(case["host_seconds"] / case["seconds"], 1, 1.3)

    def test_a_card_that_another_process_keeps_busy_gets_no_rate(self) -> None:
        load = [os.environ["LAPACK_BENCH"], "dgemm", "-n", "4096", "--sustain", "60"]
        with subprocess.Popen(load, stdout=subprocess.PIPE, text=True) as other:
            try:
                assert other.stdout
                next(line for line in other.stdout if line.startswith("case"))
                time.sleep(0.5)  # for its burst measurement
                done = self.bench("dgemm -n 4096 --backend cuda", status=2)
            finally:
                other.kill()
        self.has(done.stdout, "^dgemm .* skipped: another process is using the card")

    def test_sustained_load(self) -> None:
        self.bench("dgemm -n 2048 --backend cuda --sustain 0.3 --json out.json")
        self.has(self.read("out.json"), '"power_watts"')
