"""What a page may send, how much of it and how often."""

import unicodedata
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from voicegm.core.events import Arranged, Event, Pressed, Typed
from voicegm.screen.page_clock import PageClock

MESSAGE_BYTES = 8192
TEXT_CHARACTERS = 400
NAME_CHARACTERS = 100
MESSAGES_PER_SECOND = 10
MESSAGE_BURST = 40
SOUND_BYTES = 1024
"""512 frames of 16 bits, at 16 kHz."""
SOUND_PER_SECOND = 45
"""Room for 31.25 pieces of sound and four pongs a second."""
SOUND_BURST = 2000
"""Room for a minute of sound and pongs, which pile up while a slow computer is busy."""

Text = Annotated[str, Meta(max_length=TEXT_CHARACTERS)]
Name = Annotated[str, Meta(max_length=NAME_CHARACTERS)]
Seconds = Annotated[float, Meta(ge=-1e10, le=1e10)]
"""On the page's own clock."""
Button = Literal[
    "pause", "resume", "undo", "counts", "not_counts", "claim", "credit", "repeat", "skip", "pass", "rules",
    "score", "describe", "commands", "quit", "new_game", "wake", "buzz",
]  # fmt: skip


class _Message(msgspec.Struct, forbid_unknown_fields=True, tag=str.lower):
    pass


class Type(_Message):
    text: Text
    player: Name | None = None
    listening: int | None = None
    id: int | None = None
    """Sent back once the line has arrived, so that the page can empty its box."""


class Press(_Message):
    command: Button
    player: Name | None = None
    entry: int | None = None
    time: Seconds | None = None
    about: Name | None = None
    """The player who is given a card, or the game that is taken up again."""


class Arrange(_Message):
    game: Name
    players: tuple[Name, ...]
    options: dict[Text, bool | int | Name]
    deck: Text | None = None


class Join(_Message):
    """A page's whole role: the table's microphone, a player's seat, or with neither only a screen."""

    token: Name
    """Made up by the page, so that it is known again after a lost connection."""
    table: bool = False
    player: Name | None = None
    avatar: Annotated[int, Meta(ge=0, lt=100)] | None = None
    """Without `player`, the name is about to be spoken."""
    microphone: Literal["off", "on", "lost"] = "off"
    asks: Literal["seat", "rename"] | None = None
    """What was just tapped. Without it, the page is only coming back."""
    quiet: bool = False
    """An iPhone or iPad, which plays quietly while its microphone is on."""

    def __post_init__(self) -> None:
        if self.table and self.player is not None:
            raise ValueError("the table's page has no seat")


class Sound(_Message):
    index: Annotated[int, Meta(ge=0, le=2**48)]
    """Of the first frame, counted from when the microphone opened."""
    time: Seconds
    heard: Annotated[bytes, Meta(min_length=SOUND_BYTES, max_length=SOUND_BYTES)]
    played: bytes = b""

    def __post_init__(self) -> None:
        if len(self.played) not in (0, SOUND_BYTES):
            raise ValueError("what was played is not as long as what was heard")


class Played(_Message):
    clip: int
    ended: bool


class Pong(_Message):
    ping: float
    time: Seconds


Message = Type | Press | Arrange | Join | Sound | Played | Pong
STREAMED = (Sound, Played, Pong)
"""These come by themselves, and have an allowance of their own."""
_DECODER = msgspec.json.Decoder(Message)


class Refused(Exception):
    """A message that goes no further. The page shows why."""


def decode(text: str) -> Message | None:
    try:
        message: Message = _DECODER.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None
    return message


def event_for(
    message: Type | Press | Arrange, players: tuple[str, ...], seat: str | None, clock: PageClock
) -> Event:
    """What a message stands for, from a page that has this seat at a table with these players."""
    if isinstance(message, Arrange):
        return Arranged(message.game, tuple(map(one_line, message.players)), message.options, message.deck)
    if seat and message.player not in (None, seat):
        raise Refused(f"This page is {seat}'s seat, and acts for nobody else.")
    player = seat or message.player
    if players and seat and seat not in players:
        raise Refused(f"{seat} is not in this game. Say “game master, add {seat}”, or leave the seat.")
    if not seat and player is not None and player not in players:
        raise Refused("Nobody of that name is playing.")
    if isinstance(message, Press):
        at = None if message.time is None else clock.ours(message.time)
        return Pressed(message.command, player, message.entry, at, message.about)
    if not (text := one_line(message.text)):
        raise Refused("Type something first.")
    return Typed(text, player, listening=message.listening)


def one_line(text: str) -> str:
    """Without control characters, which could steer a terminal or start a new line in a log."""
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())


class Allowance:
    """A token bucket: a burst of messages, then a steady rate."""

    def __init__(self, now: float, per_second: float, burst: float) -> None:
        self._per_second = per_second
        self._burst = self._left = burst
        self._then = now

    def spend(self, now: float) -> bool:
        self._left = min(self._burst, self._left + (now - self._then) * self._per_second)
        self._then = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
