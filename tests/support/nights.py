"""Plays a night of Wherewolf with a simulated team, and measures it."""

import math
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from tests.support.wherewolf import Table, fitting
from voicegm.core.moves import TimeUp
from voicegm.core.script import Ask, Line, RoundOver, Sound
from voicegm.games.wherewolf import trail
from voicegm.games.wherewolf.box import BOX

WORDS_A_SECOND = 2.6
SOUND_SECONDS, VERDICT_SECONDS, THINKING_SECONDS = 1.0, 1.0, 6.0
CALLS = {"letters", "letters_brief", "letters_again", "who", "what", "where", "when", "recital"}


@dataclass(frozen=True)
class Team:
    name: str
    part: float
    """The chance of completing a part that has opened. A miss uses up the timer, and ends the round."""
    recital: float = 1.0
    players: int = 4
    hungry: bool = False
    """It accepts the offer of a hungry wolf."""


@dataclass
class Night:
    won: bool = False
    seconds: float = 0.0
    leads: list[int] = field(default_factory=list)
    talk: list[int] = field(default_factory=list)
    """For each round, the host's words besides the letters and its calls on players."""
    dangers: int = 0
    """The rounds in which the team would have been caught if it had completed nothing."""
    read_backs: int = 0
    """The most times that the host said any one sentence."""


def play(team: Team, seed: int, **options) -> Night:
    chance, night = Random(seed), Night()
    table = Table(team.players, seed=seed, **options)
    while table.winners is None:
        if table.asked:
            table.reply("yes" if table.asked == "trade" or team.hungry else "no")
        else:
            night.dangers += trail.parts_needed(table.state) > 0
            night.seconds += play_round(table, team, chance)
            night.leads.append(table.state.team.position - table.state.wolf)
    night.won = bool(table.winners)
    listen(table, night)
    return night


def play_round(table: Table, team: Team, chance: Random) -> float:
    """Gives the seconds that the players took."""
    number, timer, spent = table.state.round, table.seconds[-1], 0.0
    while table.state.round == number and table.state.in_play:
        recital = table.state.part == "recital"
        if chance.random() >= (team.recital if recital else team.part):
            table.move(TimeUp())
            return timer
        text = table.state.sentence if recital else fitting(table.state.letters, table.state.part)
        thinking = 0 if recital else chance.lognormvariate(math.log(THINKING_SECONDS), 0.5)
        spent += thinking + len(text.split()) / WORDS_A_SECOND + VERDICT_SECONDS
        table.say(text)
    return min(spent, timer)


def listen(table: Table, night: Night) -> None:
    """Adds the host's share. A round's talk runs from its score to the next round's."""
    turns, said, words = Counter(), [], 0
    for item in table.script:
        line = item.line if isinstance(item, Ask) else item
        if isinstance(line, Line):
            wordings = BOX.lines[line.key]
            said.append(wordings[turns[line.key] % len(wordings)].format_map(line.slots))
            turns[line.key] += 1
            words += 0 if line.key in CALLS else len(said[-1].split())
        elif isinstance(item, Sound):
            night.seconds += SOUND_SECONDS
        elif isinstance(item, RoundOver):
            night.talk.append(words)
            words = 0
    night.seconds += sum(len(text.split()) for text in said) / WORDS_A_SECOND
    heard = " ".join(said).lower()
    night.read_backs = max((heard.count(text.lower()) for text in table.state.sentences), default=0)
