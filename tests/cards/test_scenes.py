"""From one line of text to a description, facts and a verdict on whether the card is fair."""

import tomllib

import pytest

from voicegm.cards.scenes.description import describe
from voicegm.cards.scenes.facts import facts, nonsense_about_strangers, nonsense_within
from voicegm.cards.scenes.parts import catalogue
from voicegm.cards.scenes.rules import check
from voicegm.cards.scenes.scene import SceneError, parse
from voicegm.core.resources import shipped


@pytest.mark.parametrize(
    ("text", "description"),
    [
        (
            "moon | octopus as chef juggles 3 pineapple",
            "On the moon, an octopus chef juggles three pineapples.",
        ),
        (
            "farm rain | fox wears blue boots on unicycle | shark as pirate",
            "On a rainy farm, a fox in blue boots rides a unicycle. A shark pirate looks on.",
        ),
        (
            "sea | pig eats cheese on pink elephant wears top-hat",
            "Under the sea, a pig eats a wedge of cheese and rides a pink elephant that wears a top hat.",
        ),
        (
            "city | broccoli plays golf | owl on sofa",
            "In the city, a piece of broccoli plays golf. An owl perches on a sofa.",
        ),
    ],
)
def test_description(text, description):
    assert describe(parse(text)) == description


def test_each_fact_belongs_to_its_own_figure():
    found = facts(
        parse("beach rain | fox wears blue boots juggles 4 apple on red car | seal balances cake tail")
    )
    assert {(fact.who, fact.category, fact.answers[0]) for fact in found if fact.who} == {
        ("the fox", "clothing", "boots"),
        ("the fox", "colour", "blue"),
        ("the fox", "fruit", "apple"),
        ("the fox", "number", "four"),
        ("the fox", "vehicle", "car"),
        ("the car", "colour", "red"),
        ("the seal", "food", "cake"),
        ("the seal", "body part", "tail"),
    }
    assert {(fact.doing, fact.answers[0]) for fact in found if not fact.who} == {
        ("", "beach"),
        ("", "rain"),
        ("juggling the apples", "fox"),
        ("balancing the cake", "seal"),
    }


def test_a_place_is_not_asked_for_when_its_landmark_may_be_hidden():
    assert "place" in {fact.category for fact in facts(parse("farm | fox plays golf"))}
    assert "place" not in {fact.category for fact in facts(parse("farm | fox plays golf | pig as chef"))}


@pytest.mark.parametrize(
    ("text", "arguable"),
    [
        ("moon | fox juggles 3 apple", {"fruit", "food", "vegetable"}),
        ("moon | fox holds fish", {"food"}),
        ("moon | fox paints bus", {"occupation", "tool", "vehicle"}),
        ("moon | fox plays tennis", {"sport", "toy", "tool"}),
        ("moon | fox as farmer holds teddy", {"occupation", "clothing", "tool", "toy"}),
        ("moon | fox plays drum on camel", {"instrument", "vehicle", "furniture"}),
    ],
)
def test_nonsense_never_asks_for_what_a_player_could_point_at(text, arguable):
    asked = {fact.category for fact in nonsense_within(parse(text))}
    assert asked
    assert not asked & arguable


def test_a_stranger_is_nothing_that_the_scene_could_be_said_to_hold():
    scene = parse("moon | panda holds hot-dog on t-rex")
    strangers = {fact.who for fact in nonsense_about_strangers(scene)}
    assert "the zebra" in strangers
    assert not strangers & {"the panda", "the bear", "the dog", "the dinosaur"}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "no known place"),
        ("moon", "stacks"),
        ("moon |", "no known part"),
        ("moon | gryphon", "'gryphon' is no known part"),
        ("moon | fox dances", "'dances' is out of place"),
        ("moon | fox as chef wears cap", "'wears' is out of place"),
        ("moon | fox juggles 9 apple", "'9' is no known part"),
        ("moon rain | fox", "cannot show rain"),
        ("moon | sofa", "no character"),
        ("moon | fox wears cap | pig wears top-hat", "could be called 'hat'"),
        ("moon | panda holds teddy", "could be called 'bear'"),
        ("moon | blue fox", "cannot be given a colour"),
        ("moon | frog wears green cap", "lost against the frog"),
        ("moon | fox wears apple", "no clothing"),
        ("moon | snake wears boots", "does not fit"),
        ("moon | pig as clown", "does not fit"),
        ("moon | snake plays guitar", "cannot be drawn"),
        ("moon | fox eats hammer", "cannot be drawn"),
        ("moon | fox as chef lifts bus", "cannot be drawn"),
        ("moon | fox walks pig", "cannot be drawn"),
        ("moon | fox fries hammer on camel", "cannot be drawn"),
        ("moon | seal balances 2 hammer head", "cannot be drawn"),
        ("moon | fox as chef balances apple head", "cannot be drawn"),
        ("moon | fox as farmer juggles 3 apple", "hide the fox's outfit"),
        ("moon | fox wears boots on car", "hide the boots"),
        ("moon | rhino on car", "hide the rhino's face"),
        ("moon | fox on sheep wears cap", "hide the sheep's outfit"),
        ("moon | fox as artist holds apple on horse", "hide the horse's face"),
        ("moon | fox on hippo balances apple back", "in the way"),
        ("moon | whale on bicycle", "cannot ride"),
        ("moon | fox on pig", "cannot ride"),
    ],
)
def test_an_unfair_scene_is_refused_with_its_cause(text, fault):
    with pytest.raises(SceneError, match=fault):
        check(parse(text))


def test_no_key_is_in_two_categories():
    sections = tomllib.loads((shipped("decks") / "scenes" / "parts.toml").read_text(encoding="utf-8"))
    assert sum(map(len, sections.values())) == len(catalogue())
