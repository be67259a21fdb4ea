"""Requests that move play on, hold it or end it."""

from voicegm.core.memory import EntryKind
from voicegm.core.moves import Command
from voicegm.host.dialogue import asking, clarifying
from voicegm.host.dialogue.questions import Attention, InRound
from voicegm.host.lobby import leaving, welcome
from voicegm.host.match import pause, saving
from voicegm.host.requests.request import TableRequest
from voicegm.host.rulings import ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host


def game_move(host: Host, request: TableRequest, kind: EntryKind = "play") -> None:
    if host.pause:
        asking.repeat(host)
    elif not host.in_play:
        speaking.say(host, "no_game")
    else:
        ledger.play(
            host,
            Command(request.order.name, speaker=request.speaker if request.certain else None),
            kind,
            asked=True,
        )


def give_up(host: Host, request: TableRequest) -> None:
    """Of the open question or part, or else of the host's own question."""
    if host.prompt and not host.pause and not (isinstance(host.question, InRound) and host.opening):
        asking.close(host, None)
    else:
        game_move(host, request, "lapse")


def attention(host: Host, _: TableRequest | None = None, line: str = "attention") -> None:
    """Someone said "game master", and nothing clear after it. Hold everything for their request."""
    asking.withdraw(host, Attention)
    speaking.hush(host)
    asking.ask(host, Attention(), speaking.words(host, line))


def pause_play(host: Host, _: TableRequest) -> None:
    pause.start(host)


def resume(host: Host, _: TableRequest) -> None:
    if host.pause:
        pause.end(host)
    elif host.match is None and host.saves.shelved:
        saving.resume(host, *host.saves.shelved)
    else:
        speaking.say(host, "not_paused")


def quit_game(host: Host, request: TableRequest) -> None:
    if not host.in_play or clarifying.confirmed(host, request, "confirm_quit"):
        leaving.leave(host)


def new_game(host: Host, request: TableRequest) -> None:
    if not host.in_play or clarifying.confirmed(host, request, "confirm_new_game"):
        saving.shelve(host)
        welcome.game_chosen(host, None)
