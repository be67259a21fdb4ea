"""Wherewolf under the real host, where speech takes time and nobody knows whose voice it is."""

import pytest

from tests.support.hosted import Hosted
from tests.support.wherewolf import NAMES, fitting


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
    table.say(f"{name} {surname}")
    assert table.last("verdict")["verdict"] == "accept"


@pytest.mark.parametrize(("command", "runs"), [("rules", True), ("fine words indeed", False)])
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


def test_an_unsure_part_is_confirmed():
    table, letters = opened()
    table.say(fitting(letters, "who"), probability=0.4)
    assert table.until("prompt")["kind"] == "confirm"
    table.say("yes")
    assert table.until("part")["part"] == "what"
