"""Trains twice in the same way: first by itself, and then under PyTorch's profiler. Prints the
kernels and their seconds, as that profiler saw them."""
import json

import torch


def train(steps: int) -> None:
    torch.manual_seed(1)
    model = torch.nn.Sequential(torch.nn.Linear(4096, 4096), torch.nn.ReLU()).cuda()
    optimiser = torch.optim.SGD(model.parameters(), lr=1e-3)
    batch = torch.rand(4096, 4096, device="cuda")
    for _ in range(steps):
        model(batch).square().mean().backward()
        optimiser.step()
    torch.cuda.synchronize()


train(5)
with torch.profiler.profile(activities=[torch.profiler.ProfilerActivity.CUDA]) as profiler:
    train(5)
kernels = [event.device_time for event in profiler.events()
           if event.device_type == torch.autograd.DeviceType.CUDA
           and not event.name.startswith(("Memcpy", "Memset"))]
print(json.dumps({"launches": len(kernels), "seconds": sum(kernels) / 1e6}))
