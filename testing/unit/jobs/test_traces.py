"""`flopwatch trace` puts the ranks' traces on one time axis."""

import json
import os
import random
import re
import shlex
import shutil
import unittest
from typing import Any

from harness import MPI_VARIABLES, Done, ProgramTest, run

PROGRAM = os.environ["FLOPWATCH_PROGRAM"]
UNITS = {"ns": 1e-3, "us": 1, "ms": 1e3, "s": 1e6}


class TraceTest(ProgramTest):
    def merge(self, *names: str, status: int = 0) -> Done:
        return self.run_program(PROGRAM, "trace", *names, "-o", "merged.trace.json", status=status)

    def follow_the_command(self, text: str) -> str:
        (arguments,) = re.findall(r"run: flopwatch (trace .*)", text)
        return self.run_program("sh", "-c", f"{shlex.quote(PROGRAM)} {arguments}").stderr

    def slices(self) -> list[list[tuple[float, float]]]:
        """Of each process, in microseconds."""
        processes: dict[int, list[tuple[float, float]]] = {}
        for event in self.load("merged.trace.json")["traceEvents"]:
            if event["ph"] == "X":
                end = event["ts"] + event["dur"]
                processes.setdefault(event["pid"], []).append((event["ts"], end))
        return [processes[number] for number in sorted(processes)]


class Files(TraceTest):
    def trace(self, rank: int, name: str = "work", dated: bool = True, **clock: Any) -> str:
        """Makes one up, with a slice from 1 to 3 us."""
        clock = {"clock": "a", "rank": rank, "origin": 5, "end": 9, "calendar_offset": 1e9, **clock}
        ids = {"pid": 7, "tid": 0}
        events = [{"ph": "M", "name": "process_name", **ids, "args": {"name": "app"}},
                  {"ph": "M", "name": "flopwatch_clock", **ids, "args": clock},
                  {"ph": "X", "name": name, **ids, "tid": 1, "ts": 1, "dur": 2}]
        lines = ",\n".join("  " + json.dumps(event, separators=(",", ":"))
                           for event in (events if dated else events[::2]))
        path = self.folder / f"run.rank{rank}.trace.json"
        path.write_text(f'{{\n "displayTimeUnit": "ns",\n "traceEvents": [\n{lines}\n ]\n}}\n')
        return path.name

    def starts(self) -> list[float]:
        return [slices[0][0] for slices in self.slices()]

    def test_a_step_of_the_calendar_does_not_part_the_ranks_of_one_host(self) -> None:
        text = self.merge(self.trace(10, origin=5.25, calendar_offset=2e9), self.trace(2)).stderr
        self.assertEqual(text, "flopwatch: merged 2 traces, all on one host's clock\n")
        self.assertEqual(self.starts(), [1, 250001])
        tracks = {event["tid"] for event in self.load("merged.trace.json")["traceEvents"]}
        self.assertEqual(tracks, {0, 3, 4})

    def test_a_host_moves_by_its_best_measurement(self) -> None:
        text = self.merge(
            self.trace(0, job_offset=0, job_error=0, job_time=8),
            self.trace(1, clock="b", job_offset=0.75, job_error=0.5, job_time=8),
            self.trace(2, clock="b", job_offset=0.5, job_error=2e-6, job_time=8),
            self.trace(3, clock="c", job_offset=0.25, job_error=1e-6, job_time=8)).stderr
        self.assertIn("3 hosts, aligned to within 3.000 us", text)
        self.assertEqual(self.starts(), [1, 500001, 500001, 250001])

    def test_offsets_from_different_jobs_are_not_mixed(self) -> None:
        text = self.merge(self.trace(0, job_offset=0, job_error=0, job_time=8, ranks=3),
                          self.trace(1, clock="b", job_offset=0, job_error=0, job_time=7,
                                     calendar_offset=1e9 + 60)).stderr
        self.assertRegex(text, "(?s)calendar clocks.*2 of 3 ranks.*different runs")
        self.assertEqual(self.starts(), [1, 60000001])

    def test_a_trace_without_an_origin_is_refused(self) -> None:
        done = self.merge(self.trace(0), self.trace(1, dated=False), status=2)
        self.assertRegex(done.stderr, r"rank1.* 0\.1\.0.*cannot be aligned")
        self.assertFalse((self.folder / "merged.trace.json").exists())

    def test_only_a_merge_is_replaced(self) -> None:
        names = [self.trace(0), self.trace(1)]
        self.merge(*names)
        self.merge(*names, names[0])
        self.assertEqual(len(self.slices()), 2)
        for cause, words in (("would be lost", names), ("is a merge", ["x", "merged.trace.json"])):
            self.assertIn(cause, self.run_program(PROGRAM, "trace", "-o", *words, status=2).stderr)

    def test_damage_is_refused_or_leaves_json(self) -> None:
        path = self.folder / self.trace(0, name='a","pid":\\ \u00e9')
        self.merge(path.name)
        self.assertEqual(self.load("merged.trace.json")["traceEvents"][-1]["name"],
                         'a","pid":\\ \u00e9')
        whole, dice = path.read_text(), random.Random(1)
        for _ in range(150):
            at = dice.randrange(len(whole))
            noise = dice.choice(["", "0", "-", '"', "\\", "e99", ".", "}", ",", "\n", "\0"])
            path.write_text(whole[:at] + noise + whole[at + dice.choice([0, 1, 3, 999]):])
            done = run(PROGRAM, "trace", str(path), "-o", "-")
            self.assertIn(done.returncode, (0, 2), done.stderr)
            if done.returncode == 0:
                json.loads(done.stdout)

    def test_the_command_quotes_the_name(self) -> None:
        text = self.run_program(os.environ["STOPPED"], "open_region", PMI_RANK="1",
                                FLOPWATCH_OUTPUT="a $(b)'.trace.json").stderr
        self.assertIn("merged 1 trace", self.follow_the_command(text))


@unittest.skipUnless(os.environ.get("LAUNCHER"), "built without MPI")
class Barrier(TraceTest):
    def check(self, program: str, *wrapper: str) -> str:
        """No rank leaves a barrier before the last has entered it."""
        job = self.run_program(*shlex.split(os.environ["LAUNCHER"]), "3", *wrapper,
                               os.environ[program], FLOPWATCH_OUTPUT="run.trace.json",
                               **MPI_VARIABLES)
        text = self.follow_the_command(job.stderr)
        stated = re.search(r"within ([\d.]+) (\w+)", text)
        error = float(stated[1]) * UNITS[stated[2]] if stated else 0
        self.assertEqual([len(slices) for slices in self.slices()], [30] * 3)
        for calls in zip(*self.slices()):
            self.assertLess(max(start for start, _ in calls),
                            min(end for _, end in calls) + error + 1)
        return text

    def hosts(self) -> list[str]:
        """A time namespace gives each rank a monotonic clock of its own, as a host does."""
        if not shutil.which("unshare") or run("unshare", "--time", "--fork", "true").returncode:
            self.skipTest("no time namespaces")
        return ["sh", "-c", 'exec unshare --time --fork --monotonic "$$" "$0"']

    def test_one_host(self) -> None:
        for program in ("BARRIER", "BARRIER_MPI"):
            self.assertIn("one host", self.check(program))

    def test_hosts_by_their_calendars(self) -> None:
        self.assertIn("calendar", self.check("BARRIER", *self.hosts()))

    def test_hosts_by_measured_offsets(self) -> None:
        self.assertIn("3 hosts, aligned to within", self.check("BARRIER_MPI", *self.hosts()))
