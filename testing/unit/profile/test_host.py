"""Calls on the CPU, to a mock BLAS."""
import shutil
import unittest

from profiling import SANITIZED, Profile, ProfileTest, foreign, program

HOST = program("host_program")


class Host(ProfileTest):
    def test_arguments_results_errno_and_flags_pass_through(self) -> None:
        profile = self.unchanged(HOST, "conventions")
        self.assertEqual(profile.stdout, "42 5 6 7 8, 6.125, 9 -9, errno 1 1, flags 0\n")
        self.assertEqual(profile.calls(), {"dtrsm m=3 n=2 side=R uplo=U transa=T diag=U ldb=4": 1,
                                           "ddot n=6": 1, "zdotc n=9 incy=2": 1})

    def test_floating_point_and_stack_arguments_pass_through(self) -> None:
        profile = self.unchanged(HOST, "registers")
        self.assertEqual(profile.stdout, "102 111 112 3 4 5 0.5 1.5 6 2.5 7 -0.25 8 | 7 14\n")
        self.assertEqual(profile.calls(),
                         {"dgemm m=3 n=4 k=5 transb=T lda=6 ldb=7 ldc=8": 1, "zdotu n=7": 1})
        self.assertEqual(profile.calls("skipped"), {"dgemm m=1 n=1 k=1": 1})

    def test_times_rates_and_order(self) -> None:
        profile = Profile(program("timed_program"), "timed")
        self.assertEqual([case["case"] for case in profile.cases], ["ddot n=9000", "ddot n=2000"])
        case = profile.case("ddot n=2000")
        self.assertEqual((case["routine"], case["backend"], case["library"], case["n"],
                          case["flops"], case["calls"]),
                         ("ddot", "cpu", "profile/libmock_blas1.so", 2000, 4000, 3))
        for field, expected in [("seconds", 2e-3), ("first_seconds", 2e-3), ("host_seconds", 2e-3),
                                ("total_seconds", 6e-3), ("gflops", 2e-3), ("first_calls", 1)]:
            self.assertAlmostEqual(case[field], expected, delta=1e-6, msg=field)
        self.assertRegex(profile.stderr, r"\nddot +\S+ +4 +15\.00 ms +\S+% +0\.002000 +2\n")
        self.assertRegex(profile.stderr, r"\nddot n=2000 +\S+ +3 +6\.000 ms +\S+% +0\.002000 ")

    def test_only_work_that_was_done_has_a_rate(self) -> None:
        profile = self.unchanged(HOST, "outcomes")
        self.assertEqual(
            {(case["case"], case["status"], case.get("reason"), case["gflops"] is not None)
             for case in profile.cases},
            {("dpotrf n=9 uplo=U", "ok", None, True), ("ddot n=0", "ok", None, False),
             ("dpotrf n=9 uplo=U", "failed", "info is not 0", False),
             ("dtrsm m=2 n=2", "skipped", "alpha is 0", False),
             ("dtrsm m=2 n=2", "failed", "illegal arguments", False)})

    def test_the_programs_threads_count_and_the_librarys_do_not(self) -> None:
        self.assertEqual(self.unchanged(HOST, "threads").calls(),
                         {"ddot n=1": 4000, "ddot n=2": 4000, "dgetrf m=3 n=4": 8,
                          "dpotrf n=9 uplo=U": 1})

    def test_counting_goes_on_after_a_call_that_never_returns(self) -> None:
        profile = self.unchanged(HOST, "escapes")
        self.assertEqual(profile.calls(), {"ddot n=1": 1, "ddot n=2": 1})
        self.assertEqual(profile.calls("failed"), {"dpotrf n=9 uplo=U": 2})

    def test_a_call_that_a_kill_cuts_short_is_kept(self) -> None:
        case = Profile(HOST, "killed").case("dpotrf n=9 uplo=U", "failed")
        self.assertEqual((case["calls"], case["reason"], case["gflops"]), (1, "cut short", None))
        self.assertGreater(case["total_seconds"], 0.1)

    def test_children_count_once_however_they_end(self) -> None:
        self.assertEqual(self.unchanged(HOST, "children").calls(), {"ddot n=5": 7})

    def test_a_program_at_a_fixed_address(self) -> None:
        profile = self.unchanged(program("fixed_program"), "by_address")
        self.assertEqual(profile.calls(), {"ddot n=5": 2, "dpotrf n=9 uplo=U": 1})
        self.assertEqual(profile.case("ddot n=5")["library"], "profile/libmock_blas1.so")

    @unittest.skipIf(SANITIZED, "too slow")
    def test_shapes_past_the_limit_are_still_counted(self) -> None:
        profile = Profile(HOST, "many_shapes")
        self.assertEqual(profile.calls("failed"), {"dtrsm m=1 n=1": 1000000})
        self.assertEqual(profile.calls("skipped"), {"ddot": 5})
        self.assertIn("1,000,000", profile.stderr)

    @foreign
    @unittest.skipUnless(shutil.which("mpirun"), "needs Open MPI")
    def test_ranks_under_the_profiler(self) -> None:
        profile = Profile("mpirun", "--allow-run-as-root", "--oversubscribe", "-np", "3", HOST,
                          "simple")
        self.assertEqual((profile.calls(), profile.file["run"]["ranks"]), ({"ddot n=5": 3}, 3))

    @foreign
    def test_ranks_that_were_not_seen_are_mentioned(self) -> None:
        profile = Profile("env", "OMPI_COMM_WORLD_RANK=1", "OMPI_COMM_WORLD_SIZE=8", HOST, "simple")
        self.assertIn("1 of 8 ranks", profile.stderr)


class Regions(ProfileTest):
    def test_calls_give_regions_their_flops(self) -> None:
        profile = self.unchanged(program("regions_program"))
        self.assertEqual(profile.calls(), {"ddot n=2000": 4, "dgemm m=1000 n=10 k=10": 2})
        work = {path: (row["calls"], row["flops"]) for path, row in profile.regions.items()}
        self.assertEqual(work,
                         {"solve": (1, 12000), "solve/ddot": (3, 12000), "declared": (1, 77),
                          "declared/ddot": (1, 4000), "update": (1, 4e5), "update/dgemm": (2, 4e5)})
        self.assertAlmostEqual(profile.regions["solve"]["gflops"], 2e-3, delta=2e-5)
        self.assertAlmostEqual(profile.regions["update"]["gflops"], 0.2, delta=0.01)
        self.assertRegex(profile.stderr, r"(?s)\nsolve .*\n  ddot .*Calls by routine")
