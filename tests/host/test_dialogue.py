"""The dialogue neither traps nor drops anyone."""

import pytest

from tests.support.hosted import Hosted, SomeDecks, deck_of
from voicegm.core.events import Arranged, Closed, Pressed, Watched
from voicegm.core.memory import Memory


def finished():
    table = Hosted("Ana", "Ben", options={"cards_to_win": 1})
    table.type(f"Ana: {table.winning}")
    return table


def test_a_doubt_about_a_command_gives_way_to_the_name_of_a_game():
    table = Hosted(game=None)
    table.end(table.begin(), "make it easier", 0.75)
    assert table.said("Did you mean")
    table.say("wherewolf")
    assert (table.view.game, table.asking) == ("wherewolf", "who")


def test_a_confirmation_gives_way_to_a_winning_answer():
    table = Hosted("Ana", "Ben")
    table.type("quit", f"Ben: {table.winning}")
    assert (table.cards["Ben"], table.asking) == (1, None)


@pytest.mark.parametrize(
    ("table", "reply", "next_kind"),
    [
        (lambda: Hosted(game=None), "wherewolf", "who"),
        (lambda: Hosted(memory=Memory(last_players=("Ana",))), "yes", "offer"),
        (finished, "yes", None),
    ],
)
def test_a_question_that_is_needed_is_put_twice_and_then_waits(table, reply, next_kind):
    table = table()
    table.type(*["the kettle is boiling over there"] * 5)
    assert len(table.of("prompt")) == 2
    table.type(reply)
    assert table.asking == next_kind


def test_any_other_question_is_put_twice_and_then_dropped():
    table = Hosted("Ana", "Ben")
    table.type("quit", *["the kettle is boiling over there"] * 2)
    assert (len(table.of("prompt")), table.asking, table.exited) == (2, None, False)


@pytest.mark.parametrize("words", ["no, the other game", "wherewolf", "no, let's play the wolf game"])
def test_the_table_can_switch_games_at_the_end(words):
    table = finished()
    table.type(words, "yes", "no")
    assert table.last("game_start") == {
        **table.last("game_start"),
        "game": "wherewolf",
        "players": ("Ana", "Ben"),
    }


def test_a_plain_no_goes_to_the_lobby_only_while_a_page_is_open():
    watched, alone = finished(), finished()
    watched.send(Watched(screen=True))
    for table in (watched, alone):
        table.type("no")
    assert (watched.view.stage, watched.exited, alone.exited) == ("lobby", False, True)


def test_the_list_is_read_back_at_the_roll_call():
    table = Hosted()
    table.say("Ana", "Ben", "who is playing")
    assert (table.lines[-1], table.asking) == ("At the table: Ana and Ben.", "who")


@pytest.mark.parametrize("words", [["Mia is five"], ["make it easier", "Mia"]])
def test_a_little_one_can_be_named_before_a_game_is_chosen(words):
    table = Hosted(game=None)
    table.say(*words, "wherewolf", "Dad", "that's everyone")
    assert (table.view.players, table.view.options["little:Mia"]) == (("Mia", "Dad"), True)


def test_an_appeal_may_name_the_player_or_the_words():
    table = Hosted("Ana", "Ben", "Mia")
    table.type(f"Mia: {table.losing}", f"Ben: {table.losing}", "Mia's answer counts")
    assert table.cards == {"Ana": 0, "Ben": 0, "Mia": 1}
    table.type(f"Ben: {table.losing}", "he means spaghetti")
    assert (table.cards["Ben"], table.last("verdict")["heard"]) == (1, "spaghetti")


def test_one_player_giving_up_leaves_the_race_open():
    table = Hosted("Ana", "Ben")
    table.say("I give up", "Ana")
    table.type(f"Ana: {table.winning}", f"Ben: {table.winning}")
    assert (table.cards, table.last("score")["round"]) == ({"Ana": 0, "Ben": 1}, 1)


def quizzes():
    return SomeDecks(deck_of("cat"), Grandma=deck_of("owl"), Broken=None)


def test_a_quiz_is_chosen_by_voice_on_the_shelf_and_only_for_that_sitting():
    table = Hosted(game=None, shelf=True, decks=quizzes())
    table.say("hey game master", "play Grandma's quiz", "Ana", "that's everyone", "no")
    assert list(table.last("question")["answers"]) == ["owl"]
    table.say("game master quit", "yes")
    assert table.view.games[0].deck == "usual"


def test_a_quiz_that_is_chosen_in_play_starts_with_the_same_players():
    table = Hosted("Ana", "Ben", decks=quizzes())
    table.type("game master, play Grandma's quiz", "yes")
    assert (list(table.last("question")["answers"]), table.view.players) == (["owl"], ("Ana", "Ben"))


def test_a_quiz_that_cannot_be_read_leaves_the_table_in_the_lobby():
    table = Hosted(game=None, decks=quizzes())
    table.send(Arranged("whatwhat", ("Ana",), {}, "Broken"))
    assert (table.said("cannot be read"), table.view.stage, table.asking) == (True, "lobby", "game")


def test_each_games_latest_save_is_offered():
    cards, chase = Hosted("Ana", "Ben"), Hosted("Mia", game="wherewolf")
    cards.type(f"Ben: {cards.winning}")
    for table in (cards, chase):
        table.send(Closed())
    table = Hosted(game=None, unfinished=(chase.saved(), cards.saved()))
    assert "Mia" in table.view.prompt.text
    table.say("no", "what what", "yes")
    assert table.cards == {"Ana": 0, "Ben": 1}


def test_the_page_has_a_way_back_to_the_game_just_left():
    table = Hosted("Ana", "Ben")
    table.type(f"Ben: {table.winning}", "new game", "yes")
    assert [each.players for each in table.view.saved] == [("Ana", "Ben")]
    table.send(Pressed("resume", about="whatwhat"))
    assert (table.cards, table.view.saved) == ({"Ana": 0, "Ben": 1}, ())
