import os
import signal
import subprocess
import time
from typing import Any

from harness import Record, parse_json
from program import PROGRAM, SAMPLE, CommandTest, case, region

QUIET = [1 + step / 1000 for step in (0, 3, 1, 4, 2, 6, 5, 9, 7, 8)]
NOISY = [1, 1.9, 1.1, 0.7, 1.5, 0.8, 1.2, 2.3, 0.9, 1.3]


def emit(name: str) -> str:
    """A benchmark whose results are a file's, and which notes that it ran."""
    return f'printf {name[0]} >> order; cp {name} "$FLOPWATCH_BENCH_JSON"'


class CompareTest(CommandTest):
    def write_runs(self, folder: str, factors: list[float], **times: float) -> str:
        for run, factor in enumerate(factors):
            self.write(f"{folder}/{run}.json",
                       cases=[case(name, seconds * factor) for name, seconds in times.items()])
        return folder

    def compare(self, *arguments: str, status: int = 0) -> Record:
        done = self.flopwatch("compare", "--json", "-", *arguments, status=status)
        return {**parse_json(done.stdout), "warnings": done.stderr}

    def verdicts(self, *arguments: str, status: int = 0) -> list[tuple[str, str]]:
        rows = self.compare(*arguments, status=status)["verdicts"]
        return [(row["name"], row["verdict"]) for row in rows]

    def test_each_verdict(self) -> None:
        base = self.write_runs("base", QUIET, a=1, b=1, c=1, d=1)
        new = self.write_runs("new", QUIET, a=1.03, b=1.1, c=0.9, e=1)
        self.assertEqual(self.verdicts(base, new, status=1), [
            ("a", "same"), ("b", "slower"), ("c", "faster"), ("d", "missing"), ("e", "new")])
        self.assertRegex(self.flopwatch("compare", base, new, status=1).stdout,
                         r"b +cpu .* 1\.100 +1\.09\d to 1\.10\d +slower")
        self.assertEqual(self.verdicts(base, new, "--filter", "^a", "--min-effect", "1%", status=1),
                         [("a", "slower")])
        self.assertEqual(len(self.verdicts(base, new, "--exclude", "^[bd]")), 3)
        self.flopwatch("compare", base, new, "--filter", "^d", status=1)

    def test_a_build_against_itself_is_no_regression(self) -> None:
        self.assertEqual(self.verdicts(self.write_runs("a", QUIET, x=1), "a"), [("x", "same")])
        result = self.compare(self.write_runs("b", NOISY, x=1), self.write_runs("c", NOISY, x=1.2))
        self.assertEqual(result["verdicts"][0]["verdict"], "inconclusive")
        self.assertIn("Make more runs", result["warnings"])

    def test_a_few_runs_suffice_and_a_disturbed_one_does_not_hide_a_change(self) -> None:
        for factors in (QUIET[:3], QUIET + [2.5]):
            base = self.write_runs(f"base{len(factors)}", factors, x=1)
            new = self.write_runs(f"new{len(factors)}", factors, x=1.1)
            self.assertEqual(self.verdicts(base, new, status=1), [("x", "slower")])

    def test_a_busy_spell_is_not_taken_for_a_change(self) -> None:
        quiet = self.write_runs("quiet", QUIET * 2, x=1)
        busy = self.write_runs("busy", [1.5 * factor for factor in QUIET * 2] + [1], x=1)
        for sides in ((quiet, busy), (busy, quiet)):
            (row,) = self.compare(*sides)["verdicts"]
            self.assertEqual((row["verdict"], row["reason"]),
                             ("inconclusive", "the load may have changed"))

    def test_one_run_a_side_shows_only_a_gross_change(self) -> None:
        base = self.write("base.json",
                          cases=[case("a", 1), case("b", 1), case("c", 1, backend="cuda")])
        new = self.write("new.json",
                         cases=[case("a", 1.3), case("b", 4), case("c", 2, backend="cuda")])
        result = self.compare(base, new, status=1)
        self.assertEqual([(row["verdict"], row["low_ratio"]) for row in result["verdicts"]],
                         [("inconclusive", None), ("slower", None), ("slower", None)])
        self.assertIn("--run 'CMD_A' 'CMD_B'", result["warnings"])

    def test_one_unsteady_run_or_one_short_region_proves_nothing(self) -> None:
        base = self.write("base.json", cases=[case("a", 1)],
                          regions=[region("short", 1e-3), region("long", 1)])
        new = self.write("new.json", cases=[case("a", 4, low_seconds=2, high_seconds=5)],
                         regions=[region("short", 9e-3), region("long", 4)])
        self.assertEqual(self.verdicts(base, new, status=1),
                         [("a", "inconclusive"), ("short", "inconclusive"), ("long", "slower")])

    def test_a_failed_or_newly_skipped_case_fails(self) -> None:
        ok, failed = case("a", 1), case("a", 1, status="failed")
        skipped = case("a", None, status="skipped")
        for old, new, verdict, status in ((ok, failed, "failed", 1), (ok, skipped, "missing", 1),
                                          (failed, skipped, "missing", 1), (failed, ok, "new", 0),
                                          (skipped, skipped, "skipped", 0)):
            files = self.write("old.json", cases=[old]), self.write("new.json", cases=[new])
            self.assertEqual(self.verdicts(*files, status=status), [("a", verdict)])

    def test_differences_are_named(self) -> None:
        def side(name: str, **fields: Any) -> str:
            return self.write(f"{name}.json", machine={"cpu": name}, cases=[case("a", 1, **fields)],
                              run={"settings": [{"name": "OMP_NUM_THREADS", "value": name}]})

        old = side("old", library="OpenBLAS", math_mode="fp32", method="graph", library_version="1")
        new = side("new", library="BLIS", math_mode="tf32", method="queued", library_version="2")
        self.assertIn("missing: its library differs (OpenBLAS -> BLIS); --ignore library",
                      self.flopwatch("compare", old, new, status=1).stdout)
        self.assertCountEqual(self.compare(old, new, "--ignore", "library")["differences"], [
            "machine: cpu differs: old -> new", "OMP_NUM_THREADS differs: old -> new",
            "library differs: OpenBLAS -> BLIS", "library version differs: 1 -> 2",
            "math mode differs: fp32 -> tf32", "method differs: graph -> queued"])

    def test_ignoring_a_key_never_pools_different_cases(self) -> None:
        both = self.write("both.json", cases=[case("a", 8, library="X"), case("a", 2, library="Y")])
        other = self.write("other.json", cases=[case("a", 2, library="Z")])
        self.assert_refused("the base side has 'a' in several forms",
                            "compare", both, other, "--ignore", "library")
        (row,) = self.compare(both, other, "--ignore", "library", "--exclude", "X")["verdicts"]
        self.assertEqual(row["ratio"], 1)

    def test_a_difference_in_only_some_runs_is_named(self) -> None:
        for run, mode in enumerate(("fp32", "tf32")):
            self.write(f"base/{run}.json", cases=[case("a", 1, math_mode="fp32")])
            self.write(f"new/{run}.json", cases=[case("a", 1, math_mode=mode)])
        self.assertEqual(self.compare("base", "new")["differences"],
                         ["math mode differs: fp32 -> mixed"])

    def test_a_change_of_work_is_noted(self) -> None:
        old = self.write("old.json", cases=[case("a", 1, flops=8), case("b", 1, flops=8)])
        new = self.write("new.json", cases=[case("a", 1, flops=4), case("b", 1, flops=8)])
        self.assertEqual([row.get("reason") for row in self.compare(old, new)["verdicts"]],
                         ["with 0.5000 times the flops", None])

    def test_a_time_too_short_for_its_clock_is_not_missing(self) -> None:
        old = self.write("old.json", regions=[region("wait", 1, gpu_seconds=3e-8)])
        new = self.write("new.json", regions=[region("wait", 1, gpu_seconds=0)])
        self.assertEqual(self.verdicts(old, new), [("wait", "inconclusive")] * 2)

    def test_a_comparison_without_pairs_warns(self) -> None:
        new = self.write("new.json", cases=[case("a", 1)])
        self.assertIn("nothing was compared", self.compare(self.write("old.json"), new)["warnings"])

    def test_regions_compare_by_the_slowest_rank_and_by_gpu_time(self) -> None:
        for folder, slowest, gpu in (("base", 2, 1), ("new", 3, 0.5)):
            for run, factor in enumerate(QUIET):
                for rank, seconds in enumerate((1, slowest)):
                    self.write(f"{folder}/{run}.{rank}.json", run={"rank": rank}, regions=[
                        region("a", seconds * factor),
                        region("a/b", factor, gpu_seconds=gpu * factor)])
        result = self.compare("base", "new", status=1)
        self.assertEqual(result["base_runs"], len(QUIET))
        self.assertEqual([(row["name"], row["backend"], round(row["ratio"], 3))
                          for row in result["verdicts"]],
                         [("a", "cpu", 1.5), ("a/b", "cpu", 1), ("a/b", "cuda", 0.5)])

    def test_threads_that_now_take_turns_are_slower(self) -> None:
        base = self.write("base.json", regions=[region("a", 1, threads=4, thread_seconds=4)])
        new = self.write("new.json",
                         regions=[region("a", 1, threads=4, thread_seconds=4, wall_seconds=4)])
        self.assertEqual(self.verdicts(base, new, status=1), [("a", "slower")])

    def test_host_time_on_request(self) -> None:
        old = self.write("old.json", cases=[case("a", 1, host_seconds=2, backend="cuda")])
        new = self.write("new.json", cases=[case("a", 1, host_seconds=8, backend="cuda")])
        self.assertEqual(self.compare(old, new)["verdicts"][0]["ratio"], 1)
        self.assertEqual(self.compare(old, new, "--host-time", status=1)["verdicts"][0]["ratio"], 4)

    def test_runs_are_interleaved_until_settled_and_can_be_kept(self) -> None:
        commands = [emit(self.write(f"{name}.json", cases=[case("x", seconds)]))
                    for name, seconds in (("a", 1), ("b", 1.2))]
        self.assertEqual(self.verdicts("--run", *commands, "--save", "kept", status=1),
                         [("x", "slower")])
        order = self.read("order")
        self.assertEqual(len(order), 18)
        self.assertEqual({order[i:i + 2] for i in range(0, 18, 2)}, {"ab", "ba"})
        self.assertEqual(self.compare("kept/base", "kept/new", status=1)["new_runs"], 9)
        self.assertCountEqual(os.listdir(self.folder / "kept"), ["base", "new"])
        hurried = self.compare("--run", *commands, "--max-time", "0", status=1)
        self.assertEqual(hurried["new_runs"], 3)

    def test_a_command_without_results_is_timed_whole(self) -> None:
        result = self.compare("--run", "true", "true", "--runs", "2", "--min-effect", "10000")
        self.assertEqual(result["verdicts"][0]["name"], "whole command")
        self.assertIn("wrote no results", result["warnings"])

    def test_a_command_that_ends_badly_is_shown(self) -> None:
        done = self.flopwatch("compare", "--run", "true", "echo broken; exit 3", status=2,
                              TMPDIR=str(self.folder))
        self.assertRegex(done.stderr, "broken\n.*ended with status 3")
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_signal_ends_the_runs_and_leaves_nothing(self) -> None:
        words = [PROGRAM, "record", "runs", "--", "sh", "-c", ": > up; exec sleep 60"]
        with subprocess.Popen(words, cwd=self.folder) as recording:
            while not (self.folder / "up").exists() and recording.poll() is None:
                time.sleep(0.01)
            recording.terminate()
        self.assertEqual(recording.returncode, -signal.SIGTERM)
        self.assertEqual(list((self.folder / "runs").iterdir()), [])

    def test_a_baseline_is_replaced_only_by_good_runs(self) -> None:
        program = ["--", "sh", "-c", emit(self.write("now.json", cases=[case("x", 1)]))]
        self.assert_refused("no baseline in runs", "compare", "--baseline", "runs", *program)
        self.flopwatch("record", "runs", *program)
        self.flopwatch("record", "runs", "--runs", "12", *program)
        self.assertEqual(self.verdicts("--baseline", "runs", *program), [("x", "same")])

        self.write("now.json", cases=[case("x", 1, status="failed")])
        self.flopwatch("record", "runs", *program[:3], program[3] + "; exit 1", status=1)
        self.write("now.json", cases=[case("x", 2)])
        result = self.compare("--baseline", "runs", "--max-runs", "15", *program, status=1)
        self.assertEqual((result["base_runs"], result["new_runs"]), (12, 15))

    def test_recording_again_leaves_other_files_alone(self) -> None:
        program = ["--", "sh", "-c", emit(self.write("now.json", cases=[case("x", 1)]))]
        self.flopwatch("record", "runs", "--runs", "3", *program)
        for run in (1, 3):
            (self.folder / f"runs/run-{run}/notes.txt").write_text("mine")
        self.flopwatch("record", "runs", "--runs", "2", *program)
        self.assertEqual(self.compare("runs", "runs")["base_runs"], 2)
        self.assertEqual(self.read("runs/run-1/notes.txt"), "mine")

    def test_runs_are_not_kept_among_other_results(self) -> None:
        self.write("runs/old/mine.json")
        self.write("kept/new/mine.json")
        self.assert_refused("runs/old/mine.json would be taken", "record", "runs", "--", "true")
        self.assert_refused("kept/new/mine.json would be taken",
                            "compare", "--run", "true", "true", "--save", "kept")

    def test_a_profile_is_compared_by_its_good_calls(self) -> None:
        calls = self.write("calls.json", cases=[
            case("a", 1, total_seconds=3), case("a", 9, total_seconds=9, status="failed")])
        (row,) = self.compare(calls, calls)["verdicts"]
        self.assertEqual((row["ratio"], row["new_seconds"]), (1, 1))

    def test_bad_usage_is_refused(self) -> None:
        self.assert_refused("needs two files or folders", "compare", SAMPLE)
        self.assert_refused("needs two commands", "compare", "--run", "true")
        self.assert_refused("--runs needs --run", "compare", SAMPLE, SAMPLE, "--runs", "3")
        self.assert_refused("--min-effect 'big'", "compare", SAMPLE, SAMPLE, "--min-effect", "big")
        self.assert_refused("none.json: No such file", "compare", SAMPLE, "none.json")
        self.assert_refused("neither side", "compare", self.write("empty.json"), "empty.json")
        self.assert_refused("cannot run ./nothing", "record", "runs", "--", "./nothing")
