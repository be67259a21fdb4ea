"""Rules on an answer to a quiz question, which has no category and may have options."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from voicegm.core.speech import Expectation
from voicegm.core.verdict import Clues, Doubt, Verdict, VerdictKind
from voicegm.games.whatwhat.answers import heard_and_said
from voicegm.games.whatwhat.deck import Question
from voicegm.games.whatwhat.expecting import SHOUT, expecting
from voicegm.games.whatwhat.quizmaster.choices import Choice, choices_of, pick
from voicegm.games.whatwhat.quizmaster.likeness import Match
from voicegm.games.whatwhat.quizmaster.terms import terms
from voicegm.games.whatwhat.shout import is_shout
from voicegm.language.categories import bare, category, home
from voicegm.language.lexicon import is_everyday
from voicegm.language.normalise import is_filler, normalise, words
from voicegm.language.phrases import SUBJECTS, is_grammar, without_asides, word_class
from voicegm.language.rude import clean, is_rude

_REASONS = {
    "talk": "that was no answer",
    "needless shout": "that question made perfect sense",
    "right": "{thing} is right",
    "near": "{thing} is for the table to judge",
    "not right": "{thing} is not the answer",
    "inexact": "that was close, but not the exact word",
    "wrong": "{thing} is perfectly wrong",
    "not wrong": "{thing} is right, and the die wanted wrong",
    "no option": "{thing} was not one of the choices",
}
_SECOND_THOUGHT = re.compile(
    r"^not .+? (?=it's )|(?<=\w)[,.!;]? (?:no|wait|sorry|i meant?|actually)\b.+", re.IGNORECASE
)
"""In a race the first answer counts, unless it was only named to be ruled out."""
_LONGEST_NAME = 4
_SHORTEST_ECHO = 3
_CONVERSATIONAL = {*SUBJECTS, "determiner", "indefinite", "interjection", "vocative"} - {"negation"}


@dataclass(frozen=True)
class QuizReferee:
    answers: tuple[str, ...]
    options: tuple[str, ...] = ()
    asks: Literal["right", "wrong"] = "right"
    exact: bool = False
    question: str = ""

    @property
    def secret(self) -> bool:
        return self.asks == "right"

    def expectation(self) -> Expectation:
        choices, enough = choices_of(self._question), Match.PART if self.options else Match.SAME
        ways = [way for each in choices for way in (*each.forms, *each.short_forms(enough), *each.places[:2])]
        main = [alternative for each in choices for alternative in each.key.alternatives]
        # The recogniser must not lean to the right option, or it would answer for the player.
        asked = category(home(bare(main[0])) or "answer") if main and not self.options else None
        return expecting(main, asked, ways)

    def rule(self, text: str) -> Verdict:
        heard, said = heard_and_said(text)
        # A rude word may be the very answer.
        said = text if said and any(map(is_rude, (*self.answers, *self.options))) else said
        thing = _SECOND_THOUGHT.sub("", without_asides(said)) or said
        choice, match = pick(choices_of(self._question), said, thing)

        def verdict(kind: VerdictKind, reason: str, named: Choice | None = None) -> Verdict:
            name = clean(named.key.text, written=True) if named else clean(thing)
            answer = named.forms[0] if named else clean(bare(thing))
            return Verdict(kind, heard, _REASONS[reason].format(thing=name), answer)

        if choice and match >= (Match.PART if self.options else Match.SAME):
            if choice.is_right != (self.asks == "right"):
                return verdict("reject", "not wrong" if choice.is_right else "not right", choice)
            if self.exact and not any(map(choice.is_word_for_word, (said, thing))):
                return verdict("reject", "inexact")
            return verdict("accept", self.asks, choice)
        if is_shout(words(said)):
            return Verdict("reject", heard, _REASONS["needless shout"], SHOUT)
        if not terms(said) or self._is_read_back(said):
            return Verdict("ignore", heard, _REASONS["talk"])
        clues = None if self._is_surely_an_answer(thing) else Clues("quiz")
        if not (choice and choice.is_right and self.asks == "right") or self.exact:
            return replace(verdict("reject", "no option" if self.options else "not right"), clues=clues)
        question = f"I have {clean(choice.key.text, written=True)}. Does {clean(thing)} count?"
        near = replace(verdict("ask", "near"), doubt=Doubt("ruling", question, deferred=True))
        return replace(near, clues=clues) if _is_a_sentence(words(thing)) else near

    def as_case(self) -> Mapping[str, object]:
        case = {"category": "", "answers": list(self.answers), "face": self.asks}
        return {**case, "options": list(self.options), "exact": self.exact, "question": self.question}

    @property
    def _question(self) -> Question:
        return Question(self.question, "", self.answers, self.options)

    def _is_surely_an_answer(self, thing: str) -> bool:
        """A name, a number or an unfamiliar word is never taken for talk, unless a sentence is round it."""
        said = bare(thing).split()
        known = {word for each in choices_of(self._question) for word in words(each.key.text)}
        telling = (
            word in known or word_class(word) in ("name", "number") or not is_everyday(word)
            for word in said
            if not is_grammar(word) and not is_filler(word)
        )
        is_a_phrase = len(terms(" ".join(said))) <= _LONGEST_NAME and not _is_a_sentence(said)
        return is_a_phrase and (any(telling) or home(" ".join(said)) is not None)

    def _is_read_back(self, said: str) -> bool:
        """Whoever only repeats the question, or its options, has not answered yet."""
        spoken, read = normalise(said), normalise(self._question.in_full)
        return len(spoken.split()) >= _SHORTEST_ECHO and f" {spoken} " in f" {read} "


def _is_a_sentence(said: Sequence[str]) -> bool:
    classes = [word_class(word) for word in said]
    is_an_order = classes[:1] in (["verb"], ["negation"]) and len(said) > 2
    return is_an_order or not _CONVERSATIONAL.isdisjoint(classes)
