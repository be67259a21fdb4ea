"""A shout from each player teaches the host their voices, at the roll call or between two rounds."""

from collections.abc import Sequence
from dataclasses import replace

from voicegm.host.dialogue.questions import OfferShouts, VoiceCheck
from voicegm.host.dialogue.said import Said
from voicegm.host.state import Host
from voicegm.host.table import regulars

_KNOWN_AT_ROLL_CALL, _KNOWN_IN_PLAY = 4.0, 1.0
"""With this many seconds of a player's voice on file, the host does not ask them to shout."""


def at_roll_call(host: Host) -> None:
    players = host.table.players
    _call(host, [p for p in players if regulars.seconds_heard(host.memory, p) < _KNOWN_AT_ROLL_CALL])


def offer(host: Host) -> None:
    """A table that skipped the roll call, and now shouts all at once, is offered the check once."""
    if (
        host.table.crowded
        and host.venue.live
        and not host.prompt
        and _unknown(host)
        and host.first_time("shouts")
    ):
        host.ask(OfferShouts(), "offer_shouts")


def offer_accepted(host: Host) -> None:
    _call(host, _unknown(host))


def shouted(host: Host, players: Sequence[str], said: Said | None) -> None:
    """Silence ends the check."""
    if said:
        host.memory = regulars.with_voice(host.memory, players[0], said.voice)
        _call(host, players[1:], "voice_next")


def tell_of_voices(host: Host) -> None:
    """Say once, and not in the middle of a round, that voice prints are being kept."""
    memory = host.memory
    kept = host.venue.remember_voices and memory.keep_voices
    if kept and not memory.told_of_voices and any(each.voices for each in memory.regulars.values()):
        host.memory = replace(memory, told_of_voices=True)
        host.say("voices_kept")


def _call(host: Host, players: Sequence[str], line: str = "voice_check") -> None:
    if players:
        host.ask(VoiceCheck(tuple(players)), line, name=players[0])


def _unknown(host: Host) -> list[str]:
    table = host.table
    unheard = (p for p in table.players if regulars.seconds_heard(host.memory, p) < _KNOWN_IN_PLAY)
    return [player for player in unheard if player not in (*table.phones, *table.forgotten)]
