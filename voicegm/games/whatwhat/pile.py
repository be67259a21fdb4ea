"""Which card and which question come next, so that a table meets as little as possible twice."""

import random
import zlib
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from voicegm.games.whatwhat.deck import Card, Deck, Question
from voicegm.games.whatwhat.state import Place, State
from voicegm.language.categories import canonical
from voicegm.language.early import child_knows
from voicegm.language.forms import forms

_NEW_SCENES_PER_OLD_CARD = 5
_CATCHING_UP = 0.5
"""How much likelier nonsense becomes for each nonsense question that the game is behind."""
_HARD_KINDS = frozenset({"country", "day", "material", "month", "planet", "tree", "flower"})
"""Built-in categories of which a small child can seldom name a second member."""


@lru_cache(maxsize=1024)
def child_can_answer(question: Question) -> bool:
    """Whether a small child knows the question's words, its options, and one of its right answers."""
    if canonical(question.category) in _HARD_KINDS or not child_knows(question.text):
        return False
    # Decks list synonyms after the usual word, and a broader word after that would be too easy a test.
    needed = (*question.answers[:1], *question.options)
    return all(any(map(child_knows, forms(answer))) for answer in needed)


def has_quiz_questions(deck: Deck) -> bool:
    return any(not card.has_scene or not each.category for card in deck.cards for each in card.questions)


def size(deck: Deck) -> int:
    return sum(len(card.questions) for card in deck.cards)


def question_of(deck: Deck, state: State) -> Question:
    assert state.card is not None and state.question is not None, "only called once a question is chosen"
    return deck.cards[state.card].questions[state.question]


def mark_of(card: Card, question: int | None = None) -> str:
    """The name by which a card, or one of its questions, is remembered from one evening to the next."""
    text = " ".join([card.description, *(each.text for each in card.questions[:1])])
    return f"{zlib.crc32(text.encode()):x}" + ("" if question is None else f".{question}")


def shuffled(deck: Deck, seed: int, seen: Sequence[str]) -> tuple[int, ...]:
    """Unseen cards come first, then new scenes with an old card now and then, and then the other old cards.

    The old cards are shuffled loosely, so that the ones seen last stay near the bottom.
    """
    chance, cards = random.Random(seed), list(range(len(deck.cards)))
    chance.shuffle(cards)
    when = {mark.partition(".")[0]: place for place, mark in enumerate(seen)}
    last_seen = {card: when[mark] for card in cards if (mark := mark_of(deck.cards[card])) in when}
    by_age = sorted(last_seen, key=last_seen.__getitem__)
    loosely = {card: age + chance.uniform(0, len(by_age)) for age, card in enumerate(by_age)}
    old = sorted(loosely, key=loosely.__getitem__)
    asked = set(seen)
    returning = (card for card in old if not asked.issuperset(_marks(deck.cards[card])))
    pile = [card for card in cards if card not in last_seen and not deck.cards[card].invented]
    scenes = [card for card in cards if deck.cards[card].invented]
    for start in range(0, len(scenes), _NEW_SCENES_PER_OLD_CARD):
        batch = scenes[start : start + _NEW_SCENES_PER_OLD_CARD]
        if (card := next(returning, None)) is not None:
            batch.insert(chance.randint(0, len(batch)), card)
        pile += batch
    return tuple(dict.fromkeys([*pile, *old]))


def _marks(card: Card) -> list[str]:
    return [mark_of(card, question) for question in range(len(card.questions))]


def asked_before(deck: Deck, seen: Sequence[str]) -> tuple[Place, ...]:
    """The questions of earlier games. Where a card has had them all, the earliest counts as new again."""
    when = {mark: place for place, mark in enumerate(seen)}
    found: list[Place] = []
    for number, card in enumerate(deck.cards):
        asked = sorted((when[mark], place) for place, mark in enumerate(_marks(card)) if mark in when)
        found += [(number, place) for _, place in asked[len(asked) == len(card.questions) :]]
    return tuple(found)


def unasked(deck: Deck, state: State, card: int) -> list[int]:
    return [
        place
        for place, question in enumerate(deck.cards[card].questions)
        if (card, place) not in state.asked
        and (state.option("colour_questions") or canonical(question.category) != "colour")
    ]


def is_spent(deck: Deck, state: State) -> bool:
    """Whether no card has a question left, even among those that have been won."""
    return not any(unasked(deck, state, card) for card in range(len(deck.cards)))


def next_card(deck: Deck, state: State) -> int | None:
    """The top card that has a question left, passing over any that do not suit this table if it can."""

    def playable() -> Iterator[int]:
        return (card for card in state.pile if unasked(deck, state, card))

    def is_at_hand(card: int) -> bool:
        return not (state.option("paper") and deck.cards[card].invented)

    def suits(card: int) -> bool:
        questions = (deck.cards[card].questions[place] for place in unasked(deck, state, card))
        return is_at_hand(card) and (not state.little_ones or any(map(child_can_answer, questions)))

    if state.in_order:
        return min(playable(), default=None)
    return next(filter(suits, playable()), next(filter(is_at_hand, playable()), next(playable(), None)))


def next_question(deck: Deck, state: State, places: Sequence[int]) -> int:
    """One of these questions of the card in play. Each wish narrows the choice, unless none would be left."""
    if state.in_order:
        return places[0]
    assert state.card is not None
    questions, nonsense = deck.cards[state.card].questions, _is_time_for_nonsense(deck, state)
    wishes: tuple[Callable[[int], bool], ...] = (
        lambda place: not state.little_ones or child_can_answer(questions[place]),
        lambda place: (state.card, place) not in state.asked_before,
        lambda place: bool(questions[place].answers) != nonsense,
    )
    for wish in wishes:
        places = list(filter(wish, places)) or places
    return state.chance().choice(places)


def _is_time_for_nonsense(deck: Deck, state: State) -> bool:
    """Even a short game gets about the deck's share of nonsense, but nobody can tell when."""
    share = sum(not each.answers for card in deck.cards for each in card.questions) / size(deck)
    so_far = sum(not deck.cards[card].questions[place].answers for card, place in state.asked)
    return state.chance("nonsense").random() < share + _CATCHING_UP * (share * len(state.asked) - so_far)
