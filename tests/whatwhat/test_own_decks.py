"""Quizzes, small decks and changed targets, through the host."""

import pytest

from tests.support.hosted import Hosted, deck_of
from voicegm.games.whatwhat.deck import Card, Deck, Question


def quiz(options=(), cards=20, topic=""):
    questions = (Question(f"Question {n}?", "", ("cat",), options) for n in range(cards))
    return Deck(tuple(Card(question.text, "", (question,), topic=topic) for question in questions))


def test_options_are_read_out_and_any_wrong_one_wins_a_wrong_face():
    table = Hosted(
        "Ana", "Ben", deck=quiz(("cat", "owl", "pig")), options={"cards_to_win": 10, "no_repeats": True}
    )
    for _ in range(10):
        assert table.lines[-2] == table.last("question")["text"] + " A, cat. B, owl. Or C, pig."
        assert table.view.board.options == ("cat", "owl", "pig")
        table.type("Ben: horse", f"Ana: {table.winning}")
        table.decline()
    assert table.cards == {"Ana": 10, "Ben": 0}
    assert {question["face"] for question in table.of("question")} == {"right", "wrong"}


def test_without_options_only_right_faces_are_called_and_no_picture_is_told():
    table = Hosted("Ana", "Ben", deck=quiz(topic="Pets"))
    table.type("describe the picture", "how do you play", *["pass"] * 19)
    assert [question["face"] for question in table.of("question")] == ["right"] * 20
    assert not table.said("picture") and not table.said("right!") and not table.said("roll")
    assert "roll" not in table.cues and not table.view.board.die
    assert all(line.strip() for line in table.lines)
    assert table.lines.count("Pets.") == 1


def test_a_quiz_is_explained_without_spending_a_question():
    table = Hosted(deck=quiz())
    table.type("Ana and Ben", "that's everyone", "yes", "no")
    assert (table.cards, table.last("question")["round"]) == ({"Ana": 0, "Ben": 0}, 1)
    assert len(table.of("question")) == 1 and table.said("shout the answer")
    assert not table.said("picture")


def asked(table):
    return [question["text"] for question in table.of("question")]


def test_all_questions_can_be_asked_in_order_with_the_scores_at_the_end():
    table = Hosted(deck=quiz(cards=9))
    table.type("Ana and Ben", "that's everyone", "no", "yes")
    table.type(*["Ana: cat"] * 2, "pass", "Ben: cat")
    table.decline()
    assert table.view.board.progress == (5, 9)
    for _ in range(5):
        table.type("Ana: cat")
        table.decline()
    assert asked(table) == [f"Question {n}?" for n in range(9)]
    assert table.said("Final scores: Ana has 7 and Ben has 1.")
    assert table.last("game_over")["winners"] == table.view.board.winners == ("Ana",)


def test_a_quiz_that_is_put_in_order_at_once_starts_from_its_first_question():
    table = Hosted("Ana", "Ben", deck=quiz(cards=9))
    table.type("ask them in order", *["pass"] * 9)
    assert asked(table)[1:] == [f"Question {n}?" for n in range(9)]


@pytest.mark.parametrize(("cards", "options"), [(3, {}), (9, {"little:Mia": True})])
def test_evening_out_is_not_offered_after_the_last_question_or_against_a_little_one(cards, options):
    table = Hosted("Mia", "Ben", deck=quiz(cards=cards), options=options)
    table.type(*["Mia: cat"] * 3)
    assert table.cards["Mia"] == 3 and not table.said("running away")


def test_asking_all_in_order_is_for_quizzes_only():
    table = Hosted("Ana", "Ben", options={"ask_all": True, "in_order": True, "cards_to_win": 1})
    table.type(f"Ana: {table.winning}")
    assert table.of("game_over") and asked(table) != ["Question 0.0?"]


def test_a_right_answer_may_cut_the_question_short_and_a_wrong_one_is_free():
    table = Hosted("Ana", "Ben", deck=quiz(), slow=True)
    while table.view.board.phase != "reading":
        table.wait(0.1)
    table.type("Ana: dog", "Ana: cat")
    table.wait(1)
    assert (table.cards["Ana"], table.of("question")[0]["round"]) == (1, 1)


def test_an_early_answer_does_not_cost_a_quiz_its_question():
    table = Hosted("Ana", "Ben", deck=quiz(("cat", "owl"), cards=1), slow=True)
    while table.view.board.phase != "reading":
        table.wait(0.1)
    table.say("cat")
    assert table.until("question")["text"] == "Question 0?"


def test_undo_puts_the_open_question_back():
    table = Hosted("Ana", "Ben", deck=quiz(cards=3))
    table.type("Ana: cat", "Ben: cat", "undo")
    assert not table.of("game_over")
    assert asked(table)[2] == asked(table)[3]
    assert table.cards == {"Ana": 1, "Ben": 0}


def test_undoing_the_last_question_leaves_it_open():
    table = Hosted("Ana", "Ben", deck=quiz(cards=1))
    table.type("Ana: cat", "undo")
    assert (table.view.stage, len(asked(table))) == ("playing", 1)
    table.type("Ben: cat")
    assert table.last("game_over")["winners"] == ("Ben",)


def test_a_second_tie_in_a_quiz_goes_to_whoever_has_fewer():
    table = Hosted("Ana", "Ben", deck=quiz())
    table.type("Ana: cat")
    table.say("cat", "Ana and Ben", "cat", "Ana and Ben")
    assert table.cards == {"Ana": 1, "Ben": 1}
    assert not table.said("same card")


def test_the_exact_word_can_be_asked_for():
    table = Hosted("Ana", "Ben", deck=quiz())
    table.type("Ana: cats", "exact words only", "Ana: cats", "Ben: cat")
    assert table.cards == {"Ana": 1, "Ben": 1}


def test_won_cards_come_back_and_their_owners_keep_the_points():
    players = ("Ana", "Ben", "Mia")
    table = Hosted(*players, deck=deck_of("cat", cards=10, each=2), options={"cards_to_win": 10})
    for turn in range(20):
        assert sum(table.cards.values()) == sum(len(seat.cards) for seat in table.view.board.seats) == turn
        table.type(f"{players[turn % 3]}: {table.winning}")
    assert len({question["text"] for question in table.of("question")}) == 20
    assert table.cards == {"Ana": 7, "Ben": 7, "Mia": 6}
    assert table.last("game_over")["winners"] == ("Ana", "Ben")
    assert sum("keep your points" in line for line in table.lines) == 1


def test_one_card_can_be_won_five_times():
    table = Hosted("Ana", "Ben", deck=deck_of("cat", cards=1))
    for _ in range(5):
        table.type(f"Ana: {table.winning}")
        table.decline()
    assert (table.cards["Ana"], table.last("game_over")["winners"]) == (5, ("Ana",))


def test_a_lowered_target_ends_the_game_for_whoever_is_furthest_past_it():
    table = Hosted("Ana", "Ben")
    for player in ("Ana", "Ben", "Ana", "Ben", "Ana"):
        table.type(f"{player}: {table.winning}")
    asked = len(table.of("question"))
    table.type("play to two")
    assert (table.last("game_over")["winners"], len(table.of("question"))) == (("Ana",), asked)
