"""Trains a network for a given amount of processor time."""

import math
import time
from collections import defaultdict
from collections.abc import Callable

import torch
from torch import nn

Losses = dict[str, torch.Tensor]

_WARM_UP = 0.03
_SAVE_EVERY_S = 120


def fit(
    network: nn.Module, step: Callable[[], Losses], minutes: float, rate: float, save: Callable[[], object]
) -> int:
    """Minimises the sum of what `step` returns for each new batch, and returns the number of steps.

    The schedule follows processor time, so a busy machine gives the same model, only later. `save` is
    called every two minutes and at the end.
    """
    network.train().to(memory_format=torch.channels_last)
    # Tiny optimiser moments otherwise make a CPU several times slower.
    torch.set_flush_denormal(True)
    optimiser = torch.optim.AdamW(
        network.parameters(), rate, betas=(0.9, 0.99), weight_decay=0.02, fused=True
    )
    began = saved = time.process_time()
    steps = 0
    recent: dict[str, list[float]] = defaultdict(list)
    while (done := (time.process_time() - began) / (60 * minutes)) < 1:
        for group in optimiser.param_groups:
            group["lr"] = rate * min(done / _WARM_UP, (1 + math.cos(math.pi * done)) / 2)
        losses = step()
        optimiser.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 5.0)
        optimiser.step()
        steps += 1
        for name, loss in losses.items():
            recent[name].append(loss.item())
        if time.process_time() - saved > _SAVE_EVERY_S:
            means = (f"{name} {sum(values) / len(values):.4f}" for name, values in recent.items())
            print(f"{done:4.0%} step {steps}:", *means, flush=True)
            recent.clear()
            save()
            saved = time.process_time()
    save()
    return steps
