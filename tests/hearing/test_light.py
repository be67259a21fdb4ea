"""Hearing on a slow machine."""

import itertools
from unittest import mock

import pytest

from tests.support.models import hear_clip
from tests.support.players import speak
from voicegm.decision.cases import situation_for, verdict_on
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.hearing.engines.light import READINGS, SLOW_SECONDS, is_slow


@pytest.mark.parametrize(("paces", "slow"), [([0.5], False), ([3, 0.5], False), ([2, 2, 2], True)])
def test_a_machine_is_slow_only_if_it_is_never_quick(paces, slow):
    times = itertools.chain.from_iterable((0, pace * READINGS * SLOW_SECONDS) for pace in paces)
    assert is_slow(lambda: None, times.__next__) == slow


@pytest.mark.parametrize(
    ("said", "answers", "verdict", "by_whisper"),
    [
        ("elephant", ("elephant",), "accept", False),
        ("chicken", ("elephant",), "reject", False),
        ("is it my turn now", ("elephant",), "ignore", True),
        ("what what", (), "accept", False),
        ("what?", (), "command", True),
    ],
)
def test_whisper_is_asked_only_about_what_is_not_a_plain_answer(engines, said, answers, verdict, by_whisper):
    referee = AnswerReferee("animal", answers, "right")
    with mock.patch.object(engines.whisper, "read", wraps=engines.whisper.read) as read:
        heard = hear_clip(engines.lightened(), speak(said, "flite-rms"), situation_for(referee).expectation())
    assert verdict_on(heard, situation_for(referee)).kind == verdict
    assert read.called == by_whisper
