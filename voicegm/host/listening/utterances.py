"""Acts on one utterance: as a request, a reply or an attempt, or not at all."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.core.events import Utterance
from voicegm.core.moves import Continued, TooSoon
from voicegm.core.speech import Heard
from voicegm.core.verdict import Verdict
from voicegm.decision.actions import Decision
from voicegm.decision.policy import Speaker, decide, decide_turns
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import Attention, DidYouMean, GameAsks, RuleOnWord, SayAgain, VoiceCheck
from voicegm.host.floor import crowd, shouts, speakers, turns, voices
from voicegm.host.floor.said import Said
from voicegm.host.listening.focus import attempt_rule, book_for, rule_for
from voicegm.host.lobby import regulars, welcome
from voicegm.host.match import playing, timing
from voicegm.host.requests import flow, obeying
from voicegm.host.requests.request import TableRequest
from voicegm.host.rulings import attempts, ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host, Turn
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.meaning import ME, Choice, Command, Meaning, Players, Talk, Unsure
from voicegm.interpret.meanings import WAKE, WakeRule
from voicegm.interpret.phrasebook import as_addressed
from voicegm.language.normalise import normalise

_LONGEST_DECISION = 2.0
_LONGEST_BREATH = 1.6
"""Seconds after an accepted attempt in which more words may be the rest of it."""


def heed(host: Host, turn: Turn, result: Utterance) -> None:
    heard, rule = _as_heard(host, turn, result.heard), rule_for(host, turn.focus)
    followers = turns.take_followers(host, turn) if heard.crowd > 1 else []
    if heard.crowd > 1 and (race := turns.open_race(host, turn)):
        _heed_crowd(host, [turn, *followers], attempt_rule(host, race))
        return
    speaker = _speaker(host, turn, replace(heard, crowd=1), result.ended)
    (decision,) = decide_turns([speaker], rule, host.venue.paraphraser)
    if _is_echo(turn, heard, decision.verdict):
        return
    if not (isinstance(rule, WakeRule) or host.table.asleep):
        _carry_out(host, turn, decision, _said(host, turn, heard, decision.verdict), result)
    elif host.table.asleep and decision.meaning == Choice(WAKE):
        welcome.wake(host)


def _speaker(host: Host, turn: Turn, heard: Heard, ended: float) -> Speaker:
    if isinstance(question := turn.focus.question, SayAgain):
        return Speaker(heard, asked=question.said.asked + 1, denied=question.said.denied)
    spoken_over = any(each.onset.began < ended and not each.typed for each in host.floor.turns)
    return Speaker(heard, contested=spoken_over and bool(turn.onset.player and turns.open_race(host, turn)))


def _heed_crowd(host: Host, crowd_turns: Sequence[Turn], rule: AttemptRule) -> None:
    results = [(turn, turn.result) for turn in crowd_turns if turn.result]
    free = [player for player in host.table.players if not speakers.barred(host, player)]
    prints = {player: regulars.prints_of(host, player) for player in free}
    guesses = voices.chances([result.heard.voice for _, result in results], prints)
    keyed = [turns.owner(host, turn) for turn, _ in results]
    people = [
        Speaker(result.heard, 1.0 if owner else max(guess.values(), default=0.0))
        for (_, result), guess, owner in zip(results, guesses, keyed, strict=True)
    ]
    opening, refused = host.opening, ""
    for place, decision in enumerate(decide_turns(people, rule, host.venue.paraphraser)):
        if host.opening != opening:
            return
        (turn, result), guess, owner = results[place], guesses[place], keyed[place]
        if decision.action != "ignore":
            shouts.note_crowd(host)
        if decision.action == "ask_first":
            crowd.ask_who_was_first(host, refused)
        elif not _is_echo(turn, result.heard, decision.verdict):
            stands_out = (
                decision.action == "act" and list(guess.values()).count(people[place].identified) == 1
            )
            player = owner or (next(iter(guess), None) if stands_out else None)
            said = Said(decision.verdict, player, owner is not None, result.heard.voice, mixed=True)
            _carry_out(host, turn, decision, said, result)
            refused = decision.verdict.answer or refused


def _carry_out(host: Host, turn: Turn, decision: Decision, said: Said, result: Utterance) -> None:
    prompt = host.prompt
    match decision.meaning:
        case Command() as command if decision.action != "repeat":
            request = TableRequest(command, said.player, said.certain)
            _request(host, request, confirm=decision.action == "confirm")
        case Command():
            if not isinstance(turn.focus.question, Attention):
                flow.attention(host, line="unclear_command")
        case Talk(addressed=True):
            asking.withdraw(host, Attention)
            speaking.say(host, "as_you_were")
        case meaning if prompt and prompt.id == turn.focus.prompt:
            _reply(host, turn, said, meaning)
        case Players((player,)) if turn.focus.opening and ME in asking.open_form(host).choices:
            asking.choose(host, player)
        case _ if turn.focus.opening:
            _attempt(host, turn, said, decision.passed_over, result)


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
    return (
        heard.overlapped
        and bool(verdict.heard)
        and f" {normalise(verdict.heard)} " in f" {normalise(turn.over)} "
    )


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


def _attempt(host: Host, turn: Turn, said: Said, passed_over: Verdict | None, result: Utterance) -> None:
    then, now = turn.focus.opening, host.opening
    if then is None or now is None or then.key != now.key:
        return
    if then.referee != now.referee:
        # The game moved on while these words waited, so they are judged by what is open now.
        decision = decide(result.heard, attempt_rule(host, now), host.venue.paraphraser)
        said, passed_over = replace(said, verdict=decision.verdict), decision.passed_over
    verdict = said.verdict
    continued = then.open and _continues(host, turn, said)
    if verdict.heard:
        accepted = continued or (then.open and verdict.kind == "accept")
        host.listening = replace(host.listening, accepted_until=result.ended if accepted else None)
    if continued:
        host.publish(
            "verdict", verdict="ignore", heard=speaking.polite(host, verdict.heard), player=said.player
        )
    elif verdict.kind in ("ignore", "command") or (verdict.kind == "ask" and not verdict.doubt):
        _pass_over(host, turn, said, passed_over if then.open else None)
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


def _pass_over(host: Host, turn: Turn, said: Said, answer: Verdict | None) -> None:
    """Table talk is shown, and is no ruling. If it may have been an answer, "that counts" can award that."""
    if turn.typed:
        attempts.announce(host, said.verdict, said.player)
        speaking.say(host, "table_talk")
    elif heard := speaking.polite(host, said.verdict.heard):
        ledger.show(host, heard, "ignore")
    if answer:
        unclear = replace(said.verdict, heard=answer.heard, answer=answer.answer)
        ledger.note_unclear(host, replace(said, verdict=unclear))
    elif said.verdict.heard:
        ledger.note_unclear(host, None)
