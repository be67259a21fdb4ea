"""What the table may see of Who? What? Wherewolf!"""

from dataclasses import dataclass
from typing import Literal

PartName = Literal["who", "what", "where", "when", "recital"]
Phase = Literal["story", "choosing", "calling", "open", "settled", "ending", "over"]


@dataclass(frozen=True)
class WordView:
    text: str
    key: bool


@dataclass(frozen=True)
class PartView:
    name: PartName
    player: str
    """Empty when it is the host, who partners a lone player and recites for a little one."""
    words: tuple[WordView, ...]
    """Empty until the part is completed, and always for the recital."""
    done: bool
    token: bool
    """A helper token was spent on it."""
    letter: str = ""
    """The single letter that this part needs, when it is a little one's."""


@dataclass(frozen=True)
class TeamView:
    name: str
    players: tuple[str, ...]
    position: int
    tokens: int
    """The tokens that can buy help now."""
    unspent: int
    """The tokens that can be traded for steps. A quick night has no trade, so there it equals `tokens`."""
    tie_steps: int | None = None
    """What it has earned in the present tie-break. None outside one, and until it has had its turn."""


@dataclass(frozen=True)
class SectionView:
    first: int
    last: int
    seconds: int | None
    """None when there is no timer."""
    tokens: int


@dataclass(frozen=True)
class Board:
    phase: Phase
    round: int
    sections: tuple[SectionView, ...]
    """The house is position 0."""
    goal: int
    """The position that wins: daylight, back at the house, or for two teams the midway line."""
    teams: tuple[TeamView, ...]
    """One team runs the whole loop. Two teams run half of it each, in opposite directions."""
    playing: int
    """Which of `teams` has the turn."""
    wolf: int | None
    """The wolf's position. None with two teams, where the second team is the wolves."""
    letters: str
    """Two capitals, one for a little one, or empty before they are called."""
    bonus: int
    """The extra steps that this round can still earn, or once it is settled, has earned."""
    parts: tuple[PartView, ...]
    """Who, what, where, when and the recital; empty before the first round."""
    part: PartName | None
    """The part that is open."""
    player: str | None
    helper: str | None
    """The Designated Helper of this round."""
    helping: bool
    """A token has bought a suggestion for the open part."""
    tie_break: bool
    outcome: str
    """How the markers moved, once the round is settled."""
    sentences: tuple[str, ...]
    """The night's complete sentences."""
    stakes: str = ""
    """What the open round can win or lose, when that is more than a few steps."""
    suggestion: str = ""
    """What a helper has suggested for the open part."""
    winners: tuple[str, ...] = ()
    """Set from the phase `ending` on."""
    rules: tuple[str, ...] = ()
    """The sentences in which the host explains the game."""
