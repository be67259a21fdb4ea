"""Players' names: finding them in an introduction, and checking that a table's are usable."""

import re
from collections.abc import Sequence

from voicegm.core.errors import UserError
from voicegm.core.game import GameBox
from voicegm.language.normalise import FILLERS, normalise

LONGEST_NAME = 30
_MOST_WORDS = 2
_LEAD_IN = re.compile(
    r"^(?:(?:hi|hello|hey|and|also|well|ok|okay|yes|just|me)\b\s*)*"
    r"(?:(?:my name is|my name's|the name is|i am called|i'm called|call me|i am|i'm|it is|it's|"
    r"this is|we are|we're|there's)\b\s*)?",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"[,.;!?&]|\band\b", re.IGNORECASE)


def names_in(text: str) -> tuple[str, ...]:
    """The names in "I'm Ana" or "Ana, Ben and Mia". A sentence about something else has none."""
    names = []
    for piece in _BETWEEN.split(text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")):
        spoken = " ".join(word for word in piece.split() if normalise(word) not in FILLERS)
        name = _LEAD_IN.sub("", spoken)
        if len(name.split()) > _MOST_WORDS:
            return ()
        if name:
            names.append(name.title() if name.islower() else name)
    return tuple(names)


def _key(name: str) -> str:
    return normalise(name) or name.casefold()


def find_player(name: str, players: Sequence[str]) -> str | None:
    return next((player for player in players if _key(player) == _key(name)), None)


def usable(name: str) -> bool:
    return (
        len(name) <= LONGEST_NAME and name.isprintable() and ":" not in name and any(map(str.isalnum, name))
    )


def check_players(players: Sequence[str], box: GameBox) -> None:
    for place, name in enumerate(players):
        if not usable(name):
            raise UserError(f"{name[:40]!r} cannot be a name: use 1 to {LONGEST_NAME} letters, and no colon.")
        if find_player(name, players[:place]):
            raise UserError(f"Two players are called {name}. Give one of them a nickname.")
    if len(players) not in box.seats:
        raise UserError(f"{box.title} takes {box.seats[0]} to {box.seats[-1]} players, not {len(players)}.")
