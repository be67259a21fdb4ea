"""Undo takes back the ledger's last entry, whatever it is."""

from dataclasses import replace

from voicegm.core.memory import LedgerEntry
from voicegm.core.moves import Resumed
from voicegm.core.wordings import listed
from voicegm.host.commands.corrections import described
from voicegm.host.dialogue.questions import AboutAttempt
from voicegm.host.dialogue.said import PendingCommand
from voicegm.host.lobby import options, seating
from voicegm.host.play import playing
from voicegm.host.state import Host
from voicegm.host.table import regulars


def undo(host: Host, pending: PendingCommand) -> None:
    entries = host.ledger.entries
    if not entries or pending.entry not in (None, entries[-1].id):
        host.say("undone_already" if entries else "nothing_to_undo")
        return
    entry, host.ledger = entries[-1], host.ledger.without_last()
    replayed = entry.state is not None and entry.kind != "held"
    if replayed:
        playing.rewind(host, entry)
    elif entry.kind == "held":
        host.dialogue = host.dialogue.without(AboutAttempt)
    _restore(host, entry)
    if replayed:
        playing.play(host, Resumed())
    playing.update_setup(host)
    playing.report_score(host)


def _restore(host: Host, entry: LedgerEntry) -> None:
    """Put back what the entry changed outside the game, and say what was undone."""
    if entry.taught:
        host.memory = regulars.with_ruling(host.memory, entry.taught)
    if entry.kind == "seats" and entry.setup:
        host.table = replace(host.table, players=entry.setup.players)
        host.say("undone_seats" if entry.setup.players else "undone", players=listed(entry.setup.players))
        seating.seats_changed(host)
    elif entry.kind == "rules" and entry.setup and host.box:
        before, now = entry.setup.options, host.setup.options
        changed = {key: before.get(key) for key in {**before, **now} if before.get(key) != now.get(key)}
        playing.choose(host, changed)
        host.say("undone_rules", rules=options.describe_all(host.box, changed, before))
    elif entry.corrects:
        host.say("undone_correction")
    elif entry.attempt:
        host.say("undone_ruling", ruling=described(entry.attempt))
    else:
        host.say("undone")
