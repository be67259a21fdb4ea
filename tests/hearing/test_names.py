"""Names at the roll call and afterwards, and the wake phrase, through the real recognisers."""

import numpy as np
import pytest

from tests.support.models import hear_clip
from tests.support.players import speak
from voicegm.decision.cases import verdict_on
from voicegm.decision.policy import decide
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.interpret.attempts import AttemptRule
from voicegm.interpret.introductions import names_in
from voicegm.interpret.meanings import WakeRule
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.replies import ME, NEW_NAMES, ReplyRule, naming, stock, wordings_of

PLAYERS = ("Siobhan", "Xiaoming", "Nkechi", "Ben")
SOUNDS = {"Siobhan": "shivawn", "Xiaoming": "shaoming", "Nkechi": "n kaychee", "Ben": "Ben"}
"""Spelt so that a synthesiser says them as their owners do."""
ROLL_CALL = ReplyRule(wordings_of(stock("everyone", "wrong_name")), phrasebook(None, ()), new_names=True)
WAITING = WakeRule().expectation()


@pytest.fixture(params=["engines", "whisper_alone"])
def either(request):
    return request.getfixturevalue(request.param)


def verdict(engines, text, expectation, voice="flite-rms"):
    heard = hear_clip(engines, speak(text, voice), expectation)
    return verdict_on(heard, expectation.rule)


def who_said_that(players):
    return ReplyRule(wordings_of(naming(players)), phrasebook(None, players), players).expectation()


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ben", ("Ben",)),
        ("My name is Daniel", ("Daniel",)),
        ("Olivia", ("Olivia",)),
        ("Ben and John", ("Ben", "John")),
    ],
)
def test_the_roll_call_takes_names(engines, text, names):
    heard = verdict(engines, text, ROLL_CALL.expectation())
    assert (heard.answer, names_in(heard.heard)) == (NEW_NAMES, names)


@pytest.mark.parametrize("text", ["Oh no!", "Thank you.", "Could you pass me the crisps?"])
def test_table_talk_is_not_seated(engines, text):
    assert verdict(engines, text, ROLL_CALL.expectation()).answer != NEW_NAMES


def test_the_roll_call_can_be_ended(engines):
    assert verdict(engines, "That's everyone.", ROLL_CALL.expectation()).answer == "everyone"


def test_a_regular_keeps_their_spelling(engines):
    assert names_in(verdict(engines, "shivawn", ROLL_CALL.expectation(PLAYERS)).heard) == ("Siobhan",)


@pytest.mark.parametrize("name", PLAYERS)
def test_a_typed_name_is_recognised(either, name):
    heard = verdict(either, SOUNDS[name], who_said_that(PLAYERS))
    assert (heard.kind, heard.answer) == ("accept", name)


def test_a_name_from_the_roll_call_is_recognised_in_another_voice(whisper_alone):
    (name,) = names_in(verdict(whisper_alone, "I'm n kaychee", ROLL_CALL.expectation()).heard)
    assert verdict(whisper_alone, "n kaychee", who_said_that(("Ana", name)), "flite-awb").answer == name


@pytest.mark.parametrize(("text", "answer"), [("That was me.", ME), ("Good question.", "")])
def test_other_replies_are_not_bent_into_a_name(engines, text, answer):
    assert verdict(engines, text, who_said_that(PLAYERS)).answer == answer


@pytest.mark.parametrize(("text", "player"), [("chicken shaoming", "Xiaoming"), ("chicken I think", None)])
def test_an_answer_may_be_signed(either, text, player):
    rule = AttemptRule(AnswerReferee("animal", ("cow",), "wrong"), phrasebook(None, PLAYERS), PLAYERS)
    heard = verdict(either, text, rule.expectation())
    assert (heard.kind, heard.player) == ("accept", player)


@pytest.mark.parametrize(
    ("text", "voice", "kind"),
    [
        ("Hey game master", "espeak-en-us", "accept"),
        ("Hey game master let's play a game of something tonight", "flite-slt", "accept"),
        ("I think we should all play now, hey game master", "flite-rms", "accept"),
        ("The game was faster", "flite-rms", "ignore"),
        ("Hey, great pasta", "flite-slt", "ignore"),
    ],
)
def test_only_the_wake_phrase_wakes(either, text, voice, kind):
    assert verdict(either, text, WAITING, voice).kind == kind


def test_noise_neither_wakes_nor_is_seated(engines):
    hum = (0.2 * np.sin(np.arange(16000) / 12)).astype(np.float32)
    for expectation in WAITING, ROLL_CALL.expectation():
        assert {
            decide(heard, expectation.rule).verdict.kind for heard in hear_clip(engines, hum, expectation)
        } <= {"ignore"}
