"""Runs the flopwatch program, which $FLOPWATCH_PROGRAM names, on made-up results files."""

import os
from pathlib import Path
from typing import Any, Optional

from harness import Done, ProgramTest, Record

PROGRAM = os.environ["FLOPWATCH_PROGRAM"]
SAMPLE = str(Path(__file__).resolve().parent.parent / "results" / "version-1.json")


def case(name: str, seconds: Optional[float], **fields: Any) -> Record:
    return {"case": name, "backend": "cpu", "status": "ok", "seconds": seconds, **fields}


def sized_case(routine: str, n: int, gflops: float, **fields: Any) -> Record:
    flops = 2 * n**3
    seconds = flops / gflops / 1e9
    return case(f"{routine} n={n}", seconds, routine=routine, n=n, flops=flops, gflops=gflops,
                low_seconds=seconds / 2, high_seconds=seconds * 2, **fields)


def region(path: str, seconds: float, **fields: Any) -> Record:
    return {"path": path.split("/"), "calls": 1, "total_seconds": seconds, **fields}


class CommandTest(ProgramTest):
    def flopwatch(self, *arguments: str, **settings: Any) -> Done:
        return self.run_program(PROGRAM, *arguments, **settings)

    def assert_refused(self, cause: str, *arguments: str) -> None:
        done = self.flopwatch(*arguments, status=2)
        self.assertIn(cause, done.stderr)
        self.assert_only_error(done)
