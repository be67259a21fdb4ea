"""Sending the game its moves, entering them in the ledger, and going back to an earlier entry."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from voicegm.core.effects import Attribute, Effect, Prepare, Publish
from voicegm.core.memory import EntryKind, LedgerEntry, WordRuling
from voicegm.core.moves import Changed, Move
from voicegm.core.script import Interrupt, Item, Line, RoundOver, Sound
from voicegm.core.wordings import Wordings
from voicegm.host.dialogue.questions import InRound
from voicegm.host.dialogue.said import Said
from voicegm.host.state import Host, Over, Playing
from voicegm.host.table import regulars
from voicegm.host.table.table import Changes


def play(host: Host, move: Move, *, asked: bool = False) -> bool:
    """Step the game, and say whether that changed it."""
    before = host.current.state
    host.current, script = host.current.after(move)
    changed = bool(host.current.state != before)
    if asked and not changed and all(isinstance(item, Line | Sound) for item in script):
        host.aside(script, host.venue.games[host.current.opened.game].lines, asked=True)
    else:
        enqueue(host, script, asked=asked)
    return changed


def enqueue(host: Host, script: Sequence[Item], *, asked: bool = False) -> None:
    if Interrupt() in script:
        host.speech, host.dialogue = host.speech.without_script(), host.dialogue.without(InRound)
    lines = host.venue.games[host.current.opened.game].lines
    queued = host.queued((item for item in script if item != Interrupt()), lines, asked=asked)
    host.speech = replace(host.speech, script=(*host.speech.script, *queued))


def prepare_stock(host: Host, lines: Wordings) -> None:
    """Have the lines that never change rendered when there is time."""
    fixed = (text for wordings in lines.values() for text in wordings if "{" not in text)
    host.emit(Prepare(tuple(host.voiced(text, lines) for text in fixed), soon=False))


def took_part(host: Host) -> None:
    if host.match:
        host.current = host.match.joined()


def once_saved(host: Host, *effects: Effect) -> None:
    host.saves = replace(host.saves, withheld=(*host.saves.withheld, *effects))


def report_score(host: Host) -> None:
    """Report a score that has changed out of turn. If that has ended a round, it is reported only here."""
    if RoundOver() in host.speech.items:
        host.speech, host.current = host.speech.without(RoundOver()), host.current.round_ended()
    if host.match:
        others = (e for e in host.saves.withheld if not (isinstance(e, Publish) and e.type == "score"))
        score = Publish("score", {**host.round_field, **host.match.score})
        host.saves = replace(host.saves, withheld=(*others, score))


def next_entry(host: Host, kind: EntryKind) -> LedgerEntry:
    """An entry for what is about to happen. Outside play, a change has no game to go back to."""
    change = kind in ("seats", "rules")
    if change and not host.in_play:
        return LedgerEntry(None, None, kind=kind, setup=host.setup)
    match = host.current
    seconds_left, warning = match.clock_reading(host.speech.items, host.now)
    setup = host.setup if change else match.setup
    return LedgerEntry(match.state, seconds_left, warning=warning, kind=kind, setup=setup)


def enter(host: Host, said: Said, entry: LedgerEntry) -> Said:
    """Enter an attempt, in place of the entry under which it may have been held."""
    host.ledger = host.ledger.with_entry(replace(entry, id=said.ruling, attempt=said.attempt), said.utterance)
    if said.utterance is not None and said.player:
        host.emit(Attribute(said.utterance, said.player))
    return replace(said, ruling=host.ledger.entries[-1].id)


def hold(host: Host, said: Said, taught: WordRuling | None = None) -> Said:
    """Enter an attempt that the game has not been told of: it is barred, in doubt, or has no name yet."""
    return enter(host, said, replace(next_entry(host, "held"), taught=taught))


def admit_passed_over(host: Host) -> None:
    """Words that were passed over become a ruling only once the table may want to change it."""
    if host.ledger.passed_over and host.opening:
        hold(host, host.ledger.passed_over)


def play_and_enter(host: Host, move: Move, kind: EntryKind, *, asked: bool = False) -> None:
    """A move is entered if it changes the game, and a reply only if it changes the score."""
    if kind == "lapse":
        admit_passed_over(host)
    entry, score = next_entry(host, kind), host.current.score
    if play(host, move, asked=asked) and (kind != "reply" or host.current.score != score):
        host.ledger = host.ledger.with_entry(entry)


@contextmanager
def changing(host: Host, kind: EntryKind) -> Iterator[None]:
    """Goes around a change of seats or rules, enters it, and tells the game."""
    entry = next_entry(host, kind)
    yield
    if host.setup != entry.setup:
        host.ledger = host.ledger.with_entry(entry)
        update_setup(host)


def choose(host: Host, changes: Changes, game: str | None = None) -> None:
    """Set options for now and for another day, of the chosen game unless another is named."""
    game = game or host.table.game or ""
    host.table = host.table.choosing(game, changes)
    host.memory = regulars.with_options(host.memory, host.venue.games, game, changes)


def change_rules(host: Host, changes: Changes) -> None:
    with changing(host, "rules"):
        choose(host, changes)


def update_setup(host: Host) -> None:
    """Tell the game if players, options or the screen have changed."""
    if host.in_play and (setup := host.setup) != host.current.setup:
        score = host.current.score
        play(host, Changed(setup))
        if host.current.score != score:
            report_score(host)


def rewind(host: Host, entry: LedgerEntry) -> None:
    """Go back to just before an entry, even if the game has ended. The caller gets play going again."""
    if isinstance(over := host.phase, Over):
        for player, then in over.records.items():
            host.memory = regulars.updated(
                host.memory, player, games=then.games, wins=then.wins, streak=then.streak
            )
        series = {player: wins - (player in over.winners) for player, wins in host.table.series.items()}
        host.table = replace(host.table, series=series)
    host.speech, host.dialogue = host.speech.giving_way().without_script(), host.dialogue.without()
    host.floor = replace(host.floor, turns=())
    host.phase = Playing(host.current.before(entry))
