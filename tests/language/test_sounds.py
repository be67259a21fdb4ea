import pytest

from voicegm.language.sounds import (
    common_words,
    commonness,
    confusable,
    homophones,
    is_word,
    phonemes,
    sound_alike,
)


@pytest.mark.parametrize(("a", "b"), [("for", "four"), ("pause", "paws"), ("night", "knight"), ("i", "eye")])
def test_homophones_go_both_ways(a, b):
    assert b in homophones(a)
    assert a in homophones(b)
    assert sound_alike(a, b) == 1


@pytest.mark.parametrize(("a", "b"), [("for", "fur"), ("bear", "beer"), ("horse", "house"), ("cat", "cat")])
def test_near_misses_and_unstressed_forms_are_no_homophones(a, b):
    assert b not in homophones(a)


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [
        ("elefant", "elephant", "antelope"),
        ("nkechi", "in catchy", "ben"),
        ("xiaoming", "show ming", "shannon"),
    ],
)
def test_words_in_no_dictionary_have_a_sound(word, near, far):
    assert sound_alike(word, near) > sound_alike(word, far) + 0.15


def test_nothing_sounds_like_silence():
    assert sound_alike("", "") == sound_alike("cat", "?") == 0
    assert homophones("zorblax") == ()


def test_phonemes():
    assert phonemes("Cat") == ("K", "AE", "T")
    assert phonemes("phlish") == ("F", "L", "IH", "SH")


def test_confusable():
    assert confusable("bear", "pear")
    assert confusable("mouse", "moose")
    assert not confusable("cat", "dog")
    assert not confusable("ant", "elephant")


def test_the_dictionary_knows_both_spellings_and_how_common_words_are():
    assert is_word("colour")
    assert is_word("color")
    assert not is_word("elefant")
    assert 1 >= commonness("the") > commonness("dog") > commonness("aardvark") > commonness("zorblax") == 0
    assert common_words(1) == ("the",)
    assert len(set(common_words(2000))) == 2000
