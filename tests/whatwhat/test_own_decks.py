"""Quizzes, small decks and changed targets, through the host."""

from tests.support.hosted import Hosted, deck_of
from voicegm.core.deck import Card, Deck, Question


def quiz(options=(), cards=20, topic=""):
    questions = (Question(f"Question {n}?", "", ("cat",), options) for n in range(cards))
    return Deck(tuple(Card(question.text, "", (question,), topic=topic) for question in questions))


def test_options_are_read_out_and_any_wrong_one_wins_a_wrong_face():
    table = Hosted(
        "Ana", "Ben", deck=quiz(("cat", "owl", "pig")), options={"cards_to_win": 10, "no_repeats": True}
    )
    for _ in range(10):
        assert table.lines[-2] == table.last("question")["text"] + " cat, owl or pig?"
        assert table.view.board.options == ("cat", "owl", "pig")
        table.type("Ben: horse", f"Ana: {table.winning}")
        table.decline()
    assert table.cards == {"Ana": 10, "Ben": 0}
    assert {question["face"] for question in table.of("question")} == {"right", "wrong"}


def test_without_options_only_right_faces_are_called_and_no_picture_is_told():
    table = Hosted("Ana", "Ben", deck=quiz(topic="Pets"))
    table.type("describe the picture", "how do you play", *["pass"] * 19)
    assert [question["face"] for question in table.of("question")] == ["right"] * 20
    assert not table.said("picture")
    assert all(line.strip() for line in table.lines)
    assert table.lines.count("Pets.") == 1


def test_a_quiz_can_be_practised():
    table = Hosted(deck=quiz())
    table.type("Ana and Ben", "that's everyone", "yes", "Ana: cat")
    assert (table.cards, table.last("question")["round"]) == ({"Ana": 0, "Ben": 0}, 1)
    assert not table.said("picture")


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
