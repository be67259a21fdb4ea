"""Answers as decks write them and as people say them."""

import pytest

from voicegm.games.whatwhat.quiz import QuizReferee
from voicegm.games.whatwhat.referee import AnswerReferee, referee_for_case

# The category, the answer as written, what wins a right face, and what misses it.
WRITTEN = [
    ("number", "2.5", "two and a half; two point five; 2 1/2; 2½; it's two and a half", "two; five; 25"),
    ("number", "1/2", "a half; one half; half; 1/2; ½; 0.5; one over two; point five", "one; two; a third"),
    ("number", "1/3", "a third; one third; it's a third; one over three", "three; two thirds"),
    ("number", "3/4", "three quarters; three fourths; 0.75; point seventy five", "three; a quarter; four"),
    ("number", "1 3/4", "one and three quarters; 1.75", "one; three quarters"),
    ("number", "⅔", "two thirds; 2/3", "two; a third"),
    ("number", "3/2", "three halves; three over two; one and a half", "three"),
    ("number", "3.14", "three point one four; three point fourteen; 3.14", "three; three point one"),
    ("number", "0.05", "nought point oh five; zero point zero five; point oh five", "point five; five"),
    ("number", "-4", "minus four; negative four; -4", "four"),
    ("number", "\u22124", "minus four", "four"),
    ("number", "2", "two", "two thirds; two and a half; two point one; two hundred"),
    ("number", "1066", "ten sixty six; ten sixty-six; 1066; a thousand and sixty six", "ten; sixty six"),
    ("number", "1905", "nineteen oh five; I think it's nineteen oh five", "nineteen oh six; nineteen"),
    ("number", "19", "nineteen; nineteen, nineteen", "nineteen oh five; nineteen eighty"),
    ("year", "1945", "nineteen forty five; in nineteen forty five; 1945", "nineteen forty; 1946"),
    ("year", "2020", "twenty twenty; two thousand and twenty", "twenty; twenty twenty one"),
    ("year", "1900", "nineteen hundred", "nineteen"),
    ("year", "AD 1066", "ten sixty six", "ten sixty seven"),
    ("decade", "1960s", "the nineteen sixties; the sixties; the 1960s; the 60s", "nineteen sixty one"),
    ("number", "1,500,000", "one point five million; one and a half million", "a million; one point five"),
    ("number", "500000", "half a million; five hundred thousand", "half; a million"),
    ("number", "50%", "fifty percent; fifty per cent; 50%; fifty", "fifteen percent; sixty percent"),
    ("number", "1 000 000", "a million", "one"),
    ("number", "365", "three sixty five", "three; sixty five"),
    ("number", "20", "twenty", "twenty first"),
    ("number", "21st", "the twenty-first; it's the 21st", "twenty"),
    ("time", "7:30", "seven thirty; half past seven", "eight thirty"),
    ("date", "4 July 1776", "the fourth of July seventeen seventy six; July 4th, 1776", "july fifth"),
    ("queen", "Queen Elizabeth II", "Elizabeth the second", "Queen Victoria"),
    ("war", "WWI", "world war one; the First World War", "world war two"),
    ("president", "John F. Kennedy", "John Kennedy", "John Adams"),
    ("verb", "to run", "run", "walk"),
    ("price", "$5", "five dollars; $5; five; five bucks", "six dollars"),
    ("price", "£2.50", "two pounds fifty; £2.50", "three pounds"),
    ("distance", "42 km", "forty two kilometres; forty two kilometers; 42 km; forty two", "forty km"),
    ("temperature", "100°C", "a hundred degrees; one hundred degrees celsius; 100", "ninety degrees"),
    ("king", "Henry VIII", "Henry the eighth; henry viii; King Henry the 8th", "Henry the sixth"),
    ("king", "Louis the Fourteenth", "Louis XIV; Louis the 14th", "Louis the sixteenth"),
    ("queen", "Elizabeth I", "Elizabeth the first; it's Elizabeth the first", "Elizabeth the second"),
    ("war", "World War II", "world war two; World War 2; World War II", "world war one"),
    ("film", "Toy Story 3", "toy story three; Toy Story III", "toy story two"),
    ("character", "Mr. Bean", "mister bean; Mr. Bean; it's mister bean", "batman"),
    ("character", "Doctor Who", "Dr. Who; doctor who", "batman"),
    ("writer", "Dr Seuss", "doctor seuss", "Roald Dahl"),
    ("city", "St. Louis", "saint louis; St Louis", "saint paul"),
    ("address", "Baker St.", "baker street", "baker road"),
    ("mountain", "Mt. Everest", "mount everest; Mt Everest", "mount fuji"),
    ("vehicle", "bicycle (bike)", "bike; bicycle; a bike", "car"),
    ("city", "Mumbai (Bombay)", "Mumbai; Bombay", "Delhi"),
    ("painter", "(Claude) Monet", "Monet; Claude Monet", "Claude; Picasso"),
    ("planet", "(the) Earth", "earth; the earth", "mars"),
    ("god", "Mercury (planet)", "mercury", "planet"),
    ("city", "Paris (France)", "Paris; Paris, France", "France"),
    ("animal", "cow (not bull)", "cow", "horse"),
    ("word", "colo(u)r", "colour; color", "shape"),
    ("food", "fish &amp; chips", "fish and chips; fish & chips", "pizza"),
    ("book", "Charlotte&#039;s Web", "Charlotte's web", "Matilda"),
    ("film", "Pok&eacute;mon", "pokemon", "Frozen"),
    ("book", "The Lion, the Witch and the Wardrobe", "it's the lion the witch and the wardrobe", "Matilda"),
    ("animal", "great tit", "a great tit; great tits; it's a great tit", "robin"),
    ("book", "Moby-Dick", "Moby Dick; moby dick", "Matilda"),
]  # fmt: skip


@pytest.mark.parametrize(("category", "written", "wins", "misses"), WRITTEN, ids=[row[1] for row in WRITTEN])
@pytest.mark.parametrize("quiz", [False, True], ids=["card", "quiz"])
def test_a_right_face(category, written, wins, misses, quiz):
    referee = QuizReferee((written,)) if quiz else AnswerReferee(category, (written,), "right")
    assert [text for text in wins.split("; ") if referee.rule(text).kind != "accept"] == []
    # Of a word that is in no list, the table may be asked.
    assert [text for text in misses.split("; ") if referee.rule(text).kind not in ("reject", "ask")] == []


@pytest.mark.parametrize(("category", "written", "wins", "misses"), WRITTEN, ids=[row[1] for row in WRITTEN])
def test_no_form_of_the_right_answer_wins_a_wrong_face(category, written, wins, misses):
    referee = AnswerReferee(category, (written,), "wrong")
    assert [text for text in wins.split("; ") if referee.rule(text).kind != "reject"] == []


@pytest.mark.parametrize("bird", ["great tit", "a coal tit", "it's a long-tailed tit"])
def test_a_bird_with_a_rude_name_is_an_animal(bird):
    verdict = AnswerReferee("animal", ("cow",), "wrong").rule(bird)
    assert (verdict.kind, "bleep" in verdict.reason) == ("accept", False)


def test_a_name_takes_no_article():
    assert (
        AnswerReferee("character", ("Mr. Bean",), "right").rule("mister bean").reason == "Mr. Bean is right"
    )


def test_any_other_year_wins_a_wrong_face():
    assert AnswerReferee("year", ("1066",), "wrong").rule("nineteen eighty four").kind == "accept"


def test_hearing_waits_for_the_rest_of_a_long_number():
    short, long = (AnswerReferee("number", (answer,), "right").expectation() for answer in ("2", "2.5"))
    assert short.pause < long.pause


def test_the_recogniser_listens_for_the_spoken_form():
    assert AnswerReferee("king", ("Henry VIII",), "right").expectation().favoured[0] == "henry the eighth"
    assert {"ten sixty six", "ten sixty seven"} <= set(QuizReferee(("1066",)).expectation().phrases)
    assert "two and a half" in QuizReferee(("2.5",)).expectation().favoured


@pytest.mark.parametrize(
    ("answer", "text", "loosely", "exactly"),
    [
        ("mice", "mice", "accept", "accept"),
        ("mice", "um, it's mice", "accept", "accept"),
        ("mice", "mouse", "accept", "reject"),
        ("mice", "mouse, no, mice", "accept", "reject"),
        ("mouse", "mice", "accept", "reject"),
        ("rabbit", "bunny", "accept", "reject"),
        ("giraffe", "girafe", "accept", "reject"),
        ("bear", "bare", "accept", "accept"),
        ("mice", "cat", "reject", "reject"),
    ],
)
@pytest.mark.parametrize(
    "kind", [{"category": "animal"}, {"category": "", "options": []}], ids=["card", "quiz"]
)
def test_the_exact_word(kind, answer, text, loosely, exactly):
    for exact, expected in ((False, loosely), (True, exactly)):
        referee = referee_for_case({**kind, "answers": [answer], "face": "right", "exact": exact})
        assert referee.rule(text).kind == expected
        assert referee_for_case(referee.as_case()) == referee


PLANETS = ("Jupiter", "Mars", "Venus")
PAINTERS = ("Claude Monet", "Pablo Picasso", "Vincent van Gogh")
REASONS = ("The tilt of the Earth", "The distance from the Sun", "The shadow of the Earth")


@pytest.mark.parametrize(
    ("options", "text", "on_right", "on_wrong"),
    [
        (PLANETS, "Jupiter", "accept", "reject"),
        (PLANETS, "I think it's Mars", "reject", "accept"),
        (PLANETS, "Mars, no, Jupiter", "reject", "accept"),
        (PLANETS, "Saturn", "reject", "reject"),
        (PLANETS, "the last one", "reject", "accept"),
        (PLANETS, "what what", "reject", "reject"),
        (PLANETS, "hmm", "ignore", "ignore"),
        (PAINTERS, "Monet", "accept", "reject"),
        (PAINTERS, "van Gogh", "reject", "accept"),
        (PAINTERS, "Isaac Newton", "reject", "reject"),
        (REASONS, "the tilt", "accept", "reject"),
        (REASONS, "it's the distance from the sun", "reject", "accept"),
        (REASONS, "the Earth", "reject", "reject"),
        (("mice", "mouses", "mouse"), "it's mouse", "reject", "accept"),
        (("mice", "mouses", "mouse"), "it's mice", "accept", "reject"),
        (("dog", "puppy"), "it's a puppy", "reject", "accept"),
        (("True", "False"), "that's true", "accept", "reject"),
        (("True", "False"), "false!", "reject", "accept"),
        (("Yes", "No"), "no", "reject", "accept"),
        (("1945", "1939", "1918"), "nineteen thirty nine", "reject", "accept"),
        (("1945", "1939", "1918"), "nineteen forty", "reject", "reject"),
        (("Henry VIII", "Henry VII"), "it's Henry the seventh", "reject", "accept"),
        (("York", "New York"), "it's New York", "reject", "accept"),
        (("York", "New York"), "it's York", "accept", "reject"),
    ],
)
def test_options_of_which_the_first_is_right(options, text, on_right, on_wrong):
    verdicts = [QuizReferee(options[:1], options, asks).rule(text).kind for asks in ("right", "wrong")]
    assert verdicts == [on_right, on_wrong]


@pytest.mark.parametrize(
    ("answer", "text", "verdict"),
    [
        ("Albert Einstein", "Einstein", "accept"),
        ("Albert Einstein", "Albert", "ask"),
        ("Mount Everest", "Everest", "accept"),
        ("Pacific Ocean", "the Pacific", "accept"),
        ("Pacific Ocean", "ocean", "reject"),
        ("New York", "York", "reject"),
        ("amphibian", "frog", "ask"),
        ("1066", "van Gogh", "reject"),
        ("Paris", "Ouagadougou", "reject"),
    ],
)
def test_a_quiz_question_without_options(answer, text, verdict):
    assert QuizReferee((answer,)).rule(text).kind == verdict
