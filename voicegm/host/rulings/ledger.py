"""The ledger: every ruling, correction and change of seats or rules, each with the game as it was before."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from voicegm.core.game import Opening
from voicegm.core.memory import Entry, EntryKind
from voicegm.core.moves import Attempt, Disputed, Move
from voicegm.core.verdict import Verdict, VerdictKind
from voicegm.core.view import HeardView
from voicegm.host.floor.said import Said
from voicegm.host.lobby import table
from voicegm.host.match import playing, timing
from voicegm.host.state import Host, Ledger

DEPTH = 20
_UNHEARD = Attempt(Verdict("reject", "", "no answer was heard"))


@dataclass(frozen=True)
class Ruling:
    """An attempt as it stands now, or a question or part that closed without one."""

    first: Entry
    latest: Entry
    """The last correction, or else `first`."""
    opening: Opening
    played_on: bool
    """Correcting it would erase play that is no part of the same question."""

    @property
    def id(self) -> int:
        return self.first.id

    @property
    def attempt(self) -> Attempt:
        return self.latest.attempt or _UNHEARD

    @property
    def counts(self) -> bool:
        return self.latest.kind == "play" and self.attempt.verdict.kind == "accept"

    @property
    def race(self) -> bool:
        return self.opening.player is None


def rulings(host: Host) -> list[Ruling]:
    """Those of this round and the last that no correction has erased, oldest first."""
    if host.match is None:
        return []
    oldest = host.rules.round(host.match.state) - 1
    recent = [pair for pair in _standing(host.ledger.entries) if host.rules.round(pair[0].state) >= oldest]
    openings = [host.rules.opening(first.state) for first, _ in recent]
    found: list[Ruling] = []
    for place, ((first, latest), opening) in enumerate(zip(recent, openings, strict=True)):
        if opening is None or not (latest.attempt or latest.kind == "lapse"):
            continue
        if latest.kind == "lapse" and found and found[-1].opening == opening and not found[-1].counts:
            continue  # The refused attempt is what the table would mean.
        later = zip(recent[place + 1 :], openings[place + 1 :], strict=True)
        played_on = any(_moves_on(entry, other == opening) for (_, entry), other in later)
        found.append(Ruling(first, latest, opening, played_on))
    return found


def _standing(entries: Sequence[Entry]) -> list[tuple[Entry, Entry]]:
    """Each entry of play with its latest correction. A correction erases what followed the entry."""
    pairs: list[tuple[Entry, Entry]] = []
    for entry in entries:
        if entry.corrects:
            place = next((at for at, (first, _) in enumerate(pairs) if first.id == entry.corrects), None)
            pairs = [] if place is None else [*pairs[:place], (pairs[place][0], entry)]
        elif entry.kind not in ("seats", "rules"):
            pairs.append((entry, entry))
    return pairs


def _moves_on(entry: Entry, same_opening: bool) -> bool:
    if entry.kind in ("held", "reply"):
        return False
    return not same_opening or (entry.kind == "play" and entry.attempt is None)


def mark(host: Host, kind: EntryKind) -> Entry:
    """An entry for what is about to happen. Outside play it has no game to go back to."""
    seconds_left, warning = timing.reading(host)
    if kind in ("seats", "rules"):
        state = host.current.state if host.in_play else None
        return Entry(state, seconds_left, warning=warning, kind=kind, setup=table.setup(host))
    return Entry(host.current.state, seconds_left, warning=warning, kind=kind, setup=host.current.setup)


def add(host: Host, entry: Entry) -> int:
    """An entry that already has an id replaces the one that was held under it."""
    ledger = host.ledger
    entry = replace(entry, id=entry.id or ledger.issued + 1)
    entries = (*(each for each in ledger.entries if each.id != entry.id), entry)[-DEPTH:]
    host.ledger = replace(ledger, entries=entries, issued=max(ledger.issued, entry.id), unclear=None)
    return entry.id


def hold(host: Host, said: Said) -> Said:
    """Enter an attempt that the game has not been told of: it is barred, in doubt, or has no name yet."""
    entry = replace(mark(host, "held"), id=said.ruling, attempt=_attempt(said))
    return replace(said, ruling=add(host, entry))


def play_attempt(host: Host, said: Said, claimants: tuple[str, ...] = ()) -> None:
    attempt = _attempt(said)
    add(host, replace(mark(host, "play"), id=said.ruling, attempt=attempt, claimants=claimants))
    playing.play(host, Disputed(attempt.verdict, claimants) if claimants else attempt)


def _attempt(said: Said) -> Attempt:
    return Attempt(
        replace(said.verdict, doubt=None, player=None), said.player, said.certain, seconds=said.seconds
    )


def play(host: Host, move: Move, kind: EntryKind, *, asked: bool = False) -> None:
    """A move is entered if it changes the game, and a reply only if it changes the score."""
    if kind == "lapse":
        admit_unclear(host)
    entry, score = mark(host, kind), host.score
    if playing.play(host, move, asked=asked) and (kind != "reply" or host.score != score):
        add(host, entry)


@contextmanager
def changing(host: Host, kind: EntryKind) -> Iterator[None]:
    """Around a change of seats or rules: enters it, and tells the game."""
    entry = mark(host, kind)
    yield
    if table.setup(host) != entry.setup:
        add(host, entry)
        playing.update_setup(host)


def take_last(host: Host) -> Entry:
    *kept, last = host.ledger.entries
    host.ledger = replace(host.ledger, entries=tuple(kept), heard=None, unclear=None)
    return last


def reset(host: Host, entries: Sequence[Entry] = ()) -> None:
    """For a new game, or a saved one, whose entries may have no ids."""
    issued = max([host.ledger.issued, *(entry.id for entry in entries)])
    numbered = (replace(each, id=each.id or issued + place) for place, each in enumerate(entries, 1))
    host.ledger = Ledger(tuple(numbered), issued + len(entries))


def show(host: Host, text: str, verdict: VerdictKind, player: str | None = None) -> None:
    host.ledger = replace(host.ledger, heard=HeardView(host.next_id(), text, verdict, player))


def note_unclear(host: Host, said: Said | None) -> None:
    host.ledger = replace(host.ledger, unclear=said)


def admit_unclear(host: Host) -> None:
    """Unclear words become a ruling only once the table may want to change it."""
    if host.ledger.unclear and host.opening:
        hold(host, host.ledger.unclear)
