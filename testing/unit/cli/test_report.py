import csv
import html
import io
import os
import re
import unittest
from pathlib import Path

from harness import Record, parse_json, run
from program import PROGRAM, SAMPLE, CommandTest, case, region


class ReportTest(CommandTest):
    def report(self, *arguments: str) -> Record:
        return parse_json(self.flopwatch("report", "--format", "json", *arguments).stdout)

    def test_the_sample_shows_every_kind_of_record(self) -> None:
        for style in ("text", "markdown", "html"):
            text = self.flopwatch("report", SAMPLE, "--format", style).stdout
            for expected in ("dgemm m=100 n=200 k=300", "400.0 us", "solve", "spmv", "H100"):
                self.assertIn(expected, text)

    def test_ranks_merge_into_the_union(self) -> None:
        self.write("ranks/0.json", run={"rank": 0}, regions=[region("A", 1), region("B", 2)])
        self.write("ranks/1.json", run={"rank": 1}, regions=[region("C", 5), region("A", 3)])
        self.write("ranks/2.json", run={"rank": 2})
        (self.folder / "ranks/0.trace.json").write_text("not results")
        merged = self.report("ranks")
        self.assertEqual([(each["path"], each["ranks"], each["rank_mean_seconds"],
                           each["slowest_rank"]) for each in merged["regions"]],
                         [(["A"], 2, 2, 1), (["B"], 1, 2, 0), (["C"], 1, 5, 1)])
        self.assertNotIn("rank", merged.get("run", {}))

    def test_runs_merge_into_their_median_and_range(self) -> None:
        for seconds in (9, 1, 2):
            self.write(f"runs/{seconds}.json", cases=[
                case("a", seconds, flops=4e9),
                case("b", 1, flops=1e9, status="failed" if seconds == 1 else "ok")])
        steady, flaky = self.report("runs")["cases"]
        self.assertEqual([steady[key] for key in
                          ("seconds", "low_seconds", "high_seconds", "gflops", "runs")],
                         [2, 1, 9, 2, 3])
        self.assertEqual((flaky["status"], flaky["gflops"]), ("failed", None))

    def test_the_median_of_very_many_runs_comes_from_a_fair_sample(self) -> None:
        self.write("many/a.json", cases=[case("a", seconds) for seconds in range(1, 10001)])
        self.write("many/b.json")
        (merged,) = self.report("many")["cases"]
        self.assertAlmostEqual(merged["seconds"], 5000, delta=500)
        self.assertEqual((merged["low_seconds"], merged["high_seconds"]), (1, 10000))

    def test_other_processors_and_math_modes_are_not_merged(self) -> None:
        self.write("all/1.json", machine={"cpu": "Alpha"}, cases=[case("a", 1)])
        self.write("all/2.json", machine={"cpu": "Beta"},
                   cases=[case("a", 2), case("a", 3, math_mode="tf32")])
        self.assertEqual([each["seconds"] for each in self.report("all")["cases"]], [1, 2, 3])
        self.assertRegex(self.flopwatch("report", "all").stdout, r"a +cpu +Beta .*2\.000 s")

    def test_two_cards_of_one_model_stay_apart_unless_their_calls_add_up(self) -> None:
        def on_cards(**fields: float) -> list[str]:
            return [self.write(f"{index}.json", cases=[
                case("a", 1 + index, backend="cuda", device="G", device_index=index, **fields)])
                for index in (0, 1)]

        self.assertEqual([(each["device_index"], each["seconds"])
                          for each in self.report(*on_cards())["cases"]], [(0, 1), (1, 2)])
        self.assertRegex(self.flopwatch("report", *on_cards()).stdout, r"GPU(?s:.*)cuda +1 +2\.000")
        (merged,) = self.report(*on_cards(calls=1, total_seconds=1))["cases"]
        self.assertEqual((merged["calls"], merged.get("device_index")), (2, None))

    def test_profiled_calls_add_up(self) -> None:
        self.write("1.json", cases=[case("a", 1, calls=3, total_seconds=3, flops=4e9)])
        self.write("2.json", cases=[case("a", 5, calls=1, total_seconds=5, flops=4e9)])
        (merged,) = self.report("1.json", "2.json")["cases"]
        self.assertEqual([merged[key] for key in ("calls", "total_seconds", "seconds", "gflops")],
                         [4, 8, 2, 2])

    def test_calls_to_two_builds_of_a_library_stay_apart(self) -> None:
        cases = [case("a", seconds, calls=1, total_seconds=seconds, library="OpenBLAS",
                      library_version=file) for file, seconds in (("old.so", 3), ("new.so", 1))]
        merged = self.report(self.write("1.json", cases=cases), self.write("2.json", cases=cases))
        self.assertEqual([(each["library_version"], each["seconds"], each["calls"])
                          for each in merged["cases"]], [("old.so", 3, 2), ("new.so", 1, 2)])

    def test_a_lone_first_call_stays_out_of_a_merged_mean(self) -> None:
        def profile(name: str, seconds: float, calls: int, **fields: bool) -> str:
            return self.write(name, cases=[
                case("a", seconds, calls=calls, first_calls=1, total_seconds=99, **fields)])

        firsts = [profile("1.json", 50, 1, lower_bound=True), profile("2.json", 70, 1)]
        self.assertEqual(self.report(*firsts)["cases"][0]["seconds"], 60)
        (merged,) = self.report(*firsts, profile("3.json", 1, 4), profile("4.json", 5, 2))["cases"]
        self.assertEqual((merged["seconds"], merged.get("lower_bound")), (2, None))

    def test_one_name_with_other_work_is_not_merged(self) -> None:
        files = [self.write(f"{n}.json", cases=[case("a", n, flops=n * 1e9, gflops=1)])
                 for n in (1, 9)]
        self.assertEqual([each["gflops"] for each in self.report(*files)["cases"]], [1, 1])

    def test_sustained_rates_merge_into_their_median(self) -> None:
        files = [self.write(f"{rate}.json", cases=[case("a", 1, sustained={"gflops": rate})])
                 for rate in (9, 1, 2)]
        self.assertEqual(self.report(*files)["cases"][0]["sustained"]["gflops"], 2)

    def test_a_merge_claims_nothing_that_only_some_files_have(self) -> None:
        self.write("1.json", machine={"gpus": [{"name": "G", "power_limit_watts": 700}]})
        self.write("2.json", machine={"gpus": [{"name": "G", "power_limit_watts": 350}]},
                   run={"settings": [{"name": "OMP_NUM_THREADS", "value": "1"}]})
        merged = self.report("1.json", "2.json")
        self.assertEqual((merged["machine"]["gpus"], merged["run"]["settings"]),
                         ([{"name": "G"}], [{"name": "OMP_NUM_THREADS"}]))

    def write_ranks(self, count: int, of: int) -> None:
        for rank in range(count):
            self.write(f"ranks/{rank}.json", regions=[region("A", 1)],
                       run={"rank": rank, "ranks": of, "date": "2020-01-01T00:00:00Z"})

    def test_nothing_counts_twice(self) -> None:
        self.write_ranks(3, of=3)
        self.assertEqual(self.report("ranks", "./ranks/1.json")["regions"][0]["calls"], 3)
        self.assertEqual(self.flopwatch("report", "ranks", "--json", "ranks/all.json").stderr, "")
        self.assert_refused("all.json is a merge that already holds results of ranks/0.json",
                            "report", "ranks")
        later = self.write("later.json", run={"rank": 3, "date": "2020-01-01T00:00:00Z"})
        self.assertEqual(self.report("ranks/all.json", later)["run"]["merged_files"], 4)

    def test_missing_and_left_over_ranks_are_noted(self) -> None:
        self.write_ranks(3, of=4)
        self.assertIn("3 files for jobs of 4 ranks", self.report("ranks")["run"]["notes"][0])
        self.write_ranks(2, of=2)
        self.assertIn("jobs of 2 and of 4 ranks are merged; ranks/2.json may be left",
                      self.flopwatch("report", "ranks").stderr)

    def test_sorting_and_filtering(self) -> None:
        run = self.write("run.json", cases=[
            case("a n=100", 1), case("a n=20", None, status="skipped"), case("b", 2, backend="cuda")
        ], regions=[region("x", 1), region("x/in", 1), region("y", 4), region("y/b", 1)])

        def names(*options: str) -> list[str]:
            shown = self.report(run, *options)
            return ([each["case"] for each in shown["cases"]]
                    + ["/".join(each["path"]) for each in shown["regions"]])

        self.assertEqual(names("--sort", "time"),
                         ["b", "a n=100", "a n=20", "y", "y/b", "x", "x/in"])
        self.assertEqual(names("--sort", "time", "--reverse")[:3], ["a n=100", "b", "a n=20"])
        self.assertEqual(names("--sort", "name")[:3], ["a n=20", "a n=100", "b"])
        self.assertEqual(names("--filter", "^b$"), ["b", "y", "y/b"])
        self.assertEqual(names("--filter", "cpu", "--exclude", "skipped"), ["a n=100"])

    def test_names_stay_text(self) -> None:
        name = '=</td><script>alert("é,1")</script>\x1b[2J'
        run = self.write("run.json", machine={"host": name}, cases=[case(name, 1)],
                         regions=[{"path": [name], "calls": 1, "total_seconds": 1}])
        self.assertNotIn("\x1b", self.flopwatch("report", run).stdout)
        self.flopwatch("report", run, "--html", "page.html", "--title", name, "--csv", "run.csv")
        page = self.read("page.html")
        self.assertEqual(page.count("<script"), 1)
        self.assertIn(name.replace("\x1b", "\\x1b"), html.unescape(page))
        self.assertIsNone(re.search(r'(src|href)="(?!data:)', page))
        (row,) = csv.DictReader(io.StringIO(self.read("run.csv")))
        self.assertEqual((row["case"], row["machine.host"], row["gflops"]),
                         ("'" + name, "'" + name, ""))

    def test_each_table_converts_to_csv(self) -> None:
        for table, title in (("cases", "case"), ("regions", "path"), ("kernels", "launches")):
            done = self.flopwatch("report", SAMPLE, "--csv", "-", "--table", table)
            rows = list(csv.reader(io.StringIO(done.stdout)))
            self.assertIn(title, rows[0])
            self.assertGreater(len(rows), 1)
            self.assertEqual({len(row) for row in rows}, {len(rows[0])})

    def test_bad_input_is_refused(self) -> None:
        good = self.write("good.json", cases=[case("a", 1)])
        (self.folder / "cut.json").write_text(self.read(good)[:30])
        (self.folder / "empty").mkdir()
        (self.folder / "huge.json").touch()
        os.truncate(self.folder / "huge.json", 257 << 20)
        self.assert_refused("none.json: No such file", "report", good, "none.json", "cut.json")
        self.assert_refused("cut.json: line 1, column 31: the file is trunc", "report", "cut.json")
        self.assert_refused("newer", "report", self.write("later.json", flopwatch=3))
        self.assert_refused("holds no .json", "report", "empty")
        deep = self.write("deep.json", regions=[region("f/" * 25000 + "f", 1)])
        self.assert_refused("1 to 25,000 names", "report", deep)
        wordy = self.write("wordy.json", run={"settings": [{"name": "x"}] * 1001})
        self.assert_refused("limit of 1000", "report", wordy)
        self.assert_refused("256 MiB", "report", "huge.json")

    @unittest.skipIf(b"libasan.so" in Path(PROGRAM).read_bytes(), "a sanitizer needs the addresses")
    def test_a_cap_on_memory_gives_a_refusal(self) -> None:
        many = self.write("many.json", cases=[case(f"a n={n}", 1) for n in range(100000)])
        for mebibytes in (20, 40, 80):
            capped = ("sh", "-c", f'ulimit -v {mebibytes << 10} && exec "$@"', "sh")
            done = run(*capped, PROGRAM, "compare", many, many, cwd=self.folder)
            self.assertEqual((done.returncode, done.stdout), (2, ""), done.stderr)
            self.assertIn("memory", done.stderr)

    def test_bad_usage_is_refused(self) -> None:
        good = self.write("good.json", cases=[case("a", 1)])
        self.assert_refused("a command is needed")
        self.assert_refused("unknown command 'draw'", "draw")
        self.assert_refused("unknown option '--fast'", "report", "--fast", good)
        self.assert_refused("--sort needs a value", "report", good, "--sort")
        self.assert_refused("expected one of", "report", good, "--sort", "size")
        self.assert_refused("--filter '('", "report", good, "--filter", "(")
        self.assert_refused("needs a results file", "report")
        self.assert_refused("No space left", "report", good, "--csv", "/dev/full")
        self.assert_refused("not JSON", "report", "--csv", good, SAMPLE)
        self.assert_refused("both an input and an output", "report", good, "--json", good)
        self.assert_refused("both an input and an output", "report", ".", "--json", good)

    def test_every_command_has_help_and_a_version(self) -> None:
        for command in ([], ["report"], ["plot"], ["compare"], ["record"]):
            self.assertIn("Usage: flopwatch", self.flopwatch(*command, "--help").stdout)
            self.assertRegex(self.flopwatch(*command, "--version").stdout, r"^flopwatch \d")
