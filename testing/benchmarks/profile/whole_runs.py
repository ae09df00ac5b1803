#!/usr/bin/env python3
"""whole_runs.py FLOPWATCH ROUNDS PROGRAM...: how much of a real program's run the profiler names,
how its heaviest procedures compare with perf's, and how much it slows the program.

A PROGRAM is espresso, hpcc, r, octave or stencil. The first four are Debian's packages. With
ROUNDS 0 it only compares with perf, and otherwise it only times."""

import bisect
import json
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Any

INPUTS = Path(__file__).resolve().with_name("programs")
COMMANDS = {"espresso": ["pw.x", "-in", str(INPUTS / "silicon.in")],
            "hpcc": ["hpcc"],
            "r": ["Rscript", str(INPUTS / "regression.R")],
            "octave": ["octave-cli", str(INPUTS / "spectra.m")],
            "stencil": ["./stencil"]}
# The profiler shows these as calls, and with them the C library's work inside those calls.
SHOWN_AS_CALLS = re.compile(r"blas|lapack|fftw|libmpi|open-pal|mca_|libc\.so|libflopwatch")
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", OMPI_ALLOW_RUN_AS_ROOT="1",
                  OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")


def output(*words: str) -> str:
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


def prepare(program: str) -> None:
    if program == "stencil":
        output("gfortran", "-O2", "-g", "-fopenmp", str(INPUTS / "stencil.f90"), "-o", "stencil")
    if program == "hpcc":  # on one process
        example = Path("/usr/share/doc/hpcc/examples/_hpccinf.txt").read_text()
        example = re.sub(r"(?m)^2( +[PQ]s)", r"1\1", example)
        Path("hpccinf.txt").write_text(re.sub(r"(?m)^1000( +Ns)", r"2500\1", example))


def measure(words: list[str]) -> tuple[float, float]:
    """Wall and CPU seconds."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    output(*words)
    wall, after = time.monotonic() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def report_slow_down(program: str, profiler: list[str], rounds: int) -> None:
    plain, profiled = [], []
    for turn in range(2 * rounds):  # A, B, B, A: neither side always follows the other
        if turn % 4 in (0, 3):
            plain.append(measure(COMMANDS[program]))
        else:
            profiled.append(measure(profiler + COMMANDS[program]))
    for column, clock in enumerate(["wall", "CPU"]):
        old, new = ([run[column] for run in runs] for runs in (plain, profiled))
        usual = statistics.median(old)
        print(f"{program}: {clock} {usual:.3f} s (from {min(old):.3f} to {max(old):.3f}); profiled "
              f"{statistics.median(new) / usual - 1:+.1%}, "
              f"fastest runs {min(new) / min(old) - 1:+.1%}")


@cache
def procedure_starts(path: str) -> list[int]:
    frames = subprocess.run(["readelf", "--debug-dump=frames,no-follow-links", path],
                            capture_output=True, text=True, check=False).stdout
    return sorted(int(start, 16) for start in re.findall(r" FDE .* pc=(\w+)\.\.", frames))


def perf_shares() -> dict[str, float]:
    """Of CPU time, with the kernel's given to its caller. perf does not group stripped code."""
    counts: Counter[str] = Counter()
    script = output("perf", "script", "-i", "perf.data", "-F",
                    "comm,ip,sym,dso", "--max-stack", "1", "--no-inline")
    samples = re.findall(r"(?m)^(?!flopwatch)\S.*\n\s+(\w+) (.*) \((.*)\)$", script)
    command = len(re.findall(r"(?m)^flopwatch", script))
    preloaded = sum("libflopwatch" in path for _, _, path in samples)
    print(f"  by perf the command adds {command / len(samples):.2%}, and the preloaded library's "
          f"code is {preloaded / len(samples):.2%}")
    for address, symbol, path in samples:
        name = re.sub(r"^__(\w+)_MOD_", r"\1::", re.split(r"[.@(]", symbol)[0]).rstrip("_")
        if symbol == "[unknown]" and (starts := procedure_starts(path)):
            name = f"{starts[bisect.bisect(starts, int(address, 16)) - 1]:#x}"
        if not SHOWN_AS_CALLS.search(path):
            counts[name] += 1
    return {name: count / len(samples) for name, count in counts.most_common()}


def own_shares(profile: dict[str, Any]) -> dict[str, float]:
    shares: dict[str, float] = {}
    for function in profile["functions"]:
        name = re.sub(r"^.*\+(?=0x)|\(.*", "", function["name"])
        if name and not SHOWN_AS_CALLS.search(function.get("library", "")):
            share = function.get("cpu_seconds", 0) / profile["breakdown"]["cpu_seconds"]
            shares[name] = shares.get(name, 0) + share
    return dict(sorted(shares.items(), key=lambda pair: -pair[1]))


def report_accuracy(program: str, profiler: list[str]) -> None:
    """perf and the profiler watch the same run."""
    output("perf", "record", "-e", "cpu-clock", "-F", "1733", "-g", "--user-callchains", "-N",
           "-o", "perf.data", *profiler, *COMMANDS[program])
    profile = json.loads(Path("run.json").read_text())
    run, functions = profile["breakdown"], profile["functions"]
    asleep = run["activities"][-1]["seconds"] - sum(
        function["seconds"] for function in functions if function["activity"] == "asleep")
    unnamed = sum(function["seconds"] for function in functions if function.get("unnamed"))
    stripped = sum(function["seconds"] for function in functions if "+0x" in function["name"])
    print(f"{program}: {1 - (unnamed + asleep) / run['seconds']:.1%} of {run['seconds']:.2f} s is "
          f"named, {stripped / run['seconds']:.1%} is in stripped procedures, "
          f"{asleep / run['seconds']:.1%} is asleep; {run['samples']} samples")
    theirs, ours = perf_shares(), own_shares(profile)
    for name in list(theirs)[:5]:
        place = list(ours).index(name) + 1 if name in ours else "-"
        print(f"  {name[:50]:50} perf {theirs[name]:5.1%}, here {ours.get(name, 0):5.1%} ({place})")


def main() -> None:
    if len(sys.argv) < 4 or not set(sys.argv[3:]) <= set(COMMANDS):
        sys.exit(__doc__)
    profiler = [os.path.abspath(sys.argv[1]), "profile", "-o", "run.json", "--"]
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for program in sys.argv[3:]:
            prepare(program)
            if int(sys.argv[2]) > 0:
                report_slow_down(program, profiler, int(sys.argv[2]))
            else:
                report_accuracy(program, profiler)


if __name__ == "__main__":
    main()
