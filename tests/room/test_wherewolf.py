"""Wherewolf for four, from the first letters to daylight, through sounddevice."""

import pytest

from tests.support.players import TABLE
from tests.support.table import Table
from tests.support.wherewolf import NAMES, fitting

pytestmark = pytest.mark.room

VOICES = dict(zip(NAMES, TABLE, strict=False))
SEED = 68995
QUICK_NIGHT = ("short_night=true", "start=8", "bonus=3")
"""With these, and a seed that deals five difficult letters, daylight is three rounds away."""


def give(table, opened):
    """Say a part, and do what the host asks if it is unsure: own up to it, or say it again."""
    voice, words = VOICES[opened["player"]], fitting(opened["letters"], opened["part"])
    table.room.say(words, voice)
    while table.next("verdict")["verdict"] == "ask":
        table.room.say({"confirm": "yes", "answer": words}[table.next("prompt")["kind"]], voice)
    assert table.events[-1]["verdict"] == "accept", table.transcript()


@pytest.mark.timeout(400)
@pytest.mark.parametrize("vosk", [True, pytest.param(False, marks=pytest.mark.long)])
def test_four_players_reach_daylight(room, tmp_path, vosk):
    home = tmp_path / "home"
    play_wherewolf(lambda *arguments: Table(room, home, *arguments, settings="rate = 1.4", vosk=vosk))


def play_wherewolf(table_for):
    options = [flag for option in QUICK_NIGHT for flag in ("--option", option)]
    play = ("play", "wherewolf", "--players", ",".join(VOICES), "--seed", SEED, *options)
    with table_for(*play) as table:
        while (event := table.next("part", "prompt", "game_over"))["type"] != "game_over":
            if event["type"] == "part":
                give(table, event)
            else:
                table.room.say("no")  # The host offers a hungry wolf.
    print(table.transcript())
    assert event["winners"] == list(VOICES)
    scores = [(event["team"], event["wolf"]) for event in table.events if event["type"] == "score"]
    assert scores == [(18, 0), (25, 2), (35, 2)]
