"""Who is at the table, and the rules that they have chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from voicegm.core.game import GameBox
from voicegm.core.memory import Memory, Snapshot
from voicegm.core.options import EVERY_GAME, Options, Value, owner_of, personal
from voicegm.interpret.names import find_player

Changes = Mapping[str, Value | None]
"""New values for options. None takes a value away."""

Sight = Literal["none", "screen", "microphones"]
"""Which pages show the game. Those that are all microphones may lie where nobody sees them."""


@dataclass(frozen=True)
class Table:
    seed: int
    """The seed of the next game."""
    game: str | None = None
    players: tuple[str, ...] = ()
    options: Mapping[str, Options] = field(default_factory=dict)
    """By game: what the table has chosen, today or on another day. The lobby shows it, and games play it."""
    traits: Options = field(default_factory=dict)
    """The options that describe a player, and so hold in every game."""
    unread: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By game: the options from another day that the host has not yet read out."""
    deck: str | None = None
    """The name of the deck that the table has chosen in this sitting."""
    first_deck: str | None = None
    """The deck that was asked for when the run began."""
    series: Mapping[str, int] = field(default_factory=dict)
    grown_up: str | None = None
    """The only person who may overrule the host. They need not be playing."""
    known: tuple[str, ...] = ()
    """Everyone who was remembered before this sitting."""
    forgotten: tuple[str, ...] = ()
    """Nothing more is remembered of these players."""
    seen: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """As in `Memory`, but a run with a chosen seed starts with none, so that it plays the same every time."""
    phones: tuple[str, ...] = ()
    """The players whose phone is connected."""
    sight: Sight = "none"
    can_see: bool | None = None
    """Whether everyone can see the microphones' pages. None until the host has asked."""
    crowded: bool = False
    """Several players have answered at once on one microphone."""
    told: tuple[str, ...] = ()
    """What the host says only once in a sitting, and has said."""

    @property
    def screen(self) -> bool:
        return self.sight != "none"

    @property
    def sees_pictures(self) -> bool:
        return self.sight == "screen" or (self.screen and bool(self.can_see))

    @property
    def overruler(self) -> str | None:
        """The grown-up, spelt as at the table if they are playing."""
        return self.grown_up and (find_player(self.grown_up, self.players) or self.grown_up)

    @property
    def people(self) -> tuple[str, ...]:
        """Everyone who may speak to the host by name."""
        return tuple(dict.fromkeys(filter(None, (*self.players, self.overruler))))

    def recalling(self, memory: Memory) -> "Table":
        """The table with the rules that it chose on other days."""
        options = {
            game: {key: value for key, value in chosen.items() if not is_trait(key)}
            for game, chosen in memory.options.items()
        }
        traits = {
            k: value for chosen in memory.options.values() for k, value in chosen.items() if is_trait(k)
        }
        unread = {game: (*chosen, *traits) for game, chosen in options.items()}
        return replace(self, options=options, traits=traits, unread=unread, known=tuple(sorted(memory.names)))

    def chosen(self, game: str) -> Options:
        return {**self.options.get(game, {}), **self.traits}

    def own_options(self, game: str, player: str) -> Options:
        return {
            key: value for key, value in self.chosen(game).items() if find_player(owner_of(key), [player])
        }

    def choosing(self, game: str, changes: Changes) -> "Table":
        traits = {key: value for key, value in changes.items() if is_trait(key)}
        own = {key: value for key, value in changes.items() if not is_trait(key)}
        unread = {
            name: tuple(key for key in keys if key not in changes) for name, keys in self.unread.items()
        }
        options = {**self.options, game: changed(self.options.get(game, {}), own)}
        return replace(self, options=options, traits=changed(self.traits, traits), unread=unread)

    def resuming(self, game: str, snapshot: Snapshot) -> "Table":
        """The table as a saved game had it. What has been learnt about its players since still holds."""
        players = snapshot.setup.players
        theirs = (key for key in self.options.get(game, {}) if find_player(owner_of(key), players))
        table = self.choosing(game, {**dict.fromkeys(theirs), **snapshot.setup.options})
        return replace(
            table,
            game=game,
            players=players,
            traits=changed(table.traits, self.traits),
            series=snapshot.series,
            grown_up=snapshot.grown_up or self.grown_up,
        )


def is_trait(key: str) -> bool:
    return bool(owner_of(key)) and key.partition(":")[0] in EVERY_GAME


def changed(options: Options, changes: Changes) -> Options:
    """A change to Mia's option also replaces one that was stored for `mia`."""

    def same(key: str, other: str) -> bool:
        name, _, owner = key.partition(":")
        return other.partition(":")[0] == name and find_player(owner, [owner_of(other)]) is not None

    kept = {key: value for key, value in options.items() if not any(same(key, each) for each in changes)}
    return {**kept, **{key: value for key, value in changes.items() if value is not None}}


def in_force(box: GameBox, players: Sequence[str], *layers: Options) -> Options:
    """The defaults under each layer in turn. A player's own option counts only while they play."""
    values: dict[str, Value] = {option.name: option.default for option in box.options}
    offered = {option.name: option for option in box.options}
    for chosen in layers:
        for key, value in chosen.items():
            name, _, owner = key.partition(":")
            if name not in offered or value not in offered[name].choices:
                continue
            if not owner:
                values[name] = value
            elif player := find_player(owner, players):
                values[personal(name, player)] = value
    return values
