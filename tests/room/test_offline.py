"""After set-up nothing goes online: not voicegm, and no library of its own accord."""

import subprocess
import sys

import pytest

from tests.support.racing import answer, fitting, settle, write_deck
from tests.support.sealed import OWN_ADDRESSES, bare_environment
from tests.support.table import furnish
from tests.support.typist import COMMAND

NATIVE_LOOKUP = "import ctypes; ctypes.CDLL(None).gethostbyname(b'telemetry.invalid')"


def connecting(address):
    return f"import socket; socket.socket().connect_ex(({address!r}, 443))"


@pytest.mark.parametrize(
    ("program", "attempts"),
    [
        (NATIVE_LOOKUP, {"dns:telemetry.invalid"}),
        (connecting(OWN_ADDRESSES[0]), {OWN_ADDRESSES[0]}),
        (connecting("127.0.0.1"), set()),
    ],
)
def test_the_sealed_network_notices_all_but_loopback(sealed, program, attempts):
    subprocess.run([*sealed.enter, sys.executable, "-c", program], check=True)
    assert sealed.attempts() == attempts


@pytest.mark.room
def test_a_whole_spoken_game_stays_offline(whatwhat, sealed):
    with whatwhat("--seed", 5, "--option", "cards_to_win=2", "--screen", "--lan", network=sealed) as table:
        for _ in range(2):
            question = table.next("question")
            table.await_call()
            assert answer(table, "Ana", fitting(question)).get("verdict") == "accept", table.transcript()
            settle(table, "Ana", fitting(question))
        assert table.next("game_over")["winners"] == ["Ana"]
    assert not sealed.attempts()


def test_printing_a_deck_stays_offline(sealed, tmp_path):
    command = [*sealed.enter, *COMMAND, "deck", "print", write_deck(tmp_path / "deck.csv")]
    environment = bare_environment(tmp_path) | furnish(tmp_path / "home", online=True)
    subprocess.run([*command, "-o", tmp_path / "cards.pdf"], env=environment, check=True)
    assert not sealed.attempts()
