"""Takes the next turn from the floor, has it decided, and acts on it as a command, a reply or an attempt."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.core.events import Utterance
from voicegm.core.speech import Heard
from voicegm.core.verdict import Verdict
from voicegm.decision.actions import Decision
from voicegm.decision.policy import Speaker, decide, decide_turns
from voicegm.host.commands import flow, obeying
from voicegm.host.dialogue import questions as q
from voicegm.host.dialogue.said import PendingCommand, Said
from voicegm.host.floor import voices
from voicegm.host.floor.turns import Turn
from voicegm.host.listening import answers
from voicegm.host.lobby import welcome
from voicegm.host.play import focus, playing
from voicegm.host.state import Asleep, Host
from voicegm.host.table import regulars
from voicegm.interpret.meaning import ME, Choice, Command, Meaning, Players, Talk, Unsure
from voicegm.interpret.meanings import WAKE, WakeRule
from voicegm.interpret.names import find_player
from voicegm.interpret.phrasebook import as_addressed
from voicegm.language.normalise import normalise


def advance(host: Host) -> bool:
    """Handle the earliest turn that may be judged now. One still being spoken holds back those after it."""
    turn = next(iter(due_turns(host)), None)
    if turn is None or turn.result is None:
        return False
    heard = _as_heard(host, turn, turn.result.heard)
    crowd = [turn, *(t for t in host.floor.followers(turn.result.ended) if heard.crowd > 1 and t is not turn)]
    host.floor = host.floor.without(crowd)
    if heard.crowd > 1 and _in_open_race(host, turn):
        _handle_crowd(host, crowd)
    else:
        _handle_utterance(host, turn, turn.result, replace(heard, crowd=1))
    return True


def due_turns(host: Host) -> list[Turn]:
    """An attempt from before the host's question keeps its place until that is answered.

    A player who is quick to add their name, though, has answered "Who said that?" before it is asked.
    """
    prompt = host.prompt
    return [
        turn
        for turn in host.floor.turns
        if prompt is None
        or turn.focus.prompt == prompt.id
        or turn.focus.opening is None
        or (host.form.takes_player and _is_a_name(turn))
    ]


def _is_a_name(turn: Turn) -> bool:
    hypotheses = turn.result.heard.hypotheses if turn.result else ()
    verdict = turn.focus.situation(hypotheses[0].text) if hypotheses else None
    return verdict is not None and verdict.kind == "ignore" and verdict.player is not None


def _in_open_race(host: Host, turn: Turn) -> bool:
    """Whether the race in which the turn began is still on, and no question has come between."""
    then, now = turn.focus.opening, host.opening
    if host.prompt or turn.focus.prompt or then is None or now is None:
        return False
    return then.open and then.key == now.key and now.player is None


def _handle_utterance(host: Host, turn: Turn, result: Utterance, heard: Heard) -> None:
    owner = _owner(host, turn)
    if isinstance(question := turn.focus.question, q.SayAgain):
        speaker = Speaker(heard, asked=question.said.asked + 1, denied=question.said.denied, name=owner)
    else:
        spoken_over = any(each.onset.began < result.ended and not each.typed for each in host.floor.turns)
        contested = spoken_over and bool(turn.onset.player) and _in_open_race(host, turn)
        speaker = Speaker(heard, contested=contested, name=owner)
    (decision,) = decide_turns([speaker], turn.focus.situation, host.venue.embedder)
    verdict, asleep = decision.verdict, isinstance(host.phase, Asleep)
    if _is_echo(turn, heard, verdict):
        return
    if asleep and decision.meaning == Choice(WAKE):
        welcome.wake(host)
    elif not asleep and not isinstance(turn.focus.situation, WakeRule):
        owner = owner or (verdict.player if verdict.kind in ("accept", "reject", "ask") else None)
        known = regulars.prints(host.memory, host.table.players)
        guess = voices.identify(heard.voice, known) if heard.voice and known else None
        # Some of an overlapped voice may be the host's, and must never be learnt as a player's.
        said = Said(verdict, owner or guess, owner is not None, None if heard.overlapped else heard.voice)
        _carry_out(host, turn, decision, said, result)


def _handle_crowd(host: Host, crowd: Sequence[Turn]) -> None:
    results = [(turn, turn.result) for turn in crowd if turn.result]
    free = (player for player in host.table.players if not host.current.barred(player))
    guesses = voices.chances(
        [result.heard.voice for _, result in results], regulars.prints(host.memory, free)
    )
    owners = [_owner(host, turn) for turn, _ in results]
    people = [
        Speaker(result.heard, 1.0 if owner else max(guess.values(), default=0.0), name=owner)
        for (_, result), guess, owner in zip(results, guesses, owners, strict=True)
    ]
    opening, refused = host.opening, ""
    decisions = decide_turns(people, focus.present(host).situation, host.venue.embedder)
    for decision, (turn, result), guess, owner in zip(decisions, results, guesses, owners, strict=False):
        if host.opening != opening:
            return
        if decision.action != "ignore":
            host.table = replace(host.table, crowded=True)
        if decision.action == "ask_first":
            playing.took_part(host)
            host.ask(q.WhoWasFirst(), "who_after" if refused else "all_at_once", answer=refused)
        elif not _is_echo(turn, result.heard, decision.verdict):
            likeliest = [player for player, chance in guess.items() if chance == max(guess.values())]
            player = owner or (likeliest[0] if decision.action == "act" and len(likeliest) == 1 else None)
            said = Said(decision.verdict, player, owner is not None, result.heard.voice, mixed=True)
            _carry_out(host, turn, decision, said, result)
            refused = decision.verdict.answer or refused


def _owner(host: Host, turn: Turn) -> str | None:
    host.floor, owner = host.floor.owned(turn)
    return find_player(owner, host.table.people) if owner else None


def _as_heard(host: Host, turn: Turn, heard: Heard) -> Heard:
    sounding = host.speech.playing
    if sounding and sounding.prompt is not None and sounding.prompt == turn.focus.prompt and not turn.typed:
        # It is over before the question is. Just after a device restarts, hearing may not know that.
        heard = replace(heard, overlapped=True)
    if isinstance(turn.focus.question, q.Attention) and not heard.overlapped:
        called = (replace(each, text=as_addressed(each.text)) for each in heard.hypotheses)
        heard = replace(heard, hypotheses=tuple(called))
    return heard


def _is_echo(turn: Turn, heard: Heard, verdict: Verdict) -> bool:
    words = verdict.heard if heard.overlapped else ""
    return bool(words) and f" {normalise(words)} " in f" {normalise(turn.over)} "


def _carry_out(host: Host, turn: Turn, decision: Decision, said: Said, result: Utterance) -> None:
    prompt, said = host.prompt, replace(said, utterance=None if turn.typed else result.id)
    match decision.meaning:
        case Command() as command if decision.action != "repeat":
            pending = PendingCommand(replace(command, speaker=said.speaker), said.player)
            if decision.action != "confirm":
                obeying.obey(host, pending)
            elif not isinstance(host.question, q.DidYouMean):
                host.ask(q.DidYouMean(pending), "confirm_request", request=focus.book(host).wording(command))
        case Command():
            if not isinstance(turn.focus.question, q.Attention):
                flow.attention(host, line="unclear_command")
        case Talk(addressed=True):
            host.dialogue = host.dialogue.without(q.Attention)
            host.say("as_you_were")
        case meaning if prompt and prompt.id == turn.focus.prompt:
            _reply(host, turn, said, meaning, result)
        case Players((player,)) if turn.focus.opening and host.form.takes_player:
            host.dialogue = host.dialogue.answered(Said.choosing(player))
        case _ if turn.focus.opening:
            answers.handle(host, turn, said, decision.passed_over, result)


def _reply(host: Host, turn: Turn, said: Said, meaning: Meaning, result: Utterance) -> None:
    how, question, dialogue = host.form, host.question, host.dialogue
    if meaning == Players((ME,)) and said.player is None:
        host.dialogue = dialogue.unanswered(how)
    elif said.verdict.kind != "ignore" or (isinstance(question, q.VoiceCheck) and said.voice):
        playing.took_part(host)
        host.dialogue = dialogue.answered(said)
    elif meaning == Unsure() and isinstance(question, q.RuleOnWord):
        host.say("no_ruling")
        host.dialogue = dialogue.answered(None)
    elif meaning == Unsure() and not (how.needed or how.patient):
        host.dialogue = dialogue.unanswered(how)
    else:
        _no_reply(host, turn, said, result.heard)


def _no_reply(host: Host, turn: Turn, said: Said, heard: Heard) -> None:
    """The words may be meant for what the question interrupted. If they clearly are, it gives way."""
    how, question, dialogue = host.form, host.question, host.dialogue
    beneath = focus.present(replace(host, dialogue=replace(dialogue, prompts=dialogue.prompts[:-1])))
    their_turn = bool(beneath.opening and beneath.opening.player)
    optional = isinstance(question, q.AboutCommand | q.AskGrownUp | q.Attention | q.DeleteClips)
    declinable = isinstance(question, q.GameAsks) and their_turn and "no" in how.choices
    if (optional or declinable) and decide(
        heard, beneath.situation, host.venue.embedder
    ).verdict.kind == "accept":
        host.dialogue = dialogue.answered(Said.choosing("no"))
        host.floor = host.floor.joined(replace(turn, focus=beneath))
        return
    host.dialogue = dialogue.muddled(how, said.verdict.heard, host.now, typed=turn.typed)
    if turn.typed and how.passing and host.opening:
        # A line that is typed during a question about one answer may be someone else's answer.
        race = focus.present(replace(host, dialogue=dialogue.without()))
        host.floor = host.floor.joined(replace(turn, focus=race))
