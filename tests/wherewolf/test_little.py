"""A little one needs one word, with one letter."""

import pytest

from tests.support.wherewolf import Table, fitting, keys, setup_for, told
from voicegm.core.moves import Changed, TimeLow
from voicegm.core.script import Report, StartClock
from voicegm.games.wherewolf.cases import referee_for_case
from voicegm.games.wherewolf.little import LETTERS, LittleReferee, deal, framed
from voicegm.games.wherewolf.referee import PARTS

ANA, BEN = {"little:Ana": True}, {"little:Ben": True}


def alone():
    return Table(1, **ANA).place(4, letters="BB")


@pytest.mark.parametrize(
    ("letter", "text", "expected"),
    [
        ("B", "bear", "accept"),
        ("B", "um, a big teddy", "accept"),
        ("B", "it's a banana", "accept"),
        ("C", "kitten", "accept"),
        ("F", "phone", "accept"),
        ("S", "shark", "accept"),
        ("B", "a dog", "reject"),
        ("T", "the dog", "reject"),
        ("B", "B", "ignore"),
        ("B", "buh", "ignore"),
        ("D", "I don't know", "ignore"),
    ],
)
def test_one_word_with_the_letter_or_its_sound_is_enough(letter, text, expected):
    referee = LittleReferee(letter * 2, "who", letter=letter)
    assert referee.rule(text).kind == expected
    assert referee_for_case(referee.as_case()) == referee


@pytest.mark.parametrize("letter", LETTERS)
def test_every_hint_and_example_fits(letter):
    for part in PARTS[:4]:
        referee = LittleReferee(letter * 2, part, letter=letter)
        hint = LETTERS[letter].hint(part)
        assert {referee.rule(text).kind for text in (hint, LETTERS[letter].example)} == {"accept"}
        assert framed(hint, part) == (hint, 0)


@pytest.mark.parametrize(
    ("part", "said", "made"),
    [
        ("who", "Bear", "the bear"),
        ("who", "Ben", "Ben"),
        ("who", "Mummy", "Mummy"),
        ("what", "bounce", "likes to bounce"),
        ("what", "Swimming", "goes swimming"),
        ("what", "cake", "finds the cake"),
        ("where", "London", "in London"),
        ("where", "Behind the sofa", "behind the sofa"),
        ("where", "school", "at school"),
        ("when", "banana", "at banana time"),
        ("when", "Tomorrow", "tomorrow"),
    ],
)
def test_a_bare_word_is_made_into_a_part(part, said, made):
    assert framed(said, part)[0] == made


def test_the_letter_is_given_with_its_sound_and_an_example():
    table = Table(1, **ANA)
    letter = table.game.view(table.state).letters
    assert f"{letter} says {LETTERS[letter].sound}, like {LETTERS[letter].example}." in told(table.script)
    assert Report("part", {"letters": letter, "part": "who", "player": "Ana"}) in table.script
    assert {deal(1, turn) for turn in range(len(LETTERS))} == set(LETTERS)


def test_the_host_recites_for_a_little_one():
    table = alone()
    table.say("bear")
    assert table.state.parts[0].keys == (1,)
    table.say("bath")
    table.place(8, letters="BB").say("bounces")
    assert keys(table.say("bedtime"))[0] == "little_done"
    assert table.score[0] == 12
    assert table.state.sentences[1].endswith(" at bedtime")


@pytest.mark.parametrize(
    "stuck", [lambda t: t.say("a dog"), lambda t: t.move(TimeLow()), lambda t: t.command("help")]
)
def test_a_miss_a_silence_or_asking_brings_a_free_hint(stuck):
    table = alone()
    assert StartClock(45, 33) in table.script
    assert "a bear" in told(stuck(table))
    assert (table.asked, table.score[2]) == (None, 3)


def test_a_hint_that_is_said_back_counts_even_when_the_sentence_has_its_word():
    table = alone()
    table.say("beach")
    hint = table.command("help")[0].slots["hint"]
    table.say(hint)
    assert table.state.round == 2


@pytest.mark.parametrize(("letters", "given"), [("BS", "B"), ("QS", "S"), ("QZ", deal(1, 1))])
def test_in_a_mixed_team_only_the_little_ones_part_is_easier(letters, given):
    table = Table(3, **BEN).place(4, letters=letters)
    assert keys(table.say(LETTERS[given].example)) == ["bad_letters"]
    table.say(fitting(letters, "who"))
    assert table.game.view(table.state).letters == given
    table.say(LETTERS[given].hint("what"))
    assert table.game.view(table.state).letters == letters
    table.say(fitting(letters, "where"))
    table.say(fitting(letters, "when"))
    assert table.state.part == "recital"
    table.say(table.state.sentence)
    assert len(table.state.sentences) == 1


def test_it_can_be_made_easier_in_the_middle_of_a_part():
    table = Table(2).place(4)
    assert keys(table.move(Changed(setup_for(2, **ANA)))) == ["little_letter", "little_who"]
    table.say("bear")
    assert table.state.player == "Ben"
