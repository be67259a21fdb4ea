"""What a request's handler asks before it acts. The reply brings the request back, completed."""

from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import AreYouSure, AskGrownUp, WhichPlayer
from voicegm.host.requests.request import TableRequest
from voicegm.host.script import speaking
from voicegm.host.state import Host
from voicegm.interpret.names import find_player
from voicegm.interpret.replies import ME


def player_for(host: Host, request: TableRequest, line: str, otherwise: str | None = None) -> str | None:
    """Whom the request is about, or None while the host asks."""
    named = request.order.player
    player = request.speaker if named == ME else named or otherwise
    if player is None and host.table.players:
        asking.ask(host, WhichPlayer(request), speaking.words(host, line))
    elif player is None:
        speaking.say(host, "no_game")
    return player


def confirmed(host: Host, request: TableRequest, line: str, **slots: object) -> bool:
    """False while the host asks."""
    if not request.confirmed:
        asking.ask(host, AreYouSure(request), speaking.words(host, line, **slots))
    return request.confirmed


def allowed(host: Host, request: TableRequest) -> bool:
    """Where only a grown-up overrules, False while the host checks with them."""
    grown_up = find_player(host.table.grown_up or "", host.table.players)
    if grown_up is None or request.allowed or request.speaker == grown_up:
        return True
    asking.ask(host, AskGrownUp(request, grown_up), speaking.words(host, "ask_grown_up", name=grown_up))
    return False
