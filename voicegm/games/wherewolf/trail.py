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
_FULL_SECTION, _QUICK_SECTION, _SHORT_SECTION = 16, 10, 8
_QUICK_WOLF = (1, 2, 3, 4)
LONGEST_LEAD = 7
"""The longest lead on a quick night. `benchmarks nights` measures the chances that it gives."""
HUNTING_LEAD = 12
"""The longest lead that a team keeps once it has accepted the hungry wolf."""
_SAFE_LEAD = 15
_WORTH_A_CHASE = 12
"""The fewest steps before daylight at which the hungry wolf is still offered."""
_RELAXED = 2
_TIE_BREAK_SECONDS = (25, 20, 15, 10)


def is_quick(state: State) -> bool:
    return bool(state.options["quick_night"])


def section_length(state: State) -> int:
    """A race halves the map, since each team runs one side of it."""
    printed = _SHORT_SECTION if state.options["short_night"] else _FULL_SECTION
    return (_QUICK_SECTION if is_quick(state) else printed) // len(state.teams)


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


def to_go(state: State) -> int:
    return max(0, goal(state) - state.team.position)


def wolf_steps(state: State, completed: int, bonus: int = 0) -> int:
    """The wolf's steps if the team, which has not yet moved, completes this many parts."""
    here, missing = section(state, state.team), SENTENCE_PARTS - completed
    hunger = _HUNGER if missing and state.options["hungry_wolf"] else 0
    printed = _WOLF_PER_MISSING_PART[here] * missing if missing else _WOLF_ON_COMPLETE[here]
    steps = (_QUICK_WOLF[here] if is_quick(state) else printed) + hunger
    longest = longest_lead(state)
    return max(steps, lead(state) + completed + bonus - longest) if longest else steps


def lead(state: State) -> int:
    return state.team.position - state.wolf


def longest_lead(state: State) -> int | None:
    """The wolf runs as far as he must to stay this close. The printed rules set no such limit."""
    hunting = state.hunting and state.options["hungry_wolf"]
    return LONGEST_LEAD if is_quick(state) else HUNTING_LEAD if hunting else None


def is_safe(state: State) -> bool:
    """Whether a team is so far ahead that the rest of the night would hold no danger."""
    return not state.race and lead(state) >= _SAFE_LEAD and to_go(state) >= _WORTH_A_CHASE


def parts_needed(state: State) -> int:
    """The fewest parts with which the team is not caught this round."""
    safe = (
        parts
        for parts in range(SENTENCE_PARTS)
        if parts >= to_go(state) or lead(state) + parts > wolf_steps(state, parts)
    )
    return 0 if state.race else next(safe, SENTENCE_PARTS)


def shortfall(state: State) -> int:
    """The steps that would put a caught team ahead again; 0 when it is not caught."""
    return 0 if state.race else max(0, state.wolf + 1 - state.team.position)


def tradable(state: State, team: Team) -> int:
    return 0 if is_quick(state) else sum(team.tokens)


def can_trade(state: State) -> bool:
    return 0 < shortfall(state) <= tradable(state, state.team)
