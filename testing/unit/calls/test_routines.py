"""Every routine of the BLAS, LAPACK and ScaLAPACK, under each of its names."""
import re
import sys
import sysconfig
import unittest
from pathlib import Path

from building import CC, CompiledTest
from harness import MPI_VARIABLES, run
from profiling import Profile, foreign

SYSTEM = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH") or "")
REFERENCE = {"LD_LIBRARY_PATH": f"{SYSTEM}/blas:{SYSTEM}/lapack"}

# Those that take less time than timing them would, and CBLAS's own helpers.
INQUIRIES = re.compile(r".*(lamch|lamc\d|labad|isnan|secnd|second|transtype|roundup_lwork|abs1|"
                       r"el[gs]et2?|lachkieee|lasnbt|laiect[bl]?|pad|hk\dmat|sub)_")

# Prints the names for which dlsym() does not give an address in the profiler.
UNSEEN = """
import sys
from ctypes import *
library, libc = CDLL(sys.argv[1]), CDLL(None)
libc.dladdr.argtypes = c_void_p, c_void_p
for name in sys.argv[2:]:
    info = (c_char_p * 4)()
    libc.dladdr(cast(library[name], c_void_p), info)
    if b"flopwatch" not in info[0]:
        print(name)
"""


@foreign
class Routines(CompiledTest):
    def test_every_routine_of_the_reference_libraries_is_intercepted(self) -> None:
        for file, start in [("blas/libblas.so.3", "i?[sdcz]"), ("lapack/liblapack.so.3", "[sdcz]"),
                            ("libscalapack-openmpi.so", "p[sdcz]")]:
            with self.subTest(file):
                if not (SYSTEM / file).exists():
                    self.skipTest(f"needs {file}")
                symbols = run("nm", "-D", "--defined-only", str(SYSTEM / file)).stdout
                names = [name for name in re.findall(rf" T ({start}[a-z0-9_]*[a-z0-9]_)\n", symbols)
                         if not INQUIRIES.fullmatch(name)]
                self.assertGreater(len(names), 140)
                profile = Profile(sys.executable, "-c", UNSEEN, str(SYSTEM / file), *names)
                self.assertEqual((profile.status, profile.stdout), (0, ""), profile.stderr)

    def test_lapacke_and_routines_that_are_only_named(self) -> None:
        profile = self.unchanged(self.build(CC, "lapacke_calls.c", "-llapacke", "-lblas"))
        self.assertEqual(profile.stdout, "1 2 3 4\n29 2\n1 29.000000\n1\n")
        self.assertEqual(profile.calls(), {
            "zlaset": 1, "dlaset": 2, "dasum": 1, "idamax": 1, "dsyevr n=10 k=1 jobz=V": 1,
            "dgetrf m=6 n=4 lda=10": 1, "dgetrf m=6 n=4": 1})
        self.assertEqual(profile.calls("failed"), {"dpotrf n=10 uplo=U": 1})

    def test_mkls_names_are_taken_from_mkl_alone(self) -> None:
        source = self.folder / "blas.c"
        source.write_text("double DDOT(int *n) { return *n; } double ddot(int *n) { return *n; }")
        script = ("import sys; from ctypes import *; blas = CDLL(sys.argv[1]); n = byref(c_int(3));"
                  "one = byref(c_int(1)); [blas[f](n, 0, one, 0, one) for f in ('DDOT', 'ddot')]")
        for name, expected in [("libmkl_rt.so", {"ddot n=3": 2}), ("libother.so", {})]:
            self.run_program(CC, "-shared", "-fPIC", str(source), "-o", name)
            self.assertEqual(Profile(sys.executable, "-c", script, str(self.folder / name)).calls(),
                             expected)

    @unittest.skipUnless((SYSTEM / "lapack").exists(), "needs the reference LAPACK")
    def test_counting_goes_on_after_an_exception(self) -> None:
        program = self.build("c++", "throws.cpp", "-rdynamic", "-llapack")
        profile = self.unchanged(program, **REFERENCE)
        self.assertEqual((profile.stdout, profile.calls(), profile.calls("failed")),
                         ("caught\n", {"dpotrf n=1": 1}, {"dpotrf n=2": 1}))

    def test_scalapack_shares_its_work_among_the_grid(self) -> None:
        program = self.build("mpifort.openmpi", "distributed.f90", "-lscalapack-openmpi")
        profile = Profile("mpirun.openmpi", "-np", "2", program, **MPI_VARIABLES)
        self.assertEqual(profile.stdout, " 89.00 0\n" * 2, profile.stderr)
        product = "pdgemm m=40 n=30 k=20 transb=T ranks=2"
        self.assertEqual({name: calls for name, calls in profile.calls().items() if name[0] != "M"},
                         {"pdlaset": 4, product: 2, "pdsyevd n=40 jobz=V ranks=2": 2})
        self.assertEqual(profile.calls("failed"), {"pdpotrf n=40 uplo=U ranks=2": 2})
        self.assertEqual(profile.case(product)["flops"], 40 * 30 * 20)
