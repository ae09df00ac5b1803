"""No command destroys results, and no merge counts any twice."""

import itertools
import json
import os

from program import CommandTest, case, region


class FilesTest(CommandTest):
    def run_file(self, name: str, seconds: float) -> str:
        return self.write(name, run={"date": "2020-01-01T00:00:00Z", "wall_seconds": seconds},
                          cases=[case("a n=1", seconds, n=1)], regions=[region("r", seconds)])

    def runs(self, count: int) -> list[str]:
        return [self.run_file(f"run{number}.json", number) for number in range(1, count + 1)]

    def merge(self, name: str, *parts: str) -> str:
        self.flopwatch("report", *parts, "--json", name)
        return name

    def assert_kept(self, name: str, cause: str, *arguments: str) -> None:
        before = self.read(name)
        self.assert_refused(cause, *arguments)
        self.assertEqual(self.read(name), before)

    def test_a_glob_after_an_output_option_destroys_nothing(self) -> None:
        runs = self.runs(3)
        self.assert_kept(runs[0], "would be lost", "report", "--json", *runs)
        self.assert_kept(runs[0], "would be lost", "report", "--json", *runs[:2])
        self.assert_kept(runs[0], "would be lost", "compare", "--json", *runs)
        merges = [self.merge("m1.json", *runs[:2]), self.merge("m2.json", runs[2])]
        self.assert_kept(merges[0], "would be lost", "report", "--json", *merges)
        self.assert_kept(merges[0], "would be lost", "report", "--json", merges[0], runs[2])

    def test_results_are_known_by_their_contents(self) -> None:
        first, second = self.runs(2)
        os.symlink(first, self.folder / "link.gp")
        (self.folder / "sorted.out").write_text(
            json.dumps(self.load(first), sort_keys=True, indent=1))
        for name in ("link.gp", "sorted.out"):
            for option in ("--json", "--csv", "--html", "--markdown"):
                self.assert_kept(name, "would be lost", "report", second, option, name)
            self.assert_kept(name, "would be lost", "compare", second, second, "--csv", name)
        self.assert_kept(first, "would be lost", "plot", second, "-o", "link.gp")

    def test_two_outputs_are_not_one_file(self) -> None:
        (run,) = self.runs(1)
        os.symlink("out", self.folder / "link")
        for other in ("./out", "link"):
            self.assert_refused("two outputs", "report", run, "--json", "out", "--csv", other)

    def test_a_command_can_be_given_again(self) -> None:
        runs = self.runs(2)
        for seconds in (5, 6):
            self.run_file(runs[0], seconds)
            self.flopwatch("report", "--json", "all.json", *runs)
            self.flopwatch("report", "--json", "one.json", runs[0])
            self.flopwatch("compare", "--json", "verdicts.json", runs[0], runs[0])
        self.merge("all.json", self.run_file("other.json", 9))

    def test_a_merge_is_refused_beside_each_part_at_any_depth(self) -> None:
        runs = self.runs(5)
        inner = self.merge("inner.json", *runs[:3])
        outer = self.merge("outer.json", runs[3], inner)
        for pair in [(outer, part) for part in runs[:4] + [inner]] + [
                (inner, self.merge("other.json", runs[4], runs[2]))]:
            for files in itertools.permutations(pair):
                self.assert_refused("count twice", "report", *files)
        whole = self.load(self.merge("whole.json", outer, runs[4]))
        self.assertEqual((whole["regions"][0]["calls"], whole["run"]["merged_files"]), (5, 5))
        self.assert_refused("count twice", "compare", ".", runs[0])

    def test_a_copy_of_a_run_counts_once(self) -> None:
        for name, seconds in (("runs/a.json", 1), ("runs/copy.json", 1), ("runs/b.json", 2)):
            self.write(name, run={"date": "2020-01-01T00:00:00Z", "wall_seconds": seconds},
                       machine={"host": "node"}, regions=[region("r", seconds)])
        done = self.flopwatch("report", "runs", "--json", "all.json")
        self.assertIn("copies left out: 1", done.stderr)
        self.assertEqual(self.load("all.json")["regions"][0]["total_seconds"], 3)
        self.assertIn("Runs: 2 and 2", self.flopwatch("compare", "runs", "runs").stdout)

    def test_a_merge_that_does_not_name_its_parts(self) -> None:
        runs = self.runs(4)
        old = self.write(
            "old.json", run={"date": "2020-01-01T00:00:00Z", "merged_files": 3, "first_part": 7},
            cases=[case("a n=1", 2, runs=3, low_seconds=1, high_seconds=3)],
            regions=[region("r", 6, ranks=3, rank_min_seconds=1, rank_max_seconds=3)])
        newer = self.merge("newer.json", old, runs[3])
        for merge, part in itertools.product((old, newer), runs[:3]):
            self.assert_refused("count twice", "report", merge, part)
        later = self.write("later.json", run={"date": "2999-01-01T00:00:00Z"},
                           cases=[case("a n=1", 2)])
        self.assertEqual(self.load(self.merge("all.json", old, later))["cases"][0]["runs"], 4)

    def test_kept_runs_replace_only_kept_runs(self) -> None:
        mine = self.run_file("mine/run-1/mine.json", 1)
        self.assert_kept(mine, "would be taken", "record", "mine", "--", "true")
        kept = self.run_file("kept/new/run-1/cases.1.json", 1)
        (self.folder / "linked").mkdir()
        os.symlink("../kept/new/run-1", self.folder / "linked/run-1")
        self.assert_kept(kept, "would be taken", "record", "linked", "--", "true")
        self.assert_kept(kept, "replace the baseline",
                         "compare", "--baseline", "./kept/new/", "--save", "kept", "--", "true")
