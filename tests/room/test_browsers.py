"""Whole spoken games through real browsers, for a command that has no sound device."""

import time

import pytest

from tests.room.test_wherewolf import QUICK_NIGHT, SEED, VOICES, give
from tests.support.browsers import BrowserTable, Chromium, Firefox, link, until
from tests.support.racing import answer, fitting, settle, write_deck

pytestmark = pytest.mark.room

LONG_SCENE = " ".join(
    ["A lion sings to the sleepy crowd on the green grass beside the old stone bridge."] * 6
)
WORDS_A_SECOND = 4
"""The host speaks more slowly than this."""


def opened(kind, room):
    if kind.program is None:
        pytest.skip(f"{kind.__name__} is not on PATH")
    return kind(room)


def shows(browser, selector, text):
    return until(lambda: text in browser.text(selector), f"{text!r} in {selector}")


def test_what_what_is_played_through_chromium_and_survives_a_reload(room, tmp_path):
    flags = (
        "--players",
        "Ana,Ben",
        "--deck",
        write_deck(tmp_path / "deck.csv"),
        "--option",
        "cards_to_win=2",
    )
    play = ("play", "whatwhat", "--seed", 4, *flags)
    with (
        BrowserTable(room, tmp_path / "home", *play, settings="rate = 1.4") as table,
        opened(Chromium, room) as browser,
    ):
        browser.open(link(table))
        shows(browser, "button", "Start listening")
        assert table.drain() == [] and table.worker("devices") is None
        browser.tap("Start listening")
        for held in (1, 2):
            question = table.next("question")
            table.await_call()
            shows(browser, ".question", question["text"])
            assert 0 < int(browser.text("[role=timer]")) <= question["seconds_left"]
            assert answer(table, "Ana", fitting(question)).get("verdict") == "accept", table.transcript()
            assert settle(table, "Ana", fitting(question))["cards"] == {"Ana": held, "Ben": 0}
            if held == 1:
                table.next("prompt", kind="offer")
                browser.page.reload()
        shows(browser, "main", "Ana wins!")
    assert [event["verdict"] for event in table.events if event["type"] == "verdict"] == ["accept"] * 2
    assert "One " in [event["text"] for event in table.events if event["type"] == "say"][1]


def test_a_player_interrupts_the_host_through_the_browser_that_it_speaks_from(room, tmp_path):
    deck = tmp_path / "deck.csv"
    deck.write_text(f"card,description,question,category,answers\n1,{LONG_SCENE},What sings?,animal,lion\n")
    play = ("play", "whatwhat", "--players", "Ana,Ben", "--deck", deck)
    with BrowserTable(room, tmp_path / "home", *play) as table, opened(Chromium, room) as browser:
        browser.open(link(table))
        browser.tap("Start listening")
        scene = table.next("say", text=LONG_SCENE)
        room.say("game master, pause", VOICES["Ana"])
        assert table.next("command", "question").get("command") == "pause", table.transcript()
        table.next("prompt", kind="paused")
        room.await_quiet(0.5)
        quiet = time.time()
        shows(browser, "main", "Paused")
    assert quiet - scene["time"] < len(LONG_SCENE.split()) / WORDS_A_SECOND, table.transcript()


@pytest.mark.timeout(400)
@pytest.mark.long
def test_wherewolf_is_played_through_firefox(room, tmp_path):
    options = [flag for option in QUICK_NIGHT for flag in ("--option", option)]
    play = ("play", "wherewolf", "--players", ",".join(VOICES), "--seed", SEED, *options)
    with (
        BrowserTable(room, tmp_path / "home", *play, settings="rate = 1.4") as table,
        opened(Firefox, room) as browser,
    ):
        browser.open(link(table))
        browser.tap("Start listening")
        while (event := table.next("part", "game_over"))["type"] == "part":
            shows(browser, f".part.open.{event['part']}", event["player"])
            give(table, event)
        shows(browser, "main", "Daylight!")
    assert event["winners"] == list(VOICES)
