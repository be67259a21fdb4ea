"""Phones that take a player's seat, and lose it. The game never waits for one."""

from dataclasses import replace

from voicegm.core.events import Seated
from voicegm.host.lobby import seating
from voicegm.host.play import playing
from voicegm.host.script.speech import line
from voicegm.host.state import Asleep, Host
from voicegm.host.table import regulars
from voicegm.interpret.names import find_player


def seated(host: Host, event: Seated) -> None:
    player = find_player(event.player, host.table.players)
    if event.connected and player is None:
        with playing.changing(host, "seats"):
            if (player := seating.seat(host, event.player)) and not isinstance(host.phase, Asleep):
                host.say("joined", name=player)
        seating.seats_changed(host)
    if player and event.animal is not None:
        host.memory = regulars.updated(host.memory, player, animal=event.animal)
    player = player or find_player(event.player, host.table.phones)
    if player is None or not connect(host, player, event.connected):
        return
    remark, without_it = f"phone:{player}", host.speech.without(line("phone_lost", name=player))
    if event.connected and without_it != host.speech:
        # The phone is back before the host could mention it.
        told = tuple(each for each in host.table.told if each != remark)
        host.speech, host.table = without_it, replace(host.table, told=told)
    elif not event.connected and host.in_play and player in host.table.players and host.first_time(remark):
        host.say("phone_lost", name=player)


def connect(host: Host, player: str, connected: bool) -> bool:
    """Note whether the player's phone is connected, and return whether that is news."""
    phones = host.table.phones
    if connected == (player in phones):
        return False
    host.publish("seat", player=player, connected=connected)
    others = tuple(name for name in phones if name != player)
    host.table = replace(host.table, phones=(*others, player) if connected else others)
    return True
