"""Commands about who is at the table."""

from dataclasses import replace

from voicegm.core.wordings import listed
from voicegm.host.commands import clarifying
from voicegm.host.dialogue.questions import NextName, WhichName
from voicegm.host.dialogue.said import PendingCommand, Said
from voicegm.host.lobby import seating, starting
from voicegm.host.play import playing
from voicegm.host.state import Host
from voicegm.interpret.meaning import ME


def add(host: Host, pending: PendingCommand, introduction: Said | None = None) -> None:
    name, box = pending.command.player, host.box
    if box and len(host.table.players) >= box.seats[-1]:
        host.say("seats", title=box.title, fewest=box.seats[0], most=box.seats[-1])
    elif introduction is None and name in (None, ME):
        host.ask(WhichName(pending), "new_name")
    else:
        with playing.changing(host, "seats"):
            seated = (
                seating.introduce(host, introduction) if introduction else [seating.seat(host, name or "")]
            )
            if names := listed(list(filter(None, seated))):
                host.say("joined", name=names)
                seating.seats_changed(host)
                if box and host.match:
                    starting.read_house_rules(host, box)


def drop(host: Host, pending: PendingCommand) -> None:
    box, players = host.box, host.table.players
    # During the roll call a table may be too small, since more names can follow.
    if box and len(players) <= box.seats[0] and not isinstance(host.question, NextName):
        host.say("seats", title=box.title, fewest=box.seats[0], most=box.seats[-1])
    elif not (player := clarifying.player_for(host, pending, "who_leaves")):
        return
    elif not host.in_play or clarifying.confirmed(host, pending, "confirm_drop", name=player):
        host.say("left", name=player)
        with playing.changing(host, "seats"):
            host.table = replace(host.table, players=tuple(name for name in players if name != player))
        seating.seats_changed(host)


def rename(host: Host, pending: PendingCommand) -> None:
    """At the roll call, a correction that names nobody is of the name that was taken last."""
    last = host.table.players[-1:] if isinstance(host.question, NextName) else ()
    if player := clarifying.player_for(host, pending, "who_are_you", pending.asker or next(iter(last), None)):
        seating.rename(host, player, str(pending.command.value))
