"""The ledger: every ruling, correction and change of seats or rules, each with the game as it was before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from voicegm.core.game import Opening
from voicegm.core.memory import LedgerEntry
from voicegm.core.moves import Attempt
from voicegm.core.verdict import Verdict
from voicegm.core.view import HeardView
from voicegm.host.dialogue.said import Said
from voicegm.host.match.match import Match

DEPTH = 20
_UNHEARD = Attempt(Verdict("reject", "", "no answer was heard"))


@dataclass(frozen=True)
class Ruling:
    """An attempt as it stands now, or a question or part that closed without one."""

    first: LedgerEntry
    latest: LedgerEntry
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
        return self.latest.kind in ("play", "joined") and self.attempt.verdict.kind == "accept"

    @property
    def race(self) -> bool:
        return self.opening.player is None

    @property
    def holders(self) -> tuple[str, ...]:
        """The players who are known for certain to have given it, or to have claimed it."""
        attempt = self.attempt
        return self.latest.claimants or ((attempt.player,) if attempt.player and attempt.certain else ())

    @property
    def corrections(self) -> tuple[str, ...]:
        """The commands that would change it. A verdict that is not a plain yes or no can go either way."""
        if self.counts:
            return ("not_counts", "claim") if self.race else ("not_counts",)
        return ("counts",) if self.attempt.verdict.kind in ("reject", "ignore") else ("counts", "not_counts")


@dataclass(frozen=True)
class Ledger:
    entries: tuple[LedgerEntry, ...] = ()
    issued: int = 0
    """The last id given out. Undo does not free one."""
    heard: HeardView | None = None
    """The last words made out, table talk included."""
    passed_over: Said | None = None
    """Words since the last entry that may have been an answer, but were taken for talk or were unclear."""
    utterances: Mapping[int, int] = field(default_factory=dict)
    """By entry: the id of the utterance that it rules on."""

    def with_entry(self, entry: LedgerEntry, utterance: int | None = None) -> "Ledger":
        """An entry that already has an id replaces the one that was held under it."""
        held = next((each for each in self.entries if each.id == entry.id), entry)
        entry = replace(entry, id=entry.id or self.issued + 1, taught=entry.taught or held.taught)
        entries = (*(each for each in self.entries if each.id != entry.id), entry)[-DEPTH:]
        spoken = {**self.utterances, **({} if utterance is None else {entry.id: utterance})}
        spoken = {each.id: spoken[each.id] for each in entries if each.id in spoken}
        return Ledger(entries, max(self.issued, entry.id), self.heard, None, spoken)

    def without_last(self) -> "Ledger":
        return replace(self, entries=self.entries[:-1], heard=None, passed_over=None)

    def restarted(self, entries: Sequence[LedgerEntry] = ()) -> "Ledger":
        """For a new game, or for a saved one, whose entries may have no ids."""
        issued = max([self.issued, *(entry.id for entry in entries)])
        numbered = (replace(each, id=each.id or issued + place) for place, each in enumerate(entries, 1))
        return Ledger(tuple(numbered), issued + len(entries))

    def rulings(self, match: Match | None) -> list[Ruling]:
        """Those of this round and the last that no correction has erased, oldest first."""
        if match is None:
            return []
        rules, oldest = match.rules, match.round - 1
        recent = [pair for pair in _standing(self.entries) if rules.round(pair[0].state) >= oldest]
        openings = [rules.opening(first.state) for first, _ in recent]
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


def _standing(entries: Sequence[LedgerEntry]) -> list[tuple[LedgerEntry, LedgerEntry]]:
    """Each entry of play with its latest correction. A correction erases what followed the entry."""
    pairs: list[tuple[LedgerEntry, LedgerEntry]] = []
    for entry in entries:
        if entry.corrects:
            place = next((at for at, (first, _) in enumerate(pairs) if first.id == entry.corrects), None)
            pairs = [] if place is None else [*pairs[:place], (pairs[place][0], entry)]
        elif entry.kind not in ("seats", "rules"):
            pairs.append((entry, entry))
    return pairs


def _moves_on(entry: LedgerEntry, same_opening: bool) -> bool:
    if entry.kind in ("held", "reply"):
        return False
    return not same_opening or (entry.kind == "play" and entry.attempt is None)
