"""The rulings on parts. The phrases are model-labelled."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicegm.core.errors import UserError
from voicegm.games.wherewolf.cases import referee_for_case
from voicegm.games.wherewolf.referee import PARTS, PartReferee

EXAMPLES = {
    "who": ("Bart Simpson", "a bashful sailor"),
    "what": ("bakes scones", "borrowed seventeen umbrellas"),
    "where": ("in Barcelona, Spain", "at bus stops"),
    "when": ("before sunrise", "during basketball season"),
}
SENTENCE = ("a bashful sailor", "bakes scones", "at bus stops", "before sunrise")


def kind(letters, part, text, sentence=(), leniency="normal"):
    return PartReferee(letters, part, tuple(sentence), leniency).rule(text).kind


@pytest.mark.parametrize("leniency", ["letters", "normal", "strict"])
@pytest.mark.parametrize(("part", "text"), [(part, text) for part in EXAMPLES for text in EXAMPLES[part]])
def test_the_printed_examples(part, text, leniency):
    assert kind("BS", part, text, leniency=leniency) == "accept"
    assert kind("SB", part, text, leniency=leniency) == "reject"


@pytest.mark.parametrize(
    ("letters", "text", "expected"),
    [
        ("KR", "night rider", "accept"),
        ("NR", "Knight Rider", "accept"),
        ("KB", "a knobbly beast", "accept"),
        ("NB", "a knobbly beast", "reject"),
        ("PB", "a phone booth", "accept"),
        ("FB", "a phone booth", "reject"),
        ("KB", "a cat burglar", "reject"),
        ("CS", "see saws", "reject"),
        ("WL", "rights letters", "accept"),
        ("TC", "10 clowns", "accept"),
        ("TC", "21 clowns", "accept"),
        ("OC", "21 clowns", "accept"),
        ("TC", "twenty one clowns", "accept"),
        ("HC", "100 clowns", "accept"),
        ("OC", "1,000 clowns", "accept"),
        ("TB", "on my 3rd birthday", "accept"),
        ("NE", "in 1984", "accept"),
        ("TO", "at 10 o'clock", "accept"),
        ("TC", "at 10 o'clock", "reject"),
        ("FP", "at 5 p.m.", "accept"),
        ("ST", "at 7:30 tonight", "accept"),
        ("BS", "a big-hearted sailor", "accept"),
        ("HS", "a big-hearted sailor", "accept"),
        ("BH", "a big-hearted sailor", "accept"),
        ("BS", "a bald headed sailor", "accept"),
        ("MS", "my mother-in-law sings", "accept"),
        ("BS", "big\u2014sailor", "accept"),
        ("BS", "Bob's sister", "accept"),
        ("BS", "Bob's dog", "reject"),
        ("BD", "Bob\u2019s dog", "accept"),
        ("BD", "the boys' dog", "accept"),
        ("DS", "Dr. Seuss", "accept"),
        ("DS", "Dr.Seuss", "accept"),
        ("SB", "a St. Bernard", "accept"),
        ("UP", "the U.S. president", "accept"),
        ("TR", "a T. rex", "accept"),
        ("JK", "J. K. Rowling", "accept"),
        ("CE", "on Xmas Eve", "accept"),
        ("AJ", "Ben & Jerry", "accept"),
        ("EZ", "\u00c9mile Zola", "accept"),
        ("EZ", "E\u0301mile Zola", "accept"),
        ("OB", "\u00d8yvind Berg", "accept"),
        ("BS", "BASHFUL SAILOR!!!", "accept"),
        ("BS", "a bashful... ummm, er, sailor", "accept"),
        ("BS", "a bashful, like, sailor", "accept"),
        ("BS", "a bashful, let me think, sailor", "accept"),
        ("US", "um sailor", "reject"),
        ("BB", "Bugs Bunny", "accept"),
        ("BB", "a bunny", "reject"),
        ("MN", "maybe next week", "accept"),
        ("BS", "barks like seals", "token"),
        ("BS", "a bashful old sailor", "token"),
        ("BS", "a sleepy baker", "reject"),
        ("BS", "bashful", "reject"),
    ],
)
def test_spelling(letters, text, expected):
    assert kind(letters, "who", text, leniency="letters") == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "um",
        "hahaha",
        "Hmm, let me think.",
        "oh no",
        "the",
        "B... S...",
        "B and S",
        "B as in bat, S as in sun",
        "uh, what starts with B and S?",
        "something with B",
        "I don't know",
        "wait, wait, hang on",
        "oh gosh, this is so hard",
        "I can't think of anything",
        "okay give me a second",
        "is it my turn?",
    ],
)
def test_thinking_aloud_is_free(text):
    assert kind("BS", "who", text) == "ignore"


FITTING = {
    "who": "Queen Victoria|my dentist|seven tiny elves|Darth Vader|a talking toaster|Bugs Bunny"
    "|Winnie the Pooh|the man in the moon|Britney Spears|baked salmon|dancing queens|Will Smith"
    "|Jaws junior|nobody special|Siobhan Nkechi|wounded knights|the Rolling Stones|off duty police"
    "|Drew Barrymore|Rob Lowe|Rose Tyler"
    "|Doris Day|Father Christmas|zapped zombies|pickled onions",
    "what": "ate pancakes|will juggle eggs|is knitting|quietly yodels|googled himself|yeets zebras"
    "|can't dance|never washes|had kittens|fishes for compliments|bought jam|waters plants|eat worms"
    "|likes turtles|xeroxed everything|photobombs weddings|always overeats|moonwalked home|kicking tyres"
    "|often naps|took up knitting",
    "where": "under the bed|on Mars|inside a volcano|at Hogwarts|next to Grandma|behind enemy lines"
    "|New York|at the dentist's|in outer space|down the drain|on top of a giraffe|at a birthday party"
    "|in Times Square|on Christmas Island|far away|in hot water|before the king's throne|at summer camp"
    "|at Burger King|in my dreams|at Bob's wedding|on the dance floor|in her pocket|all over town"
    "|at night school",
    "when": "last Tuesday|at midnight|in 1984|every morning|while eating|after the war|once upon a time"
    "|on Easter|two years ago|right now|at Bob's wedding|when pigs fly|in the Stone Age|at half past six"
    "|as dawn breaks|at full moon|on her birthday|at tea time|very soon|in the middle of dinner"
    "|under a full moon|in a jiffy|at high tide|on Halloween night|in a blue moon|at first light"
    "|in kindergarten|between meals|at the bell",
}
MISFITTING = {
    "who": "in Barcelona Spain|before sunrise|bakes scones|borrowed seventeen umbrellas|under the bed"
    "|is knitting|at bus stops|eats worms|during basketball season|on Mars|ate the pancakes"
    "|last Tuesday|went fishing|will eat everything",
    "what": "a bashful sailor|in Barcelona Spain|before sunrise|the purple elephant"
    "|during basketball season|under the bed|at bus stops|my dentist|on Tuesday|Bart Simpson|a big snake",
    "where": "bakes scones|before sunrise|during basketball season|a bashful sailor|last Tuesday"
    "|every morning|after dinner|at midnight|eats worms|borrowed seventeen umbrellas|on Black Saturday"
    "|next year|at three o'clock|sang lullabies",
    "when": "in Barcelona Spain|at bus stops|bakes scones|a bashful sailor|under the bed|in the kitchen"
    "|eats worms|behind the sofa|Bart Simpson|borrowed seventeen umbrellas",
}


def each(table):
    return [(part, text) for part, texts in table.items() for text in texts.split("|")]


def own_letters(text):
    """Those of the last two words, or of a year."""
    return "NE" if text.endswith("1984") else "".join(word[0] for word in text.split()[-2:]).upper()


@pytest.mark.parametrize(("part", "text"), each(FITTING))
def test_normal_gives_the_benefit_of_the_doubt(part, text):
    assert kind(own_letters(text), part, text) == "accept"


@pytest.mark.parametrize(("part", "text"), each(MISFITTING))
def test_normal_refuses_what_is_plainly_another_kind(part, text):
    assert PartReferee(own_letters(text), part).examine(text).fault == "kind"
    assert kind(own_letters(text), part, text, leniency="letters") == "accept"


@pytest.mark.parametrize(
    ("part", "text"),
    [("who", "blue socks"), ("what", "blorps snails"), ("where", "blue socks"), ("when", "by socks")],
)
def test_strict_wants_a_clear_kind(part, text):
    assert kind("BS", part, text) == "accept"
    assert kind("BS", part, text, leniency="strict") == "reject"


@pytest.mark.parametrize(
    ("letters", "part", "text", "sentence"),
    [
        ("IA", "where", "in a", ()),
        ("IA", "where", "in a cave", ()),
        ("OT", "where", "on the roof", ()),
        ("BS", "what", "hugs a bashful sailor", SENTENCE[:1]),
        ("BS", "where", "beside a bashful sailor", SENTENCE[:2]),
        ("BS", "when", "after bus stops close", SENTENCE[:3]),
    ],
)
def test_normal_refuses_small_and_used_pairs(letters, part, text, sentence):
    assert kind(letters, part, text, sentence) == "reject"
    assert kind(letters, part, text, sentence, "letters") == "accept"


@pytest.mark.parametrize("leniency", ["letters", "normal"])
@pytest.mark.parametrize(
    ("said", "text", "expected", "own"),
    [
        (1, "a bashful sailor bakes scones", "accept", "bakes scones"),
        (1, "So, um, the bashful sailer... bakes scones!", "accept", "bakes scones"),
        (1, "a bash full sailor bakes scones", "accept", "bakes scones"),
        (1, "a bashful sailor eats pie", "reject", "eats pie"),
        (1, "a bashful saylor eats pie", "reject", "eats pie"),
        (1, "your bashful say our eats pie", "reject", "eats pie"),
        (1, "a bashful sailor", "ignore", ""),
        (1, "a bashful sailor bakes twelve scones", "token", "bakes twelve scones"),
        (1, "bashes sailors", "accept", "bashes sailors"),
        (1, "bites sailors hard", "accept", "bites sailors hard"),
        (2, "a bashful sailor bakes scones in Barcelona, Spain", "accept", "in Barcelona Spain"),
        (2, "a bashful sailor baked stones in Paris", "reject", "in Paris"),
        (2, "bakes scones in Paris", "reject", "in Paris"),
        (2, "a bashful sailor who bakes scones by the sea", "token", "by the sea"),
        (2, "a bashful sailor makes cones at bus stops", "accept", "at bus stops"),
    ],
)
def test_the_sentence_so_far_is_stripped(said, text, expected, own, leniency):
    verdict = PartReferee("BS", PARTS[said], SENTENCE[:said], leniency).rule(text)
    assert (verdict.kind, verdict.answer) == (expected, own)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a bashful sailor bakes scones at bus stops before sunrise", "accept"),
        ("The bashful sailor, um, baked some scones by the bus stop, just before sun rise.", "accept"),
        ("bashful sailor bakes scones bus stops before sunrise", "accept"),
        (
            "a bashful sailor bakes, no wait, a bashful sailor bakes scones at bus stops before sunrise",
            "accept",
        ),
        ("a bashful sailor bakes scones at bus stops", "reject"),
        ("a bashful sailor at bus stops bakes scones before sunrise", "reject"),
        ("a bashful soldier bakes scones at bus stops before sunrise", "reject"),
        ("a bashful sailor bakes scones at bus stops before sunset", "reject"),
        ("a bashful sailor buys scones at bus stops before sunrise", "reject"),
        ("before sunrise", "reject"),
        ("um, hang on", "ignore"),
    ],
)
def test_the_recital(text, expected):
    assert kind("BS", "recital", text, SENTENCE) == expected


def test_a_recital_keeps_words_that_a_token_bought_and_waives_a_part_that_the_table_let_in():
    sentence = ("a garbled mess", "bakes twelve tiny scones", *SENTENCE[2:])
    assert (
        kind("BS", "recital", "Bart Simpson bakes 12 tiny scones at bus stops before sunrise", sentence)
        == "accept"
    )


@pytest.mark.parametrize(
    ("text", "recited"),
    [
        ("a bashful sailor bakes scones at bus stops before sunrise", True),
        ("the bashful sailor was baking scones near a bus stop before sunrise", True),
        ("at bus stops before sunrise", False),
        ("a bashful sailor at bus stops before sunrise", False),
        ("before sunrise", False),
    ],
)
def test_the_when_may_be_said_inside_the_recital(text, recited):
    finding = PartReferee("BS", "when", SENTENCE[:3]).examine(text)
    assert (finding.kind, finding.text, finding.recited) == ("accept", "before sunrise", recited)
    assert kind("BS", "recital", text, SENTENCE[:3]) == ("accept" if recited else "reject")


def test_words_between_are_refused_when_no_token_is_left():
    assert PartReferee("BS", "what", has_token=False).rule("bakes twelve scones").kind == "reject"


def test_a_homophone_is_spelt_as_it_fits_and_musings_are_dropped():
    finding = PartReferee("KR", "who").examine("okay, how about the Night Rider")
    assert (finding.text, finding.keys) == ("the Knight Rider", (1, 2))


@pytest.mark.parametrize("text", ["microwaves socks no wait", "um, microwaves socks, does that count?"])
def test_what_trails_a_part_is_dropped(text):
    assert PartReferee("MS", "what").examine(text).text == "microwaves socks"


@pytest.mark.parametrize(
    ("letters", "part", "text", "expected"),
    [
        ("TS", "when", "tuna sandwich", "reject"),
        ("FP", "when", "football practice", "accept"),
        ("WY", "when", "when I was young", "accept"),
        ("TS", "who", "talking sandwich", "accept"),
        ("BD", "who", "a bad dream", "accept"),
        ("BP", "who", "big problem", "reject"),
        ("BS", "where", "because sausages", "reject"),
    ],
)
def test_silly_parts_pass_and_other_things_do_not(letters, part, text, expected):
    assert kind(letters, part, text) == expected


def test_a_reason_repeats_nothing_rude():
    assert "shit" not in PartReferee("BS", "who").rule("a shit poet").reason


def test_a_referee_survives_pickling():
    referee = PartReferee("BS", "what", SENTENCE[:1])
    assert pickle.loads(pickle.dumps(referee)) == referee


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"letters": "B"}, "letters"),
        ({"letters": "B5"}, "letters"),
        ({"letters": None}, "letters"),
        ({"part": "why"}, "part"),
        ({"part": ["who"]}, "part"),
        ({"part": "recital"}, "sentence"),
        ({"little": "Q"}, "little"),
        ({"leniency": "kind"}, "leniency"),
        ({"sentence": "a bashful sailor"}, "sentence"),
        ({"sentence": [1]}, "sentence"),
        ({"sentence": ["a"] * 5}, "sentence"),
    ],
)
def test_a_malformed_case_names_its_fault(change, named):
    with pytest.raises(UserError, match=named):
        referee_for_case({"letters": "bs", "part": "who"} | change)


TEXTS = st.text(max_size=20) | st.lists(
    st.sampled_from(
        ["b", "s", "a", "in", "big", "sun", "um", "-", "'s", "21", "$5", "\u00bd", "so", "before"]
    ),
    max_size=7,
).map(" ".join)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(TEXTS, st.lists(TEXTS, max_size=4))
def test_any_text_gets_a_verdict_with_a_reason(text, sentence):
    verdict = PartReferee("BS", PARTS[len(sentence)], tuple(sentence)).rule(text)
    assert verdict.kind in ("accept", "reject", "ignore", "token")
    assert verdict.reason
