"""The GPU's kernels and copies in `flopwatch report` and `compare`."""

import csv
import io
import random

from harness import parse_json
from program import CommandTest, region


def share(path, launches, seconds):
    return {"path": path.split("/") if path else [], "launches": launches, "seconds": seconds}


def kernel(name, *shares):
    return {"name": name, "symbol": f"_{name}", "regions": list(shares),
            "launches": sum(each["launches"] for each in shares),
            "seconds": sum(each["seconds"] for each in shares)}


def copy(direction, pageable, size, seconds):
    return {"direction": direction, "pageable": pageable, "copies": 2, "bytes": size,
            "seconds": seconds, "regions": [share("load", 2, seconds)]}


def activity(kernels, copies=(), **fields):
    in_kernels = sum(each["seconds"] for each in kernels)
    return {"devices": 1, "observed_seconds": 10, "kernel_seconds": in_kernels,
            "busy_seconds": in_kernels + sum(each["seconds"] for each in copies),
            "kernels": kernels, "copies": list(copies), **fields}


KERNELS = [kernel("light", share("", 100, 1)),
           kernel("heavy", share("load", 1, 0.75), share("solve/lu", 3, 2.25))]
COPIES = [copy("to_host", False, 1e10, 0.25), copy("to_device", True, 6e9, 0.75)]


class GpuReport(CommandTest):
    def file(self, name="run.json", **fields):
        return self.write(name, gpu=activity(KERNELS, COPIES, **fields),
                          regions=[region("load", 1), region("solve/lu", 2)],
                          region_summary={"processes": 1})

    def text(self, *arguments):
        return self.flopwatch("report", *arguments).stdout

    def test_it_opens_with_the_busy_share_and_lists_the_heaviest_first(self):
        text = self.text(self.file(waiting_seconds=4))
        self.assertEqual(text.strip().splitlines()[:2], [
            "The GPU was busy for 50.0% of 10.00 s",
            "Kernels 4.000 s (40.0%), copying 1.000 s (10.0%), idle 5.000 s (50.0%); "
            "the host waited 4.000 s for it."])
        self.assertRegex(text, r"\nheavy +4 +3.000 s +60.0% +750.0 ms +solve/lu 75.0%, load 25.0%"
                               r"\nlight +100 +1.000 s +20.0% +10.00 ms +\(outside regions\)\n")
        self.assertRegex(text, r"\nhost to device, pageable +2 +750.0 ms +15.0% .* 8.000 +load"
                               r"\ndevice to host +2 .* 40.00 +load\n")
        self.assertNotIn("side by side", text)

    def test_the_rest_is_summed(self):
        kernels = [kernel(f"k{i}", share("", 2, i / 100)) for i in range(1, 31)]
        name = self.write("run.json", gpu=activity(kernels))
        self.assertRegex(self.text(name), r"\nk11 .*\n\(10 more\) +20 +550.0 ms")
        self.assertRegex(self.text(name, "--top", "1"), r"\nk30 .*\n\(29 more\) +58 +4.350 s")
        self.assertNotIn("more)", self.text(name, "--format", "markdown"))

    def test_filters_and_orders_keep_the_shares(self):
        text = self.text(self.file(), "--filter", "^lu$")
        self.assertRegex(text, r"\nheavy .* 60.0%")
        self.assertNotRegex(text, "light|GPU copies")
        self.assertRegex(self.text("run.json", "--sort", "calls"), r"\nlight .*\nheavy ")

    def test_what_is_missing_is_said(self):
        text = self.text(self.file(dropped_launches=7))
        self.assertIn("busy for at least 50.0%", text)
        self.assertIn("dropped records: up to 7.", text)
        text = self.text(self.write("none.json", gpu={"not_traced": "of this"}))
        self.assertEqual(text.strip(), "The GPU's work was not traced, since of this.")
        self.assertIn("side by side", self.text(self.file(busy_seconds=4)))

    def test_ranks_give_means_and_sums(self):
        text = self.text(self.file("0.json"), self.file("1.json", observed_seconds=30))
        self.assertIn("busy for 25.0% of 20.00 s", text)
        self.assertRegex(text, r"\nheavy +8 +6.000 s +60.0%")

    def test_a_merge_is_the_sum_of_its_parts(self):
        chance = random.Random(12)
        expected, names = {}, []
        for rank in range(6):
            kernels = [kernel(name, *(share(path, chance.randrange(1, 9), chance.randrange(64) / 64)
                                      for path in chance.sample(["", "a", "a/b", "b"], 2)))
                       for name in chance.sample("pqrstu", 4)]
            for each in kernels:
                for part in each["regions"]:
                    key = each["name"], *part["path"]
                    expected[key] = expected.get(key, 0) + part["seconds"]
            names.append(self.write(f"{rank}.json", gpu=activity(kernels, COPIES[:1 + rank % 2])))
        gpu = parse_json(self.text(*names, "--format", "json"))["gpu"]
        self.assertEqual({(each["name"], *part["path"]): part["seconds"]
                          for each in gpu["kernels"] for part in each["regions"]}, expected)
        seconds = [each["seconds"] for each in gpu["kernels"]]
        self.assertEqual(seconds, sorted(seconds, reverse=True))
        self.assertEqual([(each["copies"], each["gbytes_per_second"]) for each in gpu["copies"]],
                         [(6, 8), (12, 40)])

    def test_csv(self):
        rows = list(csv.DictReader(io.StringIO(
            self.text(self.file(), "--format", "csv", "--table", "gpu"))))
        self.assertEqual([row["kind"] for row in rows[:5]],
                         ["gpu", "kernel", "region", "region", "kernel"])
        self.assertEqual(rows[0]["gpu.busy_seconds"], "5")
        self.assertEqual([rows[2][key] for key in ("kernel.name", "region.path", "region.seconds")],
                         ["heavy", "solve | lu", "2.25"])
        self.assertEqual([rows[-1][key] for key in ("copy.direction", "region.launches")],
                         ["to_host", "2"])

    def test_names_stay_text(self):
        name = self.write("run.json", gpu=activity([kernel("=k<u>|\x1b", share("<i>", 1, 1))]))
        self.assertNotIn("\x1b", self.text(name))
        self.assertNotRegex(self.text(name, "--format", "html"), "<u>|<i>")
        self.assertIn("\\|", self.text(name, "--format", "markdown"))
        self.assertIn(",'=k", self.text(name, "--format", "csv"))

    def verdicts(self, base, new, status):
        for side, gpu in ("base", base), ("new", new):
            for run in range(9):
                self.write(f"{side}/{run}.json", gpu=gpu)
        done = self.flopwatch("compare", "base", "new", "--json", "-", status=status)
        return {row["name"]: row["verdict"] for row in parse_json(done.stdout)["verdicts"]}

    def test_compare_pairs_kernels_by_name_and_copies_by_kind(self):
        halves = [{**kernel("heavy", share("", 2, 1.5)), "symbol": symbol} for symbol in "ab"]
        new = activity([kernel("light", share("", 100, 1.25)), *halves], COPIES[1:])
        self.assertEqual(self.verdicts(activity(KERNELS, COPIES), new, status=1), {
            "GPU busy": "same", "kernel heavy": "same", "kernel light": "slower",
            "copies: host to device, pageable": "same", "copies: device to host": "skipped"})

    def test_a_fused_kernel_passes_the_comparison_and_lost_records_do_not(self):
        fused = activity([kernel("both", share("", 1, 2))])
        self.assertEqual(self.verdicts(activity(KERNELS), fused, status=0)["GPU busy"], "faster")
        holed = {**fused, "dropped_launches": 1}
        self.assertEqual(self.verdicts(activity(KERNELS), holed, status=1)["GPU busy"], "missing")
