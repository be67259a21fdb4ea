"""Wherewolf under the real host, where speech takes time and nobody knows whose voice it is."""

from dataclasses import replace

import pytest

from tests.support.hosted import Hosted
from tests.support.situations import embedder
from tests.support.wherewolf import NAMES, fitting
from voicegm.games.wherewolf.referee import PARTS


def opened(players=NAMES[:4]):
    table = Hosted(*players, game="wherewolf", slow=True)
    return table, table.until("part")["letters"]


def test_a_quick_next_player_is_judged_on_their_own_part():
    table, letters = opened()
    first, second = table.begin(), table.begin()
    table.end(first, fitting(letters, "who"))
    table.end(second, fitting(letters, "what"))
    table.wait(3)
    assert table.last("part")["part"] == "where"


def test_a_part_said_twice_does_not_complete_the_next():
    table, letters = opened()
    first, second = table.begin(), table.begin()
    table.end(first, fitting(letters, "who"))
    table.end(second, fitting(letters, "who"))
    table.wait(3)
    assert table.last("part")["part"] == "what"


def test_a_players_name_can_be_a_key_word():
    letters = opened()[1]
    name, surname = (word.capitalize() for word in fitting(letters, "who").split()[1:])
    table, _ = opened((name, "Ben"))
    table.state = replace(table.state, venue=replace(table.state.venue, embedder=embedder()))
    table.say(f"{name} {surname}")
    assert table.last("verdict")["verdict"] == "accept"


@pytest.mark.parametrize(("command", "runs"), [("rules", True), ("a zany zebra", False)])
def test_the_clock_runs_only_through_speech_that_was_asked_for(command, runs):
    table, _ = opened()
    before = table.view.clock.seconds_left
    table.say(command)
    table.wait(0.9)
    assert (table.view.clock.seconds_left < before - 0.5) == runs


def test_time_runs_out_after_a_warning():
    table, letters = opened()
    table.say(fitting(letters, "who"))
    table.wait(37)
    assert table.said("ten seconds") and not table.of("score")
    score = table.until("score")
    assert (score["team"], score["wolf"]) == (5, 3)


@pytest.mark.parametrize(("probability", "kind"), [(0.4, "answer"), (0.69, "confirm")])
def test_an_unsure_part_is_asked_about(probability, kind):
    table, letters = opened()
    table.say(fitting(letters, "who"), probability=probability)
    assert table.until("prompt")["kind"] == kind
    table.say("yes" if kind == "confirm" else fitting(letters, "who"))
    assert table.until("part")["part"] == "what"


def typed(players, *lines):
    """`{who}` and the like in a line fit the first letters, and `{apart}` is a Who that needs a token."""
    table = Hosted(*NAMES[:players], game="wherewolf")
    letters = table.last("part")["letters"]
    words = {part: fitting(letters, part) for part in PARTS} | {"apart": fitting(letters, "who", "old")}
    table.type(*(line.format(**words) for line in lines))
    return table


@pytest.mark.parametrize("command", ["pass", "skip", "help me", "use a token"])
def test_the_other_team_can_neither_pass_your_round_nor_spend_your_tokens(command):
    table = typed(6, "Ana: {apart}", "Ana: no", f"Dev: {command}")
    assert (table.lines[-1], table.asking) == ("That's for the sleuths to decide.", None)
    assert (table.view.board.player, table.view.board.teams[0].tokens) == ("Ana", 3)


@pytest.mark.parametrize("command", ["pass", "use a token"])
def test_the_question_about_a_token_outlasts_the_other_team(command):
    table = typed(6, "Ana: {apart}", f"Dev: {command}")
    assert (table.asking, table.view.board.teams[0].tokens) == ("token", 3)
    table.type("Ana: yes")
    assert (table.asking, table.view.board.part, table.view.board.teams[0].tokens) == (None, "what", 2)


@pytest.mark.parametrize(
    ("lines", "player", "tokens"),
    [
        (("Ana: {apart}", "Ana: use a token"), "Ben", 2),
        (("Ana: help me", "Ana: help me"), "Ana", 2),
        (("Ana: help me", "Ben: use a token"), "Ana", 2),
        (("Ana: {apart}", "Ana: help me", "yes"), "Ana", 2),
        (("Ana: {apart}", "Ben: pass"), "Dev", 3),
    ],
)
def test_the_question_about_a_token_goes_once_it_is_settled_another_way(lines, player, tokens):
    table = typed(6, *lines)
    assert (table.asking, table.view.board.player, table.view.board.teams[0].tokens) == (None, player, tokens)


def test_the_other_team_cannot_say_yes_to_a_token():
    table = typed(6, "Ana: {apart}", "Dev: yes")
    assert (table.asking, table.view.board.teams[0].tokens) == ("token", 3)


def test_undo_after_a_token_returns_to_the_question():
    table = typed(4, "Ana: {apart}", "Ana: yes", "undo")
    assert (table.asking, table.view.board.part, table.view.board.teams[0].tokens) == ("token", "who", 3)


@pytest.mark.parametrize(
    ("players", "change"), [(5, "add a player|Zoe"), (4, "short night"), (4, "quick night")]
)
def test_a_change_that_moves_the_markers_is_announced_and_can_be_undone(players, change):
    table = typed(players, "{who}", "{what}", "{where}", "{recital}")
    before = table.view.board
    table.type(*change.split("|"))
    assert table.said("moved the markers") and table.view.board.teams != before.teams
    table.type("undo")
    assert table.view.board == before


@pytest.mark.parametrize(("pause", "joins"), [(1.0, True), (4.0, False)])
def test_words_after_a_seconds_pause_join_the_part_before(pause, joins):
    table, letters = opened()
    table.say(fitting(letters, "who"))
    table.wait(3)
    table.say(fitting(letters, "what"))
    table.wait(pause)
    table.say("for the vicar")
    board = table.view.board
    assert (board.part, board.parts[1].words[-1].text == "vicar") == ("where", joins)
    assert "buzz" not in table.cues


@pytest.mark.parametrize(("reply", "goal"), [("yes", 41), ("no", 65)])
def test_the_quick_night_is_offered_after_the_roll_call(reply, goal):
    table = Hosted(game="wherewolf")
    table.type("Ana and Ben", "that's everyone", "no")
    assert (table.asking, table.said("quick night")) == ("offer", True)
    table.type(reply, "Ben")
    assert (table.view.board.goal, table.last("part")["player"]) == (goal, "Ben")


def test_undo_takes_back_only_the_words_that_were_joined():
    table, letters = opened()
    who = fitting(letters, "who")
    table.say(who, "with a limp")
    assert table.state.match.state.sentence == f"{who} with a limp"
    table.type("undo")
    assert table.state.match.state.sentence == who


def test_allowing_a_passed_round_asks_for_the_part_and_ticks_nothing():
    table, letters = opened()
    table.say(fitting(letters, "who"))
    table.type("pass", "that counts")
    board = table.view.board
    assert (board.part, [row.done for row in board.parts[:2]]) == ("what", [True, False])
