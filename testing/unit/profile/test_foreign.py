"""Programs and libraries from elsewhere, on the CPU."""
import shutil
import sys
import sysconfig
import unittest
from pathlib import Path

from harness import run
from profiling import BENCH, SOURCES, Profile, ProfileTest, foreign

LIBRARIES = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "")

NUMPY_CALLS = {
    "dgemm m=50 n=60 k=40": 7, "sgemm m=50 n=60 k=40": 1, "dsyrk n=40 k=60": 1,
    "dgemv m=40 n=60 trans=T": 1, "zdotc n=900": 1, "ddot n=40": 1, "dpotrf n=30": 3,
    "dgesv n=30 k=4": 1, "dsyevd n=30 jobz=V": 1, "dgesdd m=60 n=40 jobz=A": 1,
    "zgetrf m=30 n=30": 1, "dgemm m=50 n=60 k=40 transa=T transb=T": 1, "zdotu n=30": 1,
    "snrm2 n=40": 1, "dsyevr n=30 k=30 jobz=V": 1, "dgeqrf m=60 n=40": 1,
    "dorgqr m=60 n=40 k=40": 1,
    "dgges n=30": 1, "zgges n=30": 1, "dgemm m=50 n=11 k=40": 15, "dgemm m=50 n=13 k=40": 5}


@foreign
class Foreign(ProfileTest):
    def check_numpy(self, python: str, **variables: str) -> None:
        if not shutil.which(python) or run(python, "-c", "import scipy.linalg").returncode:
            self.skipTest(f"needs NumPy and SciPy for {python}")
        profile = self.unchanged(python, str(SOURCES / "foreign/numpy_calls.py"), **variables)
        # NumPy copies its operands with dcopy, and tries sdot when it starts.
        self.assertEqual({name: count for name, count in profile.calls().items()
                          if not name.startswith(("dcopy", "sdot"))}, NUMPY_CALLS)
        self.assertEqual(profile.calls("failed"), {"dpotrf n=30": 1})

    def test_this_pythons_numpy(self) -> None:
        self.check_numpy(sys.executable)

    def test_the_systems_numpy(self) -> None:
        self.check_numpy("/usr/bin/python3", OPENBLAS_NUM_THREADS="2")

    @unittest.skipUnless((LIBRARIES / "lapack").exists(), "needs the reference LAPACK")
    def test_numpy_on_the_reference_libraries(self) -> None:
        self.check_numpy("/usr/bin/python3", LD_LIBRARY_PATH=f"{LIBRARIES}/blas:{LIBRARIES}/lapack")

    @unittest.skipUnless(shutil.which("octave-cli"), "needs Octave")
    def test_octave(self) -> None:
        profile = self.unchanged("octave-cli", "--norc", str(SOURCES / "foreign/octave_calls.m"))
        self.assertEqual(profile.calls(), {
            "dgemm m=60 n=50 k=40": 7, "dsyrk n=40 k=60 uplo=U trans=T": 1, "dpotrf n=40 uplo=U": 1,
            "dgetrf m=30 n=30": 1, "dgetrf m=20 n=20": 1, "dgecon n=20": 1, "dgetrs n=20 k=3": 1,
            "dgesvd m=60 n=40": 1, "dsyev n=40 uplo=U": 1})

    @unittest.skipUnless((LIBRARIES / "libblas.so.3").exists(), "needs a CBLAS")
    def test_row_major_calls_become_column_major_cases(self) -> None:
        profile = self.unchanged(sys.executable, str(SOURCES / "foreign/cblas_calls.py"),
                                 "libblas.so.3")
        self.assertEqual(profile.calls(), dict.fromkeys([
            "dgemm m=4 n=3 k=5 transb=T ldb=9", "zgemm m=3 n=4 k=5 transa=C ldc=7",
            "dgemv m=4 n=3 trans=T incx=2", "dger m=4 n=3 incy=2", "dsymm m=4 n=3 side=R uplo=U",
            "zherk n=3 k=4 trans=C", "zher2k n=3 k=4 ldb=6", "dtrsm m=4 n=3 side=R transa=T",
            "dtrmv n=3 trans=T", "zdotu n=5 incy=3"], 1))
        self.assertEqual(profile.calls("skipped"), {"saxpy n=6": 1})
        self.assertEqual(profile.calls("failed"), {"dscal n=7": 1})

    @unittest.skipUnless((LIBRARIES / "liblapack.so.3").exists(), "needs a LAPACK")
    def test_a_count_gives_a_rate_only_where_it_holds(self) -> None:
        script = ("from ctypes import *; lapack = CDLL('liblapack.so.3'); "
                  "i = lambda value: byref(c_int(value)); x = lambda: (c_double * 900)();"
                  "lapack.dgelqf_(i(6), i(9), x(), i(6), x(), x(), i(900), i(0));"
                  "lapack.dgeqrt_(i(9), i(9), i(3), x(), i(9), x(), i(3), x(), i(0));"
                  "[lapack.dgehrd_(i(9), i(low), i(9), x(), i(9), x(), x(), i(900), i(0))"
                  " for low in (1, 4)]")
        cases = Profile(sys.executable, "-c", script).cases
        self.assertEqual({case["case"]: case.get("gflops") is not None for case in cases}, {
            "dgelqf m=6 n=9": True, "dgeqrt m=9 n=9": False, "dgehrd n=9": True,
            "dgehrd n=9 ilo=4 ihi=9": False})

    @unittest.skipUnless((LIBRARIES / "liblapack.so.3").exists(), "needs a LAPACK")
    def test_a_selection_has_the_number_of_eigenvalues_that_it_found(self) -> None:
        # diag(1, ..., 9). The bounds that a range does not use are null pointers.
        script = ("from ctypes import *; lapack = CDLL('liblapack.so.3'); "
                  "i = lambda value: byref(c_int(value)); x = lambda: (c_double * 900)();"
                  "r = lambda value: byref(c_double(value));"
                  "a = lambda: (c_double * 81)(*[0 if j % 10 else j // 10 + 1 for j in range(81)]);"
                  "[lapack.dsyevx_(b'V', kind, b'L', i(9), a(), i(9), *bounds, r(0), i(-7), x(),"
                  " x(), i(9), x(), i(900), x(), x(), i(0)) for kind, *bounds in ("
                  "(b'V', r(2.5), r(5.5), None, None), (b'I', r(0), r(0), i(8), i(9)),"
                  " (b'A', r(0), r(0), None, None))];"
                  "[lapack.dgees_(b'V', sort, CFUNCTYPE(c_int)(lambda: 1), i(9), a(), i(9), i(0),"
                  " x(), x(), x(), i(9), x(), i(900), x(), i(0)) for sort in (b'N', b'S')]")
        cases = Profile(sys.executable, "-c", script).cases
        self.assertEqual({case["case"]: case.get("gflops") is not None for case in cases}, {
            "dsyevx n=9 k=3 jobz=V": True, "dsyevx n=9 k=2 jobz=V": True,
            "dsyevx n=9 k=9 jobz=V": True, "dgees n=9 jobvs=V": True,
            "dgees n=9 jobvs=V sort=S": False})

    @unittest.skipUnless((LIBRARIES / "libopenblas64.so.0").exists(), "needs a 64-bit OpenBLAS")
    def test_plain_names_with_64_bit_integers(self) -> None:
        script = ("from ctypes import *; one, x = byref(c_int64(1)), byref(c_double(1));"
                  "CDLL('libopenblas64.so.0').dscal_(byref(c_int64(5 << 32)), x, x, one)")
        # It scales by 1, for which OpenBLAS touches nothing.
        self.assertEqual(Profile(sys.executable, "-c", script).calls("skipped"),
                         {f"dscal n={5 << 32}": 1})


@unittest.skipUnless(BENCH.exists(), "needs lapack_bench")
class Catalogue(ProfileTest):
    def test_every_routine_is_seen_as_the_benchmark_names_it(self) -> None:
        self.assert_sees_benchmark("cpu")
