"""Acts on one utterance: as a request, a reply or an attempt, or not at all."""

from collections.abc import Callable
from dataclasses import replace

from voicegm.core.events import Utterance
from voicegm.core.moves import Continued, TooSoon
from voicegm.core.speech import Heard
from voicegm.core.verdict import Verdict
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import Attention, DidYouMean, GameAsks, RuleOnWord, SayAgain, VoiceCheck
from voicegm.host.floor import turns
from voicegm.host.floor.said import Said
from voicegm.host.listening.focus import WAKE, WakeRule, attempt_rule, book_for, rule_for
from voicegm.host.lobby import regulars, welcome
from voicegm.host.match import playing, timing
from voicegm.host.requests import flow, obeying
from voicegm.host.requests.request import TableRequest
from voicegm.host.rulings import attempts, ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host, Turn
from voicegm.interpret.meaning import ME, Answer, Command, Meaning, Players, Talk, Understood, Unsure
from voicegm.interpret.phrasebook import as_addressed
from voicegm.interpret.understanding import interpret
from voicegm.interpret.weighing import best_guess, weigh
from voicegm.language.normalise import normalise

_LONGEST_DECISION = 2.0
_LONGEST_BREATH = 1.6
"""Seconds after an accepted attempt in which more words may be the rest of it."""


def heed(host: Host, turn: Turn, result: Utterance) -> None:
    rule = rule_for(host, turn.focus)
    if isinstance(rule, WakeRule) or host.table.asleep:
        if host.table.asleep and _wakes(turn, result.heard, rule):
            welcome.wake(host)
        return
    heard = _as_heard(host, turn, result.heard)
    understood = interpret(heard, rule, host.venue.paraphraser)
    if _is_echo(turn, heard, understood.verdict):
        understood = Understood(Talk(), Verdict("ignore", "", "the host's own words"))
    elif isinstance(question := turn.focus.question, SayAgain) and _is_unclear(turn, heard, understood):
        guess = best_guess(heard, rule, question.said.denied)
        understood = Understood(Answer(guess), guess)
    said, prompt = _said(host, turn, heard, understood.verdict), host.prompt
    match understood.meaning:
        case Command() as order if said.verdict.kind == "command":
            _request(host, TableRequest(order, said.player, said.certain), confirm=understood.confirm)
        case Command() if not isinstance(turn.focus.question, Attention):
            flow.attention(host, line="unclear_command")
        case Talk(addressed=True):
            asking.withdraw(host, Attention)
            speaking.say(host, "as_you_were")
        case meaning if prompt and prompt.id == turn.focus.prompt:
            _reply(host, turn, said, meaning)
        case Players((player,)) if turn.focus.opening and ME in asking.open_form(host).choices:
            asking.choose(host, player)
        case _ if turn.focus.opening:
            _attempt(host, turn, said, result)


def _wakes(turn: Turn, heard: Heard, rule: Callable[[str], Verdict]) -> bool:
    verdict = weigh(heard, rule)
    return verdict.answer == WAKE and not _is_echo(turn, heard, verdict)


def _as_heard(host: Host, turn: Turn, heard: Heard) -> Heard:
    sounding = host.speech.playing
    if sounding and sounding.prompt is not None and sounding.prompt == turn.focus.prompt and not turn.typed:
        # It is over before the question is. Just after a device restarts, hearing may not know that.
        heard = replace(heard, overlapped=True)
    if isinstance(turn.focus.question, Attention) and not heard.overlapped:
        called = (replace(each, text=as_addressed(each.text)) for each in heard.hypotheses)
        heard = replace(heard, hypotheses=tuple(called))
    return heard


def _is_echo(turn: Turn, heard: Heard, verdict: Verdict) -> bool:
    return heard.overlapped and f" {normalise(verdict.heard)} " in f" {normalise(turn.over)} "


def _is_unclear(turn: Turn, heard: Heard, understood: Understood) -> bool:
    verdict = understood.verdict
    doubted = verdict.kind == "ignore" or (verdict.doubt is not None and verdict.doubt.kind == "confirm")
    is_request = isinstance(understood.meaning, Command) or understood.meaning == Talk(addressed=True)
    return doubted and not (turn.typed or heard.overlapped or is_request)


def _said(host: Host, turn: Turn, heard: Heard, verdict: Verdict) -> Said:
    named = verdict.player if verdict.kind in ("accept", "reject", "ask") else None
    # Some of an overlapped voice may be the host's, and must never be learnt as a player's.
    clean_voice = None if heard.overlapped else heard.voice
    if owner := turns.owner(host, turn) or named:
        return Said(verdict, owner, True, clean_voice)
    return Said(verdict, regulars.recognise(host, heard.voice), False, clean_voice)


def _request(host: Host, request: TableRequest, *, confirm: bool) -> None:
    if not confirm:
        obeying.obey(host, request)
    elif not isinstance(host.question, DidYouMean):
        wording = book_for(host, host.listening.focuses[-1]).wording(request.order)
        asking.ask(host, DidYouMean(request), speaking.words(host, "confirm_request", request=wording))


def _reply(host: Host, turn: Turn, said: Said, meaning: Meaning) -> None:
    how = asking.open_form(host)
    if meaning == Players((ME,)) and said.player is None:
        asking.unanswered(host)
    elif said.verdict.kind != "ignore" or (isinstance(host.question, VoiceCheck) and said.voice):
        playing.took_part(host)
        asking.close(host, said)
    elif meaning == Unsure() and isinstance(host.question, RuleOnWord):
        speaking.say(host, "no_ruling")
        asking.close(host, None)
    elif meaning == Unsure() and not (how.needed or how.patient):
        asking.unanswered(host)
    elif _tries_again(host, said):
        asking.choose(host, "no")
        _join_race(host, turn)
    else:
        if turn.typed and how.passing:
            _join_race(host, turn)
        asking.muddled(host, said.verdict.heard, typed=turn.typed)


def _tries_again(host: Host, said: Said) -> bool:
    """Whether the player whose turn it is turns the game's offer down by giving a better answer."""
    opening = host.opening
    if not (opening and opening.player and isinstance(host.question, GameAsks)):
        return False
    declinable = "no" in asking.open_form(host).choices
    return declinable and attempt_rule(host, opening)(said.verdict.heard).kind == "accept"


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
