import pytest

from voicegm.voice.text import LONG_PIECE, LONGEST_LINE, clauses, is_call, pieces, speakable


@pytest.mark.parametrize(
    ("text", "spoken"),
    [
        ("A as in apple, B as in bat.", "eigh as in apple, B as in bat."),
        ("A", "eigh"),
        ("Your letters are B and A.", "Your letters are B and eigh."),
        ("A, then B", "eigh, then B"),
        ("That starts with A and B", "That starts with eigh and B"),
        ("It needs A B.", "It needs eigh B."),
        ("A cat plays. A T. rex sings in A T-shirt.", "A cat plays. A T. rex sings in A T-shirt."),
        ("Who? What? Wherewolf!", "Who? What? wearwolf!"),
        ("Zoë\u2019s go \u2014 3.5 seconds", "Zoë's go, 3.5 seconds"),
    ],
)
def test_words_are_respelt_only_where_they_would_be_misread(text, spoken):
    assert speakable(text) == spoken


@pytest.mark.parametrize("text", ["[[h@l'oU]]", "<break time='9s'/>", "\x0150S fast", "a\nb\0c", "\ud800 🎲"])
def test_markup_and_control_characters_never_reach_a_synthesiser(text):
    assert not set(speakable(text)) & set("[]<>/\x01\n\0\ud800")


def test_a_line_is_split_at_sentences_but_not_at_abbreviations():
    assert pieces("Dr. Who met a T. rex. Really?  Yes!") == ["Dr. Who met a T. rex.", "Really?", "Yes!"]
    assert clauses("Mr. Howell, 1,000 times: no.") == ["Mr. Howell,", "1,000 times:", "no."]


def test_a_die_call_stays_whole():
    assert pieces("Skull! Wrong!") == ["Skull! Wrong!"]
    assert is_call("Dizzy face! Wrong!") and is_call("Lightbulb!")
    assert not is_call("Well done, Ana!") and not is_call("Gloriously wrong! Card to Ben.")


@pytest.mark.parametrize("text", ["word " * 1000, "x" * 5000, "one, two " * 300])
def test_pieces_are_bounded_and_lose_nothing_below_the_limit(text):
    found = pieces(text)
    assert max(map(len, found)) <= LONG_PIECE
    assert "".join(found).replace(" ", "") == text[:LONGEST_LINE].replace(" ", "")


def test_a_line_without_words_has_no_pieces():
    assert pieces(" ... 🎲 ") == []
