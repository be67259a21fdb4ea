"""A game of Wherewolf as data. It is a stored format: add fields with defaults, and rename none."""

from dataclasses import dataclass
from typing import Literal

from voicegm.core.options import LITTLE, Options, personal
from voicegm.games.wherewolf.referee import PARTS, SENTENCE_PARTS
from voicegm.games.wherewolf.view import PartName, Phase

TOKENS = (3, 2, 1, 0)
HOST = ""
"""The seat of a lone player's partner. No player has this name."""
Topic = Literal["bonus", "hungry_wolf"]
_LEARNING_ROUNDS = 2


@dataclass(frozen=True)
class Team:
    players: tuple[str, ...]
    position: int
    tokens: tuple[int, ...] = TOKENS
    """The tokens that are left in each section."""
    who: int = 0
    """The seat that holds the Who guide."""
    announced: int = 0
    """The last section whose time and tokens the team has been told."""

    @property
    def solo(self) -> bool:
        return len(self.players) == 1

    @property
    def seats(self) -> tuple[str, ...]:
        return (*self.players, HOST) if self.solo else self.players

    def seat(self, guide: int) -> str:
        """Guides are dealt round the table, so two players alternate, and of three Who also does When."""
        return self.seats[(self.who + guide) % len(self.seats)]

    @property
    def helper(self) -> str | None:
        return self.seat(SENTENCE_PARTS) if len(self.players) > SENTENCE_PARTS else None


@dataclass(frozen=True)
class Part:
    text: str
    keys: tuple[int, ...] = ()
    """Which words of `text` are the key words."""
    recited: bool = False
    """It is a When, and the whole sentence has been said with it or after it."""
    player: str | None = None
    """Who gave it. Older saved games do not say."""


@dataclass(frozen=True)
class Turn:
    """What concerns only the open part."""

    asking: Literal["between", "help"] | None = None
    """What the table is being asked to spend a token on."""
    offered: Part | None = None
    """The last attempt that only a token would buy."""
    willing: bool = False
    """The player has asked to use a token, so there is no need to ask again."""
    helped: bool = False
    suggested: bool = False
    suggester: str | None = None
    suggestion: str = ""


@dataclass(frozen=True)
class State:
    seed: int
    options: Options
    teams: tuple[Team, ...]
    phase: Phase = "choosing"
    round: int = 1
    dealt: int = 0
    playing: int = 0
    answering: bool = False
    """The other team has had its turn, so this one evens the count."""
    wolf: int = 0
    letters: str = ""
    parts: tuple[Part, ...] = ()
    paid: tuple[int, ...] = ()
    """For each token spent this round, the part that it was spent on."""
    turn: Turn = Turn()
    tie_breaks: int = 0
    tie_steps: tuple[int, ...] = ()
    """What each team has earned in this tie-break, in order of play."""
    why: str = ""
    outcome: str = ""
    sentences: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    read_back: tuple[int, ...] = ()
    """Which of `sentences` the host has said already."""
    told: tuple[Topic, ...] = ()
    """What the host says only once in a night, and has said."""
    hunting: bool = False
    """The table has accepted the offer of a hungry wolf, who then also keeps up with the team."""

    @property
    def team(self) -> Team:
        return self.teams[self.playing]

    @property
    def race(self) -> bool:
        return len(self.teams) > 1

    @property
    def in_play(self) -> bool:
        return self.phase in ("calling", "open")

    @property
    def part(self) -> PartName:
        return PARTS[len(self.parts)]

    @property
    def player(self) -> str:
        return self.player_of(len(self.parts))

    @property
    def learning(self) -> bool:
        """The host says more while the team is in its first rounds."""
        return self.round <= _LEARNING_ROUNDS * len(self.teams)

    @property
    def littles_turn(self) -> bool:
        return self.in_play and self.is_little(self.player)

    @property
    def any_little(self) -> bool:
        return any(map(self.is_little, self.team.players))

    @property
    def all_little(self) -> bool:
        return all(map(self.is_little, self.team.players))

    @property
    def complete(self) -> bool:
        return len(self.parts) == SENTENCE_PARTS and self.parts[-1].recited

    @property
    def completed(self) -> int:
        """A When without the recital is not completed."""
        return SENTENCE_PARTS if self.complete else min(len(self.parts), SENTENCE_PARTS - 1)

    @property
    def sentence(self) -> str:
        return " ".join(part.text for part in self.parts if part.text)

    @property
    def tie_score(self) -> tuple[int | None, ...]:
        """Each team's steps in the present tie-break; None until it has played in one."""
        opener = (self.playing - self.answering) % len(self.teams)
        earned = {(opener + at) % len(self.teams): steps for at, steps in enumerate(self.tie_steps)}
        return tuple(map(earned.get, range(len(self.teams))))

    def is_little(self, player: str) -> bool:
        return player != HOST and bool(self.options.get(personal(LITTLE, player), self.options[LITTLE]))

    def player_of(self, part: int) -> str:
        return self.team.seat(min(part, SENTENCE_PARTS - 1))

    def author(self, part: int) -> str:
        """Who gave a part, or else who is to give it. Seats may have changed since."""
        given = self.parts[part].player if part < len(self.parts) else None
        return self.player_of(part) if given is None else given

    def is_recited_for(self, player: str) -> bool:
        """The host recites for itself and for a little one."""
        return player == HOST or self.is_little(player)

    def teams_with(self, team: Team) -> tuple[Team, ...]:
        return tuple(team if at == self.playing else other for at, other in enumerate(self.teams))
