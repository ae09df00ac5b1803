"""MAGMA's flags, table and script contract, on the fake back ends."""

from typing import Any

from harness import Done
from tables import TableTest

CELL = r"\d+\.\d+ \( *\d+\.\d+\)"
MISSING = r"--- \( --- \)"


class Testers(TableTest):
    def run_tester(self, line: str, **settings: Any) -> Done:
        return super().run_tester(line, **{"FAKE_GPUS": "1", **settings})

    def test_blas_has_the_gpu_first_in_milliseconds(self) -> None:
        # 2e9 flops take 2 ms on the GPU and 200 ms on the CPU.
        out = self.run_tester("dgemm -n 1000 -l -c -NC").stdout
        self.has(out, r"^% M N K cuBLAS Gflop/s \(ms\) CPU Gflop/s \(ms\) error status$")
        self.has(out, r"^ 1000 1000 1000 1000.00 \( 2.0000\) 10.00 \( 200.0000\) 1.00e-16 ok$")
        self.has(out, "^% GPU 0: Fake card")
        self.has(out, "^% BLAS: FakeBLAS, 1 thread")
        self.has(out, "transa=N transb=C")
        self.has(out, "SM clock.* 1755$")
        self.has(out, "^[^%]", 1)
        self.lacks(out, "failed|exit|memory leak|illegal value|returned error|skipping")
        self.has(out, r"\bok$", 1)

    def test_lapack_has_the_cpu_first_in_seconds(self) -> None:
        out = self.run_tester("dgetrf_gpu -n 100,50 -N 1000 --range 40:20:-10 -c2 --version 3 "
                              "--nb 64 --nowarmup").stdout
        self.has(out, r"^% M N CPU Gflop/s \(sec\) GPU Gflop/s \(sec\) error status$")
        self.has(out, f"^ 100 50 {MISSING} {CELL} 1.00e-16 ok$")
        self.has(out, " ok$", 5)
        self.has(out, "no effect.* --nb --nowarmup --version$")
        self.lacks(out, r"\( *0\.0+\)")  # a short time never reads as zero

    def test_flags(self) -> None:
        self.has(self.run_tester("dpotrf_gpu -n 100,200 -c -U").stdout,
                 f"^ 200 {CELL} {CELL} 1.00e-16 ok$")
        self.has(self.run_tester("dgesv_gpu -n 100 --nrhs 7 --nomagma").stdout,
                 f"^ 100 7 {CELL} {MISSING} .* ok$")
        out = self.run_tester("dgemv -n 0 -n 30,20 -T --niter 2", MAGMA_RUN_LAPACK="").stdout
        self.has(out, f"^ 30 20 {CELL} {CELL} .* ok$", 2)
        self.has(out, "^ 0 0 --- .* ok$", 2)
        self.has(out, "^$", 2)
        self.has(self.run_tester("dgetrf_batched --batch 12").stdout, "^ 12 .* ok$", 16)

    def test_files(self) -> None:
        self.run_tester("dgesvd -n 9 --jobu n,s --jobv a --json svd.json")
        self.assertIn("dgesvd m=9 n=9 jobu=S jobvt=A",
                      [case["case"] for case in self.load("svd.json")["cases"]])
        self.has(self.run_tester("zgemm -n 5 -m 7 -k 3 -CT --nocheck --csv gemm.csv").stdout,
                 " ---$")
        self.has(self.read("gemm.csv"), "zgemm m=7 n=5 k=3 transa=C transb=T")

    def test_default_sizes(self) -> None:
        out = self.run_tester("dgemm").stdout
        self.has(out, " ok$", 10)
        self.has(out, "^10304 10304 10304")
        out = self.run_tester("dgemm --time-limit 5").stdout
        self.has(out, "^% The other sizes would pass")
        self.lacks(out, "^10304")
        out = self.run_tester("dgemm", FAKE_GPUS="0").stdout
        self.has(out, r"^% No GPU is used \(no fake card\)")
        self.has(out, f"^ 1280 1280 1280 {MISSING} {CELL} .* ok$")

    def test_what_changes_the_computation_is_never_ignored(self) -> None:
        out = self.run_tester("dgetrf_gpu -n 10 --version 2").stdout
        self.has(out, "^ 10 10 skipping because .*without pivoting")
        self.lacks(out, "no effect")
        self.has(self.run_tester("dpotrf_gpu -n 10 -F").stdout, "skipping because -F")
        self.has(self.run_tester("dgetrf_gpu -n 10 --condD 100").stdout, "skipping because --condD")

    def test_the_sweep_goes_on_past_a_skipped_row(self) -> None:
        out = self.run_tester("dorgqr -n 10,20 -n 20,10").stdout
        self.has(out, "skipping", 1)
        self.has(out, " ok$", 1)

    def test_wrong_answers_have_no_rate_and_give_status_1(self) -> None:
        out = self.run_tester("dgemm -n 64 -n 65", status=1, FAKE_WRONG_N="64").stdout
        self.has(out, f"^ 64 64 64 {MISSING} {MISSING} 5.00e-01 failed$")
        self.has(out, "failed", 1)
        self.has(out, " ok$", 1)
        out = self.run_tester("dgemm -n 64 --niter 256", status=1, FAKE_WRONG_N="64").stdout
        self.has(out, "failed$", 256)
        out = self.run_tester("dgetrf_gpu -n 64 --nocheck", status=1, FAKE_INFO_N="64").stdout
        self.has(out, "returned error: info is 3")
        self.has(out, " failed$")

    def test_bad_usage(self) -> None:
        self.assert_tester_refuses("unknown option '--bogus'", "dgemm --bogus")
        self.assert_tester_refuses("unknown option '--lap'", "dgemm --lap")
        self.assert_tester_refuses("unknown option '--niter=2'", "dgemm --niter=2")
        self.assert_tester_refuses(r"unknown option .\\x1b", "dgemm \033[2J")
        self.assert_tester_refuses("-n needs a value", "dgemm -n")
        self.assert_tester_refuses("needs a step", "dgemm -n 1:10")
        self.assert_tester_refuses("negative", "dgemm -n -5")
        self.assert_tester_refuses("no such device as GPU 1", "dgemm --dev 1")
        self.assert_tester_refuses("no such device", "dgemm --dev 0", FAKE_GPUS="0")
        self.assert_tester_refuses("from 0 to 1000", "dgemm --tol 1001")
        self.assert_tester_refuses("100,000", "dgemm -n 1:1000:1 --niter 101")
        self.assert_tester_refuses("cannot write", "dgemm --json no/such/folder.json")
        self.assert_tester_refuses("routine's name", "nothing")

    def test_version_and_help(self) -> None:
        self.has(self.run_tester("dgemm --version").stdout, r"^testing_dgemm \(flopwatch\) \d")
        self.has(self.run_tester("dgemm -h").stdout, "^Usage: testing_dgemm")
