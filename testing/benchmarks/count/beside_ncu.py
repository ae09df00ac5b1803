#!/usr/bin/env python3
"""What counting costs and how exact it is, beside Nsight Compute.

Usage: beside_ncu.py BUILD/testing/unit/count/known_work
"""
import csv
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

THREADS, LENGTH = 1024 * 256, 2**26
NCU = ["ncu", "--clock-control", "none"]


def run(*words: str, **variables: str) -> tuple[float, subprocess.CompletedProcess[str]]:
    start = time.perf_counter()
    done = subprocess.run(words, env={**os.environ, **variables}, capture_output=True, text=True,
                          check=True)
    return time.perf_counter() - start, done


def count(program: str, scenario: str, launches: int, on: str = "1") -> tuple[float, float, dict]:
    """The seconds of the run and of its last third, and its GPU's record."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "run.json")
        seconds, done = run(program, scenario, str(launches), FLOPWATCH_COUNT=on,
                            FLOPWATCH_OUTPUT=str(path))
        return seconds, float(done.stderr.split()[-1]), json.loads(path.read_text())["gpu"]


def show_cost(program: str, scenario: str, launches: int) -> None:
    traced, traced_end, _ = count(program, scenario, launches, "0")
    counted, counted_end, gpu = count(program, scenario, launches)
    total = sum(kernel["launches"] for kernel in gpu["kernels"])
    covered = sum(kernel.get("counted", {}).get("launches", 0) for kernel in gpu["kernels"])
    print(f"{len(gpu['kernels'])} kernels, {total} launches: counting adds {counted - traced:.2f} s"
          f" ({gpu['counting']['seconds']:.2f} s by its own clock, {gpu['counting']['passes']}"
          f" passes) and holds for {covered}. A later launch takes"
          f" {3e6 * counted_end / total:.2f} us; traced, {3e6 * traced_end / total:.2f} us.")


def ncu_values(program: str, metrics: list[str]) -> dict[tuple[str, str], float]:
    _, done = run(*NCU, "--csv", "--print-units", "base", "--metrics", ",".join(metrics), program,
                  "plain", "1", FLOPWATCH="0")
    rows = csv.DictReader(line for line in done.stdout.splitlines() if line.startswith('"'))
    return {(row["Kernel Name"], row["Metric Name"]): float(row["Metric Value"].replace(",", ""))
            for row in rows}


def show_accuracy(program: str, with_ncu: bool) -> None:
    fma = "smsp__sass_thread_inst_executed_op_{}fma_pred_on.sum".format
    truths = [("fp64", "flops", 2000 * THREADS, fma("d"), 2),
              ("fp32", "flops", 2000 * THREADS, fma("f"), 2),
              ("triad", "bytes", 24 * LENGTH, "dram__bytes.sum", 1)]
    kernels = {kernel["symbol"]: kernel for kernel in count(program, "plain", 20)[2]["kernels"]}
    peer = ncu_values(program, [truth[3] for truth in truths]) if with_ncu else {}
    for name, key, truth, metric, weight in truths:
        counted = kernels[name]["counted"]
        print(f"{name} {key}: {counted[key] / counted['launches'] / truth - 1:+.3%};"
              f" ncu {weight * peer.get((name, metric), float('nan')) / truth - 1:+.3%}")
    for region in count(program, "tensor", 12)[2]["counting"]["regions"]:
        counted = region.get("counted", {"flops": float("nan"), "launches": 1})
        print(f"{region['path'][0]} gemm flops:"
              f" {counted['flops'] / counted['launches'] / (2 * 2048**3) - 1:+.3%}")


def main(program: str) -> None:
    with_ncu = shutil.which("ncu") is not None
    show_cost(program, "four", 4000)
    show_cost(program, "hundred", 100)
    if with_ncu:
        words = (program, "four", "4000")
        plain, _ = run(*words, FLOPWATCH="0")
        picked, _ = run(*NCU, "--set", "roofline", "--launch-count", "4", *words, FLOPWATCH="0")
        print(f"ncu --set roofline on 4 of those 16000 launches adds {picked - plain:.2f} s")
    show_accuracy(program, with_ncu)


if __name__ == "__main__":
    main(sys.argv[1])
