"""The shout is one person's word twice. A lone "what?" is not, whatever else is said over it."""

import numpy as np
import pytest

from tests.support.models import hear_clip
from tests.support.players import TABLE, speak
from voicegm.decision.cases import situation_for, verdict_on
from voicegm.games.registry import GAMES
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.hearing.decode.repetition import repetition
from voicegm.hearing.samples import frames_in, silence

NONSENSE = situation_for(AnswerReferee("animal", (), "right"), ("Ana", "Ben"), GAMES["whatwhat"])
REMARKS = ("could you pass the bread", "we went to the seaside", "not that one again")


def verdict(engines, sound):
    return verdict_on(hear_clip(engines, sound, NONSENSE.expectation()), NONSENSE).kind


def two_takes(first, second, voice):
    return np.concatenate([speak(first, voice, 0.9), silence(0.08), speak(second, voice, 1.2)])


@pytest.mark.parametrize("voice", TABLE)
def test_a_word_said_twice_repeats_more_than_two_words_do(engines, voice):
    sounds = (np.pad(two_takes("Dog?", second, voice), 3000) for second in ("Dog!", "Sheep!"))
    twice, different = (repetition(engines.whisper.read(each).layers, each) for each in sounds)
    assert twice > 0.3 > different


@pytest.mark.parametrize("voice", TABLE)
def test_the_shout_wins_when_its_words_differ_in_pace_and_tune(engines, voice):
    assert verdict(engines, two_takes("What?", "What!", voice)) == "accept"


@pytest.mark.parametrize(("seconds", "remark"), list(zip((0.15, 0.25, 0.35), REMARKS, strict=True)))
@pytest.mark.parametrize(("voice", "talker"), list(zip(TABLE, (*TABLE[1:], TABLE[0]), strict=True)))
def test_a_lone_what_under_talk_does_not_win(engines, voice, talker, seconds, remark):
    what, sound = speak("What?", voice), np.pad(0.6 * speak(remark, talker), (frames_in(seconds), 0))
    sound[: len(what)] += what
    assert verdict(engines, sound) != "accept"
