"""A pause belongs to the table: one that it asked for ends only when it says so."""

from dataclasses import replace

from voicegm.core.moves import Command
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import Paused, StillThere
from voicegm.host.floor import turns
from voicegm.host.match import playing
from voicegm.host.script import speaking
from voicegm.host.state import Host, Pause


def start(host: Host, line: str = "paused") -> None:
    host.pause = replace(host.pause, wanted=True)
    announce(host, line)


def doze(host: Host) -> None:
    """Nobody has spoken for several rounds."""
    start(host, "dozing")
    if host.venue.shelf:
        check_in(host)


def check_in(host: Host) -> None:
    asking.withdraw(host, Paused)
    asking.ask(host, StillThere(), speaking.words(host, "still_there"))


def cannot_save(host: Host, error: str) -> None:
    """No score is announced that is not on disk, unless the table says so."""
    host.pause = replace(host.pause, unsaved=error)
    announce(host)


def cannot_hear(host: Host, why: str) -> None:
    host.pause = replace(host.pause, deaf=why)
    turns.clear(host)
    if host.table.asleep:
        speaking.say(host, "refused", reason=why)
    else:
        announce(host)


def can_hear(host: Host) -> None:
    if host.pause.deaf:
        speaking.say(host, "hearing_again")
        host.pause = replace(host.pause, deaf="")
        if host.pause and not host.table.asleep:
            announce(host)
        else:
            end(host)


def announce(host: Host, line: str = "still_paused") -> None:
    """Say why play waits, and listen for "resume"."""
    pause = host.pause
    asking.withdraw(host, Paused | StillThere)
    speaking.hush(host)
    line = "not_saved" if pause.unsaved else "refused" if pause.deaf else line
    asking.ask(host, Paused(), speaking.words(host, line, reason=pause.unsaved or pause.deaf))
    if host.in_play and not pause.unsaved:
        host.match = replace(host.current, unsaved=True)  # With the clock as it stands.


def end(host: Host, *, forgo_saving: bool = False) -> None:
    forget(host)
    if forgo_saving:
        host.saves = replace(host.saves, forgone=True)
    if host.match:
        host.match = replace(host.match, quiet_rounds=0, spoken=True, unsaved=True)
    if host.in_play and not host.speech.script and not host.prompt:
        playing.play(host, Command("repeat"))


def forget(host: Host) -> None:
    host.pause = Pause()
    asking.withdraw(host, Paused | StillThere)
