"""The players' names: finding them in what is said, and checking that a table's are usable."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from voicegm.core.errors import UserError
from voicegm.core.game import GameBox
from voicegm.interpret.templates import PLAYER, fits, plain
from voicegm.language.normalise import normalise

LONGEST_NAME = 30


def name_key(name: str) -> str:
    """Two names with the same key are one player's."""
    return normalise(name) or name.casefold()


def find_player(name: str, players: Sequence[str]) -> str | None:
    """The player with this very name."""
    return next((player for player in players if name_key(player) == name_key(name)), None)


def player_called(name: str, players: Sequence[str]) -> str | None:
    """The player with this name, or the only one whose name it is a part of: "Jo" for Grandma Jo."""
    return find_player(name, players) or ways_to_call(tuple(players)).get(normalise(name))


@lru_cache(maxsize=32)
def ways_to_call(players: tuple[str, ...]) -> Mapping[str, str]:
    """Each normalised way to name one player and no other, longest first."""
    parts = [(word, player) for player in players for word in set(normalise(player).split())]
    owners = Counter(word for word, _ in parts)
    ways = {word: player for word, player in parts if owners[word] == 1 and _stands_alone(word)}
    ways |= {normalise(player): player for player in players if normalise(player)}
    return dict(sorted(ways.items(), key=lambda way: -len(way[0])))


def _stands_alone(word: str) -> bool:
    """Whether part of a name can stand for it. The "big" of Big Ben and the "one" of Player One cannot."""
    said = plain(word)
    return len(word) > 1 and (fits("<kin>", said) or not fits("(<title>|{number})", said))


def mark_players(said: str, players: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """A plain text with `PLAYER` for each name, and the player whom each stands for."""
    ways = {plain(way, fillers=True): player for way, player in ways_to_call(players).items()}
    if not any(way in said for way in ways):
        return said, ()
    names = re.compile(rf"(?<!\S)(?:{'|'.join(map(re.escape, ways))})")
    return names.sub(f"{PLAYER} ", said), tuple(ways[way] for way in names.findall(said))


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
