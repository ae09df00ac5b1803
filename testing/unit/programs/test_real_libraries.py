"""The real programs, on the linked library and on those of Debian's that are installed."""

import os
import shutil
import sys
import unittest
from glob import glob

from tables import TableTest, matching

QUICK = "--backend cpu --budget 0.001"


class RealLibraries(TableTest):
    def test_libraries_side_by_side(self) -> None:
        libraries = [path for name in ("blis-*/libblis.so.4", "blas/libblas.so.3",
                                       "openblas64-*/libopenblas64.so.0")
                     for path in sorted(glob(f"/usr/lib/*/{name}"))]
        options = " ".join(f"--blas {path}" for path in libraries)
        done = self.bench(f"dgemm zherk -n 33 {options} {QUICK}")
        distinct = 1 + len(libraries) - len(matching(done.stderr, "already"))
        self.has(done.stdout, " ok$", 2 * distinct)

    def test_a_front_that_would_run_on_the_openblas_that_is_loaded_already(self) -> None:
        fronts = sorted(glob("/usr/lib/*/openblas-*/libblas.so.3"))
        if not fronts:
            self.skipTest("needs Debian's OpenBLAS")
        other = self.folder / "other"
        other.mkdir()
        shutil.copy(fronts[0], other)
        (other / "libopenblas.so.0").touch()
        self.assert_refused("use .*/other/libopenblas.so.0",
                            f"dgemm --only-blas --blas {fronts[0]} --blas other/libblas.so.3")

    def test_measured_roofs_are_those_of_a_real_core(self) -> None:
        self.bench(f"dgemm sgemm -n 200 --threads 1 --json out.json {QUICK}")
        double, single = self.load("out.json")["cases"]
        # A core does at most 32 flops a cycle, and twice as many in single precision.
        self.assert_between(single["peak_gflops"] / double["peak_gflops"], 1.2, 3.3)
        self.assert_between(double["peak_gflops"], 1, 32 * 6)
        self.assert_between(single["peak_gflops"], 2, 64 * 6)
        self.assert_between(double["peak_gbytes_per_second"], 1, 250)

    def test_threads_are_counted_as_they_work(self) -> None:
        openblas = sorted(glob("/usr/lib/*/openblas-pthread/libopenblas.so.0"))
        if not openblas or len(os.sched_getaffinity(0)) < 2:
            self.skipTest("needs Debian's OpenBLAS and two processors")
        line = f"--only-blas --blas mine={openblas[0]} --json out.json --backend cpu --warm"
        self.bench(f"dgemm -n 700 --threads 1,2 {line}", OPENBLAS_NUM_THREADS="2")
        self.assertEqual([(case["library"], case["busy_threads"], case["busy_processors"])
                          for case in self.load("out.json")["cases"]],
                         [("mine", 1, 1), ("mine", 2, 2)])
        # Its operand is restored on threads of ours, which are not the library's.
        self.assertEqual(self.bench(f"dscal -n 10000000 --threads 2 {line}").stderr, "")
        done = self.run_program("taskset", "-c", str(min(os.sched_getaffinity(0))),
                                os.environ["LAPACK_BENCH"], "dgemm", "-n", "700", "--threads", "2",
                                *line.split())
        self.has(done.stdout, "^dgemm .* mine 2 2 on 1 ")
        self.has(done.stderr, "2 threads busy on only 1 of the processors")

    @unittest.skipUnless(os.environ.get("CLI"), "this build cannot profile Python")
    def test_a_replay_finds_the_library_and_threads_of_a_profile(self) -> None:
        libraries = glob("/usr/lib/*/blis-pthread/libblis.so.4") + glob(
            "/usr/lib/*/blis-openmp/libblis.so.4")
        if not libraries:
            self.skipTest("no threaded BLIS")
        program = (f"from ctypes import *; blis = CDLL('{libraries[0]}'); n = byref(c_int(999));"
                   "blis.bli_thread_set_num_threads(c_long(3)); x = (c_double * 999)();"
                   "blis.ddot_(n, x, byref(c_int(1)), x, byref(c_int(1)))")
        self.run_program(os.environ["CLI"], "profile", "-o", "calls.json", "--", sys.executable,
                         "-c", program)
        self.bench(f"--cases calls.json --threads 1 --json out.json {QUICK}")
        replay = self.load("out.json")["verdict"]["replay"]
        self.assertEqual(replay["profiled_on"], "BLIS, 3 threads")
        self.assertNotIn("unreferenced_seconds", replay)

    def test_bad_usage(self) -> None:
        self.assert_refused("missing.so", "dgemm --blas ./missing.so")
        self.assert_refused("hilbert", "dgetrf --matrix hilbert")

    def test_what_does_not_fit_is_skipped_and_the_sweep_goes_on(self) -> None:
        out = self.run_tester(f"dgemm -n 2000000 -n 10 {QUICK}").stdout
        self.has(out, "^2000000 .* skipping because .*iB")
        self.has(out, "^ 10 10 10 .* ok$")

    def test_a_singular_matrix_gives_a_nonzero_info(self) -> None:
        out = self.run_tester(f"dgetrf_gpu -n 10 --matrix zero {QUICK}", status=1).stdout
        self.has(out, "returned error")
        self.has(out, "failed", 1)
