#!/usr/bin/env python3
"""A replay's projected speed-up against the real one, when a program is given another library.

Usage: replay_accuracy.py BIN_FOLDER LIBRARY ROUNDS PROGRAM [ARGUMENT]...
workloads/ has programs for R, Octave, SciPy and Quantum ESPRESSO. The library is preloaded.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from typing import Any


def results_of(command: list[str], path: str, **variables: str) -> dict[str, Any]:
    subprocess.run(command, env={**os.environ, **variables}, check=True,
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with open(path, encoding="utf-8") as file:
        return json.load(file)


def main(folder: str, library: str, rounds: str, *program: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        profile, replayed = f"{scratch}/profile.json", f"{scratch}/replay.json"
        run = [f"{folder}/flopwatch", "profile", "-o", profile, "--", *program]
        real = []
        for _ in range(int(rounds)):
            after = results_of(run, profile, LD_PRELOAD=library)["run"]["wall_seconds"]
            real.append(results_of(run, profile)["run"]["wall_seconds"] / after)
        replay = results_of([f"{folder}/lapack_bench", "--cases", profile, "--backend", "cpu",
                             "--blas", library, "--json", replayed], replayed)["verdict"]["replay"]
    projected = replay["projections"][-2]["speed_up"]
    print(f"real {statistics.median(real):.3f} ({min(real):.3f} to {max(real):.3f}), "
          f"projected {projected:.3f}; replayed "
          f"{replay['replayed_seconds'] / replay['call_seconds']:.1%} of the calls' time")


if __name__ == "__main__":
    main(*sys.argv[1:])
