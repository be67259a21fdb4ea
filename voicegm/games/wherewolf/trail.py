"""The map, and everything that depends on where a team stands: time, tokens and steps."""

from collections.abc import Iterable
from dataclasses import replace

from voicegm.games.wherewolf.letters import DIFFICULT
from voicegm.games.wherewolf.referee import SENTENCE_PARTS
from voicegm.games.wherewolf.state import State, Team

SECONDS = (45, 40, 35, 30)
SECTIONS = len(SECONDS)
_WOLF_PER_MISSING_PART = (1, 2, 3, 4)
_WOLF_ON_COMPLETE = (0, 1, 2, 3)
_HUNGER = 2
_FULL_SECTION = 16
_RELAXED = 2
_TIE_BREAK_SECONDS = (25, 20, 15, 10)


def section_length(state: State) -> int:
    """A short night halves the map, and so does a race, in which each team runs one side of it."""
    return _FULL_SECTION // len(state.teams) // (2 if state.options["short_night"] else 1)


def goal(state: State) -> int:
    return SECTIONS * section_length(state) + 1


def section(state: State, team: Team) -> int:
    return min((team.position - 1) // section_length(state), SECTIONS - 1)


def timed(state: State, printed: int) -> int | None:
    timers = state.options["timers"]
    return None if timers == "none" else printed * (_RELAXED if timers == "relaxed" else 1)


def seconds(state: State) -> int | None:
    if state.tie_breaks:
        return timed(state, _TIE_BREAK_SECONDS[min(state.tie_breaks, len(_TIE_BREAK_SECONDS)) - 1])
    return timed(state, SECONDS[section(state, state.team)])


def usable_sections(state: State, team: Team) -> range:
    """The sections whose tokens can buy help now."""
    here = section(state, team)
    return range(0) if state.tie_breaks else range(0 if state.options["carry_tokens"] else here, here + 1)


def tokens(state: State, team: Team) -> int:
    return sum(team.tokens[at] for at in usable_sections(state, team))


def without_tokens(team: Team, count: int, sections: Iterable[int]) -> Team:
    left = list(team.tokens)
    for at in sections:
        taken = min(count, left[at])
        left[at] -= taken
        count -= taken
    return replace(team, tokens=tuple(left))


def letter_bonus(state: State) -> int:
    return int(state.options["bonus"]) * sum(letter in DIFFICULT for letter in state.letters)


def earned_bonus(state: State) -> int:
    return letter_bonus(state) if state.complete and not state.paid else 0


def wolf_steps(state: State) -> int:
    """For the round just played, before the team has moved."""
    here = section(state, state.team)
    if state.complete:
        return _WOLF_ON_COMPLETE[here]
    hunger = _HUNGER if state.options["hungry_wolf"] else 0
    return _WOLF_PER_MISSING_PART[here] * (SENTENCE_PARTS - state.completed) + hunger


def shortfall(state: State) -> int:
    """The steps that would put a caught team ahead again; 0 when it is not caught."""
    return 0 if state.race else max(0, state.wolf + 1 - state.team.position)


def can_trade(state: State) -> bool:
    return 0 < shortfall(state) <= sum(state.team.tokens)
