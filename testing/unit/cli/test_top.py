"""The heaviest rows are shown and the rest summed, as text and on a page."""

import random
import re

from program import CommandTest, case, region


class TopTest(CommandTest):
    def tree(self, *arguments: str) -> list[list[str]]:
        text = self.flopwatch("report", *arguments).stdout
        lines = text[text.index("flopwatch: regions"):text.index("\nBy name")].splitlines()
        return [re.split(r"(?<=\S)  +", line)[:3] for line in lines[3:] if "  " in line]

    def test_light_regions_are_summed_under_their_parents(self) -> None:
        run = self.write("run.json", regions=[
            region("a", 9), region("a/x", 1), region("a/y", 5), region("a/z", 2),
            region("a/z/in", 2), region("b", 1.5), region("launch", 0.1),
            region("launch/kernel", 0.1, gpu_seconds=7)])
        self.assertEqual(self.tree(run, "--top", "4"), [
            ["a", "1", "9.000 s"], ["  y", "1", "5.000 s"], ["  (2 more)", "2", "3.000 s"],
            ["launch", "1", "100.0 ms"], ["  kernel", "1", "100.0 ms"],
            ["(1 more)", "1", "1.500 s"]])
        self.assertIn("4 lightest regions", self.flopwatch("report", run, "--top", "4").stdout)
        self.assertNotIn("more", self.flopwatch("report", run).stdout)
        self.flopwatch("report", run, "--top", "1", "--json", "all.json")
        self.assertEqual(len(self.load("all.json")["regions"]), 8)

    def test_any_cut_of_any_tree_keeps_each_level_whole(self) -> None:
        chance = random.Random(17)
        for _ in range(20):
            paths = ["r0"]
            for i in range(1, 40):
                paths.append(f"{chance.choice(paths)}/r{i}" if i % 5 else f"r{i}")
            seconds = {path: chance.randrange(1, 9) for path in paths}
            run = self.write("run.json", regions=[region(*each) for each in seconds.items()])
            top = chance.randrange(1, 40)
            around: list[str] = []
            listed: dict[str, float] = {}
            rows = self.tree(run, "--top", str(top))
            for name, _, time in rows:
                del around[(len(name) - len(name.lstrip())) // 2:]
                parent = "/".join(around)
                listed[parent] = listed.get(parent, 0) + float(time.split()[0])
                around.append(name.strip())
            self.assertEqual(sum("more" not in row[0] for row in rows), top)
            for parent, total in listed.items():
                self.assertEqual(total, sum(time for path, time in seconds.items()
                                            if path.rpartition("/")[0] == parent))

    def test_a_merged_profile_shows_its_heaviest_calls(self) -> None:
        files = [self.write(f"{name}.json", cases=[case(name, time, calls=1, total_seconds=time)])
                 for name, time in (("light", 1), ("heavy", 5))]
        self.assertNotIn("light", self.flopwatch("report", *files, "--top", "1").stdout)

    def test_a_cut_table_of_benchmarks_counts_the_failures_that_it_hides(self) -> None:
        run = self.write("run.json", cases=[case("a", 1), case("b", 1, status="failed")])
        self.assertIn("and 1 more, of which 1 failed",
                      self.flopwatch("report", run, "--top", "1").stdout)

    def test_a_cut_comparison_starts_with_the_bad_news(self) -> None:
        base = self.write("base.json", cases=[case("fine", 9), case("broken", 1)])
        new = self.write("new.json", cases=[case("fine", 9), case("broken", 1, status="failed")])
        text = self.flopwatch("compare", base, new, "--top", "1", status=1).stdout
        self.assertRegex(text, "broken .*failed\nand 1 more")

    def test_a_page_of_very_many_regions_is_small(self) -> None:
        regions = []
        for i in range(1000):
            regions.append(region(f"module {i}" + "x" * 4000, 100 + i, self_seconds=2))
            regions += [region(f"step {i}.{j}", 1 + j / 100, flops=1e9, bytes=1e9, gflops=1,
                               self_seconds=1) for j in range(99)]
        page = self.flopwatch("report", self.write("run.json", regions=regions), "--html", "-")
        self.assertLess(len(page.stdout.encode()), 1_000_000)
        self.assertIn("module 999", page.stdout)
        self.assertIn("The 99500 lightest regions are summed", page.stdout)
