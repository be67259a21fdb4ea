"""The game's clock between views, which arrive only when it starts, stops or changes."""

import time
from collections.abc import Callable
from dataclasses import replace

from voicegm.core.view import ClockView


class Countdown:
    def __init__(self, now: Callable[[], float] = time.perf_counter) -> None:
        self._now = now
        self._told: tuple[ClockView | None, float] = (None, 0.0)

    def tell(self, clock: ClockView | None) -> None:
        if clock != self._told[0]:
            self._told = (clock, self._now())

    def read(self) -> ClockView | None:
        clock, since = self._told
        if clock is None or not clock.running:
            return clock
        return replace(clock, seconds_left=max(0.0, clock.seconds_left - (self._now() - since)))
