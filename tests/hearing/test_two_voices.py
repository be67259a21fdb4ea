"""Of two answers the earlier comes first, and one voice is never two."""

import numpy as np
import pytest

from tests.support.players import speak
from voicegm.core.events import Onset, Utterance
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.hearing.listener import Listener
from voicegm.hearing.samples import frames_in
from voicegm.interpret.phrasebook import phrasebook
from voicegm.interpret.understanding import AttemptRule
from voicegm.interpret.weighing import weigh

PLAYERS = ("Ana", "Ben", "Mia")
RULE = AttemptRule(AnswerReferee("animal", ("cow",), "wrong"), phrasebook(None, ()))
LENGTH = frames_in(2.5)


def at(seconds, text, voice):
    return np.pad(speak(text, voice) / 2, (frames_in(seconds), LENGTH))[:LENGTH]


def from_seat(sound, seat):
    """The voice is 12 dB down in the neighbours' microphones, but the room's echo is as loud in all."""
    responses = np.random.default_rng(seat).normal(size=(len(PLAYERS), 6000)) * np.exp(
        -np.arange(6000) / 1200
    )
    responses *= 0.4 / np.linalg.norm(responses, axis=1, keepdims=True)
    responses[:, 50] += 0.25
    responses[seat, 0] += 1
    wet = np.fft.irfft(np.fft.rfft(sound, 2 * LENGTH) * np.fft.rfft(responses, 2 * LENGTH))
    return wet.T[:LENGTH].astype(np.float32)


def answers(engines, sound, owners=()):
    listener = Listener(engines, sound.shape[1], owners)
    listener.expect(0, RULE.expectation(), since=0.0)
    events = listener.feed(sound, None, 0.0) + listener.flush()
    verdicts = {event.id: weigh(event.heard, RULE) for event in events if isinstance(event, Utterance)}
    onsets = sorted((event for event in events if isinstance(event, Onset)), key=lambda onset: onset.began)
    return [(onset.player, verdicts[onset.id].answer) for onset in onsets]


def test_one_voice_in_every_microphone_is_one_attempt(engines):
    assert answers(engines, from_seat(at(0.5, "chicken", "flite-rms"), 1), PLAYERS) == [("Ben", "chicken")]


def test_with_a_microphone_each_both_are_heard_in_order(engines):
    sound = from_seat(at(0.5, "tiger", "flite-rms"), 2) + from_seat(at(0.65, "monkey", "flite-slt"), 0)
    assert answers(engines, sound, PLAYERS) == [("Mia", "tiger"), ("Ana", "monkey")]


@pytest.mark.parametrize(
    ("first", "second"), [("sheep", "elephant"), ("chicken", "lion"), ("monkey", "horse")]
)
def test_on_one_microphone_the_earlier_is_heard(engines, first, second):
    sound = at(0.5, first, "flite-rms") + at(0.75, second, "flite-slt")
    assert answers(engines, sound[:, np.newaxis])[0] == (None, first)
