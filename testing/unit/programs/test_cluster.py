"""The cluster check on the fake back ends, under $MPIEXEC."""

import os
from typing import Any

from harness import MPI_VARIABLES, Done
from tables import TableTest

UNBOUND = {"OMPI_MCA_hwloc_base_binding_policy": "none",
           "PRTE_MCA_hwloc_default_binding_policy": "none"}


class Cluster(TableTest):
    def mpiexec(self, line: str, gpus: int = 3, **settings: Any) -> Done:
        """BENCH in the line stands for lapack_bench."""
        words = [os.environ["LAPACK_BENCH"] if word == "BENCH" else word for word in line.split()]
        return self.run_program(os.environ["MPIEXEC"], *words, FAKE_GPUS=str(gpus),
                                OMPI_MCA_btl="self,vader", **MPI_VARIABLES, **settings)

    def test_a_slow_card_is_named(self) -> None:
        out = self.mpiexec("-n 2 BENCH --json all.json : -n 1 env FAKE_SLOWDOWN=1.25 BENCH",
                           status=1).stdout
        self.has(out, "^case ", 1)
        self.has(out, r"^dgemm m=8192 .* 2 Fake card .* 800.0 .* 1755\* 2 power cap 1.25x SLOW$")
        self.has(out, "^dgemm m=8192 .* 1 Fake card .* 1 power cap .* ok$")
        self.has(out, "^Slow: ", 1)
        self.has(out, r"^Slow: .*, GPU 2 \(GPU-2\), rank 2: .*1.25x as long")
        self.assertEqual(len(self.load("all.json")["cases"]), 9)

    def test_a_launcher_that_gives_only_the_rank(self) -> None:
        hide = "env -u OMPI_COMM_WORLD_SIZE -u OMPI_MCA_orte_ess_num_procs -u PMI_SIZE"
        self.has(self.mpiexec(f"-n 2 {hide} BENCH dgemm -n 64").stdout, "a check of 2 ranks", 1)
        self.lacks(self.mpiexec(f"-n 1 {hide} BENCH dgemm -n 64").stdout, "a check of")

    def test_within_the_margin_on_a_shared_card(self) -> None:
        out = self.mpiexec("-n 1 BENCH dgemm --dev 0 : "
                           "-n 1 env FAKE_SLOWDOWN=1.08 BENCH dgemm --dev 0").stdout
        self.has(out, "2 ranks share a GPU")
        self.has(out, "^0 of 2 ranks")

    def test_a_missing_card_fails(self) -> None:
        done = self.mpiexec("-n 1 BENCH daxpy : -n 1 env FAKE_GPUS=0 BENCH daxpy", status=1)
        self.has(done.stdout, "^Failed: .*rank 1: .*no GPU: no fake card")

    def test_a_slow_processor_is_named(self) -> None:
        done = self.mpiexec("-n 1 env FAKE_SLOWDOWN=2 BENCH : -n 1 BENCH", gpus=0, status=1)
        self.has(done.stdout, "^Slow: [^,]*, rank 0: ")

    def test_ranks_on_the_same_processors_divide_them(self) -> None:
        out = self.mpiexec("-n 2 BENCH dgemm -n 0 10", gpus=0, FAKE_THREADS="4096",
                           **UNBOUND).stdout
        self.has(out, f"^BLAS: FakeBLAS, {max(len(os.sched_getaffinity(0)) // 2, 1)} thread")
        self.lacks(out, "without a peer")

    def test_ranks_must_run_the_same_cases(self) -> None:
        done = self.mpiexec("-n 1 BENCH dgemm : -n 1 BENCH sgemm", gpus=0, status=2, **UNBOUND)
        self.has(done.stderr, "rank 1 has the case 'sgemm")

    def test_a_check_that_timed_nothing_does_not_pass(self) -> None:
        done = self.mpiexec("-n 2 BENCH dsetmatrix", gpus=0, status=2, **UNBOUND)
        self.has(done.stderr, "rank 0 on .*nothing was checked")

    def test_one_rank_may_run_by_itself(self) -> None:
        self.has(self.bench("dgemm -n 10 --alone", OMPI_COMM_WORLD_SIZE="2").stdout, " ok$", 1)
