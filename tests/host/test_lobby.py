"""From the greeting to the first question, between games, and on the shelf."""

from dataclasses import replace

import pytest

from tests.support.hosted import Hosted
from voicegm.core.events import Arranged, Closed
from voicegm.core.memory import Memory
from voicegm.core.speech import Voice
from voicegm.games.registry import GAMES
from voicegm.interpret.introductions import names_in


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("ana", ("Ana",)),
        ("Hi, my name is Siobhan.", ("Siobhan",)),
        ("Um, I\N{RIGHT SINGLE QUOTATION MARK}m Mary Jo", ("Mary Jo",)),
        ("Ana, Ben and Xiaoming", ("Ana", "Ben", "Xiaoming")),
        ("Meg", ("Meg",)),
        ("could someone pass the crisps", ()),
    ],
)
def test_names_are_found_in_introductions(text, names):
    assert names_in(text) == names


def test_the_host_asks_for_game_names_and_practice():
    table = Hosted(game=None)
    table.say("let's play what what", "Ana", "ana", "Bob", "wrong", "Ben", "that's everyone")
    assert table.said("already have a player called Ana")
    assert (table.view.players, table.asking) == (("Ana", "Ben"), "offer")
    table.say("no")
    assert table.last("question")["round"] == 1


def test_the_rules_can_be_asked_for_before_play():
    table = Hosted()
    table.say("how do we play")
    assert table.said("One answer each")
    assert table.lines[-1].startswith("Who's playing?")


def test_a_game_is_not_started_with_too_few():
    table = Hosted(game="wherewolf", games={"wherewolf": replace(GAMES["wherewolf"], seats=range(2, 11))})
    table.say("Ana", "that's everyone")
    assert table.said("needs at least 2")


def test_each_new_voice_gets_a_voice_check():
    table = Hosted()
    voice = Voice((1.0, 0.0), (), 0.8)
    table.say("Ana", "Ben", "that's everyone", voice=voice)
    assert table.asking == "voice_check"
    table.say("one two three pick me", "", voice=voice)
    assert [len(table.memory.regulars[name].voices) for name in ("Ana", "Ben")] == [2, 2]
    assert table.asking == "offer"


def test_regulars_and_their_house_rules_are_offered_again():
    memory = Memory(last_players=("Ana", "Ben"), options={"whatwhat": {"cards_to_win": 2}})
    table = Hosted(memory=memory)
    table.say("yes", "no")
    assert table.said("Cards to win: 2")
    assert table.said("First to 2")


def test_again_keeps_the_series_score():
    table = Hosted("Ana", "Ben", options={"cards_to_win": 1})
    table.type(f"Ana: {table.winning}", "yes")
    table.type(f"Ana: {table.winning}")
    assert table.said("Games won: Ana 2.")
    table.type("no")
    assert table.exited


def test_an_unfinished_game_is_offered_and_its_score_comes_first():
    table = Hosted("Ana", "Ben")
    table.type(f"Ben: {table.winning}")
    table.send(Closed())
    offered = Hosted(game=None, saved=table.saved())
    assert offered.asking == "resume"
    offered.say("yes")
    assert offered.cards == {"Ana": 0, "Ben": 1}

    resumed = Hosted(game=None, saved=table.saved(), resume=True)
    assert resumed.events[0] == {"type": "score", "round": 2, "cards": {"Ana": 0, "Ben": 1}}
    resumed.type("undo")
    assert resumed.cards == {"Ana": 0, "Ben": 0}


@pytest.mark.parametrize(
    ("arranged", "complaint"),
    [
        (Arranged("whatwhat", ("Ana", "ANA"), {}), "Two players are called"),
        (Arranged("wherewolf", tuple("ABCDEFGHIJK"), {}), "takes 1 to 10"),
        (Arranged("whatwhat", ("Ana",), {"cards_to_win": 99}), "cards_to_win can be"),
        (Arranged("chess", ("Ana",), {}), "don't know that game"),
    ],
)
def test_a_bad_set_up_from_the_screen_is_refused(arranged, complaint):
    table = Hosted(game=None)
    table.send(arranged)
    assert table.said(complaint)
    assert table.view.stage == "lobby"


def test_the_shelf_wakes_plays_asks_once_sleeps_and_resumes():
    table = Hosted(game=None, shelf=True)
    table.say("what what", "game master pause")
    assert (table.view.stage, table.listening.expectation.kind) == ("asleep", "wake")
    table.say("hey game master", "what what", "Ana and Ben", "that's everyone", "no")
    table.say(f"{table.winning} Ben")
    table.wait(3600)
    assert [prompt["kind"] for prompt in table.of("prompt")].count("still_there") == 1
    assert (table.view.stage, table.exited) == ("asleep", False)
    table.say("hey game master", "yes")
    assert table.cards == {"Ana": 0, "Ben": 1}


def test_a_silent_lobby_goes_back_to_sleep_on_the_shelf_and_waits_anywhere_else():
    shelf, desk = Hosted(game=None, shelf=True), Hosted(game=None)
    shelf.say("hey game master")
    for table in (shelf, desk):
        table.wait(3600)
        assert len(table.of("prompt")) == 2
    assert (shelf.view.stage, desk.asking) == ("asleep", "game")
