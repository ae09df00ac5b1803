"""Compiles the programs of programs/ against libraries from elsewhere."""
import os
import shutil
from pathlib import Path

from harness import run
from profiling import ProfileTest

PROGRAMS = Path(__file__).parent / "programs"
CC = os.environ["TEST_C_COMPILER"]
INCLUDE = Path(__file__).parents[3] / "include"
LIBRARIES = Path(os.environ["FLOPWATCH_PROGRAM"]).parents[1] / "lib"
WITH_FLOPWATCH = (f"-I{INCLUDE}", f"-L{LIBRARIES}", f"-Wl,-rpath,{LIBRARIES}", "-lflopwatch")


class CompiledTest(ProfileTest):
    def build(self, compiler: str, source: str, *flags: str) -> str:
        """Skips the test if the compiler or a library is missing."""
        if not shutil.which(compiler):
            self.skipTest(f"needs {compiler}")
        program = str(self.folder / Path(source).stem)
        built = run(compiler, str(PROGRAMS / source), "-o", program, *flags, cwd=self.folder,
                    LC_ALL="C")
        if any(words in built.stderr for words in ("cannot find -l", "file not found", "No such")):
            self.skipTest(built.stderr.splitlines()[0])
        self.assertEqual(built.returncode, 0, built.stderr)
        return program
