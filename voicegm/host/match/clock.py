"""The game clock: a countdown that can be held."""

from dataclasses import dataclass, replace

_FEWEST_RESTORED = 5.0
"""Undo leaves at least this many seconds, or undoing "time's up" would be pointless."""


@dataclass(frozen=True)
class Clock:
    seconds: float
    left: float
    """The seconds left at `since`. They go below zero while words that began in time are heard out."""
    warning: float = 0.0
    """Zero once the warning has been given."""
    since: float | None = None
    """None while the clock is held."""
    lead: bool = False

    def remaining(self, now: float) -> float:
        return self.left if self.since is None else self.left - (now - self.since)

    def shown(self, now: float) -> float:
        return round(max(self.remaining(now), 0.0), 1)

    def run(self, running: bool, now: float) -> "Clock":
        if running == (self.since is not None):
            return self
        return replace(self, left=self.remaining(now), since=now if running else None)

    def refunded(self, seconds: float) -> "Clock":
        """The clock stops while the host decides."""
        return self if self.since is None else replace(self, left=self.left + max(seconds, 0.0))

    def elapsed(self, at: float) -> float:
        return round(max(self.seconds - self.remaining(at), 0.0), 2)

    @property
    def due(self) -> float | None:
        """When the warning comes, or after that the end."""
        return None if self.since is None else self.since + self.left - self.warning


def restored(seconds_left: float | None, warning: float) -> Clock | None:
    if seconds_left is None:
        return None
    seconds = max(seconds_left, _FEWEST_RESTORED)
    return Clock(seconds, seconds, warning if seconds > warning else 0.0)
