"""Runs programs under `flopwatch profile`. $FLOPWATCH_PROGRAM names flopwatch, and
$TEST_PROGRAMS the folder of the programs and libraries that are built for these tests."""

import os
import tempfile
import unittest
from collections import Counter
from pathlib import Path

from harness import ProgramTest, Record, load_json, regions_by_path, run

FLOPWATCH = os.environ["FLOPWATCH_PROGRAM"]
PROGRAMS = Path(os.environ["TEST_PROGRAMS"])
BENCH = Path(FLOPWATCH).with_name("lapack_bench")
SOURCES = Path(__file__).parent
# An instrumented profiler cannot be loaded into a program that is not instrumented.
SANITIZED = b"libasan.so" in Path(FLOPWATCH).read_bytes()
foreign = unittest.skipIf(SANITIZED, "runs a program that was not built here")


def program(name: str) -> str:
    if not (PROGRAMS / name).exists():
        raise unittest.SkipTest(f"{name} is not built")
    return str(PROGRAMS / name)


class Profile:
    def __init__(self, *words: str, **variables: str) -> None:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "calls.json")
            ended = run(FLOPWATCH, "profile", "-o", str(path), "--", *words, **variables)
            assert path.exists(), ended.stderr
            self.file = load_json(path)
        self.status, self.stdout, self.stderr = ended.returncode, ended.stdout, ended.stderr
        self.cases: list[Record] = self.file.get("cases", [])
        self.regions = regions_by_path(self.file)

    def calls(self, status: str = "ok") -> dict[str, int]:
        counts: Counter[str] = Counter()
        for case in self.cases:
            if case["status"] == status:
                counts[case["case"]] += case["calls"]
        return dict(counts)

    def case(self, name: str, status: str = "ok") -> Record:
        [found] = [case for case in self.cases if (case["case"], case["status"]) == (name, status)]
        return found


class ProfileTest(ProgramTest):
    def unchanged(self, *words: str, status: int = 0, **variables: str) -> Profile:
        """The profile of a program that behaves just as it does without the profiler."""
        plain, profile = run(*words, **variables), Profile(*words, **variables)
        self.assertEqual(plain.returncode, status, plain.stderr)
        self.assertEqual((profile.status, profile.stdout), (status, plain.stdout), profile.stderr)
        return profile

    def assert_gpu_calls(self, profile: Profile, expected: dict[str, int]) -> None:
        calls = {case["case"]: case["calls"] for case in profile.cases if case["backend"] == "cuda"}
        self.assertEqual(calls, expected)

    def assert_sees_benchmark(self, backend: str) -> None:
        """The catalogue's benchmark knows what it called, in every routine and precision."""
        path = self.folder / "cases.json"
        profile = Profile(str(BENCH), "all", "-n", "12,9,7", "--backend", backend,
                          "--json", str(path))
        self.assertEqual(profile.status, 0, profile.stdout + profile.stderr)
        cases = load_json(path)["cases"]
        # Copies are no library's calls, and the benchmark puts the GPU's drivers together itself.
        unseen = ("matrix", "gesv", "posv", "gels") if backend == "cuda" else ("matrix",)
        timed = {case["case"] for case in cases
                 if case["status"] == "ok" and not case["routine"].endswith(unseen)}
        self.assertGreater(len(timed), 100)
        self.assertEqual(timed - set(profile.calls()), set())
