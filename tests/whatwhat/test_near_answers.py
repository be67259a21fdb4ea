"""An answer that may be right is put to the table only once everyone has had their go."""

import pytest

from tests.support.hosted import Hosted
from tests.support.whatwhat import Table
from voicegm.core.moves import Answered, Attempt, Command, Resumed, TimeUp
from voicegm.core.verdict import Doubt, Verdict
from voicegm.games.whatwhat.deck import Card, Deck, Question

DECK = Deck(tuple(Card("", "", (Question(f"Who sang {n}?", "", ("Elvis Presley",)),)) for n in range(3)))
PUT = "I have Elvis Presley. Does the King count?"


def saying(kind, words, player):
    doubt = Doubt("ruling", f"I have Elvis Presley. Does {words} count?", deferred=True)
    verdict = Verdict(kind, words, "a reason", words, doubt if kind == "ask" else None)
    return Attempt(verdict, player, certain=player is not None)


def after_near_answer(player="Ana"):
    table = Table(DECK, "Ana", "Ben")
    table.move(saying("ask", "the King", player))
    assert "Elvis" not in repr([table.lines, table.game.view(table.state)])
    return table


def cards(table):
    return table.game.score(table.state)["cards"]


@pytest.mark.parametrize("end", [saying("reject", "Cher", "Ben"), TimeUp(), Command("pass")])
@pytest.mark.parametrize(("reply", "won"), [("yes", 1), ("no", 0), (None, 0)])
def test_the_table_decides_when_the_race_is_over(end, reply, won):
    table = after_near_answer()
    assert table.game.barred(table.state, "Ana")
    table.move(end)
    assert table.lines[-1] == PUT
    table.move(Answered("ruling", reply))
    assert (cards(table), len(table.asked)) == ({"Ana": won, "Ben": 0}, 2)


def test_a_sure_answer_wins_without_a_question():
    table = after_near_answer()
    table.move(saying("accept", "Elvis", "Ben"))
    assert cards(table) == {"Ana": 0, "Ben": 1} and PUT not in table.lines


def test_near_answers_are_put_in_order_and_again_after_a_restart():
    table = after_near_answer()
    table.move(saying("ask", "Pelvis", "Ben"))
    table.move(Resumed())
    assert table.lines[-2:] == [PUT, PUT]
    table.move(Answered("ruling", "no"))
    table.move(Answered("ruling", "yes"))
    assert cards(table) == {"Ana": 0, "Ben": 1}


def test_the_host_asks_whose_it_was_only_once_it_counts():
    table = after_near_answer(None)
    table.move(TimeUp())
    table.move(Answered("ruling", "yes"))
    assert table.lines[-1] == "Whose answer was that?"
    table.move(Answered("who", "Ben"))
    assert cards(table) == {"Ana": 0, "Ben": 1}


@pytest.mark.parametrize(
    ("then", "won"),
    [(["yes"], 1), (["that counts"], 1), (["yes", "undo", "no"], 0), (["no", "that counts"], 1)],
)
def test_through_the_host_and_its_corrections(then, won):
    table = Hosted("Ana", "Ben", deck=DECK)
    table.type("Ana: the King")
    assert not table.said("Elvis")
    table.type("Ben: pass")
    assert table.lines[-1].startswith("I have Elvis Presley.")
    table.type(*then)
    assert (table.cards, table.view.board.phase) == ({"Ana": won, "Ben": 0}, "open")
