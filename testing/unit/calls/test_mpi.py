"""One build of the profiler under each MPI, and each of its bindings."""
import sys
from ctypes.util import find_library

from building import CC, WITH_FLOPWATCH, CompiledTest
from harness import MPI_VARIABLES
from profiling import Profile, foreign

EVERY_RANK = {"MPI_Init": 2, "MPI_Finalize": 2}
FROM_C = {
    **EVERY_RANK, "MPI_Allreduce bytes=80": 6, "MPI_Isend bytes=32": 2, "MPI_Isend bytes=48": 2,
    "MPI_Recv": 4, "MPI_Wait": 4, "MPI_Send bytes=0": 2, "MPI_Bcast bytes=28": 2,
    "MPI_Gather bytes=32": 2, "MPI_Scatterv bytes=40": 1, "MPI_Scatterv bytes=72": 1,
    "MPI_Allgatherv bytes=5": 1, "MPI_Allgatherv bytes=9": 1, "MPI_Alltoall bytes=24": 2,
    "MPI_Alltoallv bytes=40": 1, "MPI_Alltoallv bytes=72": 1, "MPI_Comm_dup": 2}
FROM_FORTRAN = {
    **EVERY_RANK, "MPI_Allreduce bytes=80": 2, "MPI_Bcast bytes=6": 2, "MPI_Isend bytes=24": 2,
    "MPI_Recv": 2, "MPI_Wait": 2, "MPI_Sendrecv bytes=32": 2, "MPI_Gather bytes=16": 2}


@foreign
class OpenMpi(CompiledTest):
    suffix, library = ".openmpi", "Open MPI"

    def profile(self, compiler: str, source: str, *flags: str) -> Profile:
        program = self.build(compiler + self.suffix, source, *flags)
        profile = Profile("env", "-C", str(self.folder), "mpirun" + self.suffix, "-np", "2",
                          program, **MPI_VARIABLES)
        self.assertEqual(profile.status, 0, profile.stderr)
        return profile

    def test_c(self) -> None:
        profile = self.profile("mpicc", "messages.c", "-DWITH_REGIONS", *WITH_FLOPWATCH)
        self.assertEqual((profile.calls(), profile.calls("failed"), profile.stdout),
                         (FROM_C, {"MPI_Send": 2}, "1\n1\n"))
        case = profile.case("MPI_Allreduce bytes=80")
        self.assertEqual((case["routine"], case["library"], case["bytes"]),
                         ("MPI_Allreduce", self.library, 80))
        self.assertIsNone(case.get("gbytes_per_second"))
        self.assertEqual(profile.regions["solve/MPI_Allreduce"]["calls"], 6)

    def test_fortran(self) -> None:
        for binding, name in enumerate(["mpif.h", "mpi", "mpi_f08"]):
            with self.subTest(name):
                profile = self.profile("mpifort", "messages.F90", f"-DBINDING={binding}")
                self.assertEqual(profile.calls(), FROM_FORTRAN)
                self.assertEqual(profile.stdout.split(), ["2.0000000000000000", "spoken"] * 2)


@foreign
class Stubs(CompiledTest):
    def test_their_handles_do_not_reach_a_real_mpi(self) -> None:
        (self.folder / "stubs.c").write_text("void mpi_bcast_(void) {}")
        self.run_program(CC, "-shared", "-fPIC", "stubs.c", "-o", "libstubs.so")
        if not find_library("mpi"):
            self.skipTest("needs an MPI")
        script = (f"from ctypes import *; CDLL('{find_library('mpi')}', RTLD_GLOBAL);"
                  "i = lambda value: byref(c_int(value));"
                  f"CDLL('{self.folder}/libstubs.so').mpi_bcast_(0, i(1), i(9), i(0), i(0), i(0))")
        self.assertEqual(self.unchanged(sys.executable, "-c", script).calls(), {"MPI_Bcast": 1})


class Mpich(OpenMpi):
    suffix, library = ".mpich", "MPICH"
