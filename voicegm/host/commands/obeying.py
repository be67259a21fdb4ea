"""Takes a command to its handler, by way of the grown-up where it would change the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from voicegm.core.options import BLIND, LITTLE
from voicegm.host.commands import clarifying, corrections, flow, forgetting, house_rules, seats, telling, undo
from voicegm.host.dialogue.questions import AboutCommand, AreYouSure, AskGrownUp, Attention, DidYouMean
from voicegm.host.dialogue.said import PendingCommand
from voicegm.host.play import pause, playing
from voicegm.host.state import Host
from voicegm.interpret.phrasebook import OPTION

Handler = Callable[[Host, PendingCommand], None]

_GUARDED: dict[str, Handler] = {
    "undo": undo.undo,
    "counts": corrections.that_counts,
    "not_counts": corrections.does_not_count,
    "claim": corrections.claim,
    "credit": corrections.claim,
    "add": seats.add,
    "drop": seats.drop,
    "rename": seats.rename,
    "grown_up": house_rules.name_grown_up,
    "no_grown_up": house_rules.no_grown_up,
    "easier": house_rules.easier,
    "harder": partial(house_rules.clear_trait, trait=LITTLE),
    "usual_rules": house_rules.usual_rules,
    "forget_rulings": forgetting.forget_rulings,
    "keep_voices": partial(forgetting.keep_voices, keep=True),
}
_OPEN: dict[str, Handler] = {
    **dict.fromkeys(("repeat", "score", "rules", "explain", "why"), telling.ask_game),
    **dict.fromkeys(("commands", "language", "cannot", "unfair"), telling.stock_reply),
    **dict.fromkeys(("heard", "players", "options", "quizzes", "wins", "rulings"), telling.read_out),
    "time": telling.time,
    "games": telling.games,
    "pass": flow.pass_on,
    "skip": flow.pass_on,
    "give_up": flow.give_up,
    "attention": flow.attention,
    "pause": lambda host, _: pause.start(host),
    "resume": flow.resume,
    "quit": flow.quit_game,
    "new_game": flow.new_game,
    "other_game": flow.new_game,
    "play_quiz": flow.play_quiz,
    "endless": partial(flow.choose_deck, name="endless"),
    "usual_deck": partial(flow.choose_deck, name="usual"),
    "forget": forgetting.forget,
    "no_voices": partial(forgetting.keep_voices, keep=False),
    "blind": house_rules.blind,
    "sighted": partial(house_rules.clear_trait, trait=BLIND),
    "faster": partial(house_rules.change_rate, steps=1),
    "slower": partial(house_rules.change_rate, steps=-1),
    "louder": partial(house_rules.change_volume, steps=1),
    "quieter": partial(house_rules.change_volume, steps=-1),
}
PLAIN_CONFIRMATIONS = ("confirm_quit", "confirm_new_game", "confirm_drop")
"""These say no more than the command does, so a yes to "Did you mean...?" answers them too."""


def obey(host: Host, pending: PendingCommand) -> None:
    """Carry out a new command. It replaces an unfinished one, so asking twice is a yes and "undo" is a no."""
    command, question = pending.command, host.question
    host.speech = host.speech.giving_way()
    typed_ahead = host.dialogue.typed_ahead if command.name == "pass" else None
    host.dialogue = replace(
        host.dialogue.without(Attention | DidYouMean), in_a_row=(), typed_ahead=typed_ahead
    )
    host.publish("command", command=command.name, player=pending.asker)
    playing.took_part(host)
    earlier = question.about if isinstance(question, AboutCommand | AskGrownUp) else None
    if isinstance(earlier, PendingCommand) and command.name in (*_GUARDED, "new_game", earlier.command.name):
        host.dialogue = host.dialogue.without(AboutCommand | AskGrownUp)
        if command.name == "undo" != earlier.command.name:
            host.say("as_you_were")
            return
        leaving = isinstance(question, AreYouSure) and question.key in PLAIN_CONFIRMATIONS[:2]
        if leaving and command.name == earlier.command.name and command.value == earlier.command.value:
            pending = earlier.with_yes(*PLAIN_CONFIRMATIONS)
    carry_out(host, pending)


def carry_out(host: Host, pending: PendingCommand) -> None:
    name = pending.command.name
    if guarded := house_rules.set_option if name.startswith(OPTION) else _GUARDED.get(name):
        if clarifying.allowed(host, pending):
            guarded(host, pending.with_yes(clarifying.ALLOWED))
    elif name in _OPEN:
        _OPEN[name](host, pending)
    elif host.box and name in host.box.commands:
        flow.game_move(host, pending)
    else:
        host.say("unknown_command")
