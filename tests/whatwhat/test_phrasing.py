import pytest

from voicegm.games.whatwhat.referee import AnswerReferee


def rule(category, answer, text):
    return AnswerReferee(category, tuple(filter(None, [answer])), "right").rule(text)


@pytest.mark.parametrize(
    ("category", "answer", "text"),
    [
        ("animal", "lion", "Simone, it's a lion"),
        ("animal", "lion", "it's a lion, Daddy"),
        ("animal", "lion", "the lion's driving"),
        ("animal", "lion", "lion because it has a mane"),
        ("animal", "lion", "that animal is a lion"),
        ("colour", "green", "green like grass"),
        ("character", "mummy", "Mummy, I think"),
        ("number", "three", "1, 2, 3 ducks"),
        ("number", "three", "let me count, one two three, there's three"),
        ("number", "twenty two", " ".join(map(str, range(1, 23)))),
        ("animal", "", "there's no hippo, what what"),
    ],
)
def test_an_answer_inside_a_sentence_wins(category, answer, text):
    assert rule(category, answer, text).kind == "accept"


@pytest.mark.parametrize(
    ("text", "answer"), [("one, two", "two"), ("one, no, two", "one"), ("two, three", "two")]
)
def test_only_counting_up_from_one_ends_on_the_last_number(text, answer):
    assert rule("number", "nine", text).answer == answer


@pytest.mark.parametrize("category", ["animal", "colour", "occupation"])
@pytest.mark.parametrize(
    "text",
    ["and the price", "it's a possibility", "in the middle", "lovely", "no worries", "nine six three seven"],
)
def test_remarks_cost_nothing(category, text):
    assert rule(category, "zzyzx", text).kind == "ignore"
