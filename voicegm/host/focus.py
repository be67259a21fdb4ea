"""Works out what to listen for, and tells hearing whenever that changes."""

from collections.abc import Callable
from dataclasses import dataclass

from voicegm.core.effects import Listen
from voicegm.core.game import Opening
from voicegm.core.speech import Expectation
from voicegm.core.verdict import Verdict
from voicegm.host import match
from voicegm.host.desk import Desk
from voicegm.host.state import Focus
from voicegm.interpret.phrasebook import Phrasebook, phrasebook
from voicegm.interpret.replies import ME, REPLIES, ReplyRule, wordings_of
from voicegm.interpret.understanding import AttemptRule
from voicegm.language.normalise import normalise

WAKE = "wake"
_KEPT = 16
"""Speech that began longer ago than this many expectations is stale."""


@dataclass(frozen=True)
class WakeRule:
    def __call__(self, text: str) -> Verdict:
        if any(normalise(phrase) in normalise(text) for phrase in REPLIES["wake"]):
            return Verdict("command", text, "the wake phrase", WAKE)
        return Verdict("ignore", text, "not the wake phrase")


def refocus(desk: Desk) -> None:
    state, prompt = desk.state, desk.prompt
    opening = match.opening(state) if prompt is None or prompt.rejudge else None
    table = (state.game, state.players)
    subject = (table, state.asleep, prompt.id if prompt else None, opening, state.memory.rulings)
    last = state.focuses[-1] if state.focuses else None
    if last and last.subject == subject:
        return
    book = last.book if last and last.subject[0] == table else phrasebook(desk.box, state.players)
    rule, expectation = _rule(desk, opening, book)
    focus = Focus(desk.next_id(), subject, rule, book, opening, prompt.id if prompt else None)
    desk.set(focuses=(*state.focuses, focus)[-_KEPT:])
    desk.emit(Listen(focus.id, expectation))


def _rule(
    desk: Desk, opening: Opening | None, book: Phrasebook
) -> tuple[Callable[[str], Verdict], Expectation]:
    state, prompt = desk.state, desk.prompt
    if state.asleep:
        phrases = dict.fromkeys(map(normalise, REPLIES["wake"]), 1.0)
        return WakeRule(), Expectation("wake", phrases, rule=WakeRule())
    if opening:
        racers = state.players if opening.player is None else ()
        attempts = AttemptRule(opening.referee, book, racers, state.memory.rulings)
        return attempts, attempts.expectation()
    choices = prompt.choices if prompt else {}
    players = state.players if ME in choices else ()
    replies = ReplyRule(wordings_of(choices), book, players, bool(prompt and prompt.new_names))
    return replies, replies.expectation(known=tuple(state.memory.regulars))
