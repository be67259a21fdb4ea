"""Windows' own Python and wheels under Wine, installed in and playing from a folder called Zoë."""

import subprocess

import pytest

from tests.support.racing import answer, fitting, settle, write_deck
from tests.support.room import Room
from tests.support.table import Table

pytestmark = pytest.mark.timeout(900)


def test_a_typed_game_keeps_its_players_names(windows, tmp_path, monkeypatch):
    monkeypatch.setenv("VOICEGM_HOME", str(tmp_path / "Zoë"))
    play = ("-m", "voicegm", "play", "whatwhat", "--text", "--players", "Zoë,Łukasz")
    done = subprocess.run([*windows, *play, "--events", tmp_path / "events"], input=b"", capture_output=True)
    assert done.returncode == 0, done.stderr
    assert r'["Zo\u00eb", "\u0141ukasz"]' in (tmp_path / "events").read_text()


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
