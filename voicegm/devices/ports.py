"""What every source and every sink of sound can do, be it a sound card or a browser."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from voicegm.devices.recording import Samples

FindEcho = Callable[[Samples, Samples], float | None]
"""Gives the seconds from a played sound to its echo in a recording, or None."""


@dataclass(frozen=True)
class Clip:
    id: int | None
    """None for a sound that reports nothing and is never hushed."""
    sound: Samples
    rate: int


class Source(Protocol):
    """Hands `Block`s to the callback that it was made with, from any thread."""

    def start(self) -> None: ...

    def wait_open(self) -> None:
        """Raises NoAudio if it can never give sound."""

    def now(self) -> float:
        """The clock that its blocks are timed by. The game runs on it too."""

    def rest(self, resting: bool) -> None:
        """While the host waits to be woken, blocks may come late."""

    def close(self) -> None: ...


class Sink(Protocol):
    """Reports each clip's `Progress` to the callback that it was made with. Both methods return at once."""

    def play(self, clip: Clip) -> None: ...

    def hush(self) -> None:
        """Cuts every clip that has an id. None of them reports again."""
