"""No rank's figures are dropped, with flopwatch-mpi or without it."""

import os
import re
import shlex
import signal
import subprocess
import time
import unittest
from typing import Any

from harness import MPI_VARIABLES, Done, ProgramTest, load_json, regions_by_path

STOPPED = os.environ["STOPPED"]


class RankTest(ProgramTest):
    def merged_calls(self, text: str, region: str) -> list[int]:
        """In each of the files that the job's command names."""
        (pattern,) = set(re.findall(r"run: flopwatch report (.*)", text))
        names = self.run_program("sh", "-c", f"printf '%s\\n' {pattern}").stdout.splitlines()
        files = [regions_by_path(load_json(self.folder / name)) for name in names]
        return [file[region]["calls"] for file in files]


class Launchers(RankTest):
    def ranks(self, variable: str, *steps: str, **settings: str) -> str:
        """Rank 0 has no regions."""
        return "".join(
            self.run_program(STOPPED, *(steps if rank else ()), **{variable: str(rank)},
                             **settings).stderr for rank in range(3))

    def test_a_launcher_may_give_only_the_rank(self) -> None:
        for variable, job in (("PALS_RANKID", "PALS_APID"), ("PMIX_RANK", "PMIX_NAMESPACE")):
            text = self.ranks(variable, "open_region", **{job: f"{job} @/1"})
            self.assertEqual(text.count("\n"), 1)
            self.assertEqual(self.merged_calls(text, "outer"), [1, 1])

    def test_a_rank_may_run_its_program_twice(self) -> None:
        text = "".join(self.ranks("PMIX_RANK", "open_region", PMIX_NAMESPACE="7") for _ in "12")
        self.assertEqual(self.merged_calls(text, "outer"), [1] * 4)

    def test_an_earlier_job_s_file_is_not_merged(self) -> None:
        self.run_program(STOPPED, "open_region", PMI_RANK="0", PMI_SIZE="3")
        text = self.ranks("PMI_RANK", "open_region", PMI_SIZE="3")
        self.assertEqual(self.merged_calls(text, "outer"), [1, 1])

    def test_the_command_leaves_traces_out_and_quotes_the_name(self) -> None:
        text = self.ranks("PMI_RANK", "open_region",
                          FLOPWATCH_OUTPUT="a $(b)'.json,a $(b)'.trace.json")
        self.assertEqual(self.merged_calls(text, "outer"), [1, 1])

    def test_text_on_a_stream_does_not_replace_the_files(self) -> None:
        text = self.ranks("PMI_RANK", "open_region", FLOPWATCH_OUTPUT="stdout")
        self.assertEqual(self.merged_calls(text, "outer"), [1, 1])

    def test_ranks_that_cannot_write_print_their_reports(self) -> None:
        (self.folder / "flopwatch-7").touch()  # stops root too, as permissions would not
        text = self.ranks("PMIX_RANK", "open_region", PMIX_NAMESPACE="7")
        self.assertEqual(re.findall(r"flopwatch: regions.* (rank \d),", text), ["rank 1", "rank 2"])

    def test_a_rank_without_regions_does_not_die_before_the_others(self) -> None:
        with subprocess.Popen([STOPPED, "say_ready", "idle"], stdout=subprocess.PIPE,
                              env={**os.environ, "PMI_RANK": "0"}) as rank:
            rank.stdout.readline()
            start = time.monotonic()
            rank.terminate()
            self.assertEqual(rank.wait(60), -signal.SIGTERM)
        self.assertGreater(time.monotonic() - start, 0.5)

    def test_none_is_silent(self) -> None:
        text = self.ranks("PMI_RANK", "open_region", FLOPWATCH_OUTPUT="none")
        self.assertEqual((text, os.listdir(self.folder)), ("", []))


@unittest.skipUnless(os.environ.get("LAUNCHER"), "built without MPI")
class Mpi(RankTest):
    def launch(self, *command: str, **settings: Any) -> Done:
        return self.run_program(*shlex.split(os.environ["LAUNCHER"]), "3", *command,
                                **MPI_VARIABLES, **settings)

    def test_finalize_merges_from_every_language(self) -> None:
        for program in os.environ["MERGING"].split(","):
            with self.subTest(program):
                text = self.launch(program).stderr
                self.assertEqual(text.count("flopwatch:"), 1, text)
                self.assertRegex(text, r"(?s)3 processes.*\nsolve +3 .*s +2 ")
                self.assertEqual(os.listdir(self.folder), [])

    def test_the_merge_goes_to_the_named_file(self) -> None:
        done = self.launch(os.environ["MERGING"].split(",")[0], FLOPWATCH_OUTPUT="run.json")
        self.assertNotIn("flopwatch", done.stderr)
        self.assertEqual(regions_by_path(self.load("run.json"))["solve"]["calls"], 3)

    def test_a_region_after_finalize_is_kept(self) -> None:
        text = self.launch(os.environ["MERGING"].split(",")[0], "late").stderr
        self.assertEqual(self.merged_calls(text, "late"), [1])

    def test_a_rank_that_aborts_leaves_its_file(self) -> None:
        for number, program in enumerate(os.environ["MERGING"].split(",")):
            with self.subTest(program):
                self.launch(program, "abort", status=7, FLOPWATCH_OUTPUT=f"{number}.json")
                file = self.load(f"{number}.rank2.json")
                self.assertEqual(regions_by_path(file)["solve"]["calls"], 2)
                self.assertTrue(file["run"]["interrupted"])

    def test_without_the_library_the_ranks_leave_files(self) -> None:
        text = self.launch(os.environ["PLAIN"]).stderr
        self.assertEqual(self.merged_calls(text, "solve"), [1, 2])

    def test_without_a_launcher_there_are_no_files(self) -> None:
        self.run_program(os.environ["MERGING"].split(",")[0], **MPI_VARIABLES)
        self.assertEqual(os.listdir(self.folder), [])

    def test_a_stopped_job_leaves_every_rank_s_file(self) -> None:
        words = [*shlex.split(os.environ["LAUNCHER"]), "3", os.environ["PLAIN"], "stop"]
        with subprocess.Popen(words, cwd=self.folder, env={**os.environ, **MPI_VARIABLES},
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.PIPE, encoding="utf-8") as job:
            job.stdout.readline()
            job.send_signal(signal.SIGTERM)
            text = job.communicate(timeout=60)[1]
        self.assertEqual(self.merged_calls(text, "solve"), [1, 2])
