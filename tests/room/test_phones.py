"""A phone each, against the real command, in real time."""

import contextlib
import time

import psutil
import pytest

from tests.support.browsers import BrowserTable, link
from tests.support.players import speak
from tests.support.racing import VOICES, fitting, write_deck
from tests.support.socket_phone import SocketPhone

pytestmark = pytest.mark.room

ACROSS_THE_TABLE = 0.25
STALL_SECONDS = 8


def test_a_shout_that_all_phones_hear_is_its_owners_and_a_dropped_phone_loses_nothing(tmp_path):
    home, players = tmp_path / "home", list(VOICES)
    game = ("whatwhat", "--seed", 4, "--deck", write_deck(tmp_path / "deck.csv"), "--option", "seconds=30")
    with (
        BrowserTable(None, home, "play", *game, "--players", ",".join(players)) as table,
        contextlib.ExitStack() as stack,
    ):
        address = link(table)
        phones = {owner: stack.enter_context(SocketPhone(address, home, owner)) for owner in (None, *players)}

        def win(player, question, stall=0):
            """During the `stall` the command's main process does not run, as on a very busy computer."""
            at, words = time.perf_counter() + 1, speak(fitting(question), VOICES[player])
            for owner, phone in phones.items():
                phone.hear(words * (1 if owner == player else ACROSS_THE_TABLE), at)
            process = psutil.Process(table.process.pid)
            process.suspend()
            time.sleep(stall)
            process.resume()
            verdict = table.next("verdict", "prompt")
            assert (verdict.get("verdict"), verdict.get("player")) == ("accept", player), table.transcript()
            return table.next("score")["cards"]

        assert win("Ben", table.next("question"), STALL_SECONDS) == {"Ana": 0, "Ben": 1, "Kate": 0, "Tom": 0}
        question = table.next("question")
        phones["Ben"].drop()
        table.next("seat", player="Ben", connected=False)
        stack.enter_context(phones["Ben"])
        table.next("seat", player="Ben", connected=True)
        assert win("Ben", question) == {"Ana": 0, "Ben": 2, "Kate": 0, "Tom": 0}
    assert [event["type"] for event in table.events].count("verdict") == 2
    assert [event["player"] for event in table.events if event.get("connected") is False] == ["Ben"]
