"""Windows' own Python and wheels under Wine, installed in and playing from a folder called Zoë."""

import subprocess
import time

import pytest

from tests.support.racing import answer, fitting, settle, write_deck
from tests.support.room import Room
from tests.support.table import Table
from tests.support.typist import read_events

pytestmark = pytest.mark.timeout(900)


def test_a_typed_game_keeps_its_players_names_and_judges_a_line_while_it_waits_for_the_next(
    windows, tmp_path, monkeypatch
):
    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path / "Zoë"))
    log, pipe = tmp_path / "events", subprocess.PIPE
    play = ("-m", "voicegm", "play", "wherewolf", "--text", "--players", "Zoë,Łukasz", "--events", log)
    with subprocess.Popen([*windows, *play], stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0) as game:
        game.stdin.write(b"a monkey who yodels\n")
        judged, deadline = False, time.monotonic() + 120
        while not judged and time.monotonic() < deadline:
            time.sleep(0.2)
            judged = any(event["type"] == "verdict" for event in read_events(log))
        _, complaints = game.communicate()
    assert judged and game.returncode == 0, complaints
    assert r'["Zo\u00eb", "\u0141ukasz"]' in log.read_text()


def test_a_spoken_game_is_won_with_both_recognisers_and_the_natural_voice(windows, tmp_path):
    deck, home = write_deck(tmp_path / "deck.csv"), tmp_path / "Zoë"
    play = ("play", "whatwhat", "--players", "Ana,Ben", "--deck", deck, "--option", "cards_to_win=2")
    command = [*windows, "-m", "voicegm"]
    with (
        Room() as room,
        Table(room, home, *play, "--seed", 5, settings="rate = 1.3", command=command) as table,
    ):
        for _ in range(2):
            question = table.next("question", timeout=180)
            table.await_call()
            assert answer(table, "Ana", fitting(question)).get("verdict") == "accept", table.transcript()
            settle(table, "Ana", fitting(question))
        assert table.next("game_over")["winners"] == ["Ana"]
        print(transcript := table.transcript())
    assert "Whisper alone" not in transcript and "plainer voice" not in transcript
    assert not (home / "crashes.log").exists(), (home / "crashes.log").read_text()
