"""The pages that listen: where their sound goes, and what the table is told when one cannot be heard."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal, Protocol

Fault = Literal["silent", "late", "quiet"]

POLL_SECONDS = 0.1
ADVICE: Mapping[Fault, str] = {
    "silent": "I hear nothing at all from {device}. Check that its microphone is not muted.",
    "late": "The sound from {device} reaches me too late. Move it nearer the Wi-Fi.",
    "quiet": "An iPhone plays quietly while it listens. If I am hard to hear, let another device listen too.",
}


class Microphones(Protocol):
    """Where the pages' sound goes, and where their orders to play come from."""

    def join(
        self, key: object, owner: str | None, send: Callable[[Mapping[str, object]], None], quiet: bool
    ) -> None: ...

    def leave(self, key: object, *, for_good: bool = False) -> None: ...

    def hear(self, key: object, index: int, heard: bytes, played: bytes, captured: float) -> None: ...

    def report(self, key: object, clip: int, ended: bool) -> None: ...

    def poll(self) -> Mapping[object, Fault | None]:
        """What is wrong with each page that listens. It must be called regularly while any does."""


@dataclass(frozen=True)
class Hearing:
    microphones: Microphones
    table: bool
    """A page may be the table's microphone and loudspeaker. Otherwise a sound card is."""


class FaultWatch:
    """Polls the microphones while any page listens, and calls `changed` when a fault comes or goes."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.faults: Mapping[object, Fault] = {}
        self._changed = changed
        self._timer: asyncio.TimerHandle | None = None

    def start(self, microphones: Microphones) -> None:
        self.stop()
        self._timer = asyncio.get_running_loop().call_later(POLL_SECONDS, self._poll, microphones)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _poll(self, microphones: Microphones) -> None:
        if pages := microphones.poll():
            self.start(microphones)
        before, self.faults = self.faults, {key: fault for key, fault in pages.items() if fault}
        if self.faults != before:
            self._changed()
