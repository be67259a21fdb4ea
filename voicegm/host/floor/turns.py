"""Who started speaking when, so that attempts are judged in the order in which they began."""

from collections.abc import Iterable
from dataclasses import replace

from voicegm.core.events import Onset, Utterance
from voicegm.core.game import Opening
from voicegm.core.speech import Heard
from voicegm.host.dialogue import asking
from voicegm.host.listening.focus import rule_for
from voicegm.host.state import Focus, Host, Turn
from voicegm.interpret.replies import ME

_MOST_WAITING = 32
_BUZZ_BEFORE, _BUZZ_AFTER = 2.0, 0.7
"""Seconds before and after an onset in which a player's key claims it."""


def onset(host: Host, event: Onset) -> None:
    focus = next((focus for focus in host.listening.focuses if focus.id == event.expectation), None)
    if focus and len(host.floor.turns) < _MOST_WAITING:
        captions = host.speech.captions
        turn = Turn(event, focus, captions[-1].text if captions else "")
        _set(host, sorted((*host.floor.turns, turn), key=lambda turn: turn.onset.began))


def result(host: Host, event: Utterance) -> None:
    _set(
        host,
        (replace(t, result=event) if t.onset.id == event.id and not t.typed else t for t in host.floor.turns),
    )


def typed(host: Host, text: str, player: str | None, focus: Focus) -> None:
    """A typed line is an utterance that starts and ends now."""
    said = Utterance(host.next_id(), host.now, Heard.exactly(text))
    join(host, Turn(Onset(said.id, host.now, focus.id, player), focus, result=said, typed=True))


def join(host: Host, turn: Turn) -> None:
    _set(host, (*host.floor.turns, turn))


def clear(host: Host) -> None:
    _set(host, ())


def buzz(host: Host, player: str, at: float) -> None:
    recent = (each for each in host.floor.buzzes if each[0] != player)
    host.floor = replace(host.floor, buzzes=(*recent, (player, at)))


def owner(host: Host, turn: Turn) -> str | None:
    """Who is certain to have spoken: by their own microphone or line, or by their key, which is used up."""
    if turn.onset.player:
        return turn.onset.player if turn.onset.player in host.table.players else None
    buzzes = host.floor.buzzes
    pressed = [each for each in buzzes if -_BUZZ_BEFORE <= each[1] - turn.onset.began <= _BUZZ_AFTER]
    if not pressed or turn.focus.opening is None:
        return None
    first = min(pressed, key=lambda each: each[1])
    host.floor = replace(host.floor, buzzes=tuple(each for each in buzzes if each != first))
    return first[0] if first[0] in host.table.players else None


def release(host: Host) -> Turn | None:
    """The earliest turn that may be judged now. One still being spoken holds back those after it."""
    turn = next((turn for turn in host.floor.turns if not _waits(host, turn)), None)
    if turn is None or turn.result is None:
        return None
    _set(host, (other for other in host.floor.turns if other is not turn))
    return turn


def take_followers(host: Host, turn: Turn) -> list[Turn]:
    """Those who began later in the same stretch of sound. Hearing reports them before their leader."""
    ended = turn.result.ended if turn.result else None
    followers = [t for t in host.floor.turns if t.result and t.result.heard.place and t.result.ended == ended]
    _set(host, (other for other in host.floor.turns if other not in followers))
    return followers


def open_race(host: Host, turn: Turn) -> Opening | None:
    """The race in which the turn began, if it is still on and no question has come between."""
    then, now = turn.focus.opening, host.opening
    if host.prompt or turn.focus.prompt or not (then and now and then.open and then.key == now.key):
        return None
    return None if now.player else now


def speaking_since(host: Host, time: float) -> bool:
    """Whether words that began by this time are still to be heard out."""
    return any(turn.onset.began <= time and not _waits(host, turn) for turn in host.floor.turns)


def _waits(host: Host, turn: Turn) -> bool:
    """An attempt from before the host's question keeps its place until that is answered."""
    if host.prompt is None or turn.focus.prompt == host.prompt.id or turn.focus.opening is None:
        return False
    return not (ME in asking.open_form(host).choices and _is_a_name(host, turn))


def _is_a_name(host: Host, turn: Turn) -> bool:
    """A player who is quick to add their name has answered "Who said that?" before it is asked."""
    hypotheses = turn.result.heard.hypotheses if turn.result else ()
    verdict = rule_for(host, turn.focus)(hypotheses[0].text) if hypotheses else None
    return verdict is not None and verdict.kind == "ignore" and verdict.player is not None


def _set(host: Host, turns: Iterable[Turn]) -> None:
    host.floor = replace(host.floor, turns=tuple(turns))
