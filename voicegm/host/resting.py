"""Pausing, going to sleep and leaving."""

from dataclasses import replace

from voicegm.core.effects import Signal, Words
from voicegm.host import match, prompts
from voicegm.host.desk import Desk
from voicegm.host.state import HostState, Prompt, Said
from voicegm.interpret.replies import YES_NO, stock

PAUSED = "paused"
_LONGEST_SHELF_PAUSE = 600.0


def is_paused(state: HostState) -> bool:
    return any(prompt.kind == PAUSED for prompt in state.prompts)


def pause(desk: Desk, words: Words) -> None:
    """A pause is a question that waits for "resume", so it holds the script and the clock."""
    prompts.drop(desk, lambda prompt: prompt.kind == PAUSED)
    desk.hush()
    wait = _LONGEST_SHELF_PAUSE if desk.state.venue.shelf else None
    prompts.ask(desk, Prompt(PAUSED, words, _pause_ended, stock("resume"), wait=wait, patient=True))
    if match.in_play(desk.state):
        desk.set_match(unsaved=True)


def _pause_ended(desk: Desk, said: Said | None) -> None:
    if said is None:
        check_in(desk)
    else:
        carry_on(desk)


def carry_on(desk: Desk) -> None:
    prompts.drop(desk, lambda prompt: prompt.kind == PAUSED)
    desk.set(trouble="")
    if match.in_play(desk.state):
        desk.set_match(quiet_rounds=0, spoken=True, unsaved=True)
        if not desk.state.script and not desk.prompt:
            match.remind(desk)


def doze(desk: Desk) -> None:
    """Nobody has spoken for several rounds."""
    desk.set_match(quiet_rounds=0)
    if desk.state.venue.shelf:
        check_in(desk)
    else:
        pause(desk, desk.words("dozing"))


def check_in(desk: Desk) -> None:
    def replied(desk: Desk, said: Said | None) -> None:
        if said and said.verdict.answer != "no":
            carry_on(desk)
        else:
            leave(desk)

    choices = {**YES_NO, **stock("resume", "here")}
    prompts.ask(desk, Prompt("still_there", desk.words("still_there"), replied, choices, wait=10.0))


def cannot_save(desk: Desk, error: str) -> None:
    """No score is announced that is not on disk, unless the table says so."""

    def replied(desk: Desk, said: Said | None) -> None:
        desk.set_match(forgo_saving=said is not None and said.verdict.answer == "unsaved")
        carry_on(desk)

    prompts.drop(desk, lambda prompt: prompt.kind == PAUSED)
    desk.set(trouble=error)
    words = desk.words("not_saved", error=error)
    prompts.ask(desk, Prompt(PAUSED, words, replied, stock("resume", "unsaved"), wait=None, patient=True))


def wait_in_lobby(desk: Desk, prompt: Prompt) -> None:
    """After no reply, a host on the shelf goes back to sleep, and any other waits in silence."""
    if desk.state.venue.shelf:
        leave(desk)
    else:
        prompts.ask(desk, replace(prompt, wait=None, posed=True))


def leave(desk: Desk) -> None:
    """Save, say goodbye, and then sleep or exit."""
    saved = match.in_play(desk.state) and not desk.match.forgo_saving
    match.shelve(desk)
    if desk.state.venue.shelf:
        desk.emit(Signal("sleep"))
        desk.say("sleeping_saved" if saved else "sleeping")
        desk.set(asleep=True, game=None, players=(), series={})
    else:
        desk.say("goodbye_saved" if saved else "goodbye")
        desk.set(leaving=True)
