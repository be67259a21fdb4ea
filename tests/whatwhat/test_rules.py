"""The rulings on the race, the readers and the options, through the host."""

import pytest

from tests.support.hosted import Hosted, deck_of
from voicegm.cards.builtin import builtin_deck
from voicegm.core.events import Watched
from voicegm.games.whatwhat.deck import Card, Deck, Question


def test_the_first_to_five_wins_and_the_score_comes_first():
    table = Hosted("Ana", "Ben")
    for _ in range(5):
        table.type(f"Ben: {table.winning}")
        table.decline()
    assert [event for event in table.events if event["type"] in ("score", "game_over")][-2:] == [
        {"type": "score", "round": 5, "cards": {"Ana": 0, "Ben": 5}},
        {"type": "game_over", "round": 5, "winners": ("Ben",)},
    ]


def test_a_second_answer_never_counts():
    table = Hosted("Ana", "Ben")
    word = table.winning
    table.type(f"Ana: {table.losing}", f"Ana: {word}")
    assert (table.last("verdict")["verdict"], table.cards["Ana"]) == ("reject", 0)
    table.type(f"Ben: {word}")
    assert table.cards["Ben"] == 1


def test_reasons_wait_until_the_round_is_over():
    table = Hosted("Ana", "Ben")
    word = table.winning
    table.type("Ana: carrot")
    assert (table.cues[-1], table.said("carrot")) == ("miss", False)
    table.type(f"Ben: {word}")
    assert table.said("A carrot is no animal.")


@pytest.mark.parametrize(("reply", "cards"), [("yes", 0), ("no", 1)])
def test_the_winner_is_asked_about_a_miss_that_nobody_owns(reply, cards):
    table = Hosted("Ana", "Ben")
    table.say("carrot", table.winning, "Ben")
    assert table.lines[-1] == "Ben, did you say carrot too?"
    table.say(reply)
    assert table.cards["Ben"] == cards


def test_two_claims_replay_the_card_and_then_favour_whoever_has_fewer():
    table = Hosted("Ana", "Ben")
    table.type(f"Ana: {table.winning}")
    card = table.view.board.card
    table.say(table.winning, "Ana and Ben")
    assert (table.view.board.card, table.cards) == (card, {"Ana": 1, "Ben": 0})
    table.type(f"Ana: {table.winning}", "Ben: that was me")
    assert table.cards == {"Ana": 1, "Ben": 1}


def test_a_card_that_is_played_again_is_described_again():
    table = Hosted("Ana", "Ben")
    scene = table.view.board.card.description
    table.type(f"Ana: {table.winning}", "Ben: that was me")
    assert [line for line in table.lines if line.startswith("Scene")][::2] == [scene, scene]


def test_undoing_a_miss_keeps_the_question_and_the_other_misses():
    table = Hosted("Ana", "Ben", "Mia")
    question, word = table.last("question"), table.winning
    table.type(f"Ana: {table.losing}", f"Ben: {table.losing}", "undo")
    assert table.last("question") == question
    table.type(f"Ana: {word}", f"Ben: {word}")
    assert table.cards == {"Ana": 0, "Ben": 1, "Mia": 0}


def test_an_answer_out_of_turn_that_the_table_allows_wins_for_whoever_gave_it():
    table = Hosted("Ana", "Ben", options={"turns": True})
    table.type(f"Ben: {table.winning}", "that counts")
    assert table.cards == {"Ana": 0, "Ben": 1}


def test_why_explains_the_last_round_until_someone_misses_again():
    table = Hosted("Ana", "Ben")
    table.type("Ana: carrot", "pass", "why")
    assert table.lines[-1].startswith("A carrot is no animal.") and not table.view.board.outcome
    table.type("Ana: turnip", "why")
    assert "when the round is over" in table.lines[-1]


def test_giving_up_takes_only_that_player_out():
    table = Hosted("Ana", "Ben")
    word = table.winning
    table.type("Ana: I give up", f"Ana: {word}")
    assert len(table.of("question")) == 1 and not table.said("cat")
    table.type(f"Ben: {word}", "Ana: I give up", "Ben: I give up")
    assert (table.cards, len(table.of("question"))) == ({"Ana": 0, "Ben": 1}, 3)


def test_an_answer_before_the_die_changes_the_question():
    table = Hosted("Ana", "Ben", slow=True)
    while table.view.board.phase != "reading":
        table.wait(0.1)
    first, card = table.view.board.question, table.view.board.card
    table.say("cat")
    assert table.until("question")["text"] != first
    assert (table.view.board.card, table.of("verdict")) == (card, [])


def test_a_card_that_nobody_wins_comes_back_with_another_question():
    table = Hosted("Ana", "Ben", deck=deck_of("cat", cards=2))
    table.type(f"Ana: {table.losing}", f"Ben: {table.losing}")
    table.wait(10.1)
    first, second, third = (question["text"] for question in table.of("question"))
    assert first[:10] == third[:10] != second[:10]
    assert first != third


def test_a_spent_deck_ends_the_game():
    table = Hosted("Ana", "Ben", deck=deck_of("cat", cards=2, each=1))
    table.type(f"Ana: {table.winning}", "pass")
    assert table.last("game_over")["winners"] == ("Ana",)


def test_the_view_shows_neither_face_nor_answer_too_soon():
    table = Hosted("Ana", "Ben", slow=True, deck=deck_of("aardvark"))
    while not table.of("question"):
        assert table.view.board.face is None
        table.wait(0.1)
    assert table.view.board.face
    assert "aardvark" not in repr(table.view)


def test_the_winner_reads_next_and_sits_out():
    table = Hosted("Ana", "Ben", "Mia", options={"reader": "rotating"})
    table.type("Ana: number three")
    table.type("Ana: roll")
    assert table.last("question")["text"].endswith(".2?")
    assert table.last("question")["text"] not in table.lines
    word = table.winning
    table.type(f"Ana: {word}", f"Mia: {word}", "you choose")
    assert (table.cards, table.view.board.reader) == ({"Ana": 0, "Ben": 0, "Mia": 1}, "Mia")
    assert table.last("question")["text"] in table.lines
    table.type("pass")
    assert table.view.board.reader == "Mia"


def test_the_table_picks_the_first_reader():
    table = Hosted(options={"reader": "rotating"})
    table.say("Ana, Ben and Mia", "that's everyone", "no", "Ben")
    assert table.view.board.reader == "Ben"


def test_a_head_start_lasts_until_the_chime():
    table = Hosted("Mia", "Dad", options={"head_start:Mia": True})
    word = table.winning
    assert table.said("Mia first!")
    table.type(f"Dad: {word}")
    assert table.cards["Dad"] == 0
    table.wait(3.1)
    assert table.cues[-1] == "chime"
    table.type(f"Dad: {word}")
    assert table.cards["Dad"] == 1


def test_taking_turns_needs_no_names():
    table = Hosted("Mia", "Dad", options={"turns": True})
    for word in (lambda: table.winning, lambda: table.losing, lambda: table.winning):
        table.say(word())
    assert (table.cards, table.of("prompt")) == ({"Mia": 2, "Dad": 0}, [])


def test_one_player_practises_alone():
    table = Hosted("Ana")
    for _ in range(5):
        table.say(table.winning)
    assert table.last("game_over")["winners"] == ("Ana",)


@pytest.mark.parametrize(("no_repeats", "verdict"), [(True, "reject"), (False, "accept")])
def test_no_repeats_uses_up_a_wrong_answer(no_repeats, verdict):
    table = Hosted("Ana", "Ben", options={"no_repeats": no_repeats})
    for word in ("pig", "pigs"):
        while table.last("question")["face"] != "wrong":
            table.type("pass")
        table.type(f"Ana: {word}")
    assert table.last("verdict")["verdict"] == verdict


def test_colour_questions_can_be_left_out():
    card = Card(
        "c", "A red cat.", (Question("Colour?", "Color", ("red",)), Question("Who?", "animal", ("cat",)))
    )
    table = Hosted("Ana", deck=Deck((card,) * 6), options={"colour_questions": False})
    table.type(*["pass"] * 6)
    assert [question["text"] for question in table.of("question")] == ["Who?"] * 6


def test_the_face_can_be_called_alone():
    table = Hosted("Ana", options={"face_alone": True})
    assert " " not in table.lines[-1]


def test_a_screen_replaces_the_description_unless_it_is_wanted():
    table = Hosted("Ana", deck=builtin_deck())
    assert table.view.board.card.description in table.lines
    table.send(Watched(True))
    table.type("pass")
    assert table.view.board.card.description not in table.lines
    table.type("describe every picture", "pass")
    assert table.view.board.card.description in table.lines


def test_printed_cards_are_called_by_number():
    table = Hosted("Ana", options={"paper": True})
    assert table.lines[-1].startswith(f"Show card {table.view.board.card.number},")
    table.say("ready")
    assert table.of("question")
    assert not table.said("Scene")


def test_practice_teaches_all_three_answers_and_awards_nothing():
    questions = (*deck_of("cat").cards[0].questions, Question("Eh?", "animal", ()))
    table = Hosted(deck=Deck((Card("c", "A cat.", questions),) * 9))
    table.type("Ana and Ben", "that's everyone", "yes")
    for word in ("cat", "pig", "what what"):
        assert (table.winning, table.view.board.practice) == (word, True)
        table.type(f"Ana: {word}")
    assert (table.cards, table.last("question")["round"]) == ({"Ana": 0, "Ben": 0}, 1)
