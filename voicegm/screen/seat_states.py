"""The life of one player's seat on a phone, and what the host is told of it."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Literal

from voicegm.core.events import Event, LeftSeat, Seated

GRACE_SECONDS = 3.0
"""How long a phone may be away, as for a reload, before the host is told."""
HOLD_SECONDS = 120.0
"""How long a seat is held for a phone that is away. After that, its player can move to another phone."""

State = Literal[
    "free",  # Any phone may take it.
    "taken",  # Its phone is connected.
    "away",  # It is held for a phone that has lost its network or its microphone.
    "left",  # A phone still shows the name, but the player is not in the game.
]
Change = Literal[
    "ask",  # Somebody tapped to take the seat.
    "return",  # Its phone came back by itself.
    "lose",  # Its phone lost its network or its microphone.
    "expire",  # The hold ran out.
    "release",  # Its player tapped to leave the seat.
    "rename",  # Its player moved to a corrected name.
    "drop",  # The host took the player out of the game.
    "add",  # The host has the player in the game.
]

# A change that is not listed does nothing. Only "ask" and "add" bring a player back into the game.
TRANSITIONS: Mapping[State, Mapping[Change, State]] = {
    "free": {"ask": "taken", "return": "left", "release": "free"},
    "taken": {"ask": "taken", "lose": "away", "release": "free", "rename": "free", "drop": "left"},
    "away": {"ask": "taken", "return": "taken", "expire": "free", "release": "free", "rename": "free",
             "drop": "free"},
    "left": {"ask": "taken", "add": "taken", "lose": "free", "release": "free"},
}  # fmt: skip


class Seat:
    def __init__(self, player: str, post: Callable[[Event], None], expired: Callable[[], None]) -> None:
        self.player = player
        self.state: State = "free"
        self.token = ""
        """Names the page that had the seat last."""
        self._post = post
        self._expired = expired
        self._connected = False
        """What the host was last told."""
        self._timers: list[asyncio.TimerHandle] = []

    @property
    def held(self) -> bool:
        return self.state in ("taken", "away")

    def apply(self, change: Change, animal: int | None = None) -> None:
        if change not in TRANSITIONS[self.state]:
            return
        self.cancel_timers()
        self.state = TRANSITIONS[self.state][change]
        if self.state == "away":
            later = asyncio.get_running_loop().call_later
            self._timers = [later(GRACE_SECONDS, self._report), later(HOLD_SECONDS, self._expire)]
        elif change in ("ask", "release"):
            self._connected = change == "ask"
            self._post(Seated(self.player, True, animal) if self._connected else LeftSeat(self.player))
        else:
            self._report()

    def cancel_timers(self) -> None:
        while self._timers:
            self._timers.pop().cancel()

    def _report(self) -> None:
        if self._connected != (self.state == "taken"):
            self._connected = not self._connected
            self._post(Seated(self.player, self._connected))

    def _expire(self) -> None:
        self.apply("expire")
        self._expired()
