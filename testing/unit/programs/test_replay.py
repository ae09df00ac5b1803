"""Replaying a profile on the fake back ends, whose rates are known."""

import os
from typing import Any

from tables import TableTest, matching


class Replay(TableTest):
    def write_profile(self, name: str, wall_seconds: float, *rows: tuple[str, int, float],
                      **members: Any) -> None:
        self.write(name, run={"wall_seconds": wall_seconds}, cases=[
            {"case": case, "backend": "cpu", "status": "ok", "library": "FakeBLAS", "calls": calls,
             "total_seconds": seconds, **members} for case, calls, seconds in rows])

    def setUp(self) -> None:
        super().setUp()
        self.write_profile("calls.json", 4, ("dgemm m=10 n=10 k=10", 100000, 0.02),
                           ("dgemm m=1000 n=1000 k=1000", 10, 2))

    def test_savings(self) -> None:
        # On the GPU the large calls take 10 x 2.01 ms, and 10 x 32 ms more with transfers. The
        # small ones take 100,000 x 10.002 us, and 100,000 x 3.2 us more, so they had better stay.
        out = self.bench("--cases calls.json --blas Twice --json out.json", FAKE_GPUS="1").stdout
        self.has(out, "^On Twice, 1 thread, the program would run 1.34x as fast as on FakeBLAS")
        self.has(matching(out, "^dgemm m=")[0], "^dgemm m=1000 .* 10 2.000 s 50.0% .* 2.00x 99.5x$")
        self.has(out, "^Replayed 2 of 2 .* 2.020 s: 50.5% of the run's 4.000 s. .* 49.5% out")
        self.lacks(out, "^FakeBLAS")
        self.has(out, "^Twice, 1 thread 1.010 s 1.010 s .* 1.34x ")
        self.has(out, "^the GPU 1.020 s 999.7 ms .* 1.33x 1.660 s 359.7 ms 1.10x$")
        self.has(out, "^the fastest for each case 30.10 ms 1.990 s .* 1.99x 350.1 ms ")
        self.assertAlmostEqual(self.load("out.json")["verdict"]["replay"]["projections"][0]
                               ["speed_up"], 4 / 2.99)

    def test_the_replays_own_error_cancels(self) -> None:
        for slowdown in "0.5", "3":
            out = self.bench("--cases calls.json --blas Twice", FAKE_SLOWDOWN=slowdown).stdout
            self.has(out, "^Twice, 1 thread 1.010 s 1.010 s .* 1.34x$")

    def test_the_profiled_library_is_loaded_by_its_file(self) -> None:
        library = self.folder / "libfast.so"
        library.touch()
        self.write_profile("fast.json", 4, ("dgemm n=1000", 10, 3), library="Fast",
                           library_version=str(library))
        out = self.bench("--cases fast.json").stdout
        self.has(out, "^Nothing that was tried is clearly faster")
        self.has(out, "^FakeBLAS, 1 thread 6.000 s -3.000 s .* 0.57x$")
        library.unlink()
        done = self.bench("--cases fast.json")
        self.has(done.stderr, "libfast.so is not loaded")
        self.has(done.stdout, "^Calls of 3.000 s could not be replayed on the library")
        self.has(done.stdout, "^FakeBLAS, 1 thread 2.000 s 1.000 s ")

    def test_the_reference_has_the_profiles_threads(self) -> None:
        self.write_profile("four.json", 2, ("dgemm n=1000", 10, 1), library_threads=4)
        self.has(self.bench("--cases four.json --blas Twice").stdout, "^Twice, 4 threads 500.0 ms ")
        out = self.bench("--cases four.json --threads 1,8").stdout
        self.has(out, "^On FakeBLAS, 8 threads, .* 1.33x as fast as on FakeBLAS, 4 threads")
        self.has(out, "^FakeBLAS, 1 thread 4.000 s ")
        self.has(self.bench("--cases calls.json --threads 2").stdout, "^FakeBLAS, 2 .* 1.010 s ")

    def test_a_profile_of_the_gpu(self) -> None:
        self.write_profile("card.json", 1, ("dgemm n=1000", 10, 0.04), backend="card")
        out = self.bench("--cases card.json", FAKE_GPUS="1").stdout
        self.has(out, "^FakeBLAS, 1 thread 4.000 s ")
        self.lacks(out, "^the GPU")

    def test_start_up_in_a_shape_that_was_called_once_is_no_saving(self) -> None:
        self.write_profile("once.json", 1, ("dgemm m=100 n=100 k=100", 1, 0.5002),
                           ("dgemm m=1000 n=1000 k=1000", 1, 0.2))
        out = self.bench("--cases once.json --blas Twice", FAKE_START_UP="0.5").stdout
        self.has(out, "^Twice, 1 thread 600.1 ms 100.1 ms .* 1.11x")
        self.has(out, "^the fastest for each case 600.1 ms ")

    def test_a_wrong_answer_saves_nothing(self) -> None:
        out = self.bench("--cases calls.json --blas Twice --only-blas --cold", status=1,
                         FAKE_WRONG_N="1000").stdout
        self.has(out, "^dgemm m=1000 .* on Twice failed: wrong answer")
        self.has(out, "^Twice, 1 thread 2.010 s ")
        self.has(out, "could not run 1 of the cases, which keep their 2.000 s")
        self.has(out, "cold caches")

    def test_the_shapes_that_make_up_99_percent(self) -> None:
        # 1/n^2 gets there at n = 60.
        self.write_profile("many.json", 0.5,
                           *((f"dpotrf n={n}", 1, 1 / n**2) for n in range(1, 3001)))
        out = self.bench("--cases many.json --blas Twice").stdout
        self.has(out, "^Replayed 60 of 3000 cases, .* 99.0% of the time in calls")
        self.has(out, "^dpotrf 2940 .* 1.0% light")
        self.lacks(out, "program speed-up")  # the calls overlapped: they outlasted the program
        out = self.bench("--cases many.json --cover 100").stdout
        self.has(out, "^Replayed 3000 of 3000")
        self.assertLess(len(out.splitlines()), 30)

    def test_other_calls_are_listed_by_routine(self) -> None:
        self.write_profile("job.json", 8, ("MPI_Bcast bytes=8", 1, 2), ("MPI_Bcast bytes=9", 2, 1),
                           ("pdgemm m=9 n=9 k=9", 1, 2), ("daxpy n=10", 1, 1))
        out = self.bench("--cases job.json").stdout
        self.has(out, "^MPI_Bcast 3 3.000 s 37.5% ")
        self.has(out, "^pdgemm 1 2.000 s 25.0% ")
        self.has(out, "^Replayed 1 of 4 cases, .* 12.5% .* 62.5% in other calls, and 25.0% outside")

    def test_a_benchmarks_own_file_is_a_list_of_cases(self) -> None:
        self.bench("dgemm dgetrf -n 5 6 --json results.json", FAKE_GPUS="1")
        self.has(self.bench("--cases results.json").stdout, " ok$", 4)

    def test_a_report_opens_with_the_same_verdict(self) -> None:
        for arguments, heading in ("--cases calls.json", "Replay"), ("dgemm -n 9 99", "Best rates"):
            out = self.bench(f"{arguments} --blas Twice --json out.json", FAKE_GPUS="1").stdout
            report = self.run_program(os.environ["CLI"], "report", "out.json").stdout
            self.assertIn(out[out.index(f"\n{heading}\n"):] + "\nCases\n", report)

    def test_bad_usage(self) -> None:
        (self.folder / "cut.json").write_text(self.read("calls.json")[:100])
        self.assert_refused("cut.json", "--cases cut.json")
        self.assert_refused("would overwrite", "--cases calls.json --json ./calls.json")
        self.assert_refused("replayed alone", "daxpy --cases calls.json")
