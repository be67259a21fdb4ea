"""What becomes of words that were said to an open question or part."""

from dataclasses import replace

from voicegm.core.events import Utterance
from voicegm.core.moves import Continued, TooSoon
from voicegm.core.verdict import Verdict
from voicegm.core.view import HeardView
from voicegm.decision.policy import decide
from voicegm.host.dialogue.said import Said
from voicegm.host.floor.turns import Turn
from voicegm.host.play import attempts, playing
from voicegm.host.play.focus import attempt_rule
from voicegm.host.state import Host

_LONGEST_DECISION = 2.0
_LONGEST_BREATH = 1.6
"""Seconds after an accepted attempt in which more words may be the rest of it."""


def handle(host: Host, turn: Turn, said: Said, passed_over: Verdict | None, result: Utterance) -> None:
    then, now = turn.focus.opening, host.opening
    if then is None or now is None or then.key != now.key:
        return
    if turn.focus.situation != (rule := attempt_rule(host, now)):
        # The game moved on while these words waited, so they are judged by what is open now.
        decision = decide(result.heard, rule, host.venue.embedder)
        said, passed_over = replace(said, verdict=decision.verdict), decision.passed_over
    verdict, clock = said.verdict, host.current.clock
    continued = then.open and _continues(host, turn, said)
    if verdict.heard:
        accepted = continued or (then.open and verdict.kind == "accept")
        host.listening = replace(host.listening, accepted_until=result.ended if accepted else None)
    if continued:
        attempts.announce(host, replace(verdict, kind="ignore"), said.player)
    elif verdict.kind in ("ignore", "command") or (verdict.kind == "ask" and not verdict.doubt):
        _pass_over(host, turn, said, passed_over if then.open else None)
    elif then.open:
        clock = clock and clock.refunded(min(host.now - result.ended, _LONGEST_DECISION))
        host.current = replace(host.current, clock=clock)
        seconds = clock.elapsed(turn.onset.began) if clock and host.venue.timed else None
        attempts.settle(host, replace(said, seconds=seconds))
    elif verdict.kind != "ask":
        playing.play(host, TooSoon())


def _continues(host: Host, turn: Turn, said: Said) -> bool:
    """Whether the game takes words that fit nothing as the rest of the attempt before them."""
    ended, verdict = host.listening.accepted_until, said.verdict
    if ended is None or verdict.kind not in ("reject", "ignore") or not verdict.heard:
        return False
    entry = playing.next_entry(host, "joined")
    soon = turn.typed or turn.onset.began - ended <= _LONGEST_BREATH
    if joined := soon and playing.play(host, Continued(verdict.heard, said.speaker, turn.typed)):
        taken = replace(verdict, kind="accept", answer=verdict.heard)
        playing.enter(host, replace(said, verdict=taken, player=said.speaker), entry)
    return joined


def _pass_over(host: Host, turn: Turn, said: Said, answer: Verdict | None) -> None:
    """Table talk is shown, and is no ruling. If it may have been an answer, "that counts" can award that."""
    if turn.typed:
        attempts.announce(host, said.verdict, said.player)
        host.say("table_talk")
    elif heard := host.polite(said.verdict.heard):
        host.ledger = replace(host.ledger, heard=HeardView(host.next_id(), heard, "ignore", None))
    if answer:
        unclear = replace(said.verdict, heard=answer.heard, answer=answer.answer)
        host.ledger = replace(host.ledger, passed_over=replace(said, verdict=unclear))
