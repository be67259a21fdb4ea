"""Table commands, and the table's right to overrule."""

import pytest

from tests.support.hosted import Hosted, deck_of
from voicegm.core.events import Recovered, Trouble


@pytest.fixture
def table():
    return Hosted("Ana", "Ben")


def test_undo_takes_the_card_back_and_asks_nothing_twice(table):
    table.type(f"Ana: {table.winning}", "undo")
    assert table.last("score")["cards"] == {"Ana": 0, "Ben": 0}
    asked = [question["text"] for question in table.of("question")]
    assert len(set(asked)) == len(asked) == 3


def test_that_counts_awards_a_miss_even_after_the_round(table):
    table.type(f"Ana: {table.losing}", "pass", "that counts")
    assert table.cards == {"Ana": 1, "Ben": 0}


def test_that_counts_awards_what_the_host_never_heard(table):
    table.wait(11)
    table.say("that counts", "Ben")
    assert table.cards == {"Ana": 0, "Ben": 1}


def test_that_does_not_count_takes_the_card_back(table):
    table.type(f"Ana: {table.winning}", "that doesnt count")
    assert table.last("score")["cards"] == table.cards == {"Ana": 0, "Ben": 0}


@pytest.mark.parametrize(
    ("probability", "words", "ben"),
    [
        (1.0, ["that was Ben"], 1),
        (1.0, ["undo"], 0),
        (1.0, ["that doesn't count"], 0),
        (0.6, ["that counts", "Ben"], 1),
        (0.6, ["that doesn't count"], 0),
    ],
)
def test_the_table_means_the_answer_being_asked_about_and_not_the_last_card(table, probability, words, ben):
    table.type(f"Ana: {table.winning}")
    table.end(table.begin(), table.winning, probability)
    table.say(*words)
    assert table.cards == {"Ana": 1, "Ben": ben}


def test_undo_reopens_a_finished_game_and_takes_back_the_win():
    table = Hosted("Ana", "Ben", options={"cards_to_win": 1})
    table.type(f"Ana: {table.winning}")
    assert table.memory.regulars["Ana"].wins == 1
    table.type("undo")
    assert (table.view.stage, table.memory.regulars["Ana"].wins) == ("playing", 0)


def test_only_the_grown_up_overrules():
    table = Hosted("Mia", "Dad", grown_up="dad")
    table.type(f"Dad: {table.winning}", "Mia: undo", "Mia: yes")
    assert table.cards["Dad"] == 1
    table.type("Mia: undo", "Dad: yes")
    assert table.cards["Dad"] == 0


def test_a_fitting_answer_outranks_a_command_unless_it_is_addressed():
    table = Hosted("Ana", "Ben", deck=deck_of("paws", category="body part"))
    while table.last("question")["face"] != "right":
        table.type("pass")
    table.type("Ana: game master, pause")
    assert table.view.stage == "paused"
    table.type("resume", "Ana: pause")
    assert table.cards["Ana"] == 1


def test_a_command_inside_a_sentence_is_talk(table):
    table.say("I wish we could undo what happened at lunch")
    assert not table.of("command")


def test_a_lone_what_repeats_the_question_on_the_clock():
    table = Hosted("Ana", "Ben", slow=True)
    question = table.until("question")
    table.wait(2)
    table.say("what")
    table.wait(2)
    assert table.lines.count(question["text"]) == 2
    assert table.view.clock.seconds_left == pytest.approx(7, abs=0.2)


def test_pause_cuts_the_host_and_holds_everything():
    table = Hosted("Ana", "Ben", slow=True)
    table.wait(1.5)
    cut = table.lines[-1]
    table.say("game master pause")
    table.wait(600)
    assert not table.of("question")
    table.say("resume")
    table.until("question")
    assert table.lines.count(cut) == 2


def test_game_master_alone_waits_for_the_command(table):
    table.say("game master")
    table.wait(3)
    table.say("score")
    assert table.said("Ana has 0")
    assert (table.asking, table.view.clock.seconds_left) == (None, 10)


def test_an_unclear_command_is_asked_for_again(table):
    table.end(table.begin(), "game master play to do", 0.2, unclear=0.7)
    assert table.asking == "attention"
    table.say("play to two")
    assert (table.asking, table.view.options["cards_to_win"]) == (None, 2)


def test_three_silent_rounds_pause_the_game(table):
    table.wait(600)
    assert (len(table.of("question")), table.view.stage) == (3, "paused")
    table.say("resume")
    assert len(table.of("question")) == 4


def test_quitting_is_confirmed_once(table):
    table.type("quit", "no")
    assert not table.exited
    table.type("quit", "yes")
    assert table.exited
    assert not table.saves[-1][1].over


def test_what_was_heard_is_read_back_but_never_rudely(table):
    table.type("Ana: a shit carrot", "what did you hear")
    assert "carrot" in table.lines[-1]
    assert "shit" not in repr((table.lines, table.events, table.view))


def test_players_join_and_leave_in_mid_game(table):
    table.type(f"Ben: {table.winning}", "add a player", "I'm Siobhan")
    table.type(f"Siobhan: {table.winning}", "drop Ben", "yes")
    assert table.cards == {"Ana": 0, "Siobhan": 1}


def test_options_change_by_voice(table):
    table.say("Ben needs two cards")
    table.type(f"Ben: {table.winning}")
    table.type(f"Ben: {table.winning}")
    assert table.last("game_over")["winners"] == ("Ben",)


def test_the_speaking_rate_changes_and_is_remembered(table):
    table.say("speak slower")
    assert table.memory.rate < 1


def test_an_unknown_player_is_named(table):
    table.type(f"Zed: {table.winning}")
    assert table.lines[-1] == "I don't know Zed. The players are Ana and Ben."


def test_braces_in_a_name_stay_text():
    table = Hosted("A{name}", "Ben")
    table.type("score")
    assert table.said("A{name} has 0")


def test_a_lost_microphone_pauses_until_it_returns(table):
    table.send(Trouble("The microphone is unplugged.", deaf=True))
    table.wait(100)
    assert (table.lines[-1], len(table.of("question"))) == ("The microphone is unplugged.", 1)
    table.send(Recovered())
    table.type(f"Ana: {table.winning}")
    assert table.cards["Ana"] == 1


def test_no_score_is_announced_until_it_is_saved(table):
    table.disk_error = "The disk is full."
    table.type(f"Ana: {table.winning}", "score", "resume")
    assert table.said("The disk is full")
    assert not table.of("score")
    assert not table.said("Ana")
    table.disk_error = ""
    table.type("resume")
    assert table.last("score")["cards"]["Ana"] == 1


def test_the_table_may_play_on_without_saving(table):
    table.disk_error = "The disk is full."
    table.type(f"Ana: {table.winning}", "play without saving")
    table.type(f"Ana: {table.winning}")
    assert table.last("score")["cards"]["Ana"] == 2
