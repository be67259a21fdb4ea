"""What a page may send, how much of it and how often."""

import unicodedata
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from voicegm.core.events import Arranged, Event, Pressed, Typed

MESSAGE_BYTES = 8192
TEXT_CHARACTERS = 400
NAME_CHARACTERS = 100
MESSAGES_PER_SECOND = 10
MESSAGE_BURST = 40

Text = Annotated[str, Meta(max_length=TEXT_CHARACTERS)]
Name = Annotated[str, Meta(max_length=NAME_CHARACTERS)]
Button = Literal[
    "pause", "resume", "undo", "counts", "not_counts", "claim", "repeat", "skip", "pass", "rules", "score",
    "describe", "commands", "quit", "new_game", "wake",
]  # fmt: skip


class _Message(msgspec.Struct, forbid_unknown_fields=True, tag=str.lower):
    pass


class Type(_Message):
    text: Text
    player: Name | None = None


class Press(_Message):
    command: Button
    player: Name | None = None


class Arrange(_Message):
    game: Name
    players: tuple[Name, ...]
    options: dict[Text, bool | int | Name]


_DECODER = msgspec.json.Decoder(Type | Press | Arrange)


class Refused(Exception):
    """A message that goes no further. The page shows why."""


def read(message: str, players: tuple[str, ...]) -> Event:
    """The event that a page's message stands for, at a table with these players."""
    try:
        decoded: Type | Press | Arrange = _DECODER.decode(message)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refused("The game could not read that, or it was too long.") from error
    if isinstance(decoded, Arrange):
        return Arranged(decoded.game, tuple(map(one_line, decoded.players)), decoded.options)
    if decoded.player is not None and decoded.player not in players:
        raise Refused("Nobody of that name is playing.")
    if isinstance(decoded, Press):
        return Pressed(decoded.command, decoded.player)
    if not (text := one_line(decoded.text)):
        raise Refused("Type something first.")
    return Typed(text, decoded.player)


def one_line(text: str) -> str:
    """Without control characters, which could steer a terminal or start a new line in a log."""
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())


class Allowance:
    """A token bucket: a burst of messages, then a steady rate."""

    def __init__(self, now: float) -> None:
        self._left = float(MESSAGE_BURST)
        self._then = now

    def spend(self, now: float) -> bool:
        self._left = min(MESSAGE_BURST, self._left + (now - self._then) * MESSAGES_PER_SECOND)
        self._then = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
