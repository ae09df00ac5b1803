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
                         regions=[region("short", 5e-3), region("long", 4)])
        self.assertEqual(self.verdicts(base, new, status=1),
                         [("a", "inconclusive"), ("short", "inconclusive"), ("long", "slower")])

    def program(self, name: str, elapsed: float, **times: float) -> str:
        """Ten quiet runs of a program with these regions."""
        for run, factor in enumerate(QUIET):
            self.write(f"{name}/{run}.json", region_summary={"elapsed_seconds": elapsed * factor},
                       regions=[region(path, seconds * factor) for path, seconds in times.items()])
        return name

    def test_time_outside_regions_or_in_a_new_one_is_slower(self) -> None:
        base = self.program("base", 1, solve=1)
        outside, added = self.program("out", 6, solve=1), self.program("add", 6, solve=1, pack=5)
        self.assertEqual(self.verdicts(base, outside, status=1),
                         [("whole run", "slower"), ("solve", "same")])
        self.assertEqual(self.verdicts(base, added, status=1)[0], ("whole run", "slower"))
        self.assertEqual(self.verdicts(base, added, "--exclude", "pack"), [("solve", "same")])
        self.assertEqual(self.verdicts(base, added, "--filter", "whole", status=1),
                         [("whole run", "slower")])

    def test_the_whole_run_is_that_of_one_process(self) -> None:
        calls = [case("a", 1, calls=1, total_seconds=1)]
        base = self.write("base.json", run={"wall_seconds": 2}, cases=calls)
        new = self.write("new.json", run={"wall_seconds": 80, "ranks": 4}, cases=calls)
        self.assertEqual(self.compare(base, new, status=1)["verdicts"][0]["ratio"], 10)

    def test_a_script_of_several_programs_is_timed_whole(self) -> None:
        self.program("p", 1, solve=1)
        both = 'cp p/0.json "$FLOPWATCH_OUTPUT"; cp p/1.json "$FLOPWATCH_BENCH_JSON"'
        rows = self.verdicts("--run", both, both, "--runs", "2", "--min-effect", "10000")
        self.assertEqual([name for name, _ in rows], ["whole run", "solve", "whole command"])

    def test_light_regions_do_not_fail_unless_they_grow_heavy(self) -> None:
        base = self.program("base", 1, solve=0.9, tiny=0.001, gone=0.001, grows=0.001)
        new = self.program("new", 1, solve=0.9, tiny=0.009, grows=0.02)
        self.assertEqual(self.verdicts(base, new, status=1)[1:], [
            ("solve", "same"), ("tiny", "light"), ("gone", "light"), ("grows", "slower")])
        self.assertNotIn("tiny", self.flopwatch("compare", base, new, "--min-share", "3").stdout)
        self.assertEqual(self.verdicts(base, new, "--min-share", "0", status=1)[2:4],
                         [("tiny", "slower"), ("gone", "missing")])

    def test_a_light_region_does_not_keep_the_runs_going(self) -> None:
        for run, factor in enumerate(NOISY):
            self.write(f"{run}.json", region_summary={"elapsed_seconds": 1},
                       regions=[region("tiny", 1e-3 * factor)])
        command = 'echo >> count; cp $(($(wc -l < count) % 10)).json "$FLOPWATCH_OUTPUT"'
        self.assertEqual(self.compare("--run", command, command)["new_runs"], 9)

    def test_a_tenfold_change_fails_from_any_number_of_runs(self) -> None:
        for seconds in (1e-6, 9e-3, 50):
            for runs in ((1, 1), (2, 2), (1, 3), (3, 1), (3, 3)):
                sides = [f"{seconds}-{runs}-{side}" for side in ("base", "new")]
                for folder, count, scale in zip(sides, runs, (seconds, 10 * seconds)):
                    for run in range(count):
                        each = scale * (1, 1.2, 0.8)[run]
                        self.write(f"{folder}/{run}.json", regions=[region("r", each)], cases=[
                            case("c", each, low_seconds=each / 2, high_seconds=each * 2)])
                self.assertEqual(self.verdicts(*sides, status=1),
                                 [("c", "slower"), ("r", "slower")])
                self.assertEqual(self.verdicts(*sides[::-1]), [("c", "faster"), ("r", "faster")])

    def test_a_light_region_that_met_a_stall_is_not_slower(self) -> None:
        files = [self.write(f"{each}.json", region_summary={"elapsed_seconds": 1},
                            regions=[region("r", each)]) for each in (1e-3, 0.02, 0.09)]
        self.assertEqual(self.verdicts(files[0], files[1])[1], ("r", "inconclusive"))
        self.assertEqual(self.verdicts(files[0], files[2], status=1)[1], ("r", "slower"))

    def test_a_long_run_that_doubles_fails_from_one_run(self) -> None:
        files = [self.write(f"{each}.json", regions=[region("r", each)]) for each in (0.5, 1, 0.7)]
        self.assertEqual(self.verdicts(files[0], files[1], status=1), [("r", "slower")])
        self.assertEqual(self.verdicts(files[0], files[2]), [("r", "inconclusive")])

    def test_benchmarks_that_share_a_name_stay_apart(self) -> None:
        for side, first in (("base", 100), ("new", 1000)):
            cases = [case("a", seconds) for seconds in (first, 10, 1)]
            self.write(f"{side}.json", cases=cases)
            self.write(f"{side}-tester.json", cases=cases, run={"seed": 1})
            for process, each in enumerate(cases):
                self.write(f"{side}/run-1/{process}.json", cases=[each])
        for sides in (("base.json", "new.json"), ("base", "new")):
            self.assertEqual(self.verdicts(*sides, status=1),
                             [("a", "slower"), ("a #2", "inconclusive"), ("a #3", "inconclusive")])
        self.assertEqual(len(self.verdicts("base-tester.json", "new-tester.json")), 1)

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

    def test_a_case_is_compared_by_the_time_behind_its_rates(self) -> None:
        old = self.write("old.json", cases=[case("a", 4)])
        new = self.write("new.json", cases=[case("a", 3, streaming_seconds=4)])
        self.assertEqual(self.compare(old, new)["verdicts"][0]["ratio"], 1)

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
