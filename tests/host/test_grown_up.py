"""Where only a grown-up overrules, nothing changes without a yes that is known to be theirs."""

import pytest

from tests.support.hosted import Hosted
from voicegm.core.events import Closed, Seated


@pytest.fixture
def table():
    table = Hosted("Ana", "Ben")
    table.type(f"Ben: {table.winning}", "Ana: only Ana overrules")
    return table


def test_the_rule_survives_resuming(table):
    table.send(Closed())
    resumed = Hosted(game=None, saved=table.saved(), resume=True)
    resumed.type("Ben: undo", "Ben: yes")
    assert resumed.cards["Ben"] == 1


@pytest.mark.parametrize(
    ("replies", "cards"),
    [(["yes"], 1), (["yes", "yes"], 1), (["yes", "Ben: Ana"], 1), (["yes", "Ben"], 1), (["yes", "Ana"], 0)],
)
def test_a_yes_from_nobody_in_particular_is_not_enough(table, replies, cards):
    table.type("undo", *replies)
    assert table.cards["Ben"] == cards


def test_while_her_phone_is_seated_saying_her_name_is_not_enough(table):
    table.send(Seated("Ana", connected=True))
    table.type("undo", "yes", "Ana")
    assert table.cards["Ben"] == 1
    table.type("undo", "yes", "Ana: yes")
    assert table.cards["Ben"] == 0


def test_a_grown_up_who_is_not_playing_still_decides():
    table = Hosted("Ben", "Mia", grown_up="Ana")
    assert table.said("Ana isn't playing, but")
    table.type(f"Ana: {table.winning}", f"Ben: {table.winning}", "Mia: undo", "Mia: yes")
    assert table.cards == {"Ben": 1, "Mia": 0}
    table.type("Mia: undo", "Ana: yes")
    assert table.cards == {"Ben": 0, "Mia": 0}


@pytest.mark.parametrize(("second", "allowed"), [("Ben: yes", False), ("Ana: no", False), ("Ana: yes", True)])
def test_rulings_on_words_are_hers_too(table, second, allowed):
    while table.last("question")["face"] != "wrong":
        table.type("pass")
    table.type("Ben: snorfle", "Ben: yes")
    assert (table.asking, table.memory.rulings) == ("grown_up", {})
    table.type(second)
    assert (table.cards["Ben"], bool(table.memory.rulings)) == (1 + allowed, allowed)
