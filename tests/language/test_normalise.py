from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicegm.language.inflect import plural, singulars, with_article
from voicegm.language.normalise import is_filler, normalise, words
from voicegm.language.numbers import read_number

seeded = settings(derandomize=True, deadline=None, max_examples=200)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("  ELEPHANT!! ", "elephant"),
        ("Jalapeño, crème brûlée", "jalapeno creme brulee"),
        ("It\u2019s 'the' dogs' T-Rex", "it's the dogs t rex"),
        ("fish&chips", "fish and chips"),
        ("3", "three"),
        ("1,005", "one thousand five"),
        ("1,2,3", "one two three"),
        ("-3.5", "minus three point five"),
        ("catch-22", "catch twenty two"),
        ("the 21st, 12th and 40th", "the twenty first twelfth and fortieth"),
        ("80s", "eighties"),
        ("007", "zero zero seven"),
        ("Søren 小明", "soren 小明"),
        ("?! \U0001f600", ""),
    ],
)
def test_normalise(text, expected):
    assert normalise(text) == expected


@seeded
@given(st.text())
def test_normalising_twice_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)


@seeded
@given(st.integers(-(10**20), 10**20))
def test_digits_become_words_that_read_back(number):
    spoken = words(str(number))
    assert read_number(spoken) == (number, len(spoken))


def test_a_number_too_long_to_name_is_read_digit_by_digit():
    assert words("9" * 5000) == ("nine",) * 5000


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("one two three", (1, 1)),
        ("hundred and one dogs", (101, 3)),
        ("hundred and dogs", (100, 1)),
        ("twenty twenty", (20, 1)),
        ("two dozen", (24, 2)),
        ("two and a half", (Fraction(5, 2), 4)),
        ("minus", None),
        ("dog", None),
    ],
)
def test_read_number(text, expected):
    assert read_number(text.split()) == expected


def test_fillers_may_be_drawn_out():
    assert all(map(is_filler, ["um", "ummm", "hmmmm", "hahaha", "errr"]))
    assert not any(map(is_filler, ["ham", "hoe", "emu", "he", "arm"]))


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("cat", "cats"),
        ("fox", "foxes"),
        ("puppy", "puppies"),
        ("monkey", "monkeys"),
        ("wolf", "wolves"),
        ("knife", "knives"),
        ("potato", "potatoes"),
        ("fireman", "firemen"),
        ("human", "humans"),
        ("field mouse", "field mice"),
    ],
)
def test_plurals(one, many):
    assert plural(one) == many
    assert one in singulars(many)


def test_articles_go_by_sound():
    nouns = ["owl", "cat", "unicorn", "umbrella", "hourglass", "ewe"]
    assert [with_article(noun).split()[0] for noun in nouns] == ["an", "a", "a", "an", "an", "a"]
