"""An answer that may be right is put to the table only once everyone has had their go."""

import pytest

from tests.support.whatwhat import Table
from voicegm.core.deck import Card, Deck, Question
from voicegm.core.moves import Answered, Attempt, Command, Resumed, TimeUp
from voicegm.core.verdict import Verdict

DECK = Deck(tuple(Card("", "", (Question(f"Who sang {n}?", "", ("Elvis Presley",)),)) for n in range(3)))
PUT = "I have Elvis Presley. Does the King count?"


def saying(kind, words, player):
    return Attempt(Verdict(kind, words, "a reason", words), player, certain=player is not None)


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
    assert table.lines[-1] == "Who said the King?"
    table.move(Answered("who", "Ben"))
    assert cards(table) == {"Ana": 0, "Ben": 1}
