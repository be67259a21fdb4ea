import pytest

from voicegm.language import wordlists
from voicegm.language.rude import clean, is_rude, is_rude_name


@pytest.mark.parametrize(
    "text",
    [
        "shit",
        "FUCKING",
        "bitches",
        "bullshitter",
        "dumbasses",
        "sh1t",
        "f***",
        "fuuuck",
        "shít",
        "blow-job",
        "japs",
    ],
)
def test_rude_words_are_bleeped_in_any_form(text):
    assert is_rude(text)
    assert clean(f"Oh, {text}! A cat.") == "Oh, bleep! A cat."


@pytest.mark.parametrize(
    "text",
    [
        "Scunthorpe, Sussex and Penistone",
        "a cockatoo, a peacock and a cocker spaniel",
        "shiitake, kumquat, spices and a cocktail",
        "a classy bass assassin",
        "a pussy cat and a blue tit read Moby Dick",
        "Uncle Tom has 455 points, and 2*3 is 6",
        "Yoshita, Nigel, Dickens and Titus",
        "moby and dick fit the letters",
        "Dick Whittington saw a long-tailed tit and Homo habilis",
        "a raccoon from Niger sniggered",
    ],
)
def test_innocent_words_are_left_alone(text):
    assert clean(text) == text


@pytest.mark.parametrize(
    "name", ["Dick", "Uncle Dick", "Nigar", "Fanny", "Phuc", "Dikshit", "Anass", "Kuntz"]
)
def test_a_players_real_name_is_never_bleeped(name):
    assert not is_rude_name(name)
    assert clean(f"Shit, it's {name}'s card", keep=["Ana", name]) == f"bleep, it's {name}'s card"


def test_a_name_excuses_nothing_else():
    assert is_rude_name("Fuckface")
    assert clean("Fuckface, you dick", keep=["Fuckface"]) == "bleep, you bleep"


@pytest.mark.parametrize(
    "text", ["What did she prick?", "Which sex lays eggs?", "Who was Dick Dale?", "Where are the testes?"]
)
def test_a_word_with_a_plain_sense_is_bleeped_only_when_it_was_overheard(text):
    assert clean(text, written=True) == text
    assert "bleep" in clean(text)


def test_what_is_rude_in_any_context_is_bleeped_in_a_deck_too():
    assert clean("Which **shit** is **big**, f***?", written=True) == "Which **bleep** is **big**, bleep?"


def test_a_possessive_is_still_caught():
    assert clean("the bastard's hat") == "the bleep's hat"


def test_no_category_holds_a_rude_word():
    assert [
        each for name in wordlists.styles() for each in wordlists.load(name).priors if is_rude(each)
    ] == []
