"""The chance of each thing that a text may mean, given that it was said."""

from dataclasses import dataclass

from voicegm.core.moves import Command
from voicegm.core.speech import Expectation
from voicegm.core.verdict import Verdict
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.guessing import guesses
from voicegm.interpret.meaning import Answer, Choice, Meaning, Paraphraser, Players, Talk
from voicegm.interpret.phrasebook import UNKNOWN, is_forbidding, without_address
from voicegm.interpret.polarity import NO, YES
from voicegm.interpret.replies import REPLIES, ReplyRule, as_verdict
from voicegm.interpret.templates import plain
from voicegm.language.normalise import normalise

WAKE = "wake"
_MENTIONED = 0.7
"""The chance that a usual wording, among words said to the host by name, is what is wanted."""
_LONGEST_ANSWER = 2
"""A wrong answer of this many words or fewer is never a request."""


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


def meanings(text: str, situation: Situation, paraphraser: Paraphraser | None = None) -> dict[Meaning, float]:
    """The chances sum to 1. An `Answer` whose verdict is `ignore` is talk, with a reason."""
    meaning = situation.meaning(text)
    if isinstance(meaning, Answer) and meaning.verdict.kind == "ignore" and meaning.verdict.player:
        return {Players((meaning.verdict.player,)): 1.0}
    if isinstance(situation, WakeRule) or not _may_be_a_request(meaning, situation):
        return {meaning: 1.0}
    reply = situation.polar if isinstance(situation, ReplyRule) else lambda _: None
    muses = isinstance(situation, AttemptRule) and situation.muses
    found = guesses(text, situation.book, paraphraser, polar=bool(reply(YES) and reply(NO)), muses=muses)
    chances: dict[Meaning, float] = {}
    for guess, chance in found.items():
        if meant := guess if isinstance(guess, Command) else reply(guess):
            chances[meant] = chance
    rest = max(0.0, 1 - sum(chances.values()))
    if without_address(plain(text))[1]:
        meaning = Talk(addressed=True) if is_forbidding(text) else Command(UNKNOWN)
        if meaning == Command(UNKNOWN) and (mentioned := situation.book.mentioned(text)):
            chances[mentioned] = chances.get(mentioned, 0.0) + _MENTIONED * rest
            rest *= 1 - _MENTIONED
    return {**chances, meaning: chances.get(meaning, 0.0) + rest}


def _may_be_a_request(meaning: Meaning, situation: Situation) -> bool:
    match meaning:
        case Talk() | Command(name="unknown") | Answer(Verdict(kind="ignore")):
            return True
        case Answer(verdict) if isinstance(situation, AttemptRule):
            wins = verdict.kind in ("accept", "token") and not verdict.loose
            may_win = wins or (verdict.doubt and verdict.doubt.kind != "ruling")
            return not may_win and (situation.muses or len(verdict.heard.split()) > _LONGEST_ANSWER)
    return False
