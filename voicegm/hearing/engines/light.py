"""Finds out whether this machine is too slow for full hearing, and spares Vosk work where it is."""

import time
from collections import deque
from collections.abc import Callable, Sequence

from voicegm.hearing.engines.recogniser import Recogniser
from voicegm.hearing.samples import Samples, Scored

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


class Remembering(Recogniser):
    """Full hearing asks again what light hearing has just asked, and gets the same answers for nothing."""

    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._recent: deque[tuple[bytes, Sequence[str], list[Scored]]] = deque(maxlen=2)

    def knows(self, word: str) -> bool:
        return self._recogniser.knows(word)

    def dictate(self, samples: Samples) -> list[Scored]:
        return self._recogniser.dictate(samples)

    def choose(self, samples: Samples, phrases: Sequence[str]) -> list[Scored]:
        asked = (samples.tobytes(), phrases)
        for *before, texts in self._recent:
            if tuple(before) == asked:
                return texts
        self._recent.append((*asked, texts := self._recogniser.choose(samples, phrases)))
        return texts

    def anticipate(self, samples: Samples, phrases: Sequence[str] | None = None) -> None:
        self._recogniser.anticipate(samples, phrases)
