"""Runs lapack_bench, which $LAPACK_BENCH names, and the testers, and looks in their tables."""

import os
import re
import resource
import shlex
from typing import Any, Optional

from harness import Done, ProgramTest

for setting in ("MAGMA_RUN_LAPACK", "FLOPWATCH_BENCH_JSON"):
    os.environ.pop(setting, None)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # some tests crash a program


def matching(text: str, pattern: str) -> list[str]:
    """The lines that match. A blank in the pattern stands for any number of them."""
    expression = re.compile(re.sub(" (?![*?])", " +", pattern))
    return [line for line in text.splitlines() if expression.search(line)]


class TableTest(ProgramTest):
    def bench(self, arguments: str = "", **settings: Any) -> Done:
        return self.run_program(os.environ["LAPACK_BENCH"], *shlex.split(arguments), **settings)

    def run_tester(self, line: str, **settings: Any) -> Done:
        """Runs "ROUTINE ARGUMENTS". $TESTER takes its routine from the name of a link to it."""
        routine, *arguments = shlex.split(line)
        link = self.folder / f"testing_{routine}"
        if not link.exists():
            link.symlink_to(os.environ["TESTER"])
        return self.run_program(f"./{link.name}", *arguments, **settings)

    def has(self, text: str, pattern: str, count: Optional[int] = None) -> None:
        """Some line matches, or exactly `count` do."""
        found = len(matching(text, pattern))
        self.assertTrue(found > 0 if count is None else found == count,
                        f"{found} lines match {pattern!r} in:\n{text[:4000]}")

    def lacks(self, text: str, pattern: str) -> None:
        self.has(text, pattern, 0)

    def assert_refused(self, cause: str, arguments: str) -> None:
        done = self.bench(arguments, status=2)
        self.has(done.stderr, cause)
        self.assert_only_error(done)

    def assert_tester_refuses(self, cause: str, line: str, **variables: str) -> None:
        done = self.run_tester(line, status=2, **variables)
        self.has(done.stderr, cause)
        self.assert_only_error(done)
