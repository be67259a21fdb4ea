"""Typed lines and pressed buttons."""

from voicegm.core.events import Pressed, Typed
from voicegm.core.moves import Command
from voicegm.core.wordings import listed
from voicegm.host.dialogue import asking
from voicegm.host.floor import turns
from voicegm.host.listening.focus import attempt_rule
from voicegm.host.lobby import welcome
from voicegm.host.requests import obeying
from voicegm.host.requests.request import TableRequest
from voicegm.host.rulings import ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host
from voicegm.interpret.meanings import WAKE
from voicegm.interpret.names import find_player, player_called
from voicegm.interpret.replies import ME


def typed(host: Host, line: Typed) -> None:
    player = player_called(line.player or "", host.table.players)
    if line.player and not player and host.match and not asking.open_form(host).new_names:
        speaking.say(host, "unknown_player", name=line.player, players=listed(host.table.players))
    elif _too_late(host, line, player):
        speaking.say(host, "too_late")
    else:
        turns.typed(host, line.text, player, host.listening.focuses[-1])


def _too_late(host: Host, line: Typed, player: str | None) -> bool:
    """Whether a line answers a question that has gone, and so must not be charged to the next."""
    now = host.opening
    if now is None or host.prompt:
        return False
    then = next((focus.opening for focus in host.listening.focuses if focus.id == line.listening), None)
    if then and then.key != now.key:
        return attempt_rule(host, then)(line.text).kind not in ("ignore", "command")
    # A line that was queued may be a script's, so only one that plainly belongs to the last race is late.
    last = next(reversed(ledger.rulings(host)), None) if line.ahead else None
    if last is None or not (last.race and last.counts) or player == last.attempt.player:
        return False
    before, after = (attempt_rule(host, opening)(line.text).kind for opening in (last.opening, now))
    return before == "accept" and after not in ("accept", "command")


def pressed(host: Host, button: Pressed) -> None:
    command, player = button.command, find_player(button.player or "", host.table.players)
    if host.table.asleep:
        if command == WAKE:
            welcome.wake(host)
    elif command in ("buzz", "claim") and player and ME in asking.open_form(host).choices:
        asking.choose(host, player, player)
    elif command == "buzz":
        if player:
            turns.buzz(host, player, host.now if button.at is None else button.at)
    elif command != WAKE:
        obeying.obey(host, TableRequest(Command(command), player, player is not None, button.entry))
