"""Finds out whether this machine is too slow for full hearing."""

import time
from collections.abc import Callable

READINGS, ROUNDS = 3, 3
SLOW_SECONDS = 0.075
"""For Whisper to take in a second of sound. The machine of the benchmarks needs about half of it."""


def is_slow(read: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> bool:
    """By the wall clock, since a share of a fast core is a slow one. One quick round is proof enough."""
    for _ in range(ROUNDS):
        began = clock()
        for _ in range(READINGS):
            read()
        if clock() - began < READINGS * SLOW_SECONDS:
            return False
    return True
