import pytest

from voicegm.cards.builtin import builtin_deck
from voicegm.games.whatwhat.deck import Question
from voicegm.games.whatwhat.pile import child_can_answer
from voicegm.language.early import child_knows


@pytest.mark.parametrize("text", ["Who is riding the giraffe's bike?", "3 hopping bunnies", "Teddy bear"])
def test_a_childs_words_in_any_form(text):
    assert child_knows(text)


@pytest.mark.parametrize("text", ["accordion", "a big government", "Which vehicle?", "1066", "seeding rates"])
def test_a_grown_ups_words(text):
    assert not child_knows(text)


def test_a_question_needs_easy_words_and_an_easy_answer():
    assert child_can_answer(Question("Who is flying?", "animal", ("cat",)))
    assert child_can_answer(Question("Who is flying?", "animal", ()))
    assert not child_can_answer(Question("Who is flying?", "animal", ("albatross", "bird")))
    assert not child_can_answer(Question("Who is levitating?", "animal", ("cat",)))
    assert not child_can_answer(Question("Who barks?", "", ("dog",), ("dog", "ocelot")))


def test_every_built_in_card_has_questions_for_a_small_child():
    assert min(sum(map(child_can_answer, card.questions)) for card in builtin_deck().cards) >= 2
