import pytest

from voicegm.games.wherewolf.referee import PartReferee


def kind(letters, part, text, leniency="normal"):
    return PartReferee(letters, part, leniency=leniency).rule(text).kind


@pytest.mark.parametrize("part", ["who", "what", "where", "when"])
@pytest.mark.parametrize(
    ("letters", "text"),
    [
        ("GP", "good point"),
        ("NS", "we need something better"),
        ("SL", "can you say letters slowly"),
        ("RS", "that's really silly"),
        ("WY", "wash your hands"),
        ("OH", "the oven heat is too high"),
    ],
)
def test_chatter_is_no_part(letters, part, text):
    assert kind(letters, part, text) in ("reject", "ignore")
    assert kind(letters, part, text, "letters") == "accept"


@pytest.mark.parametrize(
    ("letters", "part", "text", "expected"),
    [
        ("TS", "when", "tuna sandwich", "reject"),
        ("FP", "when", "football practice", "accept"),
        ("WY", "when", "when I was young", "accept"),
        ("TS", "who", "talking sandwich", "accept"),
        ("BD", "who", "a bad dream", "accept"),
        ("GF", "who", "good fairies", "accept"),
        ("BP", "who", "big problem", "reject"),
        ("SW", "what", "shut windows", "accept"),
    ],
)
def test_silly_parts_pass_and_other_things_do_not(letters, part, text, expected):
    assert kind(letters, part, text) == expected
