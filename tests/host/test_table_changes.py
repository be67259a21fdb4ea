"""Seats and rules change in mid-game, can be undone, and are the grown-up's to allow."""

import pytest

from tests.support.hosted import Hosted
from voicegm.core.events import Arranged, Closed, LeftSeat, Renamed, Seated, Typed, Watched
from voicegm.core.memory import Memory


@pytest.fixture
def table():
    return Hosted("Ana", "Ben", "Mia")


def test_a_drop_is_confirmed_and_undo_brings_back_the_player_and_their_cards(table):
    table.type(f"Ben: {table.winning}", "drop Ben")
    assert (table.asking, table.cards["Ben"]) == ("confirm", 1)
    table.type("yes")
    assert table.cards == {"Ana": 0, "Mia": 0}
    table.type("undo")
    assert table.cards == table.last("score")["cards"] == {"Ana": 0, "Ben": 1, "Mia": 0}


def test_undo_reaches_back_past_a_new_player(table):
    table.type(f"Ana: {table.winning}", "add a player", "Zoe", "undo")
    assert table.cards == {"Ana": 1, "Ben": 0, "Mia": 0}
    table.type("undo")
    assert table.cards["Ana"] == 0


def test_a_correction_keeps_the_seats_and_rules_of_today():
    table = Hosted("Ana", "Ben", options={"cards_to_win": 1})
    table.type(f"Ana: {table.losing}", "add a player", "Zoe", "play to three", "that counts")
    assert (table.cards, table.view.stage) == ({"Ana": 1, "Ben": 0, "Zoe": 0}, "playing")


def test_undo_takes_back_an_option_and_what_was_remembered_of_it(table):
    table.type(f"Ana: {table.winning}", "Mia needs two cards", "undo")
    assert "cards_to_win:Mia" not in {**table.view.options, **table.memory.options["whatwhat"]}
    assert table.cards["Ana"] == 1


def test_a_number_that_an_option_cannot_take_is_refused_in_plain_words(table):
    table.type("seven seconds to answer")
    assert table.lines[-1] == "Seconds to answer can be 5, 10, 15, 20, 30 or 60."


def test_adding_and_undoing_after_the_end_leaves_the_result_alone():
    table = Hosted("Ana", "Ben", options={"cards_to_win": 1})
    table.type(f"Ana: {table.winning}", "add a player", "Zoe", "undo")
    assert (table.view.players, table.view.stage, table.asking) == (("Ana", "Ben"), "over", "again")
    assert (len(table.of("game_over")), table.memory.regulars["Ana"].wins) == (1, 1)
    table.type("add a player", "Zoe", "yes")
    assert table.last("game_start")["players"] == ("Ana", "Ben", "Zoe")
    assert table.memory.regulars["Zoe"].games == 0


@pytest.mark.parametrize(("reply", "players"), [("yes", ("Ana", "Ben", "Zoe")), ("no", ("Zoe",))])
def test_a_player_added_at_same_players_stays(reply, players):
    table = Hosted(memory=Memory(last_players=("Ana", "Ben")))
    table.type("add a player", "Zoe")
    assert "Ana, Ben and Zoe" in table.view.prompt.text
    table.type(reply)
    assert table.view.players == players


@pytest.mark.parametrize(
    "request_", ["drop Ana", "play to one", "Ben needs one cards", "normal rules", "new game", "that was me"]
)
def test_only_the_grown_up_changes_the_game(request_):
    table = Hosted("Ana", "Ben", "Mia", options={"seconds": 20})
    table.type(f"Ana: {table.winning}", "Ana: only Ana overrules")
    before = (table.cards, table.view.options)
    table.type(f"Ben: {request_}")
    assert table.asking == "grown_up"
    table.type("Ben: yes")
    assert (table.cards, table.view.options, table.asking) == (*before, None)
    table.type(f"Ben: {request_}", "Ana: yes", "Ana: yes")
    assert (table.cards, table.view.options) != before


def test_a_runner_up_from_a_page_is_not_charged_to_the_next_card(table):
    word, seen = table.winning, table.view.listening
    table.send(Typed(word, "Ana", seen))
    table.send(Typed(word, "Ben", seen))
    assert len(table.of("verdict")) == 1
    table.type(f"Ben: {table.winning}")
    assert table.cards == {"Ana": 1, "Ben": 1, "Mia": 0}


def test_a_queued_line_is_late_only_if_it_belongs_to_the_last_race(table):
    for _ in range(4):
        word = table.winning
        table.send(Typed(word, "Ana", ahead=True))
        if word != table.winning:
            break
    verdicts = len(table.of("verdict"))
    table.send(Typed(word, "Ben", ahead=True))
    assert len(table.of("verdict")) == verdicts
    table.send(Typed(table.winning, "Ben", ahead=True))
    assert table.cards["Ben"] == 1


def test_typed_play_has_no_timer_but_its_head_start_ends():
    table = Hosted("Ana", "Mia", options={"head_start:Mia": True}, timed=False)
    table.type(f"Ana: {table.winning}")
    table.wait(3600)
    assert (table.cards["Ana"], table.cues[-1], len(table.of("question"))) == (0, "chime", 1)
    table.type(f"Ana: {table.winning}")
    assert table.cards["Ana"] == 1


def test_a_new_game_keeps_each_players_own_rules(table):
    table.type("Mia needs two cards", "new game", "yes")
    table.send(Arranged("whatwhat", ("Ana", "Mia"), {"cards_to_win": 4}))
    assert (table.view.options["cards_to_win"], table.view.options["cards_to_win:Mia"]) == (4, 2)


def test_the_lobby_saves_and_shows_rules_and_names():
    first = Hosted(game=None)
    first.send(Arranged("whatwhat", ("Ana", "Mia"), {"cards_to_win": 4, "head_start:Mia": True}))
    shown = Hosted(game=None, memory=first.memory).view
    values = {option.name: option.value for option in shown.games[0].options}
    assert (shown.last_players, values["cards_to_win"]) == (("Ana", "Mia"), 4)
    assert shown.games[0].personal == {"head_start:Mia": True}


def test_seat_changes_can_still_be_undone_after_resuming(table):
    table.type(f"Ben: {table.winning}", "drop Ben", "yes")
    table.send(Closed())
    resumed = Hosted(game=None, saved=table.saved(), resume=True)
    resumed.type("undo")
    assert resumed.cards == {"Ana": 0, "Ben": 1, "Mia": 0}


def test_a_phone_takes_a_seat_and_its_loss_is_told_once(table):
    for connected in (True, False, True, False):
        table.send(Seated("Zoe", connected))
    assert [event["connected"] for event in table.of("seat")] == [True, False, True, False]
    assert sum("Zoe's phone" in line for line in table.lines) == 1
    table.type(f"Zoe: {table.winning}")
    assert table.cards["Zoe"] == 1


@pytest.mark.parametrize(("reply", "players"), [("yes", ("Ana", "Mia")), ("no", ("Ana", "Ben", "Mia"))])
def test_a_player_who_leaves_the_seat_is_asked_whether_they_leave_the_game(table, reply, players):
    table.send(Seated("Ben", connected=True))
    table.send(LeftSeat("Ben"))
    assert table.said("Ben, are you leaving") and not table.said("dropped out")
    table.type(reply)
    assert (table.view.players, table.last("seat")["connected"]) == (players, False)


def test_a_corrected_name_keeps_its_place_and_rules(table):
    table.type("make it easier for Ben")
    rules = {key.replace("Ben", "Benji"): value for key, value in table.view.options.items()}
    table.send(Renamed("Ben", "Benji"))
    assert (table.view.players, table.view.options) == (("Ana", "Benji", "Mia"), rules)
    assert list(table.cards) == ["Ana", "Benji", "Mia"] and any(key.endswith(":Benji") for key in rules)


def test_a_phone_that_is_back_before_the_host_can_speak_is_not_missed():
    table = Hosted("Ana", "Ben", slow=True)
    for connected in (True, False, True):
        table.send(Seated("Ben", connected))
    table.until("question")
    assert not table.said("phone")


def test_a_phone_seated_before_the_game_is_chosen_is_in_the_roll_call():
    table = Hosted(game=None)
    table.send(Seated("Zoe", connected=True))
    table.say("what what", "Ben", "that's everyone")
    assert table.view.players == ("Zoe", "Ben")


@pytest.mark.parametrize("reply", ["yes", "no"])
def test_a_page_that_listens_is_a_screen_only_if_everyone_can_see_it(table, reply):
    table.send(Watched(screen=True, listening=True))
    assert (table.asking, table.state.match.setup.screen) == (None, False)
    table.type("pass", reply, "pass")
    assert table.state.match.setup.screen == (reply == "yes")
    assert len(table.of("prompt")) == 1


def test_a_player_may_leave_a_roll_call_that_is_still_too_short():
    table = Hosted()
    table.send(Seated("Zoe", connected=True))
    table.send(LeftSeat("Zoe"))
    table.type("yes")
    assert table.view.players == ()
