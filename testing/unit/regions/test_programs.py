"""Runs whole programs, and reads the reports that they leave.

CMake passes the programs' paths in the environment, and names the class to run.
"""

import csv
import os
import shlex
import shutil
import subprocess
import time
import unittest
from typing import Any

from harness import MPI_VARIABLES, Done, ProgramTest, Record, regions_by_path, run


class ScenarioTest(ProgramTest):
    def scenario(self, *arguments: str, **settings: Any) -> Done:
        return self.run_program(os.environ["SCENARIO"], *arguments, **settings)

    def files(self) -> list[str]:
        return sorted(path.name for path in self.folder.iterdir())

    def regions(self, name: str = "run.json") -> dict[str, Record]:
        return regions_by_path(self.load(name))

    def tracks(self, name: str = "run.trace.json") -> dict[str, list[Record]]:
        """Each track's slices, with times in nanoseconds. They must nest, as Perfetto demands."""
        events = self.load(name)["traceEvents"]
        names = {
            event["tid"]: event["args"]["name"]
            for event in events
            if event["name"] == "thread_name"
        }
        tracks: dict[str, list[Record]] = {name: [] for name in names.values()}
        for event in events:
            if event["ph"] == "X":
                start = round(event["ts"] * 1000)
                tracks[names[event["tid"]]].append(
                    {
                        "name": event["name"],
                        "start": start,
                        "end": start + round(event["dur"] * 1000),
                    }
                )
        for slices in tracks.values():
            around: list[int] = []
            for piece in slices:
                around = [end for end in around if end > piece["start"]]
                self.assertTrue(all(piece["end"] <= end for end in around), piece)
                around.append(piece["end"])
        return tracks


class Output(ScenarioTest):
    def test_stderr_sums_the_lightest_of_very_many_regions_and_a_file_has_all(self) -> None:
        names = [f"part{i}" for i in range(600)]
        text = self.scenario("named", *names, FLOPWATCH_OUTPUT="stderr,run.txt").stderr
        self.assertRegex(text, r"The \d+ lightest regions are summed.*--top N")
        self.assertLessEqual(set(names), set(self.read("run.txt").split()))

    def test_text_goes_to_stderr_by_default(self) -> None:
        done = self.scenario("named", "inner")
        self.assertEqual(done.stdout, "0.5\n")
        self.assertRegex(done.stderr, r"\nouter +1 .*\n  inner +1 .*\nopen +1 .* open.*\n\(outside")
        redirected = self.scenario("named", "inner", FLOPWATCH_OUTPUT="stdout")
        self.assertIn("\n  inner", redirected.stdout)
        self.assertEqual(self.files(), [])

    def test_every_format_at_once(self) -> None:
        done = self.scenario(
            "named", "inner", FLOPWATCH_OUTPUT="run.txt, run.json,run.csv,,run.trace.json "
        )
        self.assertEqual(done.stderr, "")
        self.assertEqual(self.files(), ["run.csv", "run.json", "run.trace.json", "run.txt"])
        inner = self.regions()["outer/inner"]
        self.assertEqual((inner["calls"], inner["flops"], inner["gpu_seconds"]), (1, 1500, None))
        self.assertEqual(
            [piece["name"] for piece in self.tracks()["main thread"]], ["outer", "inner", "open"]
        )
        self.assertIn("GFLOP/s", (self.folder / "run.txt").read_text())

    def test_none_and_off_are_silent(self) -> None:
        self.assertEqual(self.scenario("named", FLOPWATCH_OUTPUT="none").stderr, "")
        done = self.scenario("reporting", "now.json", FLOPWATCH="off", FLOPWATCH_OUTPUT="run.json")
        self.assertEqual((done.stdout, done.stderr, self.files()), ("0\n", "", []))

    def test_bad_settings_are_named(self) -> None:
        for variable in (
            "FLOPWATCH",
            "FLOPWATCH_SYNC",
            "FLOPWATCH_SNAPSHOT",
            "FLOPWATCH_TRACE_MIB",
        ):
            text = self.scenario("named", **{variable: "-1x"}).stderr
            self.assertIn(f"{variable}=-1x is ignored", text)
            self.assertIn("outer", text)

    def test_names_stay_text(self) -> None:
        names = [
            'a "b", c',
            "größe 行列",
            "=1+1",
            "two\nlines\x1b[2J",
            "%s%n",
            "x" * 4095 + "1",
            "x" * 4095 + "2",
        ]
        text = self.scenario(
            "named", *names, FLOPWATCH_OUTPUT="run.json,run.csv,run.trace.json,stderr"
        ).stderr
        self.assertEqual(
            [region["path"][-1] for region in self.load("run.json")["regions"]][1:-1], names
        )
        self.assertEqual([piece["name"] for piece in self.tracks()["main thread"]][1:-1], names)
        with open(self.folder / "run.csv", newline="", encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        self.assertEqual(
            [row["name"] for row in rows[1:-1]], [name.replace("=", "'=") for name in names]
        )
        self.assertEqual(rows[0]["counters"], "'=count=0.5")
        self.assertNotIn("\x1b", text)
        self.assertLess(max(len(line) for line in text.splitlines() if "xxx" not in line), 200)

    def test_a_decimal_comma_changes_nothing(self) -> None:
        source = self.folder / "comma.src"
        source.write_text(
            'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n'
        )
        if shutil.which("localedef"):
            run("localedef", "-c", "-i", str(source), str(self.folder / "comma"))
        done = self.scenario(
            "named",
            "inner",
            LOCPATH=str(self.folder),
            LC_ALL="",
            LANG="C",
            LC_NUMERIC="comma",
            FLOPWATCH_OUTPUT="run.json,run.trace.json,stderr",
            FLOPWATCH_TRACE_MIB="0.5",
        )
        if done.stdout != "0,5\n":
            self.skipTest("no locale can be made here")
        self.assertEqual(self.regions()["outer"]["counters"][0]["value"], 0.5)
        self.assertEqual(len(self.tracks()["main thread"]), 3)
        self.assertNotRegex(done.stderr, r"\d,\d")

    def test_what_cannot_be_written_goes_to_stderr(self) -> None:
        for path, cause in (("missing/run.json", "No such file"), ("/dev/full", "No space left")):
            text = self.scenario("named", "inner", FLOPWATCH_OUTPUT=f"{path},run.json").stderr
            self.assertEqual(text.count(cause), 1)
            self.assertIn("  inner", text)
            self.assertIn("outer", self.regions())
        self.assertEqual(self.scenario("reporting", "/dev/full", "now.csv").stdout, "-1\n0\n")

    def test_the_report_stays_in_the_first_folder(self) -> None:
        (self.folder / "elsewhere").mkdir()
        self.scenario("moving", "elsewhere", FLOPWATCH_OUTPUT="run.json")
        self.assertIn("work", self.regions())

    def test_a_full_trace_keeps_its_size_and_its_outer_regions(self) -> None:
        text = self.scenario(
            "many_calls",
            "50000",
            FLOPWATCH_OUTPUT="run.json,run.trace.json",
            FLOPWATCH_TRACE_MIB="1",
        ).stderr
        self.assertEqual(text.count("trace is full"), 1)
        self.assertLessEqual((self.folder / "run.trace.json").stat().st_size, 1 << 20)
        slices = self.tracks()["main thread"]
        self.assertEqual(slices[0]["name"], "all")
        self.assertEqual(
            len(slices) + self.load("run.json")["region_summary"]["dropped_trace_events"], 50001
        )
        self.assertEqual(self.regions()["all/call"]["calls"], 50000)

    def test_each_launcher_s_ranks_get_their_own_files(self) -> None:
        for number, variable in enumerate(
            ("OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK", "SLURM_PROCID"), 1
        ):
            rank = {variable: str(number)}
            done = self.scenario("named", FLOPWATCH_OUTPUT="run.trace.json,stderr", **rank)
            self.assertRegex(done.stderr, r"\Aflopwatch: each rank leaves a trace; .*\n\Z")
            self.assertIn(f"run.rank{number}.trace.json", self.files())
        self.scenario("named", FLOPWATCH_OUTPUT="run.json", SLURM_PROCID="0", SLURM_NTASKS="8")
        self.assertIn("run.json", self.files())

    @unittest.skipUnless(os.environ.get("NVTX_TOOL"), "built without NVTX")
    def test_regions_are_nvtx_ranges(self) -> None:
        done = self.scenario("many_calls", "2", NVTX_INJECTION64_PATH=os.environ["NVTX_TOOL"])
        self.assertEqual(done.stdout, "push all\n" + "push call\npop\n" * 2 + "pop\n")


class Life(ScenarioTest):
    def test_a_forked_child_reports_apart(self) -> None:
        self.scenario("forking", FLOPWATCH_OUTPUT="run.json", FLOPWATCH_SNAPSHOT="100")
        _, child = self.files()
        self.assertRegex(child, r"^run\.pid\d+\.json$")
        self.assertEqual(list(self.regions(child)), ["shared", "shared/child"])
        self.assertNotIn("open_calls", self.regions(child)["shared"])
        own = [path for path in self.regions() if "busy" not in path]
        self.assertEqual(own, ["shared", "shared/before", "shared/parent"])

    def test_a_program_started_by_another_reports_apart(self) -> None:
        self.scenario("spawning", os.environ["SCENARIO"], "reporting", FLOPWATCH_OUTPUT="run.json")
        _, child = self.files()
        self.assertRegex(child, r"^run\.pid\d+\.json$")
        self.assertEqual((list(self.regions()), list(self.regions(child))), (["parent"], ["work"]))
        self.assertEqual(self.scenario("reporting", FLOPWATCH_OUTPUT="run.json").stderr, "")
        self.assertEqual((list(self.regions()), len(self.files())), (["work"], 2))

    def test_a_name_may_hold_a_mark_of_the_process(self) -> None:
        for _ in range(2):
            self.scenario("reporting", FLOPWATCH_OUTPUT="run.%p.json")
        self.assertEqual([list(self.regions(name)) for name in self.files()], [["work"]] * 2)

    def test_a_failed_write_does_not_kill_the_program(self) -> None:
        limited = ("sh", "-c", 'ulimit -f 0 && exec "$0" reporting', os.environ["SCENARIO"])
        text = self.run_program(*limited, FLOPWATCH_OUTPUT="run.json").stderr
        self.assertRegex(text, r"(?s)too large.*\nwork ")
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        self.assertEqual(subprocess.call([os.environ["SCENARIO"], "reporting"], stderr=writer), 0)

    def test_a_worker_may_exit_while_the_main_thread_runs(self) -> None:
        self.scenario("exiting_worker", status=3, FLOPWATCH_OUTPUT="run.json")
        regions = self.regions()
        self.assertEqual(regions["main"]["open_calls"], 1)
        self.assertEqual(sum(path.endswith("/worker/handler") for path in regions), 1)

    def test_a_killed_job_leaves_its_snapshot(self) -> None:
        settings = {"FLOPWATCH_OUTPUT": "run.json", "FLOPWATCH_SNAPSHOT": "0.02"}
        with subprocess.Popen(
            [os.environ["SCENARIO"], "hanging"], cwd=self.folder, env=os.environ | settings
        ) as job:
            try:
                deadline = time.monotonic() + 60
                while time.monotonic() < deadline and not (
                    "run.json" in self.files() and "stuck" in self.regions()
                ):
                    time.sleep(0.01)
            finally:
                job.kill()
        self.assertEqual(self.regions()["stuck"]["open_calls"], 1)
        self.assertTrue(self.load("run.json")["run"]["interrupted"])

    @unittest.skipUnless(os.environ.get("LIBRARY"), "the library is static")
    def test_unloading_the_library_loses_nothing(self) -> None:
        self.run_program(
            os.environ["UNLOADING"], os.environ["LIBRARY"], FLOPWATCH_OUTPUT="run.json"
        )
        self.assertEqual(self.regions()["plug-in"]["calls"], 2)


class Gpu(ScenarioTest):
    def test_streams_and_threads_share_one_time_axis(self) -> None:
        self.scenario("streams", FLOPWATCH_OUTPUT="run.json,run.trace.json")
        tracks = self.tracks()
        host = {piece["name"]: piece for piece in tracks.pop("main thread")}
        first, second = sorted(tracks.values(), key=len, reverse=True)
        self.assertEqual([piece["name"] for piece in first], ["batch"] + ["small"] * 50)
        # The batch stood behind a 20 ms kernel, and the wait ended after it.
        self.assertGreater(first[0]["start"], host["batch"]["start"])
        self.assertLessEqual(first[0]["end"], host["wait"]["end"] + 20_000)
        # 50 kernels of 100 us, each with a gap of a few microseconds for its events.
        self.assert_between(first[0]["end"] - first[0]["start"], 5_000_000, 5_500_000)
        self.assertGreaterEqual(second[0]["start"], host["last"]["start"])
        self.assert_between(self.regions()["last"]["gpu_seconds"], 0.0199, 0.021)
        if os.environ.get("EXACT"):
            self.assertAlmostEqual(first[0]["end"], host["wait"]["end"], delta=20_000)

    def test_the_program_may_trap_floating_point_exceptions(self) -> None:
        self.scenario("trapping", FLOPWATCH_OUTPUT="run.json,run.csv,run.trace.json,stderr")
        self.assertIn("last", self.regions())

    def test_sync_gives_a_hidden_stream_s_work_a_rate(self) -> None:
        self.scenario("hidden_stream", FLOPWATCH_OUTPUT="run.json")
        self.assertIsNone(self.regions()["library"]["gflops"])
        self.scenario("hidden_stream", FLOPWATCH_OUTPUT="run.json", FLOPWATCH_SYNC="1")
        self.assert_between(1000 / self.regions()["library"]["gflops"], 0.0199, 0.021)
        self.assertEqual(self.regions()["captured"]["captured_calls"], 1)

    def test_sync_spares_a_capture_that_it_can_see_and_names_one_that_it_cannot(self) -> None:
        self.assertEqual(self.scenario("capturing").stdout, "valid\n")
        self.assertEqual(self.scenario("capturing", "around", FLOPWATCH_SYNC="1").stdout, "valid\n")
        done = self.scenario("capturing", FLOPWATCH_SYNC="1")
        self.assertEqual(done.stderr.count("broke a graph capture"), done.stdout.count("broken"))


class Traced(ScenarioTest):
    def test_kernels_lie_under_their_regions_on_the_host_s_axis(self) -> None:
        self.scenario("streams", FLOPWATCH_OUTPUT="run.json,run.trace.json")
        tracks = self.tracks()
        host = {piece["name"]: piece for piece in tracks.pop("main thread")}
        first, last = sorted(tracks.values(), key=len, reverse=True)[:2]
        self.assertEqual([piece["name"] for piece in first], ["small"] + ["test_spin"] * 50)
        self.assert_between(first[1]["end"] - first[1]["start"], 99_900, 101_500)
        self.assert_between(host["wait"]["end"] - first[0]["end"], -20_000, 1_000_000)
        # It was still running when the program returned from main.
        self.assertEqual([piece["name"] for piece in last], ["last", "test_spin"])
        self.assert_between(self.regions()["last"]["gpu_seconds"], 0.01999, 0.0201)

    def test_the_program_may_trap_floating_point_exceptions(self) -> None:
        self.scenario("trapping", FLOPWATCH_OUTPUT="run.json,run.csv,run.trace.json,stderr")
        self.assert_between(1000 / self.regions()["library"]["gflops"], 0.01999, 0.021)

    def test_sync_spares_any_capture(self) -> None:
        self.assertEqual(self.scenario("capturing", "around", FLOPWATCH_SYNC="1").stdout, "valid\n")

    def test_tracing_may_start_during_a_capture(self) -> None:
        self.assertEqual(self.scenario("capturing").stdout, "valid\n")

    def test_a_program_that_another_started_is_traced_too(self) -> None:
        self.scenario("gpu_then_command", os.environ["SCENARIO"], "gpu_then_command",
                      FLOPWATCH_OUTPUT="run.json")
        for name in ("parent.json", "run.json"):
            self.assert_between(self.regions(name)["first"]["gpu_seconds"], 0.00999, 0.0101)

    def test_cupti_is_left_alone_on_request_and_for_other_tools(self) -> None:
        for variable, value, reason in (("FLOPWATCH_GPU", "events", "FLOPWATCH_GPU=events"),
                                        ("CUDA_INJECTION64_PATH", "libtool.so", "another tool"),
                                        ("NSYS_PROFILING_SESSION_ID", "1", "another tool")):
            done = self.scenario("gpu_then_command", FLOPWATCH_OUTPUT="run.json,stderr",
                                 **{variable: value})
            self.assertEqual(done.stderr.count(reason), 1, done.stderr)
            self.assertIsNone(self.regions()["first"]["gpu_seconds"])


class LaunchedTest(ScenarioTest):
    def launch(self, ranks: int, *command: str, **settings: str) -> Done:
        launcher = shlex.split(os.environ["LAUNCHER"])
        return self.run_program(*launcher, str(ranks), *command, **MPI_VARIABLES, **settings)


class Mpi(LaunchedTest):
    def test_ranks_with_different_regions(self) -> None:
        done = self.launch(3, os.environ["RANKS"], "all.json", FLOPWATCH_OUTPUT="run.json")
        self.assertEqual(done.stdout, "0\n" * 3)
        regions = self.regions("all.json")
        self.assertEqual(
            {path: region["ranks"] for path, region in regions.items()}, {"A": 2, "B": 1, "C": 1}
        )
        self.assertEqual(regions["A"]["slowest_rank"], 1)
        self.assertEqual(
            regions["A"]["rank_max_seconds"], self.regions("run.rank1.json")["A"]["total_seconds"]
        )
        self.assertEqual(list(self.regions("run.rank0.json")), ["A", "B"])

    def test_a_merged_report_is_the_only_one(self) -> None:
        done = self.launch(5, os.environ["RANKS"], "missing/all.json")
        self.assertEqual(done.stdout, "-1\n" * 5)
        self.assertEqual(done.stderr.count("flopwatch: regions"), 1)
        self.assertRegex(done.stderr, r"(?s)No such file.*5 processes.*slowest")


class Solver(LaunchedTest):
    def test_the_example_solver(self) -> None:
        self.launch(
            2,
            os.environ["SOLVER"],
            "128",
            "all.json",
            OMP_NUM_THREADS="2",
            FLOPWATCH_OUTPUT="run.trace.json",
        )
        regions = self.regions("all.json")
        product, update = regions["solve/iteration/product"], regions["solve/iteration/update"]
        iterations = regions["solve/iteration"]["calls"]
        self.assertEqual((product["ranks"], product["calls"]), (2, iterations))
        self.assertEqual(product["flops"], iterations * 2 * 64 * 128 * 32)
        self.assertEqual((update["threads"], update["calls"]), (4, 2 * iterations))
        tracks = self.tracks("run.rank1.trace.json")
        self.assertEqual(len(tracks["thread 1"]), iterations // 2)
        on_gpu = [slices for name, slices in tracks.items() if name.startswith("GPU")]
        self.assertEqual(product["rate_basis"], "gpu" if on_gpu else "host")
