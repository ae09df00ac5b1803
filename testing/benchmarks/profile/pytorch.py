"""A PyTorch training step alone, under PyTorch's profiler and under `flopwatch profile`.

    python3 pytorch.py BUILD/bin [ROUNDS]

Each round runs a fresh process in each way. The table has the rounds' medians. Both profilers see
all of a process's GPU work. "To report" runs from the end of the last kernel until PyTorch's table
is made, or until flopwatch has ended, less what a process without a profiler takes to end.
"""
import contextlib
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WARM_STEPS, STEPS = 10, 60
WAYS = ("alone", "torch.profiler", "flopwatch")


def train() -> float:
    """The median time of a step of a small transformer, which is bound by its launches."""
    import torch
    torch.manual_seed(1)
    layer = torch.nn.TransformerEncoderLayer(512, 8, batch_first=True)
    model = torch.nn.TransformerEncoder(layer, 4, enable_nested_tensor=False).cuda()
    optimiser = torch.optim.Adam(model.parameters())
    batch = torch.rand(8, 128, 512).cuda()
    seconds = []
    for _ in range(WARM_STEPS + STEPS):
        start = time.monotonic()
        optimiser.zero_grad()
        with torch.autocast("cuda", torch.bfloat16):
            model(batch).square().mean().backward()
        optimiser.step()
        torch.cuda.synchronize()
        seconds.append(time.monotonic() - start)
    return statistics.median(seconds[WARM_STEPS:])


def workload(way: str) -> None:
    import torch
    own = way == "torch.profiler"
    with torch.profiler.profile() if own else contextlib.nullcontext() as profiler:
        figures = {"step": train(), "last_kernel": time.monotonic()}
    if own:
        profiler.key_averages().table()
        figures["to_report"] = time.monotonic() - figures["last_kernel"]
        work = [event for event in profiler.events()
                if event.device_type == torch.autograd.DeviceType.CUDA
                and not event.is_user_annotation]
        figures["launches"] = len(work)
        figures["gpu"] = sum(event.device_time for event in work) / 1e6
    print(json.dumps(figures))


def run_once(programs: Path, way: str, path: Path) -> dict[str, float]:
    prefix = [programs / "flopwatch", "profile", "-o", path] if way == "flopwatch" else []
    done = subprocess.run([*prefix, sys.executable, __file__, "--workload", way], check=True,
                          capture_output=True)
    figures = json.loads(done.stdout)
    figures["to_end"] = time.monotonic() - figures["last_kernel"]
    if way == "flopwatch":
        gpu = json.loads(path.read_text())["gpu"]
        work = gpu["kernels"] + gpu["copies"]
        figures["launches"] = sum(each.get("launches", each.get("copies")) for each in work)
        figures["gpu"] = sum(each["seconds"] for each in work)
    return figures


def main(programs: Path, rounds: int) -> None:
    runs: dict[str, list[dict[str, float]]] = {way: [] for way in WAYS}
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(rounds):
            for way in WAYS:
                runs[way].append(run_once(programs, way, Path(folder, "profile.json")))
                print(way, runs[way][-1], file=sys.stderr)
    alone, own, ours = ({key: statistics.median(run[key] for run in runs[way])
                         for key in runs[way][0]} for way in WAYS)
    ours["to_report"] = ours["to_end"] - alone["to_end"]
    print(f"{'':15} {'step':>10} {'slowdown':>8} {'launches':>8} {'GPU time':>11} {'to report':>9}")
    print(f"{'alone':15} {alone['step'] * 1e3:7.3f} ms")
    for way, row in ("torch.profiler", own), ("flopwatch", ours):
        print(f"{way:15} {row['step'] * 1e3:7.3f} ms {row['step'] / alone['step']:7.3f}x "
              f"{row['launches']:8.0f} {row['gpu'] * 1e3:8.2f} ms {row['to_report']:7.3f} s")


if __name__ == "__main__":
    if sys.argv[1] == "--workload":
        workload(sys.argv[2])
    else:
        main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 5)
