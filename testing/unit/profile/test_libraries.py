"""lapack_bench and the profiler name the library that holds a routine, and name it alike."""
from __future__ import annotations

import json
import os
import sys
import sysconfig
import tempfile
import unittest
from pathlib import Path
from typing import Any

from profiling import BENCH, Profile, ProfileTest, foreign, run

SYSTEM = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "")
OPENBLAS, BLIS = SYSTEM / "libopenblas.so.0", SYSTEM / "libblis.so.4"

# It stops at any argument that is not plainly legal.
STRICT = """
#include <stdlib.h>
double ddot_(INT *n, double *x, INT *incx, double *y, INT *incy) {
    if (*n < 0 || *incx <= 0 || *incy <= 0) abort();
    double sum = 0;
    for (INT i = 0; i < *n; i++) sum += x[i * *incx] * y[i * *incy];
    return sum;
}
"""
THREADS = """
static int threads = 1;
int GET(void) { return threads; }
void SET(int count) { threads = count; }
"""
CALL = """
import sys
from ctypes import *
ddot, one, x = CDLL(sys.argv[1]).ddot_, byref(c_int64(1)), (c_double * 3)(1, 2, 3)
ddot.restype = c_double
print(ddot(byref(c_int64(3)), x, one, x, one))
"""


def threads_of(getter: str, setter: str) -> str:
    return THREADS.replace("GET", getter).replace("SET", setter)


@foreign
@unittest.skipUnless(BENCH.exists(), "needs lapack_bench")
class Libraries(ProfileTest):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name, "mine")
        self.folder.mkdir()

    def build(self, name: str, source: str, *flags: str, integer: str = "int") -> str:
        (self.folder / "source.c").write_text(source.replace("INT", integer))
        built = run(os.environ["TEST_C_COMPILER"], "-shared", "-fPIC", "-Wl,--no-as-needed",
                    str(self.folder / "source.c"), *flags, "-o", str(self.folder / name))
        self.assertEqual(built.returncode, 0, built.stderr)
        return str(self.folder / name)

    def bench(self, *words: str, **variables: str) -> list[dict[str, Any]]:
        ended = run(str(BENCH), "ddot", *words, "-n", "9", "--backend", "cpu", "--budget", "0.001",
                    "--json", "-", **variables)
        self.assertEqual(ended.returncode, 0, ended.stderr)
        return list(json.loads(ended.stdout)["cases"])

    def named(self, library: str | Path, name: str, *words: str, **variables: str) -> Any:
        profile = self.unchanged(sys.executable, "-c", CALL, str(library), **variables)
        self.assertEqual(profile.stdout, "14.0\n")
        self.assertEqual([(case["case"], case["library"]) for case in profile.cases],
                         [("ddot n=3", name)])
        [row] = self.bench("--only-blas", "--blas", str(library), *words, **variables)
        self.assertEqual((row["library"], row["status"]), (name, "ok"))
        return row

    def test_the_integer_width_is_found_by_a_legal_call(self) -> None:
        source = STRICT + threads_of("openblas_get_num_threads", "openblas_set_num_threads")
        self.named(self.build("lib32.so", source), "OpenBLAS")
        self.named(self.build("lib64.so", source, integer="long"), "OpenBLAS ILP64")

    def test_the_benchmark_names_its_library_under_the_profiler_too(self) -> None:
        [alone] = self.bench()
        profile = Profile(str(BENCH), "ddot", "-n", "9", "--backend", "cpu", "--json", "-")
        [row] = json.loads(profile.stdout)["cases"]
        self.assertEqual((row["library"], row.get("threads")),
                         (alone["library"], alone.get("threads")))

    def test_flexiblas_is_named_with_its_back_end(self) -> None:
        source = STRICT + threads_of("flexiblas_get_num_threads", "flexiblas_set_num_threads") + """
            #include <stdio.h>
            int openblas_get_num_threads(void) { return 9; }
            void flexiblas_get_version(int *a, int *b, int *c) { *a = 3, *b = 4, *c = 5; }
            int flexiblas_current_backend(char *to, size_t n) { return snprintf(to, n, "BLIS"); }"""
        row = self.named(self.build("libflexiblas.so", source), "FlexiBLAS (BLIS)", "--threads=2")
        self.assertEqual((row["library_version"], row["threads"]), ("3.4.5", 2))

    def test_mkl_is_numbered_by_its_update(self) -> None:
        source = STRICT + threads_of("MKL_Get_Max_Threads", "MKL_Set_Num_Threads") + """
            void MKL_Get_Version(int *v) { v[0] = 2026, v[1] = 0, v[2] = 3, v[3] = 1; }"""
        row = self.named(self.build("libmkl.so", source), "MKL")
        self.assertEqual(row["library_version"], "2026.3.1")

    def test_a_serial_blis_has_one_thread_whatever_it_is_told(self) -> None:
        source = STRICT + threads_of("bli_thread_get_num_threads", "bli_thread_set_num_threads") + \
            "int bli_info_get_enable_threading(void) { return 0; }"
        row = self.named(self.build("libblis.so", source), "BLIS", "--threads=2")
        self.assertEqual(row["threads"], 1)

    def test_libblastrampoline_is_followed_and_its_trials_are_not_counted(self) -> None:
        behind = self.build("libbehind.so", STRICT)
        source = """
            #include <dlfcn.h>
            static double (*ddot)(void *, void *, void *, void *, void *);
            __attribute__((constructor)) static void start(void) {
                long zero = 0, one = 1;
                ddot = dlsym(dlopen("BEHIND", RTLD_NOW | RTLD_DEEPBIND), "ddot_");
                ddot(&zero, 0, &one, 0, &one);
            }
            void *lbt_get_forward(const char *name, int bits, int f2c) { return ddot; }
            double ddot_(void *n, void *x, void *i, void *y, void *j)
            { return ddot(n, x, i, y, j); }
            """.replace("BEHIND", behind)
        self.named(self.build("libblastrampoline.so", source, "-ldl"), "mine/libbehind.so")

    @unittest.skipUnless(OPENBLAS.exists(), "needs OpenBLAS")
    def test_a_library_on_top_of_another(self) -> None:
        mine = self.build("libmine.so", STRICT, str(OPENBLAS))
        self.assertIsNone(self.named(mine, "mine/libmine.so").get("library_version"))
        alone = self.bench("dgemm", "--only-blas", "--blas", mine)
        self.assertEqual({row["routine"]: row["library"] for row in alone},
                         {"ddot": "mine/libmine.so", "dgemm": "OpenBLAS"})
        both = self.bench("dgemm", "--only-blas", "--blas", mine, "--blas", str(OPENBLAS))
        self.assertEqual({(row["routine"], row["library"]) for row in both},
                         {("ddot", "mine/libmine.so"), ("ddot", "OpenBLAS"),
                          ("dgemm", "mine/libmine.so on OpenBLAS"), ("dgemm", "OpenBLAS")})

    @unittest.skipUnless((SYSTEM / "blis-pthread").exists(), "needs BLIS with threads")
    def test_a_preloaded_blis_has_the_blas_and_its_own_threads(self) -> None:
        rows = {row["routine"]: row for row in self.bench(
            "dgetrf", LD_PRELOAD=str(BLIS), BLIS_NUM_THREADS="3", BLIS_IC_NT="2")}
        self.assertEqual((rows["ddot"]["library"], rows["ddot"]["threads"]), ("BLIS", 2))
        self.assertNotIn("BLIS", rows["dgetrf"]["library"])
        self.assertNotEqual(rows["ddot"]["library_version"], rows["dgetrf"]["library_version"])

    @unittest.skipUnless((SYSTEM / "blas/libblas.so.3").exists(), "needs the reference BLAS")
    def test_the_reference_blas(self) -> None:
        row = self.named(SYSTEM / "blas/libblas.so.3", "reference BLAS")
        self.assertRegex(row["library_version"], r"^3\.\d+\.\d+$")

    @unittest.skipUnless((SYSTEM / "openblas-pthread").exists(), "needs Debian's OpenBLAS")
    def test_a_front_is_its_vendors(self) -> None:
        profile = Profile(sys.executable, "-c", CALL, str(SYSTEM / "openblas-pthread/libblas.so.3"))
        self.assertEqual(profile.case("ddot n=3")["library"], "OpenBLAS")


if __name__ == "__main__":
    unittest.main()
