"""Gradient descent for the two small networks, whose arithmetic is the product's own, run on tensors."""

import math

import numpy as np
import torch


def drawn(*shape, scale=1.0):
    """A matrix, or a stack of them, that keeps the size of what it multiplies."""
    return (torch.randn(shape) * scale / math.sqrt(shape[-2])).requires_grad_()


def descend(weights, batches, loss, *, epochs, rate, decay):
    """Changes the weights in place. Each batch holds the arguments of `loss`."""
    torch.set_flush_denormal(True)
    optimiser, order = torch.optim.AdamW(weights.values(), rate, weight_decay=decay), np.random.default_rng(0)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, epochs * len(batches), pct_start=0.1)
    for epoch in range(1, epochs + 1):
        losses = []
        for at in order.permutation(len(batches)):
            value = loss(*batches[at])
            optimiser.zero_grad()
            value.backward()
            torch.nn.utils.clip_grad_norm_(weights.values(), 1)
            optimiser.step()
            schedule.step()
            losses.append(value.item())
        print(f"Epoch {epoch} of {epochs}: loss {np.mean(losses):.3f}", flush=True)
