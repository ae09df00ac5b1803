"""Programs that are stopped, or that crash. $REPEATS sets how often each race is run."""

import os
import random
import signal
import subprocess
import sys
import time
import unittest
from contextlib import contextmanager
from datetime import datetime, timezone
from typing import Iterator

from harness import ProgramTest, regions_by_path

STOPPED = os.environ["STOPPED"]
REPEATS = int(os.environ.get("REPEATS", "5"))
BUSY = ("new_regions", "allocate", "open_streams", "report_again")
# A sanitizer has its own handlers and heap.
plain_build = unittest.skipIf(os.environ.get("SANITIZED") == "1", "built with a sanitizer")


class SignalTest(ProgramTest):
    @contextmanager
    def started(self, *words: str, output: str = "run.json,stderr") -> Iterator[subprocess.Popen]:
        (self.folder / "run.json").unlink(missing_ok=True)
        with open(self.folder / "stderr", "w", encoding="utf-8") as log, subprocess.Popen(
            words, cwd=self.folder, env={**os.environ, "FLOPWATCH_OUTPUT": output}, stderr=log,
            stdout=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
        ) as job:
            try:
                self.assertEqual(job.stdout.readline(), b"ready\n")
                yield job
            finally:
                job.kill()

    def assert_reported(self, interrupted: bool = True) -> None:
        file = self.load("run.json")
        self.assertEqual(regions_by_path(file)["outer"]["open_calls"], 1)
        self.assertEqual(file["run"].get("interrupted", False), interrupted)

    def race(self, steps: list[str], status: int, signals: int = 1) -> None:
        chance = random.Random(1)
        for _ in range(REPEATS):
            with self.subTest(steps), self.started(STOPPED, *steps) as job:
                time.sleep(chance.uniform(0, 0.006))
                for _ in range(signals):
                    job.terminate()
                    time.sleep(chance.uniform(0, 0.0003))
                self.assertEqual(job.wait(60), status, self.read("stderr")[:500])
                self.assert_reported(interrupted=status != 0)
                self.assertEqual(self.read("stderr").count("flopwatch: regions"), 1)


class Stops(SignalTest):
    def test_the_report_comes_and_then_the_same_signal(self) -> None:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGXCPU,
                       signal.SIGUSR1, signal.SIGUSR2):
            with self.started(STOPPED, "open_region", "say_ready", "idle", output="") as job:
                job.send_signal(number)
                self.assertEqual(job.wait(60), -number)
            self.assertRegex(self.read("stderr"), rf"(?s)by {number.name}.*\ndone .*\nouter .*open")

    @plain_build
    def test_regions_add_no_thread(self) -> None:
        with self.started(STOPPED, "open_region", "say_ready", "idle") as job:
            self.assertEqual(len(os.listdir(f"/proc/{job.pid}/task")), 1)

    @plain_build
    def test_wherever_the_thread_is(self) -> None:
        for busy in BUSY:
            self.race(["open_region", "say_ready", busy], -signal.SIGTERM)

    @plain_build
    def test_on_any_thread_and_more_than_once(self) -> None:
        for last in (["allocate"], ["block_signals", "new_regions"]):
            self.race(["open_region", "start_busy_threads", "say_ready", *last], -signal.SIGTERM, 3)

    @plain_build
    def test_a_handler_may_call_exit_wherever_the_thread_is(self) -> None:
        for busy in ("new_regions", "allocate", "report_again"):
            self.race(["set_exiting_handler", "open_region", "say_ready", busy], 0)

    def test_a_handler_that_calls_the_earlier_one_keeps_control(self) -> None:
        self.race(["open_region", "set_chaining_handler", "say_ready", "wait_until_told"], 0)

    def test_an_ignored_signal_stays_ignored(self) -> None:
        with self.started(STOPPED, "ignore_hangup", "open_region", "say_ready", "idle") as job:
            job.send_signal(signal.SIGHUP)
            job.terminate()
            self.assertEqual(job.wait(60), -signal.SIGTERM)

    def test_a_child_is_stopped_alone(self) -> None:
        self.run_program(STOPPED, "open_region", "stop_child", FLOPWATCH_OUTPUT="run.json")
        self.assert_reported(interrupted=False)
        (child,) = self.folder.glob("run.pid*.json")
        self.assertEqual(list(regions_by_path(self.load(child.name))), ["outer", "outer/child"])

    @plain_build
    @unittest.skipUnless(os.environ.get("LIBRARY"), "the library is static")
    def test_python_keeps_its_interrupt_and_may_unload_the_library(self) -> None:
        script = ("import ctypes, _ctypes, os, signal\n"
                  f"library = ctypes.CDLL({os.environ['LIBRARY']!r})\n"
                  "library.fw_begin(b'outer')\n"
                  "_ctypes.dlclose(library._handle)\n"
                  "try: signal.raise_signal(signal.SIGINT)\n"
                  "except KeyboardInterrupt: print('ready', flush=True)\n"
                  "signal.pause()")
        with self.started(sys.executable, "-c", script) as job:
            job.terminate()
            self.assertEqual(job.wait(60), -signal.SIGTERM)
        self.assert_reported()

    def test_the_gpu_s_finished_work_is_in_the_report(self) -> None:
        self.run_program(os.environ["STOPPED_GPU"], status=-signal.SIGTERM,
                         FLOPWATCH_OUTPUT="run.json")
        region = regions_by_path(self.load("run.json"))["kernel"]
        self.assert_between(region["gpu_seconds"], 0.0199, 0.021)

    def test_the_date_is_the_calendar_s(self) -> None:
        before = int(time.time())
        self.run_program(STOPPED, "open_region", FLOPWATCH_OUTPUT="run.json")
        date = datetime.strptime(self.load("run.json")["run"]["date"], "%Y-%m-%dT%H:%M:%SZ")
        self.assert_between(date.replace(tzinfo=timezone.utc).timestamp(), before - 1, time.time())


@plain_build
class Crashes(SignalTest):
    def test_a_crash_leaves_the_report(self) -> None:
        for number, *steps in ((signal.SIGSEGV, "fault"), (signal.SIGABRT, "abort"),
                               (signal.SIGABRT, "start_busy_threads", "free_twice"),
                               (signal.SIGSEGV, "overflow"),
                               (signal.SIGSEGV, "overflow_in_thread", "idle")):
            with self.subTest(steps), self.started(STOPPED, "open_region", "say_ready",
                                                   *steps) as job:
                self.assertEqual(job.wait(60), -number)
                self.assert_reported()

    @unittest.skipUnless(os.environ.get("CRASH"), "built without gfortran")
    def test_gfortran_s_backtrace_follows_the_report(self) -> None:
        text = self.run_program(os.environ["CRASH"], status=-signal.SIGFPE).stderr
        self.assertRegex(text, r"(?s)\nouter .*Backtrace")

    def test_a_program_that_has_used_up_its_memory_has_a_report(self) -> None:
        self.run_program(STOPPED, "limit_memory", "open_region", "use_up_memory", "report_now",
                         FLOPWATCH_OUTPUT="run.json")
        self.assert_reported(interrupted=False)
        self.assertIn("outer", regions_by_path(self.load("now.json")))

    def test_a_report_too_large_for_the_memory_left_becomes_a_list(self) -> None:
        text = self.run_program(STOPPED, "limit_memory", "open_region", "make_many_regions",
                                "use_up_memory").stderr
        self.assertEqual(text.count("\tstep "), 50000)
        self.assertRegex(text, r"\n0\t3\t2\t1\t[0-9.]+ .?s\t0\tstep 0\n")
