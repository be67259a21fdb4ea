"""The chance of each thing that a text may mean, given that it was said."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from voicegm.core.game import GameBox
from voicegm.core.moves import Command
from voicegm.core.speech import Expectation
from voicegm.core.verdict import Clues, Verdict
from voicegm.interpret import intent
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.guessing import guesses
from voicegm.interpret.meaning import Answer, Choice, Embedder, Meaning, Players, Talk
from voicegm.interpret.phrasebook import UNKNOWN, is_forbidding, phrasebook, without_address
from voicegm.interpret.polarity import NO, YES
from voicegm.interpret.replies import REPLIES, ReplyRule, as_verdict
from voicegm.interpret.templates import plain
from voicegm.language.normalise import normalise

WAKE = "wake"
_MISHEARD = 0.7
"""The chance that a text which is one misheard word away from a command is that command."""


@dataclass(frozen=True)
class WakeRule:
    """The host is asleep, and listens only for its wake phrase."""

    def __call__(self, text: str) -> Verdict:
        return as_verdict(self.meaning(text), text)

    def meaning(self, text: str) -> Choice | Talk:
        called = any(normalise(phrase) in normalise(text) for phrase in REPLIES[WAKE])
        return Choice(WAKE) if called else Talk()

    def expectation(self) -> Expectation:
        return Expectation("wake", dict.fromkeys(map(normalise, REPLIES[WAKE]), 1.0), rule=self)


Situation = AttemptRule | ReplyRule | WakeRule
"""A question or part is open, or the host waits for a reply or for nothing, or it is asleep."""


def meanings(
    text: str, situation: Situation, embedder: Embedder | None = None, speaker: str | None = None
) -> dict[Meaning, float]:
    """The chances sum to 1. An `Answer` whose verdict is `ignore` is talk, with a reason."""
    meaning = situation.meaning(text)
    if isinstance(situation, WakeRule):
        return {meaning: 1.0}
    found: dict[Meaning, float]
    match meaning:
        case Answer(Verdict(kind="ignore", player=str(player))):
            return {Players((player,)): 1.0}
        case Answer(Verdict(kind="ignore")) | Talk() | Command(name="unknown"):
            found = _if_no_attempt(text, situation, embedder, meaning)
        case Answer(Verdict(clues=Clues() as clues) as verdict) if isinstance(situation, AttemptRule):
            turn = "" if not (speaker and situation.turn) else "own" if speaker == situation.turn else "other"
            given = intent.attempt_input(text, clues, situation.book.players, turn, embedder)
            meant = intent.chances("attempts", given)[intent.ATTEMPT]
            attempt = Answer(replace(verdict, clues=None), clues.question)
            found = _mixed(attempt, meant, _if_no_attempt(text, situation, embedder, Talk()))
        case _:
            return {meaning: 1.0}
    wins = isinstance(meaning, Answer) and meaning.verdict.kind == "accept"
    misheard = None if wins else situation.book.misheard(text)
    return _mixed(misheard, _MISHEARD, found) if misheard else found


def request_chance(text: str, situation: Situation) -> float:
    """Without the encoder, for hearing to try on its many candidates."""
    found = meanings(text, situation).items()
    return sum(chance for meant, chance in found if isinstance(meant, Command) and meant.name != UNKNOWN)


def _if_no_attempt(
    text: str, situation: AttemptRule | ReplyRule, embedder: Embedder | None, otherwise: Meaning
) -> dict[Meaning, float]:
    reply = situation.polar if isinstance(situation, ReplyRule) else lambda _: None
    thinks_aloud = isinstance(situation, AttemptRule) and situation.thinks_aloud
    guessed = guesses(
        text, situation.book, embedder, polar=bool(reply(YES) and reply(NO)), thinks_aloud=thinks_aloud
    )
    found = {
        meant: chance
        for guess, chance in guessed.items()
        if (meant := guess if isinstance(guess, Command) else reply(guess))
    }
    if without_address(plain(text))[1]:
        otherwise = Talk(addressed=True) if is_forbidding(text) else Command(UNKNOWN)
    return {**found, otherwise: max(0.0, 1 - sum(found.values()))}


def _mixed(meaning: Meaning, chance: float, others: dict[Meaning, float]) -> dict[Meaning, float]:
    """One meaning with its chance, and the others sharing what is left."""
    rest = {each: (1 - chance) * share for each, share in others.items()}
    return {**rest, meaning: chance + rest.get(meaning, 0.0)}


def warm_up(boxes: Iterable[GameBox], embedder: Embedder | None) -> None:
    """Loads and compiles now what the first utterance would have to wait for."""
    for box in (None, *boxes):
        meanings("a few words", ReplyRule({}, phrasebook(box)), embedder)
    for encoder in (None, embedder):
        intent.chances("attempts", intent.attempt_input("a few words", Clues("race"), embedder=encoder))
