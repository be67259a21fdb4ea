"""Typed lines and pressed buttons."""

from dataclasses import replace

from voicegm.core.events import Onset, Pressed, Typed, Utterance
from voicegm.core.moves import Command
from voicegm.core.speech import Heard
from voicegm.core.wordings import listed
from voicegm.host.commands import obeying
from voicegm.host.dialogue.said import PendingCommand, Said
from voicegm.host.floor.turns import Turn
from voicegm.host.play.focus import attempt_rule, refocus
from voicegm.host.state import Host
from voicegm.interpret.meanings import WAKE
from voicegm.interpret.names import find_player, player_called


def typed(host: Host, line: Typed) -> None:
    how, player = host.form, player_called(line.player or "", host.table.people)
    # A script cannot know that an offer will come, so a line of it that is no reply is not used up.
    scripted = line.listening is None and not host.venue.timed
    host.dialogue = replace(host.dialogue, typed_ahead=line if scripted and how.lapses else None)
    if line.player and not player and host.match and not how.new_names:
        host.say("unknown_player", name=line.player, players=listed(host.table.players))
    elif _too_late(host, line, player):
        host.say("too_late")
    else:
        _take_floor(host, line.text, player)


def advance(host: Host) -> bool:
    """Give the floor to a line that was typed ahead, once the question that it was meant for is open."""
    line, opening = host.dialogue.typed_ahead, host.opening
    if not (line and opening and opening.open) or host.prompt or host.speech.playing or host.speech.script:
        return False
    host.dialogue = replace(host.dialogue, typed_ahead=None)
    _take_floor(host, line.text, player_called(line.player or "", host.table.people))
    return True


def _take_floor(host: Host, text: str, player: str | None) -> None:
    """A typed line is an utterance that starts and ends now."""
    focus, said = refocus(host), Utterance(host.next_id(), host.now, Heard.exactly(text))
    turn = Turn(Onset(said.id, host.now, focus.id, player), focus, result=said, typed=True)
    host.floor = host.floor.joined(turn)


def _too_late(host: Host, line: Typed, player: str | None) -> bool:
    """Whether a line answers a question that has gone, and so must not be charged to the next."""
    now, focus = host.opening, host.listening.focus(line.listening)
    if now is None or host.prompt:
        return False
    if focus and focus.opening and focus.opening.key != now.key:
        return attempt_rule(host, focus.opening)(line.text).kind not in ("ignore", "command")
    # A line that was queued may be a script's, so only one that plainly belongs to the last race is late.
    last = next(reversed(host.ledger.rulings(host.match)), None) if line.ahead else None
    if last is None or not (last.race and last.counts) or player == last.attempt.player:
        return False
    before, after = (attempt_rule(host, opening)(line.text).kind for opening in (last.opening, now))
    return before == "accept" and after not in ("accept", "command")


def pressed(host: Host, button: Pressed) -> None:
    name, players = button.command, host.table.players
    player = find_player(button.player or "", players)
    if name in ("buzz", "claim") and player and host.form.takes_player:
        host.dialogue = host.dialogue.answered(Said.choosing(player, player))
    elif name == "buzz" and player:
        host.floor = host.floor.buzzed(player, host.now if button.at is None else button.at)
    elif name not in ("buzz", WAKE):
        game = button.about if name == "resume" else None
        about = None if game else find_player(button.about or "", players)
        obeying.obey(host, PendingCommand(Command(name, about, game, player), player, button.entry))
