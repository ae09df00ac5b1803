"""What the shared library, which $LIBRARY names, exports and needs."""

import os
import re
from pathlib import Path

from harness import ProgramTest

INCLUDE = Path(__file__).resolve().parents[3] / "include"
# The name is the word before the parameters, or stands in brackets before them.
DECLARATION = re.compile(r"FW_\w*API [^(;]*?\(?(\w+)(?=\)\(|\((?!\w+\)\()|;)")
EXTERNALS = ("wtime_f", "magma_wtime_f", "magmaf_wtime", "magma_gettime_f", "magma_gettimervalue_f")


def declared() -> set[str]:
    code = " ".join(line for header in INCLUDE.rglob("*.h") if header.name != "mpi.h"
                    for line in header.read_text(encoding="utf-8").splitlines()
                    if not line.startswith("#"))
    names = set(DECLARATION.findall(code)) - {"fw_magma_sync_wtime"}  # C++'s magma_sync_wtime
    for name in EXTERNALS:
        names |= {name, f"{name}_", f"{name}__", name.upper()}
    return names | {"fw_begin_", "fw_end_"}


def public(names: set[str]) -> set[str]:
    return {name for name in names if not name.startswith(("fw_internal_", "__odr_asan"))}


class Library(ProgramTest):
    def inspect(self, *command: str) -> str:
        return self.run_program(*command, os.environ["LIBRARY"], LC_ALL="C").stdout

    def dynamic_entries(self, kind: str) -> list[str]:
        return re.findall(rf"\({kind}\).*\[(.*)\]", self.inspect("readelf", "--dynamic"))

    def test_exports_are_the_headers_and_the_fortran_externals(self) -> None:
        symbols = self.inspect("nm", "--dynamic", "--defined-only").splitlines()
        self.assertEqual(public({line.split()[2] for line in symbols}), public(declared()))

    def test_soname(self) -> None:
        self.assertEqual(self.dynamic_entries("SONAME"), ["libflopwatch.so.1"])

    def test_only_the_c_librarys_parts_are_needed(self) -> None:
        needed = self.dynamic_entries("NEEDED")
        self.assertTrue(needed)
        for name in needed:
            self.assertRegex(name, r"^(lib(c|m|dl|pthread|[a-z]+san)\.so|ld-linux)")
