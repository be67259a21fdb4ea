"""A pause belongs to the table: one that it asked for ends only when it says so."""

from dataclasses import replace

from voicegm.core.moves import Command
from voicegm.host.dialogue.questions import NotSaved, Paused, StillThere
from voicegm.host.play import playing
from voicegm.host.state import Asleep, Host, Pause


def start(host: Host, line: str = "paused") -> None:
    host.pause = replace(host.pause, wanted=True)
    announce(host, line)


def check_in(host: Host) -> None:
    host.dialogue = host.dialogue.without(Paused)
    host.ask(StillThere(), "still_there")


def cannot_hear(host: Host, why: str) -> None:
    host.pause, host.floor = replace(host.pause, deaf=why), replace(host.floor, turns=())
    if isinstance(host.phase, Asleep):
        host.say("refused", reason=why)
    else:
        announce(host)


def can_hear(host: Host) -> None:
    if host.pause.deaf:
        host.say("hearing_again")
        host.pause = replace(host.pause, deaf="")
        (announce if host.pause and not isinstance(host.phase, Asleep) else end)(host)


def announce(host: Host, line: str = "still_paused") -> None:
    """Say why play waits, and listen for "resume"."""
    pause = host.pause
    host.dialogue, host.speech = host.dialogue.without(Paused | StillThere), host.speech.hushed()
    if pause.unsaved:
        host.ask(NotSaved(), "not_saved", reason=pause.unsaved)
    else:
        host.ask(Paused(), "refused" if pause.deaf else line, reason=pause.deaf)
        host.saves = replace(host.saves, written=None)  # Save again, with the clock as it stands.


def end(host: Host, *, forgo_saving: bool = False) -> None:
    host.pause, host.dialogue = Pause(), host.dialogue.without(Paused | StillThere)
    host.saves = replace(host.saves, written=None, forgone=forgo_saving or host.saves.forgone)
    playing.took_part(host)
    if host.in_play and not host.speech.script and not host.prompt:
        playing.play(host, Command("resume"))
