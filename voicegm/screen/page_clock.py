"""Turns a page's own times into ours, from pings that it answers with the time on its clock."""

from collections import deque

PINGS_KEPT = 60
"""Enough for a quick trip each way to be among them, and too few for the clocks to drift apart meanwhile."""


class PageClock:
    """Each ping bounds the offset from both sides, and the tightest bounds need not come from one ping."""

    def __init__(self) -> None:
        self._bounds: deque[tuple[float, float]] = deque(maxlen=PINGS_KEPT)
        self._offset: float | None = None

    def observe(self, sent: float, theirs: float, back: float) -> None:
        self._bounds.append((sent - theirs, back - theirs))
        while (low := max(low for low, _ in self._bounds)) > (high := min(high for _, high in self._bounds)):
            self._bounds.popleft()  # The page's clock has drifted or jumped since then.
        self._offset = (low + high) / 2

    def ours(self, theirs: float) -> float | None:
        """None until a ping has been answered."""
        return None if self._offset is None else theirs + self._offset
