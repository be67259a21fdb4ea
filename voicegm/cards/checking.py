"""Finds what would spoil a game in a deck that reads without errors. Everything here is a warning."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import product

from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

from voicegm.cards.files.tables import Problem, Reading
from voicegm.games.whatwhat.deck import Card, Question, deck_members
from voicegm.language import categories
from voicegm.language.forms import all_forms, forms, is_amount
from voicegm.language.inflect import singulars
from voicegm.language.normalise import words
from voicegm.language.rude import clean
from voicegm.language.sounds import confusable, is_word, sound_alike
from voicegm.language.written import write_out

MAX_DESCRIPTION_WORDS = 25
MAX_ANSWER_WORDS = 4
MISSPELT = 0.88
_LAST_LETTER = 0x25FF
READILY_SAID = 200
"""How many of a category's members, likeliest first, an answer's sound is compared with."""


def warnings_for(reading: Reading, knows: Callable[[str], bool] | None = None) -> list[Problem]:
    """`knows` tells whether the recogniser has a word. Without it, the pronouncing dictionary stands in."""
    deck, checker = reading.deck, _Checker(reading, knows)
    found: list[tuple[str, Iterator[str]]] = []
    for number, card in enumerate(deck.cards, 1):
        place = reading.places.get(card, f"card {number}")
        found.append((place, _card(card)))
        for one in card.questions:
            found.append((reading.places.get((card, one), place), checker.question(card, one)))
    for name, members in deck.categories.items():
        found.append((reading.places.get(name, f"category {name}"), checker.members(members)))
    return [Problem(place, cause, "warning") for place, causes in found for cause in causes]


def _card(card: Card) -> Iterator[str]:
    if not card.description and (card.picture or card.questions[0].category):
        yield f'card "{card.name}" has no description, so a player who cannot see its picture cannot play it'
    elif (length := len(card.description.split())) > MAX_DESCRIPTION_WORDS:
        yield f"the description has {length} words; more than {MAX_DESCRIPTION_WORDS} are hard to remember"
    if _is_bleeped(card.description) or _is_bleeped(card.topic):
        yield "the description or topic has a rude word, which the host will not say"


class _Checker:
    """Says each thing about a word or a category once, where it first comes up."""

    def __init__(self, reading: Reading, knows: Callable[[str], bool] | None) -> None:
        self._extra = deck_members(reading.deck)
        self._own = {categories.canonical(name) for name in reading.deck.categories}
        self._knows = knows or is_word
        self._knower = "recogniser" if knows else "pronouncing dictionary"
        self._categories: dict[str, tuple[categories.Category, list[str]]] = {}
        self._seen_words: set[str] = set()
        self._seen_answers: set[tuple[str, tuple[str, ...]]] = set()

    def question(self, card: Card, question: Question) -> Iterator[str]:
        if any(map(_is_bleeped, (question.text, question.category, *question.answers, *question.options))):
            yield "there is a rude word here, which the host will not say"
            return
        if not question.category:
            yield from self._quiz(question)
            return
        name = categories.canonical(question.category)
        if name not in self._categories:
            yield from self._meet(name, question)
        if question.answers and not card.picture and not _mentions(card.description, question.answers):
            yield f'the card has no picture, and its description does not mention "{question.answers[0]}"'
        if (name, question.answers) not in self._seen_answers:
            self._seen_answers.add((name, question.answers))
            for answer in question.answers:
                yield from self._phrase(answer)
                yield from self._sound(name, answer, question.answers)

    def members(self, members: tuple[str, ...]) -> Iterator[str]:
        for member in members:
            yield from ["a member is a rude word"] if _is_bleeped(member) else self._phrase(member)

    def _quiz(self, question: Question) -> Iterator[str]:
        for answer in question.options or question.answers:
            yield from self._words(answer)
        pictured = " ".join(unicodedata.name(sign, "") for sign in question.text if ord(sign) > _LAST_LETTER)
        if _mentions(pictured, question.answers):
            yield "the host may read the emoji out by its name, which is the answer"
        wrong = [option for option in question.options if option not in question.answers]
        for answer, other in product(question.answers, wrong):
            if sound_alike(_spoken(answer), _spoken(other)) == 1:
                yield f'the options "{answer}" and "{other}" sound the same, so no voice can tell them apart'

    def _meet(self, name: str, question: Question) -> Iterator[str]:
        category = categories.category(name, self._extra)
        likeliest = sorted(category.priors, key=category.priors.__getitem__, reverse=True)
        self._categories[name] = category, likeliest[:READILY_SAID]
        has_list = name in categories.built_in() or name in self._own
        if not has_list and not (question.answers and all(map(is_amount, question.answers))):
            written = question.category
            near = process.extractOne(
                name, categories.built_in(), scorer=JaroWinkler.similarity, score_cutoff=MISSPELT
            )
            advice = f'Did you mean "{near[0]}"?' if near else "List its members in the deck"
            yield f'the category "{written}" has no list, so the table must rule on wrong answers. {advice}'

    def _phrase(self, phrase: str) -> Iterator[str]:
        outside = re.sub(r"\(.*\)", "", phrase)
        if re.search(r"[^\W\d] ?[,;/] ?[^\W\d]| or ", write_out(outside)):
            yield f'"{phrase}" counts as one answer. Put | between several'
        elif len(outside.split()) > MAX_ANSWER_WORDS:
            yield f'"{phrase}" is long for an answer in a race'
        yield from self._words(phrase)

    def _words(self, phrase: str) -> Iterator[str]:
        for word in _spoken(phrase).split():
            if word not in self._seen_words and not self._knows(word):
                yield f'the {self._knower} does not know "{word}". Check its spelling, or add a commoner word'
            self._seen_words.add(word)

    def _sound(self, name: str, answer: str, answers: tuple[str, ...]) -> Iterator[str]:
        """Only a mix-up of a right answer with a wrong one changes a verdict."""
        category, likeliest = self._categories[name]
        right = all_forms(answers)
        for other in likeliest:
            if confusable(_spoken(answer), other) and all(
                category.relation(other, one) == "other" for one in right
            ):
                yield f'"{answer}" sounds like "{other}" in the same category, so they may be confused'
                return


def _is_bleeped(text: str) -> bool:
    return clean(text, written=True) != text


def _spoken(answer: str) -> str:
    return next(iter(forms(answer)), "")


def _mentions(description: str, answers: tuple[str, ...]) -> bool:
    return not _forms(description).isdisjoint(form for answer in answers for form in _forms(answer))


def _forms(text: str) -> set[str]:
    plain = (word.removesuffix("'s") for word in words(text) if word not in ("a", "an", "the"))
    return {form for word in plain for form in (word, *singulars(word))}
