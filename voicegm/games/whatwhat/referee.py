"""Rules on an answer to one question of What? What!"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from voicegm.core.errors import UserError
from voicegm.core.speech import Expectation
from voicegm.core.verdict import Doubt, Verdict, VerdictKind
from voicegm.games.whatwhat.answers import Reader
from voicegm.games.whatwhat.grammar import member_noun, subject
from voicegm.games.whatwhat.phrasing import is_shout
from voicegm.language import categories
from voicegm.language.categories import Category, bare, home
from voicegm.language.inflect import plural, with_article
from voicegm.language.lexicon import is_everyday
from voicegm.language.normalise import words
from voicegm.language.rude import BLEEP, clean
from voicegm.language.sounds import is_word

SHOUT = "what what"

_LONGEST_ANSWER = 500
"""Characters. More than this is a speech."""
_RAREST_EXPECTED = 0.005
_RAREST_PLURAL = 0.05
_PLURAL_SHARE = 0.25
_NOISES = re.compile(rf"\[[^\]]*\]|\*[a-z ]+\*|\b{BLEEP}\b", re.IGNORECASE)
"""Swearing, and how recognisers write what is not speech: [laughter], *coughs*."""

_REASONS = {
    "talk": "that was no answer",
    "shout": "the question was nonsense",
    "needless shout": "that question made perfect sense",
    "missed shout": "the question was nonsense, so {thing} {is} no help",
    "right": "{thing} {is} right",
    "right kind": "{thing} {is} close enough",
    "too broad": "{thing} could be all sorts of things",
    "not right": "{thing} {is} a fine {noun}, but the wrong one",
    "not the answer": "{thing} {is} not the answer",
    "wrong": "{thing} {is} {a_noun}, and perfectly wrong",
    "not wrong": "{thing} {is} right, and the die wanted wrong",
    "too close": "{thing} {is} too close to the truth",
    "no choice": "that is the category, not an answer",
    "used": "{thing} won once already",
    "outside": "{thing} {is} no {noun}",
    "unlisted": "{thing} {is} new to me",
}
_QUESTIONS = {"right": "{Is} {thing} the right answer?", "wrong": "{Is} {thing} {a_noun}?"}


@dataclass(frozen=True)
class AnswerReferee:
    category: str
    answers: tuple[str, ...]
    """As written in the deck. A nonsense question has none."""
    asks: Literal["right", "wrong"]
    extra: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    """The deck's own members, by category: see `categories.deck_members`."""
    used: tuple[str, ...] = ()
    """Wrong answers that have won, and may not win again."""

    def expectation(self) -> Expectation:
        reader = self._reader()
        phrases = _phrases(reader.category) | dict.fromkeys((*reader.answers, SHOUT), 1.0)
        return Expectation("answer", phrases, favoured=reader.answers or (SHOUT,))

    def rule(self, text: str) -> Verdict:
        heard = clean(text[:_LONGEST_ANSWER]).strip()
        said = _NOISES.sub(" ", heard)
        if is_shout(words(said)):
            kind: VerdictKind = "reject" if self.answers else "accept"
            return Verdict(kind, heard, _REASONS["needless shout" if self.answers else "shout"], SHOUT)
        reader = self._reader()
        answer = reader.answer(said) if len(text) <= _LONGEST_ANSWER else None
        if answer is None:
            return Verdict("ignore", heard, _REASONS["talk"])
        ruling = _Ruling(reader, heard, answer)
        if not self.answers:
            return ruling.verdict("reject", "missed shout")
        return ruling.as_right() if self.asks == "right" else ruling.as_wrong(self.used)

    def as_case(self) -> Mapping[str, object]:
        """What `referee_for_case` takes. A case has no place for a deck's own members or for used answers."""
        return {"category": self.category, "answers": list(self.answers), "face": self.asks}

    def _reader(self) -> Reader:
        return _reader(self.category, self.answers, categories.own_members(self.category, self.extra))


@lru_cache(maxsize=64)
def _reader(name: str, answers: tuple[str, ...], own: tuple[str, ...]) -> Reader:
    members = own if set(answers) <= set(own) else (*own, *answers)
    return Reader(categories.category(name, {name: members}), tuple(filter(None, map(bare, answers))))


@lru_cache(maxsize=32)
def _phrases(asked: Category) -> dict[str, float]:
    members = {phrase: prior for phrase, prior in asked.priors.items() if prior >= _RAREST_EXPECTED}
    if asked.style.articles == "never":
        return members
    plurals = {
        plural(phrase): prior * _PLURAL_SHARE for phrase, prior in members.items() if prior >= _RAREST_PLURAL
    }
    return {
        phrase: prior for phrase, prior in plurals.items() if is_word(phrase.rpartition(" ")[2])
    } | members


@dataclass(frozen=True)
class _Ruling:
    """An answer, on its way to a verdict."""

    reader: Reader
    heard: str
    answer: str

    def as_right(self) -> Verdict:
        relation = self.reader.relation(self.answer)
        if relation in ("same", "narrower"):
            return self.verdict("accept", "right" if relation == "same" else "right kind")
        if relation == "broader" or self._names_category():
            return self.verdict("ask", "too broad", Doubt("narrow", "Which kind?"))
        if self.answer in self.reader.category:
            return self.verdict("reject", "not right")
        if not home(self.answer) and not is_everyday(self.answer):
            # It may be a breed or a local word for the right answer, which the question must not give away.
            yes, no = self.verdict("accept", "right kind"), self.verdict("reject", "not the answer")
            return self._ask_table("right", self.reader.answers[0], yes, no)
        return self.verdict("reject", "not the answer" if self.reader.is_doubtful(self.answer) else "outside")

    def as_wrong(self, used: tuple[str, ...]) -> Verdict:
        asked, relation = self.reader.category, self.reader.relation(self.answer)
        if relation != "other":
            return self.verdict("reject", "not wrong" if relation == "same" else "too close")
        if self._names_category():
            return self.verdict("reject", "no choice")
        if any(asked.relation(self.answer, bare(winner)) == "same" for winner in used):
            return self.verdict("reject", "used")
        yes, no = self.verdict("accept", "wrong"), self.verdict("reject", "outside")
        if self.answer in asked:
            return yes
        return self._ask_table("wrong", asked.name, yes, no) if self.reader.is_doubtful(self.answer) else no

    def verdict(self, kind: VerdictKind, reason: str, doubt: Doubt | None = None) -> Verdict:
        return Verdict(kind, self.heard, self._say(_REASONS[reason]), self.answer, doubt)

    def _ask_table(self, question: str, topic: str, yes: Verdict, no: Verdict) -> Verdict:
        return self.verdict(
            "ask", "unlisted", Doubt("ruling", self._say(_QUESTIONS[question]), topic, yes, no)
        )

    def _names_category(self) -> bool:
        asked = self.reader.category
        return self.answer == member_noun(asked) or asked.relation(self.answer, asked.name) == "same"

    def _say(self, wording: str) -> str:
        return _sentence(wording, self.answer, self.reader.category)


@lru_cache(maxsize=4096)
def _sentence(wording: str, answer: str, asked: Category) -> str:
    thing, verb = subject(answer, asked)
    noun = member_noun(asked)
    parts = {"is": verb, "Is": verb.title(), "noun": noun, "a_noun": with_article(noun)}
    return clean(wording.format(thing=thing, **parts))


def referee_for_case(case: Mapping[str, object]) -> AnswerReferee:
    """The referee for one case of `voicegm judge`."""
    name, answers, face = case.get("category"), case.get("answers"), case.get("face")
    if not isinstance(name, str) or not words(name):
        raise UserError('"category" must name a category, such as "animal"')
    if not isinstance(answers, list) or not all(isinstance(each, str) and words(each) for each in answers):
        raise UserError('"answers" must be a list of words in quotes, or [] for a nonsense question')
    if face not in ("right", "wrong"):
        raise UserError('"face" must be "right" or "wrong"')
    return AnswerReferee(name, tuple(answers), "right" if face == "right" else "wrong")
