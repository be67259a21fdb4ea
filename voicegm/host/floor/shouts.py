"""A quick round of shouts, offered once to a table that skipped the roll call and now shouts all at once."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import OfferShouts, Shout
from voicegm.host.floor.said import Said
from voicegm.host.lobby import regulars
from voicegm.host.script import speaking
from voicegm.host.state import Host

_ENOUGH_SECONDS = 1.0


def note_crowd(host: Host) -> None:
    if host.floor.shouts == "unneeded" and host.venue.live and _unknown(host):
        host.floor = replace(host.floor, shouts="due")


def offer(host: Host) -> None:
    if host.floor.shouts == "due" and not host.prompt and _unknown(host):
        host.floor = replace(host.floor, shouts="offered")
        asking.ask(host, OfferShouts(), speaking.words(host, "offer_shouts"))


def offer_answered(host: Host, *, accepted: bool) -> None:
    if accepted:
        _call(host, _unknown(host), "voice_check")


def shouted(host: Host, players: Sequence[str], said: Said | None) -> None:
    """Silence ends the round."""
    if said:
        regulars.learn(host, players[0], said.voice)
        _call(host, players[1:], "voice_next")


def _call(host: Host, players: Sequence[str], line: str) -> None:
    if players:
        asking.ask(host, Shout(tuple(players)), speaking.words(host, line, name=players[0]))


def _unknown(host: Host) -> list[str]:
    table = host.table
    return [
        player
        for player in table.players
        if player not in (*table.phones, *table.forgotten)
        and sum(voice.seconds for voice in regulars.prints_of(host, player)) < _ENOUGH_SECONDS
    ]
