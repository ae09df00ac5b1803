#!/usr/bin/env python3
"""A replay's projected speed-up against the real one, when a program is given another library.

Usage: replay_accuracy.py BIN_FOLDER LIBRARY ROUNDS PROGRAM [ARGUMENT]...
workloads/ has programs for R, Octave, SciPy and Quantum ESPRESSO. The library is preloaded.
Other work on the machine only ever adds time, so the fastest run with each library counts.
"""

import json
import os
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
        times: dict[str, list[float]] = {"": [], library: []}
        for number in range(int(rounds)):
            for preloaded, seconds in times.items():
                path = f"{scratch}/{'after' if preloaded else number}.json"
                profile = results_of([f"{folder}/flopwatch", "profile", "-o", path, "--", *program],
                                     path, LD_PRELOAD=preloaded)
                seconds.append(profile["run"]["wall_seconds"])
        before, after = times.values()
        path = f"{scratch}/replay.json"
        replay = results_of([f"{folder}/lapack_bench", "--backend", "cpu", "--blas", library,
                             "--cases", f"{scratch}/{before.index(min(before))}.json",
                             "--json", path], path)["verdict"]["replay"]
    for name, seconds in ("before", before), ("after", after):
        print(name, *(f"{one:.3f}" for one in sorted(seconds)))
    print(f"real {min(before) / min(after):.3f}, "
          f"projected {replay['projections'][-2]['speed_up']:.3f}; replayed "
          f"{replay['replayed_seconds'] / replay['call_seconds']:.1%} of the calls' time")


if __name__ == "__main__":
    main(*sys.argv[1:])
