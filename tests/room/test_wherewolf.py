"""Wherewolf for four, from the first letters to daylight, through sounddevice."""

import time

import pytest

from tests.support.players import TABLE
from tests.support.table import Table
from tests.support.wherewolf import NAMES, fitting

pytestmark = pytest.mark.room

VOICES = dict(zip(NAMES, TABLE, strict=False))
TRIES = 3
REFUSAL_SECONDS = 1.5
SEED = 68995
QUICK_NIGHT = ("short_night=true", "start=8", "bonus=3")
"""With these, and a seed that deals five difficult letters, daylight is three rounds away."""


def give(table, opened):
    """Say a part until it is taken, as a player would who is asked about it or misheard."""
    voice, letters, part = VOICES[opened["player"]], opened["letters"], opened["part"]
    for _ in range(TRIES):
        table.room.say(fitting(letters, part), voice)
        if table.next("verdict")["verdict"] == "ask":
            table.next("prompt", kind="confirm")
            table.room.say("yes", voice)
            table.next("verdict")
        if table.events[-1]["verdict"] == "accept":
            return
        table.next("say")
        time.sleep(REFUSAL_SECONDS)
    raise AssertionError(table.transcript())


@pytest.mark.timeout(400)
def test_four_players_reach_daylight(room, tmp_path):
    options = [flag for option in QUICK_NIGHT for flag in ("--option", option)]
    play = ("play", "wherewolf", "--players", ",".join(VOICES), "--seed", SEED, *options)
    with Table(room, tmp_path / "home", *play, settings="rate = 1.4") as table:
        while (event := table.next("part", "game_over"))["type"] == "part":
            give(table, event)
    print(table.transcript())
    assert event["winners"] == list(VOICES)
    scores = [(event["team"], event["wolf"]) for event in table.events if event["type"] == "score"]
    assert scores == [(18, 0), (25, 2), (35, 2)]
