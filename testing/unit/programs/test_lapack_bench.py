"""lapack_bench on the fake back ends, whose rates are known."""

import os
import signal
import subprocess

from harness import parse_json
from tables import TableTest


class ChoosingCases(TableTest):
    def test_keys_and_options(self) -> None:
        out = self.bench("DGEMM m=100 n=200 k=300 transb=t 'zpotrf n=50 uplo=U' "
                         "dgesv n=9 --nrhs 4").stdout
        self.has(out, "^dgemm m=100 n=200 k=300 transb=T FakeBLAS 1 - 1.200 ms .* ok$")
        self.has(out, "^zpotrf n=50 uplo=U ")
        self.has(out, "^dgesv n=9 k=4 ")

    def test_families_and_patterns(self) -> None:
        out = self.bench("gemm k=7 -n 10 20:40:x2").stdout
        self.has(out, r"^[sdcz]gemm m=(\d+) n=\1 k=7 ", 12)
        out = self.bench("z* uplo=U -n 4").stdout
        self.has(out, "^dznrm2 n=4 ")
        self.has(out, "^zherk .*uplo=U")
        self.lacks(out, "^(sc|[sc][a-z2]+ [mn]=)|batch=")
        self.has(self.bench("--list").stdout, "^batched .* dgetrf_batched")

    def test_what_has_no_effect_is_named(self) -> None:
        self.has(self.bench("dpotrf -n 100,200,300").stderr, "commas separate m, n and k")
        done = self.bench("dpotrf n=50 daxpy -n 100 200")
        self.has(done.stdout, "^dpotrf n=50 ", 1)
        self.has(done.stdout, "^daxpy n=.* ok$", 2)
        self.has(done.stderr, "dpotrf has its size from its keys")
        self.has(self.bench("dgetrf -n 5 --cond 100").stderr, "--cond has no effect")

    def test_a_cases_file_as_people_save_it(self) -> None:
        text = ("\ufeff# shapes\r\n\r\nDGEMM\tM=10 N = 20  K=30 # wide\r\n"
                "  dpotrf n=5\rdaxpy n=7")
        path = self.folder / "cases.txt"
        path.write_bytes(text.encode())
        self.has(self.bench("--cases cases.txt").stdout,
                 "^(dgemm m=10 n=20 k=30|dpotrf n=5|daxpy n=7) .* ok$", 3)
        self.has(self.bench("--cases -", stdin=text).stdout, " ok$", 3)
        path.write_bytes(text.encode() + b"\r\ndgemm n=ten\r\n")
        self.assert_refused("cases.txt: line 6: .*'ten'", "--cases cases.txt")

    def test_bad_cases_files(self) -> None:
        (self.folder / "utf16.txt").write_bytes(b"d\0g\0")
        (self.folder / "many.txt").write_text("daxpy n=1\n" * 100001)
        self.assert_refused("line 1: .*UTF-8", "--cases utf16.txt")
        self.assert_refused("holds no cases", "--cases /dev/null")
        self.assert_refused("missing.txt: No such file", "--cases missing.txt")
        self.assert_refused("100,000", "--cases many.txt")
        self.assert_refused("256 MiB", "--cases /dev/zero")

    def test_bad_usage(self) -> None:
        self.assert_refused("unknown routine 'dgem'", "dgem")
        self.assert_refused("no key 'uplo'", "dgemm uplo=U")
        self.assert_refused("has the key 'nb'", "gemm nb=3")
        self.assert_refused("lda must be at least 10", "dgemm n=10 lda=5")
        self.assert_refused("must follow a routine", "n=10")
        self.assert_refused("unknown option '--bogus'", "--bogus")
        self.assert_refused("--blas needs a value", "--blas")
        self.assert_refused("expected cpu, card", "--backend hip")
        self.assert_refused("no GPU: no fake card", "--backend card")
        self.assert_refused("with commas", "dgemm -n 5 --threads 1 2")
        self.assert_refused("from 1 to", "--threads 0")
        self.assert_refused("100,000", "all -n 1:10000:1")


class Verdict(TableTest):
    def test_libraries_by_family_and_size(self) -> None:
        out = self.bench("dgemm dpotrf -n 10 20 200 --blas Twice --threads 1,2 --json out.json",
                         status=1, FAKE_WRONG_N="20").stdout
        self.has(out, "^family sizes cases FakeBLAS, 1 thread FakeBLAS, 2 threads Twice, 1 ")
        ranks = "1.00x, wins 0 2.00x, wins 0 2.00x, wins 0 4.00x, wins"
        self.has(out, f"^lapack (10|200) 1 {ranks} 1$", 2)
        self.has(out, f"^all 10 to 200 4 {ranks} 4$")
        verdict = self.load("out.json")["verdict"]
        self.assertAlmostEqual(verdict["standings"][-1]["targets"][3]["speed_up"], 4)
        self.assertEqual(verdict["series"][0]["cpu"]["target"], "Twice, 2 threads")
        self.has(self.bench("dgemm -n 9 --blas A --blas B --only-blas").stdout, "0 1.00x, wins 0$")
        self.lacks(self.bench("dgemm -n 9 10").stdout, "^Libraries")

    def test_its_own_csv_is_a_list_of_cases(self) -> None:
        self.bench("dgemm transb=T dgetrf -n 5,4,3 6 --csv out.csv", FAKE_GPUS="1")
        out = self.bench("--cases out.csv").stdout
        self.has(out, " ok$", 4)
        self.has(out, "^dgemm m=5 n=4 k=3 transb=T ")


class WithGpu(TableTest):
    def test_crossover_and_roofs(self) -> None:
        # The GPU takes 10 us + 2n^3 ps against 200n^3 ps, so it wins from n = 37; with 32n^2 ns of
        # transfers, from n = 164. Its rate is 1,000 of 66,908 GFLOP/s.
        out = self.bench("dgemm -n 1024:16:-1008 -n 32:512:x2 --json out.json --csv out.csv",
                         FAKE_GPUS="1").stdout
        self.has(out, "^dgemm m=1024 .* cuBLAS .* 1000 1.5% .* 99.5x 6.01x .* ok$")
        self.has(out, "^dgemm 10.00 GFLOP/s .* 1000 GFLOP/s .* n=64 n=256$")
        self.has(out, "^Roofs of GPU 0: 66908 GFLOP/s in FP64, 66908 .* FP32, .* 3352 GB/s$")
        self.assertEqual(len(self.load("out.json")["cases"]), 14)
        self.has(self.read("out.json"), '"seed": *1')
        self.has(self.read("out.csv"), "", 15)
        self.has(self.bench("dgemm -n 64 128", FAKE_GPUS="1").stdout, "n=64 or less not by n=128$")

    def test_roofs_that_are_not_known_are_measured(self) -> None:
        out = self.bench("dgemm -n 1024 --threads 1,2 --json out.json", FAKE_GPUS="1",
                         FAKE_CAPABILITY="990").stdout
        self.has(out, r"^Roofs of GPU 0: 1000 GFLOP/s in FP64 \(measured\), 3352 GB/s$")
        self.has(out, r"^Roofs of 2 CPU threads: 80.00 GFLOP/s in FP64 \(measured\), .* "
                      r"400.0 GB/s \(measured\)$")
        self.has(out, "^dgemm m=1024 .* FakeBLAS .* 25.0% ", 2)
        self.assertEqual([(round(case["peak_gflops"]), case["measured_peak_gflops"],
                           "measured_peak_gbytes" in case)
                          for case in self.load("out.json")["cases"]],
                         [(40, True, True), (80, True, True), (1000, True, False)])

    def test_a_shared_card_gets_no_rate(self) -> None:
        line = "dgemm -n 512 --backend card --json out.json"
        self.has(self.bench(line, FAKE_GPUS="1", FAKE_SHARED="2").stdout, " 1000 .* ok$")
        done = self.bench(line, FAKE_GPUS="1", FAKE_SHARED="3", status=2)
        self.has(done.stderr, "nothing could be timed: another process is using the card")
        [case] = self.load("out.json")["cases"]
        self.assertEqual((case["status"], case["seconds"], case["gflops"]), ("skipped", None, None))

    def test_slurms_interactive_shell_runs_alone(self) -> None:
        out = self.bench("dgemm -n 64", SLURM_STEP_NUM_TASKS="4", SLURM_PROCID="0",
                         SLURM_PTY_PORT="4711").stdout
        self.has(out, "^dgemm m=64 .* ok$", 1)

    def test_libraries_and_threads(self) -> None:
        out = self.bench("dgemm -n 1024 --blas Other --blas Other --threads 1:2:x2,2",
                         FAKE_GPUS="1").stdout
        self.has(out, " ok$", 7)
        self.has(out, "^dgemm .* Other#2 2 .* 4.00x - .* ok$")
        self.has(out, "^dgemm .* cuBLAS .* 24.9x ")

    def test_the_survey_leaves_out_what_would_be_slow(self) -> None:
        out = self.bench(FAKE_GPUS="1").stdout
        self.has(out, "^dgemm m=2048 .* cuBLAS")
        self.lacks(out, "^dgemm m=2048 .* FakeBLAS")
        self.has(out, "left out")
        self.has(out, "^dsetmatrix .* skipped: ", 1)

    def test_sustained_load(self) -> None:
        out = self.bench("--sustain 0.3 --json sustained.json", FAKE_GPUS="1").stdout
        self.has(out, "^dgemm m=8192 .* cuBLAS .* 1410 650 power cap .* ok$")
        self.has(out, "limited to 700 W")
        self.has(self.read("sustained.json"), '"at_seconds"')


class Failures(TableTest):
    def test_a_wrong_answer(self) -> None:
        done = self.bench("dgemm -n 20 30 --json -", status=1, FAKE_WRONG_N="20")
        self.assertEqual([case["status"] for case in parse_json(done.stdout)["cases"]],
                         ["failed", "ok"])
        self.has(done.stderr, "^dgemm m=20 .* - host.* failed: wrong answer")

    def test_a_full_disk_is_never_taken_for_success(self) -> None:
        done = self.bench("dgemm -n 1 --json /dev/full", status=2)
        self.has(done.stderr, "No space left")
        self.has(done.stdout, "^dgemm .* ok$")
        done = self.run_program("sh", "-c",
                                '"$LAPACK_BENCH" dgemm -n 1 --json kept.json >/dev/full', status=2)
        self.has(done.stderr, "cannot write the table")
        self.assertEqual(len(self.load("kept.json")["cases"]), 1)

    def test_a_library_that_crashes_costs_only_its_own_row(self) -> None:
        done = self.bench("dgemm -n 1:4:1 --json aborted.json", status=-signal.SIGABRT,
                          FAKE_ABORT_N="3")
        self.assertEqual(len(self.load("aborted.json")["cases"]), 2)
        self.has(done.stderr, "dgemm m=3 n=3 k=3 on FakeBLAS: Abort")

    def test_a_library_that_ends_the_program_never_gives_status_0(self) -> None:
        self.bench("dgemm -n 1:4:1 --csv stopped.csv", status=1, FAKE_STOP_N="3")
        self.has(self.read("stopped.csv"), "^dgemm", 2)
        self.has(self.bench("dgemm -n 3", status=1, FAKE_STOP_N="3").stderr,
                 "k=3 on FakeBLAS: the library ended the program")

    def test_a_signal_in_the_middle_of_a_call_keeps_the_finished_rows(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            name = f"{number.name}.json"
            with subprocess.Popen(
                    [os.environ["LAPACK_BENCH"], "dgemm", "-n", "1:4:1", "--json", name],
                    cwd=self.folder, env={**os.environ, "FAKE_HANG_N": "3"}, text=True,
                    stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                    # A job in a shell's background inherits an ignored SIGINT.
                    preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as child:
                rows = (line for line in child.stdout if line.endswith(" ok\n"))
                for _ in range(2):
                    next(rows)
                child.send_signal(number)
                self.assertEqual(child.wait(), -number)
            self.assertEqual(len(self.load(name)["cases"]), 2)
            self.has(self.read(name), '"interrupted": *true')


class Compared(TableTest):
    def test_each_process_has_its_own_file(self) -> None:
        self.bench("dgemm -n 1", FLOPWATCH_BENCH_JSON="collected.%p.json")
        [path] = self.folder.glob("collected.0-*.json")
        self.assertEqual(len(self.load(path.name)["cases"]), 1)
