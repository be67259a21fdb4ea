"""What a command's handler asks before it acts. The reply brings the command back, completed."""

from voicegm.host.dialogue.questions import AreYouSure, AskGrownUp, WhichName, WhichPlayer
from voicegm.host.dialogue.said import PendingCommand, Said
from voicegm.host.lobby import seating
from voicegm.host.state import Host, Lobby
from voicegm.interpret.meaning import ME
from voicegm.interpret.names import find_player, player_called

ALLOWED = "ask_grown_up"


def player_for(host: Host, pending: PendingCommand, line: str, otherwise: str | None = None) -> str | None:
    """Whom the command is about, or None while the host asks."""
    named, players = pending.command.player, host.table.players
    player = pending.asker if named == ME else named or otherwise
    if player is None and players:
        host.ask(WhichPlayer(pending), line)
    elif player is None:
        host.say("no_game")
    elif not (seated := player_called(player, host.table.people)):
        host.say("not_seated", name=player)
    else:
        return seated
    return None


def anyone_for(host: Host, pending: PendingCommand, line: str, otherwise: str | None = None) -> str | None:
    """The same, except that in the lobby someone who has not yet given their name gets a seat."""
    if not isinstance(host.phase, Lobby):
        return player_for(host, pending, line, otherwise)
    named = pending.command.player
    if (name := pending.asker if named == ME else named or otherwise) is None:
        host.ask(WhichName(pending), line)
        return None
    if not (player := player_called(name, host.table.players)):
        player = seating.seat(host, name)
        seating.seats_changed(host)
    return player


def confirmed(host: Host, pending: PendingCommand, line: str, **slots: object) -> bool:
    """False while the host asks."""
    if line not in pending.agreed:
        host.ask(AreYouSure(pending, line), line, **slots)
    return line in pending.agreed


def allowed(host: Host, about: PendingCommand | Said) -> bool:
    """Where only a grown-up overrules, this is False while the host checks with them."""
    grown_up = host.table.overruler
    asker = about.player if isinstance(about, Said) else about.asker
    if grown_up in (None, asker) or (isinstance(about, PendingCommand) and ALLOWED in about.agreed):
        return True
    host.ask(AskGrownUp(about), ALLOWED, name=grown_up)
    return False


def grown_up_agrees(host: Host, question: AskGrownUp, reply: Said | None) -> bool:
    """A yes counts only if it is known to be theirs. One who has no phone may say their name instead."""
    grown_up = host.table.overruler or ""
    has_phone = find_player(grown_up, host.table.phones)
    choice, speaker = (reply.verdict.answer, reply.player) if reply else (None, None)
    if choice in ("yes", grown_up) and speaker == grown_up:
        return True
    if choice == grown_up and speaker is None and not has_phone:
        return True
    if choice == "yes" and speaker is None and not question.insisting:
        line = "grown_up_phone" if has_phone else "grown_up_name"
        host.ask(AskGrownUp(question.about, insisting=True), line, name=grown_up)
    else:
        host.say("grown_up_only", name=grown_up)
    return False
