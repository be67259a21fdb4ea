"""The fitted model, on evidence from the real engines."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.players import speak
from voicegm.decision.cases import situation_for
from voicegm.decision.policy import decide
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.hearing.decode.dispatch import Stretch
from voicegm.hearing.decode.model import fitted, rows_of, weigh
from voicegm.hearing.samples import Scored
from voicegm.hearing.segment.speech import Cut, Setting

NUMBERS = situation_for(AnswerReferee("number", ("ten",), "wrong"), ("Ana", "Ben")).expectation()
QUIET = Setting(clearance=40)


def evidence(engines, text, expectation=NUMBERS):
    samples = np.pad(speak(text, "flite-rms"), (3000, 2000))[:, np.newaxis]
    return Stretch(engines, Cut(samples, 0.19, QUIET, shared=True), expectation).whole()


def chance(found, text):
    return sum(each.probability for each in weigh(found).heard.hypotheses if each.text == text)


@pytest.mark.parametrize("text", ["six", "three, Ana", "can we pause for a bit"])
def test_every_feature_has_been_fitted(engines, text):
    assert {name for row in rows_of(evidence(engines, text)) for name in row.features} <= set(
        fitted().features
    )


def test_a_word_that_sounds_like_an_entry_is_its_rival(engines):
    found = evidence(engines, "three")
    assert any("neighbour" in each.sources for each in found.candidates.values())
    verdicts = [
        decide(weigh(each).heard, NUMBERS.rule).verdict for each in (found, evidence(engines, "tree"))
    ]
    assert [each.kind == "accept" for each in verdicts] == [True, False]


@pytest.mark.parametrize("scale", [0.7, 1.4])
def test_the_scale_of_vosks_scores_changes_no_chance(engines, scale):
    found = evidence(engines, "tree")
    passes = {
        name: [Scored(text, scale * score) for text, score in each] for name, each in found.passes.items()
    }
    assert chance(replace(found, passes=passes), "tree") == pytest.approx(chance(found, "tree"), abs=1e-4)


def test_a_word_amid_talk_is_more_likely_to_be_talk(engines):
    found = evidence(engines, "tree")
    amid = replace(found, setting=replace(QUIET, talk=4, lull=0.6))
    assert chance(amid, "tree") < chance(found, "tree") - 0.1


def test_a_word_that_was_asked_for_is_less_likely_to_be_a_command(engines):
    asked = evidence(engines, "quit", replace(NUMBERS, asked=True))
    assert chance(asked, "quit") < chance(evidence(engines, "quit"), "quit")


def test_words_that_make_a_request_are_less_likely_to_be_talk(engines):
    text = "can you be any louder"
    found = replace(evidence(engines, text), setting=Setting(clearance=15))
    idle = {words: replace(each, request=0.0) for words, each in found.candidates.items()}
    assert chance(replace(found, candidates=idle), text) < chance(found, text) - 0.1
