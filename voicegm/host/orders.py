"""Carries out table commands."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from voicegm.core.moves import Command
from voicegm.host import housekeeping, lobby, match, overruling, prompts, regulars, resting
from voicegm.host.desk import Desk
from voicegm.host.state import Prompt, Said
from voicegm.interpret.names import find_player
from voicegm.interpret.phrasebook import OPTION, Order
from voicegm.interpret.replies import YES_NO

Act = Callable[[Desk], None]

_TELLING = frozenset({"repeat", "score", "rules", "why"})
"""Commands that every game answers and that undo passes over."""
_GIVING_UP = frozenset({"pass", "skip"})
ATTENTION = "attention"


def obey(desk: Desk, order: Order, speaker: str | None) -> None:
    """`speaker` is who gave the order, as far as the host can tell."""
    name, box = order.name, desk.box
    desk.hush()
    desk.set(asides=())
    prompts.drop(desk, lambda prompt: prompt.kind == ATTENTION)
    desk.publish("command", command=name, player=speaker)
    if desk.state.match:
        desk.set_match(spoken=True)
    if name in _TELLING or name in _GIVING_UP or (box and name in box.commands):
        _tell_game(desk, name, speaker)
    elif name.startswith(OPTION):
        housekeeping.set_option(desk, order)
    elif name in _OVERRULES:
        _overrule(desk, speaker, _OVERRULES[name])
    elif name in _PLAIN:
        _PLAIN[name](desk)
    else:
        _about_someone(desk, order, speaker)


def _tell_game(desk: Desk, name: str, speaker: str | None) -> None:
    prompt, state = desk.prompt, desk.state
    unsaved = bool(state.trouble) and resting.is_paused(state)
    if prompt and (name == "repeat" or unsaved or (name not in _TELLING and resting.is_paused(state))):
        prompts.repeat(desk)
    elif prompt and name in _GIVING_UP and not (prompt.in_play and match.opening(state)):
        prompts.close(desk, None)
    elif name == "rules" and state.match is None and desk.box:
        lobby.tell_rules(desk, desk.box)
    elif state.match is None or (name not in _TELLING and not match.in_play(state)):
        desk.say("no_game")
    else:
        if name in _GIVING_UP:
            prompts.drop(desk, lambda waiting: waiting.in_play)
        match.play(desk, Command(name, speaker), ruling=name not in _TELLING, asked=True)


def _about_someone(desk: Desk, order: Order, speaker: str | None) -> None:
    match order.name:
        case "add":
            housekeeping.add_player(desk, order)
        case "drop":
            _with_player(desk, order.player, "who_leaves", housekeeping.drop_player)
        case "forget":
            _with_player(desk, order.player or speaker, "who_are_you", regulars.forget)
        case "claim" if desk.state.match:
            _with_player(desk, speaker, "who_are_you", partial(overruling.claim, own=True))
        case "credit" if order.player:
            _overrule(desk, speaker, partial(overruling.claim, player=order.player, own=False))
        case "grown_up" | "no_grown_up":
            _with_leave(desk, speaker, partial(_name_grown_up, player=order.player))
        case _:
            desk.say("unknown_command")


def _with_player(desk: Desk, player: str | None, question: str, then: Callable[[Desk, str], None]) -> None:
    def replied(desk: Desk, named: Sequence[str], _: Said | None) -> None:
        for name in named[:1]:
            then(desk, name)

    if player:
        then(desk, player)
    elif desk.state.players:
        prompts.ask(desk, prompts.which_player(desk, desk.words(question), replied))
    else:
        desk.say("no_game")


def _overrule(desk: Desk, speaker: str | None, act: Act) -> None:
    if desk.state.match:
        _with_leave(desk, speaker, act)
    else:
        desk.say("no_game")


def _with_leave(desk: Desk, speaker: str | None, act: Act) -> None:
    """Where only a grown-up overrules, the host checks with them."""
    grown_up = find_player(desk.state.grown_up or "", desk.state.players)

    def replied(desk: Desk, said: Said | None) -> None:
        if said and said.verdict.answer == "yes" and said.player in (None, grown_up):
            act(desk)
        else:
            desk.say("grown_up_only", name=grown_up)

    if grown_up is None or speaker == grown_up:
        act(desk)
    else:
        prompts.ask(desk, Prompt("grown_up", desk.words("ask_grown_up", name=grown_up), replied, YES_NO))


def _name_grown_up(desk: Desk, player: str | None) -> None:
    desk.set(grown_up=player)
    desk.say("grown_up" if player else "no_grown_up", name=player)


def _once_confirmed(desk: Desk, kind: str, act: Act) -> None:
    """Leaving a game is confirmed once. Asking twice is a yes."""
    if not match.in_play(desk.state) or (desk.prompt and desk.prompt.kind == kind):
        act(desk)
    else:
        words = desk.words(f"confirm_{kind}")
        prompts.ask(desk, prompts.yes_or_no(desk, kind, words, lambda desk, yes: act(desk) if yes else None))


def _new_game(desk: Desk) -> None:
    match.shelve(desk)
    lobby.choose_game(desk)


def _pause(desk: Desk) -> None:
    if desk.state.trouble and resting.is_paused(desk.state):
        return
    resting.pause(desk, desk.words("paused"))


def _resume(desk: Desk) -> None:
    if resting.is_paused(desk.state):
        resting.carry_on(desk)
    elif desk.state.match is None and desk.state.shelved:
        match.resume(desk, desk.state.shelved)


def ask_for_command(desk: Desk, line: str) -> None:
    """Someone said "game master", and nothing clear after it. Hold everything for their command."""
    prompts.drop(desk, lambda prompt: prompt.kind == ATTENTION)
    desk.hush()
    prompts.ask(desk, Prompt(ATTENTION, desk.words(line), lambda *_: None, wait=4.0))


def _tell_time(desk: Desk) -> None:
    if desk.state.venue.timed and desk.state.match and (clock := desk.match.clock):
        desk.say("time_left", asked=True, seconds=math.ceil(clock.shown(desk.now)))
    else:
        desk.say("no_clock", asked=True)


def _tell_heard(desk: Desk) -> None:
    heard = desk.state.heard.text.rstrip(".!?") if desk.state.heard else ""
    desk.say("heard" if heard else "heard_nothing", asked=True, heard=heard)


_OVERRULES: dict[str, Act] = {
    "undo": overruling.undo,
    "counts": overruling.counts,
    "not_counts": overruling.does_not_count,
}
_PLAIN: dict[str, Act] = {
    ATTENTION: partial(ask_for_command, line="attention"),
    "pause": _pause,
    "resume": _resume,
    "quit": partial(_once_confirmed, kind="quit", act=resting.leave),
    "new_game": partial(_once_confirmed, kind="new_game", act=_new_game),
    "time": _tell_time,
    "heard": _tell_heard,
    "commands": lambda desk: desk.say("commands", asked=True),
    "options": housekeeping.list_options,
    "usual_rules": housekeeping.usual_rules,
    "endless": partial(housekeeping.choose_deck, endless=True),
    "usual_deck": partial(housekeeping.choose_deck, endless=False),
    "faster": partial(housekeeping.change_rate, steps=1),
    "slower": partial(housekeeping.change_rate, steps=-1),
    "wins": housekeeping.list_wins,
    "rulings": housekeeping.list_rulings,
    "forget_rulings": housekeeping.forget_rulings,
}
