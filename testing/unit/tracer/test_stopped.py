"""The last report of a traced job, on the fake CUPTI and on a real card."""

import os
import random
import signal
import subprocess
import time

from harness import ProgramTest, Record, regions_by_path

STOPPED = os.environ["STOPPED"]


class LastReport(ProgramTest):
    def assert_has_finished_work(self, file: Record) -> None:
        done = regions_by_path(file)["done"]
        self.assertEqual(done.get("gpu_launches"), 3)
        self.assert_between(done["gpu_seconds"], 0.0297, 0.0306)
        (card,) = file["machine"]["gpus"]
        self.assertEqual(card["index"], 0)
        self.assertTrue(card["name"])

    def test_at_exit(self) -> None:
        self.run_program(STOPPED, FLOPWATCH_OUTPUT="run.json")
        self.assert_has_finished_work(self.load("run.json"))

    def test_in_a_profile(self) -> None:
        if not os.environ.get("PROFILER"):
            self.skipTest("built without flopwatch profile")
        self.run_program(os.environ["PROFILER"], "profile", "-o", "run.json", "--", STOPPED)
        self.assert_has_finished_work(self.load("run.json"))

    def test_work_in_flight_does_not_take_finished_work_with_it(self) -> None:
        self.run_program(STOPPED, "busy", status=-signal.SIGTERM, FLOPWATCH_OUTPUT="run.json")
        file = self.load("run.json")
        self.assert_has_finished_work(file)
        self.assertEqual(regions_by_path(file)["going"]["unresolved_calls"], 1)
        self.assertEqual(file["gpu"]["dropped_launches"], 1)

    def test_a_signal_may_come_at_any_moment(self) -> None:
        self.race("racing", -signal.SIGTERM)

    def test_an_exit_does_not_wait_for_the_launch_that_it_interrupted(self) -> None:
        self.race("exiting", signal.SIGTERM)

    def race(self, kind: str, status: int) -> None:
        """A signal within CUDA or malloc may cost finished work, but then the report says so."""
        self.run_program(STOPPED, FLOPWATCH_OUTPUT="none")  # skips without a GPU
        chance = random.Random(1)
        for _ in range(int(os.environ.get("REPEATS", "3"))):
            with subprocess.Popen([STOPPED, kind], cwd=self.folder, stdout=subprocess.PIPE,
                                  env={**os.environ, "FLOPWATCH_OUTPUT": "run.json"}) as job:
                try:
                    self.assertEqual(job.stdout.readline(), b"ready\n")
                    time.sleep(chance.uniform(0, 0.02))
                    job.terminate()
                    self.assertEqual(job.wait(25), status)
                finally:
                    job.kill()
            done = regions_by_path(self.load("run.json"))["done"]
            launches = done.get("gpu_launches", 0) + done.get("unresolved_calls", 0)
            self.assertGreaterEqual(launches, 3)
            (self.folder / "run.json").unlink()
