"""Going to sleep, and leaving."""

from dataclasses import replace

from voicegm.core.effects import Signal
from voicegm.host.dialogue import asking
from voicegm.host.match import saving
from voicegm.host.script import speaking
from voicegm.host.state import Host, Prompt


def wait_in_lobby(host: Host, prompt: Prompt) -> None:
    """After no reply, a host on the shelf goes back to sleep, and any other waits in silence."""
    if host.venue.shelf:
        leave(host)
    else:
        asking.wait_quietly(host, prompt)


def leave(host: Host) -> None:
    """Save, say goodbye, and then sleep or exit."""
    saved = host.in_play and not host.saves.forgone
    saving.shelve(host)
    if host.venue.shelf:
        host.emit(Signal("sleep"))
        speaking.say(host, "sleeping_saved" if saved else "sleeping")
        host.table = replace(
            host.table, asleep=True, game=None, players=(), series={}, can_see=None, phones_missed=()
        )
    else:
        speaking.say(host, "goodbye_saved" if saved else "goodbye")
        host.table = replace(host.table, leaving=True)
