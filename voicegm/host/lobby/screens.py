"""Whether the table can see the game."""

from dataclasses import replace

from voicegm.core.events import Watched
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import CanEveryoneSee
from voicegm.host.match import playing
from voicegm.host.script import speaking
from voicegm.host.state import Host


def watched(host: Host, event: Watched) -> None:
    host.table = replace(host.table, screen=event.screen, only_microphones=event.listening)
    playing.update_setup(host)


def ask_about_sight(host: Host) -> None:
    """A page that listens may lie face down, so the host asks, once, before it stops describing."""
    table = host.table
    if table.screen and table.only_microphones and table.can_see is None and host.box and host.box.pictures:
        host.table = replace(table, can_see=False)
        asking.ask(host, CanEveryoneSee(), speaking.words(host, "can_see"))


def sight_given(host: Host, *, can_see: bool) -> None:
    host.table = replace(host.table, can_see=can_see)
    playing.update_setup(host)
