"""Settles doubt and identity, and only then tells the game of an attempt."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.core.effects import Signal
from voicegm.core.moves import Attempt, Disputed
from voicegm.core.speech import Heard
from voicegm.core.verdict import Doubt, Verdict
from voicegm.core.view import HeardView
from voicegm.host import match, prompts, regulars
from voicegm.host.desk import Desk
from voicegm.host.state import Focus, Prompt, Said
from voicegm.interpret.replies import YES_NO
from voicegm.interpret.weighing import weigh
from voicegm.language.rude import clean

_DOUBT_WAIT = 4.0


def announce(desk: Desk, said: Said) -> None:
    verdict = said.verdict
    heard = clean(verdict.heard)
    if cue := desk.match.box.cues.get(verdict.kind, "ask" if verdict.kind == "ask" else None):
        desk.emit(Signal(cue))
    desk.publish("verdict", verdict=verdict.kind, heard=heard, player=said.player)
    desk.set(heard=HeardView(desk.next_id(), heard, verdict.kind, said.player))


def settle(desk: Desk, said: Said, focus: Focus) -> None:
    """Rule on an attempt at the open question or part."""
    verdict = said.verdict
    desk.set(passed_over=None)
    desk.set_match(spoken=True)
    if reason := _barred(desk, said.speaker):
        announce(desk, replace(said, verdict=Verdict("reject", verdict.heard, reason)))
        desk.say("barred", reason=reason)
        return
    announce(desk, said)
    if verdict.doubt:
        _resolve(desk, said, verdict.doubt, focus)
    elif verdict.kind != "ask":
        credit(desk, said)


def _barred(desk: Desk, player: str | None) -> str:
    return desk.match.game.barred(desk.match.state, player) if player else ""


def credit(desk: Desk, said: Said, *, overruled: bool = False) -> None:
    """Hand an attempt to the game, first finding out whose it is if it wins a race."""
    verdict = replace(said.verdict, doubt=None, player=None)
    opening = match.opening(desk.state)
    race = opening is not None and opening.player is None
    # A guess from the voice never locks anyone out: the host asks instead.
    doubtful = said.player is None or (not said.certain and _barred(desk, said.player))
    if race and verdict.kind == "accept" and doubtful:
        _ask_who(desk, said, overruled)
    else:
        player = said.player if race else said.speaker
        if said.verdict.player and not overruled:
            regulars.learn(desk, said.verdict.player, said.voice)
        match.play(desk, Attempt(verdict, player, said.certain, overruled), ruling=True)


def _ask_who(desk: Desk, said: Said, overruled: bool) -> None:
    verdict = replace(said.verdict, doubt=None, player=None)

    def replied(desk: Desk, named: Sequence[str], reply: Said | None) -> None:
        free = tuple(player for player in named if overruled or not _barred(desk, player))
        if named and not free:
            desk.say("barred", reason=_barred(desk, named[0]))
        elif len(free) > 1:
            match.play(desk, Disputed(verdict, free), ruling=True)
        else:
            if free:
                regulars.learn(desk, free[0], said.voice)
            match.play(desk, Attempt(verdict, next(iter(free), None), bool(free), overruled), ruling=True)

    others_spoke = bool(desk.state.floor) or _ruled_this_round(desk)
    words = (
        desk.words("who_said", answer=verdict.answer)
        if others_spoke and verdict.answer
        else desk.words("who")
    )
    prompts.ask(desk, replace(prompts.which_player(desk, words, replied), in_play=True))


def _ruled_this_round(desk: Desk) -> bool:
    game = desk.match
    return bool(game.history) and game.game.round(game.history[-1].state) == game.game.round(game.state)


def _resolve(desk: Desk, said: Said, doubt: Doubt, focus: Focus) -> None:
    """Ask what is in doubt. The prompt holds the floor, so the player keeps their place in the race."""
    verdict = said.verdict

    def go_on(desk: Desk, settled: Verdict | None) -> None:
        if settled is None or settled.kind in ("ignore", "command"):
            desk.set(passed_over=(focus.opening.key, said) if focus.opening else None)
        else:
            settle(desk, _same_player(said, settled), focus)

    def said_again(desk: Desk, reply: Said | None) -> None:
        if reply is None or (said.speaker and reply.speaker and reply.speaker != said.speaker):
            go_on(desk, None)
            if reply:
                settle(desk, reply, focus)
        else:
            settle(desk, reply if reply.certain else _same_player(said, reply.verdict), focus)

    def confirmed(desk: Desk, reply: Said | None) -> None:
        if reply is None:
            go_on(desk, None)
        elif reply.verdict.answer == "yes":
            go_on(desk, doubt.if_yes or weigh(Heard.exactly(verdict.heard), focus.rule))
        else:
            prompts.ask(desk, replace(again, words=desk.words("say_again")))

    def ruled(desk: Desk, yes: bool | None) -> None:
        if yes is not None:
            keep_ruling(desk, doubt.topic, verdict.answer, allowed=yes)
        go_on(desk, None if yes is None else doubt.if_yes if yes else doubt.if_no)

    words = desk.words("doubt", question=doubt.question)
    again = Prompt("answer", words, said_again, wait=_DOUBT_WAIT, rejudge=True, in_play=True)
    if doubt.kind == "narrow":
        prompts.ask(desk, again)
    elif doubt.kind == "ruling":
        prompts.ask(desk, replace(prompts.yes_or_no(desk, "ruling", words, ruled), in_play=True))
    else:
        # Saying the same words again is a yes.
        choices = {**YES_NO, "yes": (*YES_NO["yes"], *filter(None, [verdict.answer]))}
        prompts.ask(desk, Prompt("confirm", words, confirmed, choices, wait=_DOUBT_WAIT, in_play=True))


def _same_player(said: Said, verdict: Verdict) -> Said:
    if verdict.player and not said.certain:
        return Said(verdict, verdict.player, True, said.voice)
    return replace(said, verdict=verdict)


def keep_ruling(desk: Desk, topic: str, word: str, *, allowed: bool) -> None:
    rulings = desk.state.memory.rulings
    desk.remember(rulings={**rulings, topic: {**rulings.get(topic, {}), word: allowed}})
