"""The real command and the real client library, against a stand-in for a voice satellite."""

import re
import time

import pytest

from tests.room.test_wherewolf import play_wherewolf
from tests.support.racing import answer, fitting, settle, unfitting, write_deck
from tests.support.satellite import KEY, StandIn
from tests.support.table import Table, furnish
from tests.support.typist import run
from voicegm.runtime.audio.satellite import LOST

pytestmark = pytest.mark.room

WHOLE_GAMES = pytest.mark.parametrize(
    ("delay", "echo", "linux"), [(0.1, 0.5, True), (0.5, 0.0, True), (1.0, 0.5, False), (1.0, 0.0, False)]
)


def table_at(device, folder, *arguments):
    settings = f'rate = 1.4\nsatellite_key = "{device.key or ""}"'
    return Table(device, folder / "home", *arguments, "--satellite", device.address, settings=settings)


def whatwhat_at(device, folder, *arguments):
    deck = write_deck(folder / "deck.csv", nonsense=False)
    return table_at(device, folder, *arguments, "--deck", deck, "--seed", 4)


def win_a_card(table, question):
    table.await_call()
    assert answer(table, "Ana", fitting(question)).get("verdict") == "accept", table.transcript()
    return settle(table, "Ana", fitting(question))["cards"]["Ana"]


def test_answers_open_with_the_call_and_the_game_outlasts_a_lost_connection(tmp_path):
    play = ("play", "whatwhat", "--players", "Ana")
    with StandIn(delay=0.6, key=KEY) as device, whatwhat_at(device, tmp_path, *play) as table:
        question = table.next("question")
        assert win_a_card(table, question) == 1
        assert min(abs(began - question["time"]) for began, _ in device.files) < 0.3
        device.switch_off()
        while LOST not in table.next("say")["text"]:
            pass
        device.switch_on()
        assert win_a_card(table, table.next("question")) == 2
    assert [event["verdict"] for event in table.events if event["type"] == "verdict"] == ["accept"] * 2
    assert KEY not in table.transcript()


@pytest.mark.long
def test_its_own_wake_word_starts_a_game_and_sleep_closes_its_microphone(tmp_path):
    with StandIn() as device, whatwhat_at(device, tmp_path, "listen") as table:
        assert "Okay Nabu" in table.next("say")["text"]
        assert not device.streaming
        device.wake_word()
        table.next("wake")
        table.next("prompt", kind="game")
        device.say("game master, stop")
        while device.streaming:
            assert time.time() < table.started + 120, table.transcript()
            if any(event.get("kind") == "quit" for event in table.drain()):
                device.say("yes")
            time.sleep(0.1)
        device.await_quiet(2)
        device.wake_word()
        table.next("wake")


@pytest.mark.long
@pytest.mark.timeout(400)
@WHOLE_GAMES
def test_what_what_to_the_end(tmp_path, delay, echo, linux):
    play = ("play", "whatwhat", "--players", "Ana,Ben", "--option", "cards_to_win=3")
    with StandIn(delay, echo, linux=linux) as device, whatwhat_at(device, tmp_path, *play) as table:
        question = table.next("question")
        table.await_call()
        assert answer(table, "Ben", unfitting(question)).get("verdict") == "reject", table.transcript()
        assert answer(table, "Ana", fitting(question)).get("verdict") == "accept", table.transcript()
        settle(table, "Ana", fitting(question))
        for cards in (2, 3):
            assert win_a_card(table, table.next("question")) == cards
        assert table.next("game_over")["winners"] == ["Ana"]
    print(table.transcript())
    verdicts = [event["verdict"] for event in table.events if event["type"] == "verdict"]
    assert [verdict for verdict in verdicts if verdict != "ask"] == ["reject", "accept", "accept", "accept"]


@pytest.mark.long
@pytest.mark.timeout(600)
@WHOLE_GAMES
def test_wherewolf_to_daylight(tmp_path, delay, echo, linux):
    with StandIn(delay, echo, linux=linux) as device:
        play_wherewolf(lambda *arguments: table_at(device, tmp_path, *arguments))


@pytest.mark.long
def test_doctor_checks_it(tmp_path):
    with StandIn(0.8, key=KEY) as device:
        settings = f'satellite = "{device.address}"\nsatellite_key = "{KEY}"'
        report = run(tmp_path, "doctor", **furnish(tmp_path, settings))
    assert re.search(r'wakes to "Okay Nabu", and plays after [789]\d\d ms', report.stdout), report.stdout
    assert "the test phrase was understood" in report.stdout
    assert report.returncode == 0 and KEY not in report.stdout + report.stderr
