"""NVTX ranges become regions."""
import os
import signal

from building import CC, WITH_FLOPWATCH, CompiledTest
from harness import run
from profiling import FLOPWATCH, Profile, foreign

HEADERS = [f"-I{folder}" for folder in os.environ["TEST_CUDA_HEADERS"].split(":") if folder]


def calls_of(profile: Profile) -> dict[str, int]:
    return {path: region["calls"] for path, region in profile.regions.items()}


@foreign
class Nvtx(CompiledTest):
    def program(self, *flags: str) -> str:
        return self.build(CC, "ranges.c", *HEADERS, "-pthread", "-ldl", *flags)

    def test_each_kind_of_range(self) -> None:
        profile = Profile(self.program())
        self.assertEqual(calls_of(profile), {
            "outer": 1, "outer/ét€😀": 3, "outer/lib:step": 1, "lib:late": 1, "first": 1,
            "second": 1, "handed over": 1})
        levels, *times = profile.stdout.splitlines()
        self.assertEqual((levels, len(times)), ("0 1", 3))
        for name, least, most in (line.rsplit(" ", 2) for line in times):
            self.assert_between(profile.regions[name]["total_seconds"], 0.999 * float(least),
                                1.001 * float(most))
        self.assertEqual(profile.stderr.count("flopwatch:"), 1, "a title, and no warning")
        self.assertEqual(profile.stderr.count("\n  lib:step "), 1)

    def test_a_rank_leaves_no_files(self) -> None:
        program = self.program()
        self.run_program(FLOPWATCH, "profile", "-q", "--", "env", "OMPI_COMM_WORLD_RANK=1",
                         "OMPI_COMM_WORLD_SIZE=2", program)
        self.assertEqual(os.listdir(self.folder), ["ranges"])

    def test_flopwatchs_own_regions_count_once(self) -> None:
        profile = Profile(self.program("-DWITH_REGIONS", *WITH_FLOPWATCH))
        self.assertEqual(calls_of(profile), {"own": 1, "own/theirs": 1})

    def test_the_tree_is_shown_once(self) -> None:
        program = self.program("-DWITH_REGIONS", *WITH_FLOPWATCH)
        for asked, output in (("", None), ("early", None), ("stop", None), ("", "stderr"),
                              ("", "none"), ("", str(self.folder / "run.json"))):
            profile = Profile(program, asked, **({"FLOPWATCH_OUTPUT": output} if output else {}))
            self.assertEqual(profile.stderr.count("\n  theirs "), 1, (asked, output))
            self.assertIn("own/theirs", profile.regions)

    def test_a_stopped_program_keeps_its_ranges(self) -> None:
        profile = Profile(self.program(), "stop")
        self.assertEqual((profile.status, calls_of(profile)["outer"]), (-signal.SIGTERM, 1))
        self.assertEqual(profile.stderr.count("\n  lib:step "), 1)
        self.assertNotIn("GPU", profile.stderr)

    def test_another_tool_keeps_the_ranges(self) -> None:
        ended = run(FLOPWATCH, "profile", "-q", "--", "printenv", "NVTX_INJECTION64_PATH",
                    NVTX_INJECTION64_PATH="/opt/tool.so")
        self.assertEqual(ended.stdout, "/opt/tool.so\n")
