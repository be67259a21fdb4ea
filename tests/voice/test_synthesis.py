import os
import re
import sys
from unittest import mock

import numpy as np
import pytest
import soxr
from pyttsx3.voice import Voice

from tests.support.models import fetch_models, models_home
from voicegm.core.effects import Words
from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.segment.activity import pitch_strength
from voicegm.voice.sound import CEILING, RATE, SPEECH_LEVEL, tidy
from voicegm.voice.synthesis import Voices, can_speak, choose_cast
from voicegm.voice.system_process import english_voice

FACES = {
    "Check": "Right",
    "Smiley": "Right",
    "Lightbulb": "Right",
    "X": "Wrong",
    "Dizzy": "Wrong",
    "Skull": "Wrong",
}
CALLS = [f"{face}! {asks}!" for face, asks in FACES.items()]


@pytest.fixture(scope="module")
def piper():
    with mock.patch.dict(os.environ, VOICEGM_HOME=str(models_home())):
        fetch_models()
        if len(cast := choose_cast("auto")) < 2:
            pytest.skip("Piper's voices cannot be had")
    return Voices(cast)


def heard(sound):
    return np.pad(soxr.resample(sound, RATE, SAMPLE_RATE), 3000)


def transcript(engines, sound):
    return re.sub("[^a-z ]", "", engines.whisper.read(heard(sound)).transcripts()[0].text.lower()).strip()


def pitch(sound):
    frames = heard(sound)[: len(heard(sound)) // 512 * 512].reshape(-1, 512)
    repeats = [np.correlate(frame, frame, "full")[511:] for frame in frames if pitch_strength(frame) > 0.8]
    return SAMPLE_RATE / np.median([40 + each[40:250].argmax() for each in repeats])


@pytest.mark.parametrize("call", CALLS)
def test_a_die_call_is_told_from_every_other_within_a_second_even_at_a_slow_rate(piper, engines, call):
    sound = piper.render(Words(call, rate=0.7))
    assert len(sound) <= RATE
    calls = [f"{face.lower().replace('tb', 't b')} {asks}" for face in FACES for asks in ("right", "wrong")]
    assert engines.vosk.choose(heard(sound), calls)[0].text.replace(" ", "") == re.sub(
        r"\W", "", call.lower()
    )


def test_a_line_is_understood_trimmed_and_faster_at_a_higher_rate(piper, engines):
    line = "The monkey is holding three balloons."
    usual, fast = (piper.render(Words(line, rate=rate)) for rate in (1.0, 1.5))
    assert "monkey is holding" in transcript(engines, usual)
    assert len(fast) < 0.85 * len(usual)
    assert min(np.abs(usual[: RATE // 20]).max(), np.abs(usual[-RATE // 20 :]).max()) > 0.003


@pytest.mark.parametrize("speaker", ["host", "character"])
def test_a_line_sounds_the_same_every_time(piper, speaker):
    first, second = (piper.render(Words("Which hat is the tallest?", speaker)) for _ in range(2))
    assert np.array_equal(first, second)


def test_the_character_has_a_deeper_voice(piper):
    host, character = (piper.render(Words("It is whom, not who.", who)) for who in ("host", "character"))
    assert pitch(character) < 0.8 * pitch(host)


def test_the_letter_a_is_named(piper):
    assert piper.load("host")._phonemes("eigh as in apple.").lstrip("\u02c8").startswith("e\u026a ")


@pytest.mark.parametrize("speaker", ["host", "character"])
def test_the_system_voice_speaks_line_after_line_each_at_its_own_rate(speaker):
    voices = Voices(choose_cast("system"))
    assert all(0.5 * RATE < len(voices.render(Words(call, speaker))) <= RATE for call in CALLS[2:4])
    line = "The monkey is holding three balloons."
    usual, fast, again = (len(voices.render(Words(line, speaker, rate))) for rate in (1.0, 2.0, 1.0))
    assert usual == again > max(1.5 * fast, 1.5 * RATE)


def test_text_that_looks_like_an_option_is_spoken(piper, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for voices in (piper, Voices({})):
        assert len(voices.render(Words("-w out.wav"))) > RATE / 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("gain", [0.01, 3.0])
def test_loudness_is_made_even(gain):
    tone = np.pad(np.sin(np.arange(RATE) / 10), RATE).astype(np.float32)
    sound = tidy(gain * tone)
    assert len(sound) == pytest.approx(RATE, rel=0.05)
    assert sound.std() == pytest.approx(SPEECH_LEVEL, rel=0.05)
    assert np.abs(sound).max() <= CEILING
    assert len(tidy(0 * tone)) == len(tidy(tone[:0])) == 0


def test_the_natural_voice_needs_no_program_on_the_path(piper, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert can_speak() and len(piper.render(Words("No program is needed."))) > RATE / 2


WINDOWS = [Voice("hedda", "Microsoft Hedda", ["de-DE"]), Voice("zira", "Microsoft Zira", ["en-US"])]
MACOS = [
    Voice("bubbles", "Bubbles", ["en_US"]),
    Voice("sam", "Samantha", ["en_US"]),
    Voice("anna", "Anna", [None]),
]


@pytest.mark.parametrize(
    ("voices", "usual", "chosen"),
    [
        (WINDOWS, "hedda", "zira"),
        (MACOS, "anna", "sam"),
        (MACOS, "bubbles", "bubbles"),
        (WINDOWS[:1], "hedda", None),
    ],
)
def test_the_system_voice_is_an_english_one(voices, usual, chosen):
    assert english_voice(voices, usual) == chosen


def test_espeak_stands_in_for_a_system_with_no_english_voice(monkeypatch):
    monkeypatch.setattr("voicegm.voice.system._COMMAND", (sys.executable, "-c", "exit('No English voice.')"))
    usual, fast = (Voices({}).render(Words("The monkey has three balloons.", rate=rate)) for rate in (1, 2))
    assert len(usual) > max(1.5 * len(fast), RATE)
