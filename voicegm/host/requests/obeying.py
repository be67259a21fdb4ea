"""Takes a request to its handler, by way of the grown-up where it would change the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from voicegm.host.dialogue import asking, clarifying
from voicegm.host.dialogue.questions import AboutRequest, AreYouSure, Attention
from voicegm.host.match import playing
from voicegm.host.requests import flow, house_rules, seats, telling, voice
from voicegm.host.requests.request import TableRequest
from voicegm.host.rulings import corrections, undo
from voicegm.host.script import speaking
from voicegm.host.state import Host
from voicegm.interpret.phrasebook import OPTION

Handler = Callable[[Host, TableRequest], None]

_GUARDED: dict[str, Handler] = {
    "undo": undo.undo,
    "counts": corrections.that_counts,
    "not_counts": corrections.does_not_count,
    "claim": corrections.claim,
    "credit": corrections.claim,
    "add": seats.add,
    "drop": seats.drop,
    "grown_up": seats.name_grown_up,
    "no_grown_up": seats.name_grown_up,
    "easier": house_rules.easier,
    "harder": house_rules.harder,
    "usual_rules": house_rules.usual_rules,
    "forget_rulings": house_rules.forget_rulings,
    "new_game": flow.new_game,
}
_OPEN: dict[str, Handler] = {
    **dict.fromkeys(("repeat", "score", "rules", "explain", "why"), telling.ask_game),
    **dict.fromkeys(("commands", "language", "cannot", "unfair"), telling.stock_reply),
    **dict.fromkeys(("pass", "skip"), flow.give_up),
    **dict.fromkeys(("endless", "usual_deck"), house_rules.choose_deck),
    "time": telling.time,
    "heard": telling.heard,
    "games": telling.games,
    "options": telling.option_examples,
    "wins": telling.wins,
    "rulings": telling.rulings,
    "attention": flow.attention,
    "pause": flow.pause_play,
    "resume": flow.resume,
    "quit": flow.quit_game,
    "forget": seats.forget,
    "faster": partial(voice.change_rate, steps=1),
    "slower": partial(voice.change_rate, steps=-1),
    "louder": partial(voice.change_volume, steps=1),
    "quieter": partial(voice.change_volume, steps=-1),
}


def obey(host: Host, request: TableRequest) -> None:
    name, question = request.order.name, host.question
    speaking.give_way(host)
    asking.withdraw(host, Attention)
    host.publish("command", command=name, player=request.speaker)
    playing.took_part(host)
    if name != "pass":
        asking.note_typed(host, None)
    if isinstance(question, AboutRequest) and (name in _GUARDED or name == question.request.order.name):
        # The new request replaces the unfinished one. Asking twice is a yes, and "undo" is a no.
        asking.withdraw(host, AboutRequest)
        if name == "undo" != question.request.order.name:
            speaking.say(host, "as_you_were")
            return
        if (
            isinstance(question, AreYouSure)
            and name in ("quit", "new_game")
            and question.request.order == request.order
        ):
            request = replace(question.request, confirmed=True)
    carry_out(host, request)


def carry_out(host: Host, request: TableRequest) -> None:
    name = request.order.name
    if guarded := house_rules.set_option if name.startswith(OPTION) else _GUARDED.get(name):
        if clarifying.allowed(host, request):
            guarded(host, replace(request, allowed=True))
    elif name in _OPEN:
        _OPEN[name](host, request)
    elif host.box and name in host.box.commands:
        flow.game_move(host, request)
    else:
        speaking.say(host, "unknown_command")
