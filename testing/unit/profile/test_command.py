"""The command itself: options, statuses, signals and files."""
import json
import os
import random
import shutil
import signal
import subprocess
from pathlib import Path

from harness import run
from profiling import FLOPWATCH, Profile, ProfileTest, foreign, program

HOST = program("host_program")


class Command(ProfileTest):
    def setUp(self) -> None:
        super().setUp()
        self.output = str(self.folder / "calls.json")

    def test_bad_usage_runs_nothing(self) -> None:
        for words, cause in [([], "needs a program"), (["--top", "x", HOST], "--top"),
                             (["--nonsense", HOST], "--nonsense"), (["-o", "-", HOST], "stdout"),
                             (["-o", "calls.csv", HOST], "writes JSON"),
                             (["-o", "/no/folder/calls.json", HOST, "simple"], "/no/folder")]:
            ended = run(FLOPWATCH, "profile", *words)
            self.assertEqual((ended.returncode, ended.stdout), (2, ""), words)
            self.assertIn(cause, ended.stderr)

    def test_a_program_that_cannot_start(self) -> None:
        for path, status in [("no-such-program", 127), (str(self.folder), 126)]:
            ended = run(FLOPWATCH, "profile", "-o", self.output, path)
            self.assertEqual(ended.returncode, status)
            self.assertIn(f"cannot run {path}", ended.stderr)
            self.assertFalse(os.path.exists(self.output))

    def test_the_status_and_the_options_are_the_programs(self) -> None:
        self.assertEqual(run(FLOPWATCH, "profile", HOST, "--help").returncode, 99)

    @foreign
    def test_input_output_and_earlier_preloads_are_the_programs(self) -> None:
        ended = run(FLOPWATCH, "profile", "sh", "-c", f"cd /; cat; '{HOST}' simple; exit 3",
                    stdin="in\n", LD_PRELOAD=program("libmock_blas2.so"))
        self.assertEqual((ended.returncode, ended.stdout), (3, "in\n5.25\n"))
        self.assertIn("libmock_blas2.so", ended.stderr)

    def test_a_signal_reaches_the_program_and_the_profile_is_kept(self) -> None:
        for number in signal.SIGTERM, signal.SIGUSR1:
            with subprocess.Popen([FLOPWATCH, "profile", "-o", self.output, HOST, "waits"],
                                  stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                                  env={**os.environ, "TMPDIR": str(self.folder)}) as running:
                assert running.stdout
                running.stdout.readline()
                running.send_signal(number)
            self.assertEqual(running.returncode, -number)
            file = self.load("calls.json")
            self.assertEqual((file["cases"][0]["case"], file["run"]["interrupted"]),
                             ("ddot n=5", True))
            self.assertEqual(os.listdir(self.folder), ["calls.json"])

    def test_it_says_why_it_saw_nothing(self) -> None:
        unsampled = [FLOPWATCH, "profile", "--no-sample", "-o", self.output]
        self.assertIn("called no routine", run(*unsampled, HOST, "idle").stderr)
        self.assertIn("has them statically linked",
                      run(*unsampled, program("built_in_program"), "simple").stderr)
        self.assertIn("statically linked", self.load("calls.json")["run"]["notes"][0])

    def test_a_static_program(self) -> None:
        source, built = self.folder / "static.c", str(self.folder / "static")
        source.write_text("int main(void) { return 4; }\n")
        if run(os.environ["TEST_C_COMPILER"], "-static", str(source), "-o", built).returncode:
            self.skipTest("needs a static C library")
        self.assertIn("it is statically linked", self.unchanged(built, status=4).stderr)

    def test_each_rank_writes_a_file_and_a_part_of_a_job_says_so(self) -> None:
        printed = [run(FLOPWATCH, "profile", "-o", self.output, HOST, "simple",
                       OMPI_COMM_WORLD_RANK=rank, OMPI_COMM_WORLD_SIZE="2").stderr for rank in "01"]
        self.assertEqual(["1 of 2 ranks" in text for text in printed], [True, True])
        self.assertEqual(sorted(os.listdir(self.folder)), ["calls.rank0.json", "calls.rank1.json"])
        report = run(FLOPWATCH, "report", str(self.folder))
        if "jansson" not in report.stderr:
            self.assertRegex(report.stdout, r"(?s)Calls by routine.*\nddot n=5 +\S+ +2 ")

    @foreign
    def test_no_room_for_the_records_costs_only_a_warning(self) -> None:
        profile = self.unchanged("sh", "-c", f"ulimit -f 0; '{HOST}' conventions")
        self.assertEqual(profile.stderr.count("lacks some calls"), 1)
        self.assertNotIn("called no routine", profile.stderr)

    @foreign
    def test_a_child_that_outlives_the_program_is_mentioned(self) -> None:
        self.assertNotIn("outlives", Profile(HOST, "children").stderr)
        ready = self.folder / "ready"
        profile = Profile("sh", "-c", f"'{HOST}' waits >'{ready}' 2>&1 & echo $!; "
                                      f"until [ -s '{ready}' ]; do sleep 0.01; done")
        os.kill(int(profile.stdout), signal.SIGKILL)
        self.assertIn("outlives the program", profile.stderr)

    @foreign
    def test_compare_collects_profiles(self) -> None:
        command = f"'{FLOPWATCH}' profile -q '{HOST}' simple"
        ended = run(FLOPWATCH, "compare", "--runs", "1", "--run", command, command)
        if "jansson" not in ended.stderr:
            self.assertIn("\nddot n=5 ", ended.stdout)

    def test_a_report_of_the_file_has_the_same_tables(self) -> None:
        printed = run(FLOPWATCH, "profile", "-o", self.output, HOST, "outcomes").stderr
        self.assertRegex(printed, r"% of the run's")
        report = run(FLOPWATCH, "report", self.output)
        if "jansson" not in report.stderr:
            self.assertIn(printed, report.stdout)

    def test_a_full_disk_fails_only_a_program_that_succeeded(self) -> None:
        for scenario, status in ("simple", 2), ("unknown", 99):
            ended = run(FLOPWATCH, "profile", "-o", "/dev/full", HOST, scenario)
            self.assertEqual(ended.returncode, status)
            self.assertIn("No space left", ended.stderr)

    def test_quiet_and_top(self) -> None:
        self.assertEqual(run(FLOPWATCH, "profile", "-q", HOST, "simple").stderr, "")
        table = run(FLOPWATCH, "profile", "--top=1", HOST, "conventions").stderr
        self.assertIn("and 2 more", table)

    def test_the_programs_arguments_stay_out_of_the_file(self) -> None:
        self.assertNotIn("hunter2", json.dumps(Profile(HOST, "hunter2", "simple").file))

    def test_an_installation_whose_path_has_a_blank(self) -> None:
        prefix, build = self.folder / "my tools", Path(FLOPWATCH).parents[1]
        (prefix / "bin").mkdir(parents=True)
        (prefix / "lib").mkdir()
        copy = shutil.copy(FLOPWATCH, prefix / "bin")
        for library in build.glob("lib/libflopwatch*.so*"):
            shutil.copy(library, prefix / "lib")
        ended = run(str(copy), "profile", program("device_program"), "queued")
        self.assertRegex(ended.stderr, r"\ndgemm +cuBLAS +10 +50\.\d+ ms")

    @foreign
    def test_damaged_records_do_not_crash_the_report(self) -> None:
        page = self.folder / "page"
        run(FLOPWATCH, "profile", "sh", "-c",
            f"'{HOST}' outcomes; cp \"$FLOPWATCH_PROFILE_FOLDER\"/page-* '{page}'")
        whole, chance = page.read_bytes(), random.Random(1)
        for number in range(200):
            damaged = bytearray(whole[:chance.choice([len(whole), chance.randrange(1000, 1200)])])
            for _ in range(8):
                damaged[chance.randrange(1000)] = chance.randrange(256)
            (self.folder / f"page-{number}").write_bytes(damaged)
        profile = Profile("sh", "-c", f"cp '{self.folder}'/page-* \"$FLOPWATCH_PROFILE_FOLDER\"")
        self.assertEqual(profile.status, 0)
        self.assertIn("some calls are lost", profile.stderr)
