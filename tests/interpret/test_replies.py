import pytest

from tests.support import situations
from tests.support.situations import called, roll_call, understood, who, yes_or_no
from voicegm.interpret.introductions import newcomers_in
from voicegm.interpret.meaning import ME, Newcomer, Unsure


def reply(text, situation):
    return understood(text, situation, situations.embedder()).meaning


def each(table):
    return [(text, means) for means, texts in table.items() for text in texts.split("|")]


@pytest.mark.parametrize(
    ("text", "means"),
    each(
        {
            "yes": "yes, it's a marsupial|no wait, yes|uh huh|a quokka is an animal|sure, why not"
            "|that is a true statement|game master, yes",
            "no": "yeah, no|oh no it isn't|no, it's a plant|it is not an animal|yes, I mean no|uh uh"
            "|absolutely wrong|doesn't sound right|it's not an animal, it's a plant"
            "|no, I'm sure",
            "nothing": "oh no, he got us!|oh no|okay, who wants tea|is it an animal?|a quokka|no one told me",
        }
    ),
)
def test_yes_and_no(text, means):
    assert called(reply(text, yes_or_no())) == means


@pytest.mark.parametrize(
    "text",
    [
        "I don't know",
        "no, no idea",
        "yeah, maybe",
        "not really sure",
        "dunno",
        "I don't know the right answer",
    ],
)
def test_not_knowing_is_neither(text):
    assert reply(text, yes_or_no()) == Unsure()


@pytest.mark.parametrize(
    ("text", "means"),
    each(
        {
            "Grandma Jo": "Jo|Grandma|I think it was Jo|not Ben, Grandma|Ben didn't, Jo did",
            "Big Ben|Grandma Jo": "Jo and Ben",
            ME: "me!|it's me|no, that was me",
            "nothing": "it wasn't me|not Ben|big",
        }
    ),
)
def test_who(text, means):
    assert called(reply(text, who(("Big Ben", "Grandma Jo")))) == means


@pytest.mark.parametrize(
    ("text", "means"),
    each(
        {
            "everyone": "I think that's all of us|nope|no, there's nobody else|just the two of us",
            "wrong_name": "no, that's not my name|you got my name wrong",
            "Tom": "Tom wants to play|I'm Tom and I like trains|my brother Tom|Tom, and that's everyone",
            "nothing": "mm, er|mumble mumble|I'm thirsty|Mia, sit down|come on|who else|brrr|let me see|five",
            "repeat": "say that again",
        }
    ),
)
def test_the_roll_call(text, means):
    assert called(reply(text, roll_call())) == means


@pytest.mark.parametrize(
    "name",
    [
        "Will",
        "Rose",
        "John",
        "Harry",
        "Dick",
        "Mr. Smith",
        "Mary Jo",
        "Anne-Marie",
        "O'Neil",
        "JJ",
        "Player 2",
        "Zoë",
        "小明",
    ],
)
def test_names_that_look_like_something_else(name):
    assert newcomers_in(name) == newcomers_in(f"I'm {name}") == (Newcomer(name),)


@pytest.mark.parametrize(
    "text",
    ["I'm Mia and I'm five", "Mia, 5", "my name is Mia I am five years old", "Mia, I'm five and a half"],
)
def test_an_age_is_no_name(text):
    assert newcomers_in(text) == (Newcomer("Mia", 5),)
