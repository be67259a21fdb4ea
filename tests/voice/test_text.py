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
        ("12 ÷ 4 = ?", "12 divided by 4 equals what?"),
        ("3 + ? = 5", "3 plus what equals 5"),
        ("What is 9-2?", "What is 9 minus 2?"),
        ("A 5-year-old read Catch-22.", "A 5-year-old read Catch-22."),
        ("10⁻³ m or 5 m²", "10 to the power of minus 3 m or 5 square metres"),
        ("1½, 22/7", "one and a half, 22 over 7"),
        ("$1.5 million, €1, 50p", "one point five million dollars, one euro, 50 pence"),
        ("1939-1945", "nineteen thirty nine to nineteen forty five"),
        ("What is 1250 + 5?", "What is 1250 plus 5?"),
        ("Louis XIV saw Rocky II.", "Louis the fourteenth saw Rocky 2."),
        ("Write XIV in digits.", "Write X I V in digits."),
        ("Can I see Malcolm X?", "Can I see Malcolm X?"),
        (
            "Who ruled 1558-1603, or 1914 - 18?",
            "Who ruled fifteen fifty eight to sixteen oh three, or nineteen fourteen to 18?",
        ),
        ("Who lost 0-2?", "Who lost 0, 2?"),
        ("Who reads pages 5-7?", "Who reads pages 5 to 7?"),
        ("What is 10 - 15?", "What is 10 minus 15?"),
        ("£5m or €300k", "five million pounds or three hundred thousand euros"),
        ("What does & mean, and the # key?", "What does ampersand mean, and the hash key?"),
        ("What is 3 x (4-1)?", "What is 3 times open bracket, 4 minus 1, close bracket?"),
        ("Name the film: 🦁👑", "Name the film: lion crown"),
        ("What says moo? 🐄", "What says moo?"),
        ("On 25 Dec. at 3 p.m. who speaks?", "On 25 December at 3 p.m. who speaks?"),
        (
            "Which square was hit three times in 1843?",
            "Which square was hit three times in eighteen forty three?",
        ),
        ("What is *not* a **big** _fruit_?", "What is not a big fruit?"),
        ("fish &amp; chips", "fish & chips"),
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
    assert pieces("J. K. Rowling is on Mt. Fuji. 3 + ? = 5") == ["J. K. Rowling is on Mt. Fuji.", "3 + ? = 5"]
    assert pieces("Who came on Sept. 3, c. 1500? Jan. Yes.") == [
        "Who came on Sept. 3, c. 1500?",
        "Jan.",
        "Yes.",
    ]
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
