"""Words that follow a part after a pause."""

import pytest

from tests.support.wherewolf import Table
from voicegm.core.moves import Continued

SENTENCE = ("a bashful sailor", "bakes scones", "at bus stops", "before sunrise")


def after(*parts, players=4):
    table = Table(players).place(4)
    for text in parts:
        table.say(text)
    return table


@pytest.mark.parametrize(
    ("parts", "tail"),
    [
        (SENTENCE[:1], "with a wooden leg"),
        (SENTENCE[:1], "called Jim"),
        (SENTENCE[:1], "who collects spoons"),
        (SENTENCE[:1], "from Portsmouth"),
        (SENTENCE[:2], "for the vicar"),
        (SENTENCE[:2], "and muffins"),
        (SENTENCE[:2], "for the baker's son"),
        ((SENTENCE[0], "borrowed seventeen"), "umbrellas"),
        (SENTENCE[:3], "in London"),
        (SENTENCE, "on Tuesdays"),
    ],
)
def test_a_tail_joins_the_part_that_it_follows(parts, tail):
    table = after(*parts)
    opened = table.state.part
    assert table.move(Continued(f"{tail[0].upper()}{tail[1:]}.")) == []
    assert (table.state.parts[-1].text, table.state.part) == (f"{parts[-1]} {tail}", opened)


@pytest.mark.parametrize(
    "text",
    [
        "in the kitchen",
        "at some beach",
        "of course",
        "who is next",
        "who is making the tea",
        "who wants a biscuit",
        "good one",
        "ha ha",
        "for",
        "and then",
        "",
    ],
)
def test_talk_and_the_next_players_miss_are_no_tail(text):
    table = after(*SENTENCE[:2])
    table.move(Continued(text))
    assert table.state.sentence == "a bashful sailor bakes scones"


@pytest.mark.parametrize(
    ("move", "joins"),
    [
        (Continued("in the oven", "Ben"), True),
        (Continued("for the vicar", "Cleo"), False),
        (Continued("for the vicar", typed=True), True),
        (Continued("by hand", typed=True), False),
    ],
)
def test_it_matters_who_spoke(move, joins):
    table = after(*SENTENCE[:2])
    table.move(move)
    assert table.state.sentence.endswith(move.text) == joins


@pytest.mark.parametrize("recited", ["bakes scones", "bakes scones for the vicar"])
def test_the_recital_may_have_the_tail_or_not(recited):
    table = after(*SENTENCE[:2])
    table.move(Continued("for the vicar"))
    table.say(SENTENCE[2])
    table.say(f"{SENTENCE[0]} {recited} {SENTENCE[2]} {SENTENCE[3]}")
    assert table.state.sentences == (
        "a bashful sailor bakes scones for the vicar at bus stops before sunrise",
    )


def test_a_lone_players_tail_joins_their_own_part_and_not_the_hosts():
    table = after(SENTENCE[0], players=1)
    table.move(Continued("with a wooden leg"))
    assert table.state.parts[0].text == "a bashful sailor with a wooden leg"
