"""Rules on an answer to one question of What? What!"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

from voicegm.core.errors import UserError
from voicegm.core.speech import Expectation
from voicegm.core.verdict import Clues, Doubt, Verdict, VerdictKind
from voicegm.games.whatwhat.answers import Found, Reader, heard_and_said, reader_for
from voicegm.games.whatwhat.deck import Question
from voicegm.games.whatwhat.expecting import SHOUT, expecting
from voicegm.games.whatwhat.grammar import member_noun, subject
from voicegm.games.whatwhat.quiz import QuizReferee
from voicegm.games.whatwhat.shout import is_shout
from voicegm.language import categories
from voicegm.language.categories import Category, bare, home
from voicegm.language.forms import forms
from voicegm.language.inflect import with_article
from voicegm.language.normalise import words
from voicegm.language.phrases import word_class
from voicegm.language.rude import clean

_REASONS = {
    "talk": "that was no answer",
    "shout": "the question was nonsense",
    "needless shout": "that question made perfect sense",
    "missed shout": "the question was nonsense, so {thing} {is} no help",
    "right": "{thing} {is} right",
    "right kind": "{thing} {is} close enough",
    "exact": "that was the very word",
    "inexact": "that was close, but not the exact word",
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
    """The deck's own members, by category: see `deck.deck_members`."""
    used: tuple[str, ...] = ()
    """Wrong answers that have won, and may not win again."""
    exact: bool = False
    """A right answer must be the deck's own word: no synonym, plural or kind of it."""

    @property
    def secret(self) -> bool:
        return self.asks == "right" or not self.answers

    def expectation(self) -> Expectation:
        return expecting(self.answers, self._reader().category, wanted=self.asks == "right")

    def rule(self, text: str) -> Verdict:
        heard, said = heard_and_said(text)
        if is_shout(words(said)):
            kind: VerdictKind = "reject" if self.answers else "accept"
            return Verdict(kind, heard, _REASONS["needless shout" if self.answers else "shout"], SHOUT)
        reader = self._reader()
        outright = reader.outright(said)
        found = Found(outright, outright) if outright else reader.find(said)
        if found is None:
            return Verdict("ignore", heard, _REASONS["talk"])
        verdict = self._rule(_Ruling(reader, heard, found), said)
        return verdict if outright else replace(verdict, clues=_clues(reader, found))

    def _rule(self, ruling: "_Ruling", said: str) -> Verdict:
        if not self.answers:
            return ruling.verdict("reject", "missed shout")
        if self.asks == "wrong":
            return ruling.as_wrong(self.used)
        return ruling.as_exact(said) if self.exact else ruling.as_right()

    def as_case(self) -> Mapping[str, object]:
        """What `referee_for_case` takes. A case has no place for a deck's own members or for used answers."""
        case = {"category": self.category, "answers": list(self.answers), "face": self.asks}
        return {**case, "exact": True} if self.exact else case

    def _reader(self) -> Reader:
        return reader_for(self.category, self.answers, categories.own_members(self.category, self.extra))


@dataclass(frozen=True)
class _Ruling:
    """An answer, on its way to a verdict."""

    reader: Reader
    heard: str
    found: Found

    @property
    def answer(self) -> str:
        return self.found.answer

    def as_right(self) -> Verdict:
        relation = self.reader.relation(self.answer)
        if relation in ("same", "narrower"):
            return self.verdict("accept", "right" if relation == "same" else "right kind")
        if relation == "broader" or self._names_category():
            return self.verdict("ask", "too broad", Doubt("narrow", "Which kind?"))
        if self.answer in self.reader.category:
            return self.verdict("reject", "not right")
        if self.reader.is_unfamiliar(self.found):
            # It may be a breed or a local word for the right answer, which the question must not give away.
            yes, no = self.verdict("accept", "right kind"), self.verdict("reject", "not the answer")
            return self._ask_table("right", self.reader.answers[0], yes, no)
        return self.verdict("reject", "not the answer" if self.reader.may_belong(self.found) else "outside")

    def as_exact(self, said: str) -> Verdict:
        if self.reader.relation(self.answer) == "other":
            return self.verdict(
                "reject", "not right" if self.answer in self.reader.category else "not the answer"
            )
        if word := self.reader.exactly(said, self.reader.answers):
            return replace(self.verdict("accept", "exact"), answer=word)
        return self.verdict("reject", "inexact")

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
        return self._ask_table("wrong", asked.name, yes, no) if self.reader.may_belong(self.found) else no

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
        name = self.found.said or self.reader.names.get(self.answer)
        return _sentence(wording, self.answer, self.reader.category, name)


def _clues(reader: Reader, found: Found) -> Clues:
    asked, kind = reader.category, word_class(found.head)
    if found.answer in asked:
        standing = "member" if found.head in asked else "misspelt"
    else:
        standing = "elsewhere" if home(found.answer) else "unlisted"
    facts = {
        standing: True,
        "right": reader.relation(found.answer) != "other",
        "may belong": found.answer not in asked and reader.may_belong(found),
        "usual class": kind in (*asked.style.kinds, *map(word_class, reader.answers)),
        "count": asked.name == "number",
        "where": asked.name in ("place", "room", "building"),
    }
    topic = ", ".join((asked.name, *reader.answers[:1]))
    return Clues("race", found.head, tuple(fact for fact, holds in facts.items() if holds), topic)


@lru_cache(maxsize=4096)
def _sentence(wording: str, answer: str, asked: Category, name: str | None) -> str:
    thing, verb = (name, "is") if name else subject(answer, asked)
    noun = member_noun(asked)
    parts = {"is": verb, "Is": verb.title(), "noun": noun, "a_noun": with_article(noun)}
    return clean(wording.format(thing=thing, **parts))


def referee_for(
    question: Question,
    asks: Literal["right", "wrong"],
    members: categories.Members,
    used: tuple[str, ...] = (),
    *,
    exact: bool = False,
) -> AnswerReferee | QuizReferee:
    if not question.category:
        return QuizReferee(question.answers, question.options, asks, exact, question.text)
    return AnswerReferee(question.category, question.answers, asks, members, used, exact)


def referee_for_case(case: Mapping[str, object]) -> AnswerReferee | QuizReferee:
    """The referee for one case of `voicegm judge`."""
    name, answers, face = case.get("category"), case.get("answers"), case.get("face")
    options, exact = case.get("options", []), case.get("exact", False)
    if not isinstance(name, str) or not (words(name) or "options" in case):
        raise UserError(
            '"category" must name a category, such as "animal", or be "" beside a quiz\'s "options"'
        )
    if not isinstance(answers, list) or not all(map(_is_words, answers)):
        raise UserError('"answers" must be a list of words in quotes, or [] for a nonsense question')
    if face not in ("right", "wrong"):
        raise UserError('"face" must be "right" or "wrong"')
    if not isinstance(options, list) or not all(map(_is_words, options)):
        raise UserError('"options" must be a list of words in quotes')
    if not isinstance(exact, bool):
        raise UserError('"exact" must be true or false')
    if not isinstance(text := case.get("question", ""), str):
        raise UserError('"question" must be text in quotes')
    question = Question(text, name if words(name) and not options else "", tuple(answers), tuple(options))
    return referee_for(question, "right" if face == "right" else "wrong", {}, exact=exact)


def _is_words(value: object) -> bool:
    return isinstance(value, str) and bool(forms(value))
