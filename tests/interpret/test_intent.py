"""Playful answers are taken and talk is let pass, encoder or not. The cases are model-labelled."""

import json
import math
from pathlib import Path

import pytest

from tests.support import situations
from tests.support.situations import FAMILY, of_case, of_line, understood
from voicegm.games.registry import GAMES
from voicegm.games.whatwhat.quiz import QuizReferee
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.games.wherewolf.referee import PartReferee
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.meaning import Answer
from voicegm.interpret.meanings import meanings
from voicegm.interpret.phrasebook import phrasebook

DATA = Path(__file__).parents[1] / "data"
CASES = [
    json.loads(line)
    for name in ("cases.jsonl", "everyday-cases.jsonl", "playful-cases.jsonl")
    for line in (DATA / name).read_text(encoding="utf-8").splitlines()
]


@pytest.fixture(params=["encoder", "no encoder"])
def verdict(request):
    embedder = situations.embedder() if request.param == "encoder" else None
    return lambda text, situation: understood(text, situation, embedder).verdict


def each(table):
    return [f"{setting} / {text}" for setting, texts in table.items() for text in texts.split("|")]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_cases(case, verdict):
    assert verdict(case["text"], of_case(case)).kind in case["expect"]


@pytest.mark.parametrize(
    "line",
    each(
        {
            "animal / dog / wrong": "a chicken called Steve|a chicken called Ben"
            "|um, I think it's a big chicken|Ben, zebra|zebra Ben"
            "|Chicken! That's what I say.|the cat is|cat no wait dog|a hippo in a tutu"
            "|my sister's guinea pig|wabbit|I've got a good one, an armadillo",
            "animal / lion / right": "Simone, it's a lion|it's a lion, Daddy|the lion's driving|wion"
            "|lion because it has a mane|that animal is a lion|it's not a tiger, it's a lion",
            "occupation / pirate / right": "arrr, he's a pirate, me hearties|he's dressed as a pirate",
            "colour / green / right": "green like grass|the frog is green|gween",
            "character / mummy / right": "Mummy, I think",
            "building / Big Ben / right": "Big Ben|it's Big Ben|Big Ben, Mia",
            "number / three / right": "1, 2, 3 ducks|let me count, one two three, there's three"
            "|free|one, too, three",
            "SB / who": "a soggy badger I once met|silly Ben|okay, how about a smelly baboon",
            "BB / who": "Big Ben",
            "MS / what": "microwaves socks no wait|makes sandwiches|might sneeze|marries Santa, I think",
            "UK / where": "under Kevin|up Kilimanjaro",
            "WP / when": "when pigs fly|while painting",
            "S / what": "skip|stop|slow down|swimming|it's a snake",
            "P / who": "pause|a pirate|Peppa Pig",
        }
    ),
)
def test_playful_answers_win(line, verdict):
    assert verdict(*of_line(line)).kind == "accept"


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("animal / dog / wrong / Pikachu", "Is pikachu an animal?"),
        ("animal / dog / wrong / it's a zorblax", "Is a zorblax an animal?"),
        ("food / cheese / wrong / a Happy Meal", "Is a happy meal a kind of food?"),
        ("place / kitchen / wrong / under my bed", "Is under my bed a place?"),
        ("building / castle / wrong / Big Ben", "Is big ben a building?"),
    ],
)
def test_an_answer_that_no_list_has_goes_to_the_table(line, question, verdict):
    assert verdict(*of_line(line)).doubt.question == question


@pytest.mark.parametrize(
    "line",
    each(
        {
            "animal / dog / right": "cat|a big cat|it's a carrot|door|the cat is",
            "BS / who": "a sleepy baker|bakes scones|Harry Potter|the purple elephant",
            "BS / where": "in the kitchen|before sunrise",
            "B / who": "a dog|tiger",
        }
    ),
)
def test_a_miss_is_not_let_pass(line, verdict):
    assert verdict(*of_line(line)).kind == "reject"


TALK = (
    "|?!|oh no|wow|[laughter]|I don't know|oh dear|holy cow|you|what is that|that's funny|it's my turn"
    "|nice try|I won|me too|no one|that's a good one|shit|feed the cat|I like dogs|the dog is barking"
    "|the cat is not here|Andy loves chicken|can I have a chicken sandwich|we went to the beach"
    "|umbrella no need for that just leave it by the door when you come in|and the price|it's a possibility"
    "|pass the chips|lovely|no worries|come on Ben|well done, Mia"
)


@pytest.mark.parametrize(
    "line",
    each({f"{name} / zzyzx / wrong": TALK for name in ("animal", "number", "food", "place")})
    + each(
        {
            "G / who": "go on Mia|good girl|go on, you can do it",
            "GP / who": "good point",
            "NS / what": "we need something better",
            "RS / where": "that's really silly",
            "WY / what": "wash your hands",
            "OH / when": "the oven heat is too high",
            "BS / who": "good one|what starts with B and S?|hurry up, Ben|who wants biscuits",
        }
    ),
)
def test_talk_costs_nothing(line, verdict):
    assert verdict(*of_line(line)).kind == "ignore"


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("food / spaghetti / right / she means spaghetti", "counts"),
        ("number / two / wrong / one more time", "repeat"),
        ("number / two / wrong / play to three", "option cards_to_win"),
        ("S / who / what's the score", "score"),
        ("S / who / skip this one", "skip"),
        ("SL / who / can you say the letters again", "repeat"),
    ],
)
def test_a_command_that_only_holds_a_fitting_word_is_a_command(line, name, verdict):
    found = verdict(*of_line(line))
    assert (found.kind, found.answer) == ("command", name)


@pytest.mark.parametrize("line", ["KV / where / at Maria", "animal / dog / right / At Maria."])
def test_a_command_that_may_have_been_misheard_is_confirmed(line, verdict):
    found = verdict(*of_line(line))
    assert (found.kind, found.answer) == ("ask", "add")


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        *((text, {"ignore"}) for text in ("oh no", "hmm, that's a hard one", "can you pass the crisps")),
        *(
            (text, {"reject", "ask"})
            for text in ("Ouagadougou", "van Gogh", "the Treaty of Utrecht", "to let the gas out")
        ),
    ],
)
def test_a_quiz_answer_is_never_talk_for_being_unfamiliar(text, kinds, verdict):
    assert verdict(text, AttemptRule(QuizReferee(("Paris",)), phrasebook(GAMES["whatwhat"]))).kind in kinds


def test_the_tables_ruling_is_as_good_as_the_list(verdict):
    referee = AnswerReferee("place", ("kitchen",), "wrong")
    situation = AttemptRule(referee, phrasebook(), rulings={"place": {"under my bed": True}})
    assert verdict("um, under my bed", situation).kind == "accept"


def test_with_only_the_letters_checked_talk_that_fits_them_is_a_part(verdict):
    situation = AttemptRule(PartReferee("GP", "who", leniency="letters"), phrasebook())
    assert verdict("good point", situation).kind == "accept"


def test_words_are_likelier_a_part_from_the_player_whose_turn_it_is():
    situation = AttemptRule(PartReferee("SW", "what"), phrasebook(None, FAMILY), turn="Mia")
    own, other = (meanings("shut windows", situation, None, speaker) for speaker in ("Mia", "Dad"))
    (answer,) = (each for each in own if isinstance(each, Answer))
    assert own[answer] > other[answer] > 0
    assert (answer.question, answer.verdict.clues) == ("Is that your what?", None)
    assert math.isclose(sum(own.values()), 1, abs_tol=1e-6)


def test_hearing_is_told_of_talk_without_the_encoder():
    situation = situations.question()
    assert [situation(text).kind for text in ("it's a big lion", "we saw a lion at the zoo last week")] == [
        "accept",
        "ignore",
    ]
