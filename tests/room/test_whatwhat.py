"""What? What! from the first line to the winner, through sounddevice."""

import numpy as np
import pytest

from tests.support.racing import answer, fitting, kind_of, settle, unfitting

pytestmark = pytest.mark.room

KINDS = {"right", "wrong", "nonsense"}


def test_a_game_is_played_to_five_cards(whatwhat):
    cards, won_on, missed = {"Ana": 0, "Ben": 0, "Kate": 0}, set(), False
    with whatwhat("--seed", 4) as table, table.room.tape() as tape:
        while max(cards.values()) < 5:
            question = table.next("question")
            table.await_call()
            if not missed:
                assert np.abs(tape.samples()).max() > 0.2, "the microphone should hear the host"
                miss = answer(table, "Kate", unfitting(question))
                assert miss.get("verdict") == "reject", table.transcript()
                missed = True
            kinds_owed = KINDS - won_on - {kind_of(question)}
            winner = "Ben" if not any(cards.values()) or (kinds_owed and cards["Ana"] == 4) else "Ana"
            win = answer(table, winner, fitting(question))
            assert win.get("verdict") == "accept", table.transcript()
            cards[winner] += 1
            won_on.add(kind_of(question))
            assert settle(table, winner, fitting(question))["cards"] == cards, table.transcript()
        assert table.next("game_over")["winners"] == ["Ana"]
    assert won_on == KINDS
    verdicts = [event["verdict"] for event in table.events if event["type"] == "verdict"]
    assert verdicts == ["reject"] + ["accept"] * sum(cards.values())


def test_the_host_never_answers_itself(whatwhat):
    """Its descriptions, questions and explanations are full of answers and of "what"."""
    with whatwhat("--seed", 2, "--option", "seconds=5") as table:
        table.next("prompt", kind="paused", timeout=120)
    kinds = [event["type"] for event in table.events]
    assert kinds.count("question") == kinds.count("score") == 3, table.transcript()
    assert kinds.count("prompt") == 1, table.transcript()
    assert not {"verdict", "command"} & set(kinds), table.transcript()
