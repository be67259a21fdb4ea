"""Phones that take a player's seat, and lose it. The game never waits for one."""

from dataclasses import replace

from voicegm.core.events import Seated
from voicegm.host.lobby import roll_call, table, welcome
from voicegm.host.requests import seats
from voicegm.host.rulings import ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host
from voicegm.interpret.names import find_player


def seated(host: Host, event: Seated) -> None:
    player = find_player(event.player, host.table.players)
    if event.connected and player is None:
        with ledger.changing(host, "seats"):
            if (player := roll_call.seat_one(host, event.player)) and not host.table.asleep:
                speaking.say(host, "joined", name=player)
        welcome.seats_changed(host)
    player = player or find_player(event.player, host.table.phones)
    if player is None or not _connect(host, player, event.connected):
        return
    missed = host.table.phones_missed
    if event.connected and speaking.unsay(host, "phone_lost", name=player):
        host.table = replace(host.table, phones_missed=tuple(name for name in missed if name != player))
    elif not event.connected and host.in_play and player in host.table.players and player not in missed:
        host.table = replace(host.table, phones_missed=(*missed, player))
        speaking.say(host, "phone_lost", name=player)


def left_seat(host: Host, player: str) -> None:
    _connect(host, player, False)
    seats.ask_to_leave(host, player)


def renamed(host: Host, player: str, name: str) -> None:
    """The new name takes the old one's place and rules."""
    with ledger.changing(host, "seats"):
        table.rename(host, player, name)
    _connect(host, player, False)
    speaking.say(host, "renamed", name=name)
    welcome.seats_changed(host)


def _connect(host: Host, player: str, connected: bool) -> bool:
    """Note whether the player's phone is connected, and return whether that is news."""
    phones = host.table.phones
    if connected == (player in phones):
        return False
    host.publish("seat", player=player, connected=connected)
    others = tuple(name for name in phones if name != player)
    host.table = replace(host.table, phones=(*others, player) if connected else others)
    return True
