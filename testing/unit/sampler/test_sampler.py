"""Sampled times against the program's own clocks, and the program against its usual self."""
import os
import random
import signal
import subprocess
import unittest
from pathlib import Path

from harness import ProgramTest, Record, run

FLOPWATCH = os.environ["FLOPWATCH_PROGRAM"]
PROGRAMS = Path(os.environ["TEST_PROGRAMS"])
PROGRAM = str(PROGRAMS / "sampled_program")
SANITIZED = b"san.so" in Path(FLOPWATCH).read_bytes()
TICKS = 0.04  # a few samples at either end of a part


@unittest.skipIf("old kernel" in run(FLOPWATCH, "profile", PROGRAM).stderr, "the kernel is too old")
class Sampler(ProgramTest):
    def profile(self, *words: str, status: int = 0) -> Record:
        self.done = self.run_program(FLOPWATCH, "profile", "-o", "run.json", *words, status=status)
        self.file = self.load("run.json")
        self.activities = {row["activity"]: row["seconds"]
                           for row in self.file["breakdown"]["activities"]}
        self.assertAlmostEqual(sum(self.activities.values()), self.file["run"]["wall_seconds"], 3)
        return {function["name"]: function for function in self.file["functions"]}

    def assert_used(self, function: Record, cpu_seconds: float) -> None:
        self.assertAlmostEqual(function["cpu_seconds"], cpu_seconds, delta=TICKS)

    def assert_took(self, seconds: float, by_own_clock: str) -> None:
        """On a loaded machine one sample may hold a long wait for a core."""
        slack = TICKS + self.file["breakdown"].get("ready_seconds", 0) / 4
        self.assertAlmostEqual(seconds, float(by_own_clock), delta=slack)

    def test_the_first_table_agrees_with_the_programs_clock(self) -> None:
        functions = self.profile(PROGRAM, "parts")
        own, blas, asleep = self.done.stdout.split()
        self.assert_took(self.activities["own"], own)
        self.assert_took(self.activities["blas"], blas)
        self.assertGreater(self.activities["asleep"], 0.3 - TICKS, asleep)
        self.assert_used(functions["heavy"], 0.3)
        source = Path(functions["heavy"]["file"]).name
        lines = Path(__file__).with_name(source).read_text().splitlines()
        self.assertIn("DEFINE_WORK(heavy)", lines[functions["heavy"]["line"] - 1])
        self.assertRegex(self.done.stderr, r"(?s)^\s*Where the .*\nheavy +sampled_program ")

    def test_sleep_inside_a_call_is_the_calls(self) -> None:
        self.profile(str(PROGRAMS.with_name("profile") / "host_program"), "timed")
        called = sum(case["total_seconds"] for case in self.file["cases"])
        self.assertGreater(self.activities["blas"], called / 2)

    def test_a_report_shows_the_same_first_table(self) -> None:
        self.profile(PROGRAM, "threads")
        report = run(FLOPWATCH, "report", str(self.folder / "run.json"))
        if "jansson" not in report.stderr:
            self.assertIn(self.done.stderr.split("Procedures")[0].strip(), report.stdout)

    def test_serial_and_parallel_work_weigh_by_wall_time_and_idle_threads_not_at_all(self) -> None:
        functions = self.profile(PROGRAM, "threads")
        serial, parallel = self.done.stdout.split()
        self.assert_took(functions["light"]["seconds"], serial)
        self.assert_took(functions["heavy"]["seconds"], parallel)
        self.assert_used(functions["heavy"], 0.6)
        self.assert_between(self.file["breakdown"]["threads"], 4, 5)

    def test_signals_and_threads_of_the_programs_own(self) -> None:
        for scenario in ["hides", "cancels"] + ([] if SANITIZED else ["c11"]):
            with self.subTest(scenario):
                self.assert_used(self.profile(PROGRAM, scenario)["heavy"], 0.2)

    def test_no_blocking_call_is_interrupted(self) -> None:
        self.profile(PROGRAM, "blocks")
        self.assertGreater(self.file["breakdown"]["samples"], 5)

    def test_the_program_keeps_its_sigprof(self) -> None:
        self.assert_used(self.profile(PROGRAM, "sigprof")["heavy"], 0.2)
        self.assert_between(int(self.done.stdout), 3, 20)

    def test_a_killed_program_keeps_its_samples(self) -> None:
        self.assert_used(self.profile(PROGRAM, "dies", status=-signal.SIGKILL)["heavy"], 0.2)

    def test_fork_and_exec_count_nothing_twice(self) -> None:
        functions = self.profile(PROGRAM, "forks")
        self.assert_used(functions["light"], 0.2)
        self.assert_used(functions["heavy"], 0.2)
        self.assertLess(self.file["breakdown"]["cpu_seconds"], 0.55)

    def test_workers_that_skip_the_exit_handlers_keep_their_time(self) -> None:
        self.profile(PROGRAM, "workers")
        self.assertGreater(self.file["breakdown"]["threads"], 200)
        self.assertGreater(self.file["breakdown"]["cpu_seconds"], 0.2)

    def test_unloaded_plugins_keep_their_names(self) -> None:
        os.symlink(PROGRAMS / "libsampled_second.so", self.folder / "near.so")
        functions = self.profile(PROGRAM, "loads", str(PROGRAMS / "libsampled_first.so"),
                                 "first_work", "./near.so", "second_work")
        self.assert_used(functions["first_work"], 0.2)
        self.assert_used(functions["second_work"], 0.2)
        self.assertEqual(functions["first_work"]["library"], "libsampled_first.so")

    def test_stripped_procedures_stay_apart_and_borrow_no_name(self) -> None:
        functions = self.profile(str(PROGRAMS / "stripped_program"), "parts").values()
        heavy, light = sorted(functions, key=lambda function: -function["cpu_seconds"])[:2]
        for function, seconds in (heavy, 0.3), (light, 0.1):
            self.assertRegex(function["name"], r"^stripped_program\+0x")
            self.assert_used(function, seconds)
        self.assertIn("in stripped code, as in stripped_program", self.done.stderr)

    def test_procedures_by_region(self) -> None:
        functions = self.profile(PROGRAM, "regions")
        for name, path in ("light", ["outer"]), ("heavy", ["outer", "inner"]):
            self.assertEqual([part["path"] for part in functions[name]["regions"]], [path])
            self.assertRegex(self.done.stderr, rf"\n{'/'.join(path)} +{name} ")
        self.assertNotIn("regions", functions["dgemm_kernel"])

    def test_an_openmp_body_goes_to_its_fortran_procedure(self) -> None:
        if not (PROGRAMS / "sampled_fortran").exists():
            self.skipTest("needs Fortran with OpenMP")
        functions = self.profile(str(PROGRAMS / "sampled_fortran"))
        self.assertEqual(Path(functions["grid::relax"]["file"]).name, "sampled_fortran.f90")
        self.assert_between(functions["grid::relax"]["line"], 4, 8)

    def test_the_last_rank_prints_one_table_for_the_job(self) -> None:
        ranks = [subprocess.Popen(
            [FLOPWATCH, "profile", PROGRAM, "rank", seconds], cwd=self.folder, text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            env={**os.environ, "PMI_RANK": str(rank), "PMI_SIZE": "3"})
            for rank, seconds in enumerate(["0.05", "0.05", "0.2"])]
        for rank in ranks:
            assert rank.stdout
            rank.stdout.readline()
        *others, last = [rank.communicate("")[1] for rank in ranks]
        self.assertEqual((others, os.listdir(self.folder)), (["", ""], []))
        if "jansson" not in run(FLOPWATCH, "report", "/dev/null").stderr:
            self.assertRegex(last, r"mean of 3 ranks\)\nactivity +time +share +least +most")
            self.assertNotIn("of 3 ranks;", last)

    @unittest.skipIf(SANITIZED, "runs a program that was not built here")
    def test_a_launcher_is_no_part_of_its_job(self) -> None:
        rank = f"PMI_SIZE=2 '{PROGRAM}' rank"
        functions = self.profile("sh", "-c", f"'{PROGRAM}' parts; PMI_RANK=0 {rank} 0.1 & "
                                             f"PMI_RANK=1 {rank} 0.2; wait")
        self.assert_used(functions["heavy"], 0.3)
        self.assertNotIn("dgemm_kernel", functions)
        self.assertEqual(self.file["breakdown"]["ranks"], 2)

    def test_no_sample(self) -> None:
        self.run_program(FLOPWATCH, "profile", "--no-sample", "-o", "run.json", PROGRAM, "hides")
        self.assertFalse({"breakdown", "functions"} & set(self.load("run.json")))

    @unittest.skipIf(SANITIZED, "runs a program that was not built here")
    def test_a_damaged_ring_does_not_crash_the_command(self) -> None:
        copy = 'dd if="$FLOPWATCH_PROFILE_FOLDER"/samples of=ring bs=16k count=1 status=none'
        self.profile("sh", "-c", f"'{PROGRAM}' regions; {copy}")
        whole, chance = (self.folder / "ring").read_bytes(), random.Random(1)
        back = 'dd of="$FLOPWATCH_PROFILE_FOLDER"/samples if=ring conv=notrunc status=none'
        for _ in range(30):
            damaged = bytearray(whole)
            for _ in range(chance.choice([20, 500])):
                damaged[chance.randrange(len(whole))] = chance.choice([0, 1, 6, 127, 255])
            (self.folder / "ring").write_bytes(damaged)
            self.run_program(FLOPWATCH, "profile", "-o", "run.json", "sh", "-c", back)
            self.load("run.json")
