"""Acts on one utterance: as a request, a reply or an attempt, or not at all."""

from dataclasses import replace

from voicegm.core.events import Utterance
from voicegm.core.moves import Continued, TooSoon
from voicegm.core.speech import Heard
from voicegm.core.verdict import Verdict
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import DidYouMean, VoiceCheck
from voicegm.host.floor import turns
from voicegm.host.floor.said import Said
from voicegm.host.listening.focus import WAKE, attempt_rule, book_for, rule_for
from voicegm.host.lobby import regulars, welcome
from voicegm.host.match import playing, timing
from voicegm.host.requests import flow, obeying
from voicegm.host.requests.request import TableRequest
from voicegm.host.rulings import attempts, ledger
from voicegm.host.script import speaking
from voicegm.host.state import Focus, Host, Turn
from voicegm.interpret.phrasebook import after_address, find_order
from voicegm.interpret.replies import ME
from voicegm.interpret.weighing import weigh
from voicegm.language.normalise import normalise

_LONGEST_DECISION = 2.0
_LIKELY_REPLY = 0.4
_LONGEST_BREATH = 1.6
"""Seconds after an accepted attempt in which more words may be the rest of it."""


def heed(host: Host, turn: Turn, result: Utterance) -> None:
    said = _understand(host, turn, result.heard)
    verdict, prompt = said.verdict, host.prompt
    if host.table.asleep:
        if verdict.answer == WAKE:
            welcome.wake(host)
    elif verdict.kind == "command":
        if request := _request(host, turn, said):
            obeying.obey(host, request)
    elif verdict.kind == "ignore" and after_address(verdict.heard) is not None:
        flow.attention(host, line="unclear_command")
    elif verdict.kind == "ask" and rule_for(host, turn.focus)(verdict.heard).kind == "command":
        if (request := _request(host, turn, said)) and verdict.doubt and not prompt:
            asking.ask(
                host, DidYouMean(request), speaking.words(host, "as_before", question=verdict.doubt.question)
            )
    elif prompt and prompt.id == turn.focus.prompt:
        _reply(host, turn, said)
    elif ME in asking.open_form(host).choices and verdict.player and verdict.kind == "ignore":
        asking.choose(host, verdict.player)
    elif turn.focus.opening:
        _attempt(host, turn, said, result)


def _request(host: Host, turn: Turn, said: Said) -> TableRequest | None:
    order = find_order(said.verdict.heard, book_for(host, turn.focus))
    return TableRequest(order, said.player, said.certain) if order else None


def _understand(host: Host, turn: Turn, heard: Heard) -> Said:
    focus, sounding = turn.focus, host.speech.playing
    if sounding and sounding.prompt is not None and sounding.prompt == focus.prompt and not turn.typed:
        # It is over before the question is. Just after a device restarts, hearing may not know that.
        heard = replace(heard, overlapped=True)
    verdict = weigh(heard, rule_for(host, focus))
    if verdict.kind == "ask" and focus.opening is None:
        verdict = _unsure_reply(host, heard, verdict, focus)
    if heard.overlapped and f" {normalise(verdict.heard)} " in f" {normalise(turn.over)} ":
        verdict = Verdict("ignore", "", "the host's own words")
    named = verdict.player if verdict.kind in ("accept", "reject", "ask") else None
    # Some of an overlapped voice may be the host's, and must never be learnt as a player's.
    clean_voice = None if heard.overlapped else heard.voice
    if owner := turns.owner(host, turn) or named:
        return Said(verdict, owner, True, clean_voice)
    return Said(verdict, regulars.recognise(host, heard.voice), False, clean_voice)


def _unsure_reply(host: Host, heard: Heard, unsure: Verdict, focus: Focus) -> Verdict:
    """Asking "Was that yes?" would never end, so a reply is either taken or asked for again."""
    rule = rule_for(host, focus)
    reply = rule(unsure.heard)
    if reply.kind != "accept":
        return unsure
    chance = sum(each.probability for each in heard.hypotheses if rule(each.text).answer == reply.answer)
    likely = chance >= _LIKELY_REPLY and not heard.overlapped
    return reply if likely else Verdict("ignore", unsure.heard, unsure.reason)


def _reply(host: Host, turn: Turn, said: Said) -> None:
    verdict = said.verdict
    nameless = verdict.answer == ME and said.player is None
    if (verdict.kind != "ignore" and not nameless) or (isinstance(host.question, VoiceCheck) and said.voice):
        playing.took_part(host)
        asking.close(host, said)
    elif nameless:
        asking.unanswered(host)
    else:
        if turn.typed and asking.open_form(host).passing:
            _join_race(host, turn)
        asking.muddled(host, verdict.heard, typed=turn.typed)


def _join_race(host: Host, turn: Turn) -> None:
    """A line typed during the host's question may be someone else's answer."""
    opening = host.opening
    focus = next((f for f in reversed(host.listening.focuses) if f.opening == opening and not f.prompt), None)
    if opening and focus:
        turns.join(host, replace(turn, focus=focus))


def _attempt(host: Host, turn: Turn, said: Said, result: Utterance) -> None:
    then, now = turn.focus.opening, host.opening
    if then is None or now is None or then.key != now.key:
        return
    rule = attempt_rule(host, now)
    if then.referee != now.referee:
        # The game moved on while these words waited, so they are judged by what is open now.
        said = replace(said, verdict=weigh(result.heard, rule))
    verdict = said.verdict
    continued = then.open and _continues(host, turn, said)
    if verdict.heard:
        accepted = continued or (then.open and verdict.kind == "accept")
        host.listening = replace(host.listening, accepted_until=result.ended if accepted else None)
    if continued:
        host.publish(
            "verdict", verdict="ignore", heard=speaking.polite(host, verdict.heard), player=said.player
        )
    elif verdict.kind in ("ignore", "command"):
        _pass_over(
            host, turn, said, unclear=then.open and rule(verdict.heard).kind not in ("ignore", "command")
        )
    elif then.open:
        timing.refund(host, min(host.now - result.ended, _LONGEST_DECISION))
        attempts.settle(host, replace(said, seconds=timing.elapsed(host, turn.onset.began)))
    elif verdict.kind != "ask":
        playing.play(host, TooSoon())


def _continues(host: Host, turn: Turn, said: Said) -> bool:
    """Whether the game takes words that fit nothing as the rest of the attempt before them."""
    ended, verdict = host.listening.accepted_until, said.verdict
    if ended is None or verdict.kind not in ("reject", "ignore") or not verdict.heard:
        return False
    soon = turn.typed or turn.onset.began - ended <= _LONGEST_BREATH
    return soon and playing.play(host, Continued(verdict.heard, said.speaker, turn.typed))


def _pass_over(host: Host, turn: Turn, said: Said, *, unclear: bool) -> None:
    """Table talk is shown, but it is no ruling, and no correction can award it."""
    if turn.typed:
        attempts.announce(host, said.verdict, said.player)
        speaking.say(host, "table_talk")
    elif heard := speaking.polite(host, said.verdict.heard):
        ledger.show(host, heard, "ignore")
    if said.verdict.heard:
        ledger.note_unclear(host, said if unclear else None)
