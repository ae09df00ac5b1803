"""Kernels of known lengths, and copies, through CuPy. With "stop" a signal ends it."""
import os
import signal
import sys

import cupy as cp
import cupyx
import numpy as np

SOURCE = """
template <int nanoseconds> __global__ void spin()
{
    unsigned long long start, now;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
    do asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    while (now - start < nanoseconds);
}
"""
NAMES = "spin<2000000>", "spin<500000>"
module = cp.RawModule(code=SOURCE, name_expressions=NAMES)
long_spin, short_spin = map(module.get_function, NAMES)

if sys.argv[1:] == ["stop"]:
    for _ in range(200):
        long_spin((1,), (1,), ())
        cp.cuda.Device().synchronize()
    os.kill(os.getpid(), signal.SIGTERM)

for _ in range(10):
    long_spin((1,), (1,), ())
cp.cuda.Device().synchronize()
with cp.cuda.Stream(non_blocking=True) as stream:
    stream.begin_capture()
    for _ in range(4):
        short_spin((1,), (1,), ())
    graph = stream.end_capture()
    for _ in range(5):
        graph.launch()
    stream.synchronize()

on_device = cp.empty(1 << 22)
on_device.set(np.ones(1 << 22))
on_device.get(out=cupyx.empty_pinned(1 << 22))
