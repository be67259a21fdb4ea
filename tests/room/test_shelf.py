"""`voicegm listen`, from the wake phrase back to sleep, with no keyboard and no network."""

import numpy as np
import pytest

from tests.support.racing import VOICES, answer, fitting, settle, write_deck
from tests.support.table import Table
from voicegm.core.speech import SAMPLE_RATE

pytestmark = pytest.mark.room


def test_it_wakes_plays_and_sleeps_without_the_network(room, sealed, tmp_path):
    deck = write_deck(tmp_path / "deck.csv", nonsense=False)
    names = iter(["Ben", *["that's everyone"] * 3])
    listen = ("listen", "--deck", deck, "--seed", 1)
    with Table(room, tmp_path / "home", *listen, settings="rate = 1.4", network=sealed) as table:
        table.next("say")
        room.say("what a lovely game that was", VOICES["Ben"])
        room.play(np.zeros(3 * SAMPLE_RATE))
        room.say("hey game master", VOICES["Ben"])
        table.next("wake")
        while (event := table.next("prompt", "question"))["type"] == "prompt":
            words = (
                next(names) if event["kind"] == "who" else "what what" if event["kind"] == "game" else "no"
            )
            room.say(words, VOICES["Ben"])
        table.await_call()
        answer(table, "Ben", fitting(event))
        assert settle(table, "Ben", fitting(event))["cards"] == {"Ben": 1}
        table.next("question")
        table.await_call()
        room.say("game master, stop", VOICES["Ben"])
        while table.next("prompt")["kind"] != "quit":
            room.say("yes", VOICES["Ben"])
        room.say("yes", VOICES["Ben"])
        assert "saved" in table.next("say")["text"], table.transcript()
        assert table.process.poll() is None
    assert [event["type"] for event in table.events].count("wake") == 1
    assert not sealed.attempts()
