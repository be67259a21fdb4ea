"""The floor: who started speaking when, so that attempts are judged in the order in which they began."""

from dataclasses import replace

from voicegm.core.events import Onset, Utterance
from voicegm.core.speech import Heard
from voicegm.host.desk import Desk
from voicegm.host.state import HostState, Turn
from voicegm.interpret.replies import ME

_MOST_WAITING = 32
_BUZZ_BEFORE, _BUZZ_AFTER = 2.0, 0.7
"""Seconds before and after an onset in which a player's key claims it."""


def onset(desk: Desk, event: Onset) -> None:
    state = desk.state
    focus = next((focus for focus in state.focuses if focus.id == event.expectation), None)
    if focus and len(state.floor) < _MOST_WAITING:
        turn = Turn(event, focus, state.captions[-1].text if state.captions else "")
        desk.set(floor=tuple(sorted((*state.floor, turn), key=lambda turn: turn.onset.began)))


def result(desk: Desk, event: Utterance) -> None:
    floor = (
        replace(t, result=event) if t.onset.id == event.id and not t.typed else t for t in desk.state.floor
    )
    desk.set(floor=tuple(floor))


def typed(desk: Desk, text: str, player: str | None) -> None:
    """A typed line is an utterance that starts and ends now."""
    focus = desk.state.focuses[-1]
    said = Utterance(desk.next_id(), desk.now, Heard.exactly(text))
    turn = Turn(Onset(said.id, desk.now, focus.id, player), focus, result=said, typed=True)
    desk.set(floor=(*desk.state.floor, turn))


def buzz(desk: Desk, player: str) -> None:
    recent = (each for each in desk.state.buzzes if each[0] != player)
    desk.set(buzzes=(*recent, (player, desk.now)))


def owner(desk: Desk, turn: Turn) -> str | None:
    """Who is certain to have spoken: by their own microphone or line, or by their key, which is used up."""
    if turn.onset.player:
        return turn.onset.player if turn.onset.player in desk.state.players else None
    began = turn.onset.began
    pressed = [each for each in desk.state.buzzes if -_BUZZ_BEFORE <= each[1] - began <= _BUZZ_AFTER]
    if not pressed or turn.focus.opening is None:
        return None
    first = min(pressed, key=lambda each: each[1])
    desk.set(buzzes=tuple(each for each in desk.state.buzzes if each != first))
    return first[0]


def _waits(state: HostState, turn: Turn) -> bool:
    """An attempt from before the host's question keeps its place until that is answered."""
    prompt = state.prompts[-1] if state.prompts else None
    if prompt is None or turn.focus.prompt == prompt.id or turn.focus.opening is None:
        return False
    return not (ME in prompt.choices and _is_a_name(turn))


def _is_a_name(turn: Turn) -> bool:
    """A player who is quick to add their name has answered "Who said that?" before it is asked."""
    hypotheses = turn.result.heard.hypotheses if turn.result else ()
    verdict = turn.focus.rule(hypotheses[0].text) if hypotheses else None
    return verdict is not None and verdict.kind == "ignore" and verdict.player is not None


def release(desk: Desk) -> Turn | None:
    """The earliest turn that may be judged now. One still being spoken holds back those after it."""
    turn = next((turn for turn in desk.state.floor if not _waits(desk.state, turn)), None)
    if turn is None or turn.result is None:
        return None
    desk.set(floor=tuple(other for other in desk.state.floor if other is not turn))
    return turn


def speaking_since(state: HostState, time: float) -> bool:
    """Whether words that began by this time are still to be heard out."""
    return any(turn.onset.began <= time and not _waits(state, turn) for turn in state.floor)
