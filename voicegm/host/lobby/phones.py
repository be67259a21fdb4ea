"""Phones that take a player's seat, and lose it. The game never waits for one."""

from dataclasses import replace

from voicegm.core.events import Seated
from voicegm.host.lobby import roll_call, welcome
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
    table = host.table
    player = player or find_player(event.player, table.phones)
    if player is None or event.connected == (player in table.phones):
        return
    host.publish("seat", player=player, connected=event.connected)
    others = tuple(name for name in table.phones if name != player)
    host.table = replace(table, phones=(*others, player) if event.connected else others)
    missed = table.phones_missed
    if event.connected and speaking.unsay(host, "phone_lost", name=player):
        host.table = replace(host.table, phones_missed=tuple(name for name in missed if name != player))
    elif not event.connected and host.in_play and player in table.players and player not in missed:
        host.table = replace(host.table, phones_missed=(*missed, player))
        speaking.say(host, "phone_lost", name=player)
