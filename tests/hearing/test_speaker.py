"""Voices and seats are read from sound well enough to tell a table apart."""

import numpy as np
import pytest

from tests.support.players import TABLE, speak
from voicegm.core.errors import UserError
from voicegm.hearing.samples import silence
from voicegm.hearing.speaker.reader import VoiceReader
from voicegm.host.floor.voices import enrol, identify

SHOUT = "One, two, three, pick me!"


def mono(samples):
    return samples[:, np.newaxis]


def from_seat(samples, lag):
    stereo = np.column_stack([samples, np.roll(samples, lag)])
    return stereo + np.random.default_rng(0).normal(0, 0.003, stereo.shape).astype(np.float32)


def test_players_are_told_apart_by_voice(engines):
    read = engines.voices.read
    known = {name: enrol((), read(mono(speak(SHOUT, name)))) for name in TABLE}
    words = ("chicken", "banana", "purple", "seven")
    named = [(name, identify(read(mono(speak(word, name))), known)) for name in TABLE for word in words]
    assert all(guess in (name, None) for name, guess in named)
    assert sum(guess is not None for _, guess in named) >= len(named) / 2


def test_loudness_does_not_change_a_print(engines):
    loud, soft = (engines.voices.read(mono(speak("chicken") * gain)) for gain in (1, 0.05))
    assert np.dot(loud.embedding, soft.embedding) > 0.999


def test_one_voice_in_four_seats_is_told_apart_by_direction():
    read, seats = VoiceReader.load(None).read, {"Ana": -3, "Ben": -1, "Mia": 1, "Omar": 3}
    known = {name: enrol((), read(from_seat(speak(SHOUT), lag))) for name, lag in seats.items()}
    assert [identify(read(from_seat(speak("chicken"), lag)), known) for lag in seats.values()] == list(seats)


def test_a_doubled_or_dead_channel_shows_no_seat():
    word = speak("chicken")
    for second in word, np.zeros_like(word):
        assert VoiceReader.load(None).read(np.column_stack([word, second])).direction == ()


def test_silence_and_clicks_have_no_voice(engines):
    click = np.pad(np.ones(20, np.float32), 4000)
    assert [engines.voices.read(mono(sound)) for sound in (silence(0), silence(1), click)] == [None] * 3


def test_a_damaged_or_missing_model_is_named(tmp_path):
    path = tmp_path / "pretrained.pt"
    with pytest.raises(UserError, match="Cannot read the speaker model"):
        VoiceReader.load(path)
    path.write_bytes(b"cut short")
    with pytest.raises(UserError, match="is damaged"):
        VoiceReader.load(path)
