"""Pools the chances of texts and their meanings by what the host would do about them."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Literal

from voicegm.core.moves import Command
from voicegm.core.speech import Heard
from voicegm.core.verdict import Verdict
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.meaning import Answer, Embedder, Introduction, Meaning, Players, Talk
from voicegm.interpret.meanings import Situation, WakeRule, meanings
from voicegm.interpret.replies import as_verdict

Kind = Literal["win", "miss", "doubt", "change", "remark", "name", "talk"]
"""The first three are answers: a `doubt` is one that its referee wants to ask about. A `change` is a command
that alters the game, and a `remark` is any other command or a reply. A `name` is given at the roll call."""

_MOST_ENCODED = 3
"""The sentence encoder reads only this many of the likeliest texts, to keep a verdict quick."""
_ANSWERS: dict[str, Kind] = {"reject": "miss", "ask": "doubt", "ignore": "talk"}
_CORRECTIONS = ("no ", "nope ", "wait ", "sorry ", "i mean ", "actually ", "or ")


@dataclass(frozen=True)
class Outcome:
    """Texts and meanings that the host would treat alike. On a wrong face, camel and llama are one win."""

    kind: Kind
    meaning: Meaning
    verdict: Verdict
    """This and `meaning` belong to the likeliest of the texts."""
    chance: float
    said: float
    """The chance that one of the texts was said, whatever was meant by it."""


@dataclass(frozen=True)
class Chances:
    """Everything that one person's turn may have been."""

    outcomes: tuple[Outcome, ...]
    """Likeliest first."""
    unclear: float = 0.0
    """The chance of an answer or a reply in words that were not made out."""

    def of(self, *kinds: Kind) -> float:
        return sum(each.chance for each in self.outcomes if each.kind in kinds)

    @property
    def talk(self) -> float:
        """The chance that nobody was speaking to the host, which includes noise."""
        return max(0.0, 1 - self.unclear - self.of("win", "miss", "doubt", "change", "remark", "name"))


def chances_of(
    heard: Heard, situation: Situation, embedder: Embedder | None = None, speaker: str | None = None
) -> Chances:
    if heard.after_answer and any(each.text.startswith(_CORRECTIONS) for each in heard.hypotheses[:1]):
        # In "elephant... no, chicken", the elephant has been judged, and a second answer never counts.
        return Chances(())
    found = [
        _outcome(meaning, each.text, situation, each.probability * share, each.probability)
        for rank, each in enumerate(heard.hypotheses)
        for meaning, share in meanings(
            each.text, situation, embedder if rank < _MOST_ENCODED else None, speaker
        ).items()
    ]
    pooled: dict[Hashable, Outcome] = {}
    for each in sorted(found, key=lambda each: -each.chance):
        key = _what_matters(each)
        if first := pooled.get(key):
            each = replace(first, chance=first.chance + each.chance, said=min(1.0, first.said + each.said))
        pooled[key] = each
    return Chances(tuple(sorted(pooled.values(), key=lambda each: -each.chance)), heard.unclear)


def _outcome(meaning: Meaning, text: str, situation: Situation, chance: float, said: float) -> Outcome:
    kind: Kind = "remark"
    verdict = as_verdict(meaning, text)
    match meaning:
        case Answer(verdict):
            kind = _ANSWERS.get(verdict.kind, "win")
        case Players((player,)) if isinstance(situation, AttemptRule):
            verdict = Verdict("ignore", text, "a player's name", player=player)
        case Command() if not isinstance(situation, WakeRule):
            kind = "remark" if situation.book.is_harmless(meaning) else "change"
        case Introduction():
            kind = "name"
        case Talk(addressed=False):
            kind = "talk"
            if isinstance(situation, AttemptRule):
                verdict = Verdict("ignore", text, "that was no answer")
    return Outcome(kind, meaning, verdict, chance, said)


def _what_matters(outcome: Outcome) -> Hashable:
    """Any win or miss is as good as another, but two doubts, commands or replies are not."""
    if outcome.kind in ("win", "miss", "talk"):
        return outcome.kind, outcome.verdict.kind
    if outcome.kind in ("doubt", "name"):
        return outcome.kind, outcome.verdict.answer
    return outcome.meaning
