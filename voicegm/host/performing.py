"""Performs one thing at a time: the host's own lines, then its question, then the game's script."""

from dataclasses import replace

from voicegm.core.effects import Play, Speak, Words
from voicegm.core.moves import Answered, Reached
from voicegm.core.script import Ask, GameOver, Mark, Report, RoundOver, Sound, StartClock, StopClock
from voicegm.core.view import Caption
from voicegm.host import lobby, match, prompts, resting
from voicegm.host.clock import Clock
from voicegm.host.desk import Desk
from voicegm.host.state import Playing, Prompt, Queued
from voicegm.interpret.replies import YES_NO

QUIET_ROUNDS = 3
_CAPTIONS = 6


def advance(desk: Desk) -> bool:
    """Start or do the next thing. False when there is nothing to do yet."""
    state = desk.state
    if state.playing:
        return False
    if state.asides:
        desk.set(asides=state.asides[1:])
        _sound(desk, Playing(desk.next_id(), state.asides[0]))
    elif desk.prompt:
        if desk.prompt.posed:
            return False
        words = desk.prompt.words
        _sound(desk, Playing(desk.next_id(), Queued(words, words), prompt=desk.prompt.id))
    elif state.script and not state.saving:
        if isinstance(state.script[0].item, Mark) and desk.match.quiet_rounds >= QUIET_ROUNDS:
            resting.doze(desk)
        else:
            desk.set(script=state.script[1:])
            _perform(desk, state.script[0])
    else:
        return False
    return True


def finished(desk: Desk, sound_id: int) -> None:
    playing, prompt = desk.state.playing, desk.prompt
    if playing is None or playing.id != sound_id:
        return
    desk.set(playing=None)
    if prompt and prompt.id == playing.prompt:
        prompts.change(desk, posed=True, deadline=None if prompt.wait is None else desk.now + prompt.wait)
        desk.publish("prompt", kind=prompt.kind, text=prompt.words.text)


def _sound(desk: Desk, playing: Playing) -> None:
    desk.set(playing=playing)
    if words := playing.queued.words:
        caption = Caption(playing.id, words.text, words.speaker)
        desk.set(captions=(*desk.state.captions, caption)[-_CAPTIONS:])
        desk.emit(Speak(playing.id, words))
    elif isinstance(playing.queued.item, Sound):
        desk.emit(Play(playing.id, playing.queued.item.cue))


def _perform(desk: Desk, queued: Queued) -> None:
    game = desk.match
    match queued.item:
        case Ask() as question if queued.words:
            prompts.ask(desk, replace(_game_prompt(desk, question, queued.words), in_play=True))
        case Mark(name):
            match.play(desk, Reached(name))
        case Report(kind, fields):
            seconds_left = game.clock.shown(desk.now) if game.clock else None
            desk.publish(kind, **{"seconds_left": seconds_left, **fields})
        case StartClock(seconds, warning):
            desk.set_match(clock=Clock(seconds, seconds, warning))
        case StopClock():
            desk.set_match(clock=None)
        case RoundOver():
            desk.publish("score", **game.game.score(game.state))
            desk.set_match(quiet_rounds=0 if game.spoken else game.quiet_rounds + 1, spoken=False)
        case GameOver(winners):
            lobby.finish(desk, winners)
        case _:
            _sound(desk, Playing(desk.next_id(), queued, scripted=True))


def _game_prompt(desk: Desk, question: Ask, words: Words) -> Prompt:
    def answer(desk: Desk, reply: str | None) -> None:
        match.play(desk, Answered(question.kind, reply))

    if question.expects == "player":
        prompt = prompts.which_player(
            desk, words, lambda desk, named, _: answer(desk, next(iter(named), None)), question.kind
        )
    else:
        prompt = Prompt(
            question.kind, words, lambda desk, said: answer(desk, said.verdict.answer if said else None)
        )
        if question.expects == "yes_no":
            prompt = replace(prompt, choices=YES_NO, again=desk.words("yes_or_no", question=words.text))
        else:
            prompt = replace(prompt, choices=question.choices, again=words)
    return replace(prompt, wait=question.patience, patient=True, again=None) if question.patience else prompt
