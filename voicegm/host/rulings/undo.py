"""Undo takes back the ledger's last entry, whatever it is."""

from voicegm.core.memory import Entry
from voicegm.core.moves import Resumed
from voicegm.core.wordings import listed
from voicegm.host.dialogue import asking
from voicegm.host.dialogue.questions import AboutAttempt
from voicegm.host.lobby import options, table, welcome
from voicegm.host.match import playing
from voicegm.host.requests.request import TableRequest
from voicegm.host.rulings import corrections, ledger
from voicegm.host.script import speaking
from voicegm.host.state import Host


def undo(host: Host, request: TableRequest) -> None:
    entries = host.ledger.entries
    if not entries or request.entry not in (None, entries[-1].id):
        speaking.say(host, "nothing_to_undo" if not entries else "undone_already")
        return
    entry = ledger.take_last(host)
    replayed = entry.state is not None and entry.kind != "held"
    if replayed:
        playing.rewind(host, entry)
    elif entry.kind == "held":
        asking.withdraw(host, AboutAttempt)
    _restore(host, entry)
    if replayed:
        playing.play(host, Resumed())
    playing.update_setup(host)
    playing.report_score(host)


def _restore(host: Host, entry: Entry) -> None:
    """Put back what the entry changed outside the game, and say what was undone."""
    if entry.kind == "seats" and entry.setup:
        table.seat(host, entry.setup.players)
        speaking.say(host, "undone_seats", players=listed(entry.setup.players))
        welcome.seats_changed(host)
    elif entry.kind == "rules" and entry.setup and host.box:
        before, now = entry.setup.options, table.setup(host).options
        changed = {key: before.get(key) for key in {**before, **now} if before.get(key) != now.get(key)}
        table.choose(host, changed)
        speaking.say(host, "undone_rules", rules=options.describe_all(host.box, changed, before))
    elif entry.corrects:
        for ruling in ledger.rulings(host):
            if ruling.id == entry.corrects:
                corrections.teach(host, ruling, ruling.attempt)
        speaking.say(host, "undone_correction")
    elif entry.attempt:
        speaking.say(host, "undone_ruling", ruling=corrections.described(entry.attempt))
    else:
        speaking.say(host, "undone")
