"""What a table can change about a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Value = bool | int | str
Options = Mapping[str, Value]
"""By option name, or by `personal(name, player)`. An option that is absent has its default."""

LITTLE = "little"
"""The personal option, in any game that has it, which "make it easier for Mia" turns on."""
BLIND = "blind"
"""The personal option, in any game that has it, which "I can't see the screen" turns on."""
EVERY_GAME = (LITTLE, BLIND)
"""These describe a player, so they follow that player into every game and to later days."""


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    default: Value
    choices: tuple[Value, ...]
    phrases: Mapping[str, Value | None] = field(default_factory=dict)
    """What to say, and the value that it sets. `{number}` in a phrase supplies the value (write None), and
    `{name}` makes it that player's own."""
    about: str = ""
    """What it does, in one line."""


def personal(name: str, player: str) -> str:
    return f"{name}:{player}"


def owner_of(key: str) -> str:
    """The player in a `personal` name, or nothing when it is the whole table's."""
    return key.partition(":")[2]


def switch(
    name: str,
    label: str,
    about: str,
    on: Sequence[str] = (),
    off: Sequence[str] = (),
    *,
    default: bool = False,
) -> Option:
    """An option that is on or off, with the phrases that turn it each way."""
    phrases: dict[str, Value | None] = {**dict.fromkeys(on, True), **dict.fromkeys(off, False)}
    return Option(name, label, default, (False, True), phrases, about)
