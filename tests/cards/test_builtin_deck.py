"""What the rules promise of every card, in the built-in deck and in endless mode."""

import hashlib
import re
from collections import Counter

import pytest

from voicegm.cards.builtin import builtin_deck, endless_deck
from voicegm.cards.pictures import SCENE_PREFIX
from voicegm.cards.scenes.facts import facts
from voicegm.cards.scenes.parts import catalogue
from voicegm.cards.scenes.rules import check
from voicegm.cards.scenes.scene import VERBS, parse
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.language.categories import category
from voicegm.language.inflect import plural
from voicegm.language.normalise import normalise
from voicegm.language.rude import is_rude

CATEGORIES = {
    *("animal", "colour", "number", "occupation", "vehicle", "food", "fruit", "vegetable", "clothing"),
    *("instrument", "sport", "tool", "body part", "weather", "place", "toy", "furniture"),
}


@pytest.fixture(scope="module", params=["built-in", "endless"])
def cards(request):
    return (builtin_deck() if request.param == "built-in" else endless_deck(seed=4, size=600)).cards


def mentions(text, word):
    return bool(re.search(rf"\b({re.escape(word)}|{re.escape(plural(word))})\b", text, re.IGNORECASE))


def named_in(question):
    """The parts that a question names with 'the'."""
    names = {name for part in catalogue().values() for name in (part.name, part.plural)}
    return {name for name in names if re.search(rf"\bthe {name}\b", question.text, re.IGNORECASE)}


def test_there_are_53_different_cards():
    cards = builtin_deck().cards
    assert len(cards) == len({card.description for card in cards}) == 53


def test_every_card_has_five_questions_in_three_categories(cards):
    for card in cards:
        ordinary = [question for question in card.questions if question.answers]
        assert len({question.text for question in card.questions}) == len(card.questions)
        assert len(ordinary) >= 5
        assert len({question.category for question in ordinary}) >= 3


def test_every_category_is_asked(cards):
    assert {q.category for card in cards for q in card.questions if q.answers} == CATEGORIES


def test_descriptions_are_short_whole_and_polite(cards):
    for card in cards:
        assert len(card.description.split()) <= 25
        assert re.fullmatch(r"([A-Z][a-z]*(,? [A-Za-z-]+)+\. ?)+", card.description)
        assert not is_rude(" ".join([card.description, *(question.text for question in card.questions)]))


def test_the_description_holds_the_answer_and_the_question_does_not(cards):
    for card in cards:
        for question in (question for question in card.questions if question.answers):
            assert any(mentions(card.description, answer) for answer in question.answers), question
            assert not any(mentions(question.text, answer) for answer in question.answers), question


def test_some_descriptions_leave_an_answer_to_a_clue(cards):
    clued = [card for card in cards if card.clued]
    assert 0.3 <= len(clued) / len(cards) <= 0.7
    for card in clued:
        hidden = {
            q.answers
            for q in card.questions
            if q.answers and not any(mentions(card.clued, a) for a in q.answers)
        }
        assert 1 <= len(hidden) <= 2, card.clued
        assert len(card.clued.split()) <= 25
        assert not re.search(r"\b(a [aeio](?!ne-)|an [^aeiou])|[{}]", card.clued, re.IGNORECASE), card.clued


def test_a_clue_names_no_part_that_a_question_could_ask_for():
    names = [word for part in catalogue().values() if part.category != "colour" for word in part.words]
    clues = [part.clue.format(s="") for part in catalogue().values()]
    assert not [(clue, name) for clue in clues for name in names if mentions(clue, name)]


def test_new_scenes_use_every_place_and_deed():
    words = {word for card in endless_deck(seed=3).cards for word in card.picture.replace(":", " ").split()}
    assert words >= {*VERBS, *(part.key for part in catalogue().values() if part.category == "place")}


def test_one_question_in_six_is_nonsense_with_no_fixed_place_or_number(cards):
    places = [index for card in cards for index, q in enumerate(card.questions) if not q.answers]
    assert 1 / 7 <= len(places) / sum(len(card.questions) for card in cards) <= 1 / 5
    assert max(Counter(places).values()) < len(places) / 3
    assert {sum(not q.answers for q in card.questions) for card in cards} == {0, 1, 2}


def test_at_least_half_the_nonsense_names_only_things_in_the_scene(cards):
    nonsense = [(card, q) for card in cards for q in card.questions if not q.answers]
    assert all(named_in(question) for _, question in nonsense)
    within = [q for card, q in nonsense if all(mentions(card.description, name) for name in named_in(q))]
    assert len(nonsense) / 2 <= len(within) < len(nonsense)


@pytest.mark.parametrize("name", sorted(CATEGORIES - {"number"}))
def test_the_referee_knows_every_answer_that_a_scene_can_have(name):
    faults = []
    for part in (part for part in catalogue().values() if part.category == name):
        for word in part.words:
            right, wrong = (
                AnswerReferee(name, part.words, asks).rule(word).kind for asks in ("right", "wrong")
            )
            if (right, wrong) != ("accept", "reject"):
                faults.append((word, right, wrong))
        if normalise(part.name) not in category(name):
            faults.append((part.name, "not listed"))
    assert not faults


def test_a_seed_always_deals_the_same_scenes_and_another_seed_others():
    first, again, other = (endless_deck(seed, 50).cards for seed in (1, 1, 2))
    assert first == again
    assert len({card.picture for card in first + other}) == 100


def test_cards_that_are_already_printed_keep_their_numbers_and_questions():
    """The host calls cards and questions by number, so a change here makes every printed deck wrong."""
    printed = [
        (card.picture, *(question.text for question in card.questions)) for card in builtin_deck().cards
    ]
    assert hashlib.sha256(repr(printed).encode()).hexdigest()[:16] == "6bf06149b8eabba3"


def test_the_printed_cards_are_still_fair_and_their_answers_true():
    for card in builtin_deck().cards:
        check(scene := parse(card.picture.removeprefix(SCENE_PREFIX)))
        true = {(fact.category, fact.answers) for fact in facts(scene)} | {
            ("weather", scene.weather and scene.weather.words)
        }
        assert {
            (question.category, question.answers) for question in card.questions if question.answers
        } <= true
