"""Replaying a profile on the fake back ends, whose rates are known."""

from tables import TableTest, matching


class Replay(TableTest):
    def write_profile(self, name: str, wall_seconds: float, *rows: tuple[str, int, float]) -> None:
        self.write(name, run={"wall_seconds": wall_seconds}, cases=[
            {"case": case, "backend": "cpu", "status": "ok", "library": "FakeBLAS", "calls": calls,
             "total_seconds": seconds} for case, calls, seconds in rows])

    def setUp(self) -> None:
        super().setUp()
        self.write_profile("calls.json", 4, ("dgemm m=10 n=10 k=10", 100000, 0.02),
                           ("dgemm m=1000 n=1000 k=1000", 10, 2))

    def test_savings(self) -> None:
        # On the GPU the large calls take 10 x 2.01 ms, and 10 x 32 ms more with transfers. The
        # small ones take 100,000 x 10.002 us, and 100,000 x 3.2 us more, so they had better stay.
        out = self.bench("--cases calls.json --blas Twice", FAKE_GPUS="1").stdout
        self.has(matching(out, "^dgemm m=")[0], "^dgemm m=1000 ")  # the heaviest comes first
        self.has(out, "^dgemm m=1000 .* Twice .* 100.0 ms .* warm 10 200.0 ms 2.00x ")
        self.has(out, "^Replayed 2 of 2 cases: 2.020 s, which is 100.0%")
        self.has(out, "^FakeBLAS, 1 thread 2.020 s .* 1.00x 2.020 s ")
        self.has(out, "^Twice, 1 thread 1.010 s 1.010 s 1.34x ")
        self.has(out, "^The profile was made on", 1)
        self.has(out, "^The profile was made on FakeBLAS")
        self.has(out, "^the GPU 1.020 s 999.7 ms 1.33x 1.660 s 359.7 ms 1.10x$")
        self.has(out, "^the fastest for each case 30.10 ms 1.990 s 1.99x 350.1 ms ")

    def test_start_up_in_a_shape_that_was_called_once_is_no_saving(self) -> None:
        self.write_profile("once.json", 1, ("dgemm m=100 n=100 k=100", 1, 0.5002),
                           ("dgemm m=1000 n=1000 k=1000", 1, 0.2))
        out = self.bench("--cases once.json --blas Twice", FAKE_START_UP="0.5").stdout
        self.has(out, "^FakeBLAS, 1 thread 700.2 ms .* 1.00x")
        self.has(out, "^Twice, 1 thread 600.1 ms 100.1 ms 1.11x")
        self.has(out, "^the fastest for each case 600.1 ms ")
        out = self.bench("--cases once.json --blas Twice", FAKE_START_UP="5").stdout
        self.has(out, "^the fastest for each case 700.2 ms ")
        out = self.bench("--cases once.json --threads 1,2").stdout
        self.has(out, "^The profile was made on", 1)

    def test_a_wrong_answer_saves_nothing(self) -> None:
        out = self.bench("--cases calls.json --blas Twice --only-blas --cold", status=1,
                         FAKE_WRONG_N="1000").stdout
        self.has(out, "^Twice, 1 thread 2.010 s ")
        self.has(out, "could not run 1 of the cases")
        self.has(out, "host, cold")

    def test_the_shapes_that_make_up_99_percent(self) -> None:
        # 1/n^2 gets there at n = 60.
        self.write_profile("many.json", 0.5,
                           *((f"dpotrf n={n}", 1, 1 / n**2) for n in range(1, 3001)))
        out = self.bench("--cases many.json").stdout
        self.has(out, "^Replayed 60 of 3000 cases: .* 99.0% ")
        self.has(out, "^Left out.*: 2940, of ")
        self.has(out, "^ .* dpotrf n=6[1-5]$", 5)
        self.lacks(out, "program speed-up")  # the calls overlapped: they outlasted the program
        self.has(self.bench("--cases many.json --cover 100").stdout, "^Replayed 3000 of 3000")

    def test_an_unknown_routine_is_listed(self) -> None:
        self.write_profile("newer.json", 4, ("dfuture n=10", 1, 3), ("daxpy n=10", 1, 1))
        out = self.bench("--cases newer.json").stdout
        self.has(out, "^ 3.000 s dfuture n=10$")
        self.has(out, "^Replayed 1 of 2 cases: .* 25.0% ")

    def test_a_benchmarks_own_file_is_a_list_of_cases(self) -> None:
        self.bench("dgemm dgetrf -n 5 6 --json results.json", FAKE_GPUS="1")
        self.has(self.bench("--cases results.json").stdout, " ok$", 4)

    def test_bad_usage(self) -> None:
        (self.folder / "cut.json").write_text(self.read("calls.json")[:100])
        self.assert_refused("cut.json", "--cases cut.json")
        self.assert_refused("would overwrite", "--cases calls.json --json ./calls.json")
        self.assert_refused("replayed alone", "daxpy --cases calls.json")
