"""Requests about who is at the table."""

from voicegm.core.moves import Command
from voicegm.core.wordings import listed
from voicegm.host.dialogue import asking, clarifying
from voicegm.host.dialogue.questions import NewName, NextName
from voicegm.host.floor.said import Said
from voicegm.host.lobby import regulars, roll_call, table, welcome
from voicegm.host.requests.request import TableRequest
from voicegm.host.rulings import ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host
from voicegm.interpret.replies import ME, NEW_NAMES


def add(host: Host, request: TableRequest) -> None:
    name = request.order.player
    if host.box is None:
        speaking.say(host, "no_game")
    elif len(host.table.players) >= host.box.seats[-1]:
        _tell_seats(host)
    elif name in (None, ME):
        asking.ask(host, NewName(), speaking.words(host, "new_name"))
    else:
        with ledger.changing(host, "seats"):
            _greet(host, list(filter(None, [roll_call.seat_one(host, name or "")])))


def introduced(host: Host, said: Said | None) -> None:
    if said and said.verdict.answer == NEW_NAMES:
        with ledger.changing(host, "seats"):
            _greet(host, roll_call.seat(host, said))


def _greet(host: Host, seated: list[str]) -> None:
    if seated:
        speaking.say(host, "joined", name=listed(seated))
        welcome.seats_changed(host)


def drop(host: Host, request: TableRequest) -> None:
    if _needs_everyone(host):
        _tell_seats(host)
    elif not (player := clarifying.player_for(host, request, "who_leaves")):
        return
    elif not host.in_play or clarifying.confirmed(host, request, "confirm_drop", name=player):
        speaking.say(host, "left", name=player)
        with ledger.changing(host, "seats"):
            table.seat(host, (name for name in host.table.players if name != player))
        welcome.seats_changed(host)


def ask_to_leave(host: Host, player: str) -> None:
    if player in host.table.players:
        request = TableRequest(Command("drop", player), player, certain=True)
        clarifying.confirmed(host, request, "leaving_too", name=player)


def _needs_everyone(host: Host) -> bool:
    """During the roll call a table may be too small, since more names can follow."""
    fewest = host.box.seats[0] if host.box and not isinstance(host.question, NextName) else 0
    return len(host.table.players) <= fewest


def _tell_seats(host: Host) -> None:
    if box := host.box:
        speaking.say(host, "seats", title=box.title, fewest=box.seats[0], most=box.seats[-1])


def forget(host: Host, request: TableRequest) -> None:
    """Anyone may be forgotten at their own wish. For someone else, the grown-up is asked."""
    someone_else = request.order.player not in (None, ME, request.speaker)
    if someone_else and not clarifying.allowed(host, request):
        return
    if player := clarifying.player_for(host, request, "who_are_you", request.speaker):
        regulars.forget(host, player)
        speaking.say(host, "forgotten", name=player)


def name_grown_up(host: Host, request: TableRequest) -> None:
    if request.order.name == "no_grown_up":
        table.name_grown_up(host, None)
        speaking.say(host, "no_grown_up")
    elif player := clarifying.player_for(host, request, "who_are_you"):
        table.name_grown_up(host, player)
        speaking.say(host, "grown_up", name=player)
