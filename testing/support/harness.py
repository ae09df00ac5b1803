"""Runs programs as a user does, and reads what they leave. fw_add_python_test() puts this module on
a test's path, and gives the programs' paths in the environment."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any, NoReturn, Optional

Done = subprocess.CompletedProcess[str]
Record = dict[str, Any]

NO_GPU = 77  # the status that fw_needs_gpu() takes for a skip

# Open MPI must be told to run as root and with more ranks than cores, and it leaks.
MPI_VARIABLES = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "PRTE_MCA_rmaps_default_mapping_policy": ":oversubscribe",
    "ASAN_OPTIONS": "detect_leaks=0",
}


def run(*words: str, cwd: Optional[Path] = None, stdin: str = "", **variables: str) -> Done:
    environment = {**os.environ, "OPENBLAS_NUM_THREADS": "1", **variables}
    return subprocess.run(words, cwd=cwd, env=environment, input=stdin, capture_output=True,
                          encoding="utf-8", timeout=300, check=False)


def skip_without_gpu() -> NoReturn:
    """Ends the whole run: CTest would count unittest's own skips as a pass."""
    os._exit(NO_GPU)


def parse_json(text: str) -> Record:
    def refuse(constant: str) -> NoReturn:
        raise ValueError(f"{constant} is not JSON")

    return json.loads(text, parse_constant=refuse)


def load_json(path: Path) -> Record:
    return parse_json(path.read_text(encoding="utf-8"))


def regions_by_path(file: Record) -> dict[str, Record]:
    return {"/".join(region["path"]): region for region in file.get("regions", [])}


class ProgramTest(unittest.TestCase):
    """Each test works in an empty folder of its own."""

    maxDiff = None

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_program(self, *words: str, status: int = 0, **variables: str) -> Done:
        done = run(*words, cwd=self.folder, **variables)
        if done.returncode == NO_GPU:
            skip_without_gpu()
        self.assertEqual(done.returncode, status, f"{words}\n{done.stdout}{done.stderr}")
        return done

    def assert_between(self, value: float, low: float, high: float) -> None:
        self.assertTrue(low <= value <= high, f"{value} is not in [{low}, {high}]")

    def assert_only_error(self, done: Done) -> None:
        self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1), done.stderr)

    def write(self, name: str, **members: Any) -> str:
        """Makes up a results file."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"flopwatch": 1, **members}))
        return name

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def load(self, name: str) -> Record:
        return load_json(self.folder / name)
