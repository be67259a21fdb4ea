"""Keeps a mixed table close, with a head start that the host adjusts and announces.

The host times every answer. A player who is helped gets ample time while behind, a fighting chance when the
scores are level, and no head start when ahead.
"""

from statistics import fmean

from voicegm.core.draft import Draft
from voicegm.core.options import personal
from voicegm.core.script import Ask, Line, Seen, SetOption
from voicegm.core.wordings import listed
from voicegm.games.whatwhat.state import State

OPTION = "even"
HEAD_START = 3.0
"""The seconds of a head start that the table has asked for."""
_UNTIMED = 3.0
"""Seconds that a player is thought to need, until they have been timed."""
_TIMES_KEPT = 3
_BEHIND, _LEVEL, _LEVEL_WITH_SECOND_TRY = 2.4, 1.65, 1.2
"""The head start, as a multiple of a player's usual time, less `_SLACK`. `benchmarks evening` checks them."""
_SLACK = 0.7
_SHORTEST, _LONGEST = 1.0, 8.0
_TOO_SLOW = 1.25
_NOTICEABLE = 2.0
_RUNAWAY, _RUNAWAY_FROM_LITTLE = 3, 2
"""The lead, in cards, at which the host offers to even things out."""


def head_start(state: State) -> tuple[tuple[str, ...], float]:
    """Who goes first this round, and for how long. If everyone does, nobody does."""
    due = {player: seconds for player in state.racers if (seconds := _due(state, player)) >= _SHORTEST}
    if state.lessons or len(due) in (0, len(state.racers)):
        return (), 0.0
    return tuple(due), round(min(max(due.values()), _LONGEST), 1)


def _due(state: State, player: str) -> float:
    if not state.option(OPTION, player):
        return HEAD_START if state.option("head_start", player) else 0.0
    # Where everyone is helped, whoever is in front is the one to catch.
    unhelped = [other for other in state.racers if not state.option(OPTION, other)]
    rivals = [state.needs(other) for other in unhelped or state.racers]
    if state.needs(player) < min(rivals) + (not unhelped):
        return 0.0
    level = _LEVEL_WITH_SECOND_TRY if state.is_little(player) else _LEVEL
    return _usual(state, player) * (_BEHIND if state.needs(player) > min(rivals) else level) - _SLACK


def _usual(state: State, player: str) -> float:
    return fmean(state.times.get(player, (_UNTIMED,)))


def announce(draft: Draft[State], before: float) -> None:
    """The length is told whenever the host has changed it much from `before`."""
    state, seconds = draft.state, round(draft.state.lead)
    tuned = any(state.option(OPTION, player) for player in state.racers)
    if state.early and tuned and (not before or abs(state.lead - before) >= _NOTICEABLE):
        draft.say(
            "head_start_of" if seconds > 1 else "head_start_short", name=listed(state.early), seconds=seconds
        )
    elif state.early:
        draft.say("head_start", name=listed(state.early))
    elif tuned and before:
        draft.say("no_head_start")


def time_answer(draft: Draft[State], player: str | None, seconds: float | None) -> None:
    """Only a first answer on the round's first clock says how quick a player is."""
    state = draft.state
    first_clock = (state.head_start or not state.lead) and not state.hinted
    if player and seconds is not None and first_clock and all(miss.player != player for miss in state.misses):
        _note(draft, player, seconds)


def time_silence(draft: Draft[State]) -> None:
    """Whoever let their head start run out needs longer than was thought."""
    state = draft.state
    for player in () if state.hinted else state.early:
        if all(miss.player != player for miss in state.misses) and state.lead >= _usual(state, player):
            _note(draft, player, state.lead * _TOO_SLOW)


def _note(draft: Draft[State], player: str, seconds: float) -> None:
    times = draft.state.times
    draft.set(times={**times, player: (*times.get(player, ()), round(seconds, 2))[-_TIMES_KEPT:]})


def offer(draft: Draft[State], leader: str) -> None:
    """Offer to even things out, once for each leader, unless the table has its own arrangement."""
    state, note = draft.state, personal("runaway", leader)
    arranged = state.option("turns") or any(state.option(OPTION, player) for player in state.setup.players)
    if _trailing(state, leader) and not arranged and note not in state.noted:
        draft.set(noted=(*state.noted, note))
        draft.add(Seen(note), Ask("offer", Line("offer_even", {"name": leader}), once=True))


def accepted(draft: Draft[State], leader: str) -> None:
    trailing = _trailing(draft.state, leader)
    if trailing:
        draft.say("evening_out", name=listed(trailing))
        draft.add(*(SetOption(personal(OPTION, player), True) for player in trailing))


def _trailing(state: State, leader: str) -> list[str]:
    """The players who are far behind the leader, both in cards held and in cards still needed.

    Nobody needs help against a little one.
    """
    if state.is_little(leader):
        return []
    gaps = {
        player: min(state.held(leader) - state.held(player), state.needs(player) - state.needs(leader))
        for player in state.setup.players
        if player != leader
    }
    little = [player for player in gaps if state.is_little(player)]
    if any(gaps[player] >= _RUNAWAY_FROM_LITTLE for player in little):
        return little
    return list(gaps) if gaps and min(gaps.values()) >= _RUNAWAY else []
