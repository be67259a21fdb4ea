"""A satellite starts each file after a new delay. Echo removal must still know the host from a player."""

import numpy as np
import pytest
import soxr
from scipy.signal import fftconvolve

from tests.support.players import speak
from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.mixer import add_at
from voicegm.devices.satellite.echoes import Echoes, SentFile
from voicegm.hearing.echo.canceller import EchoCanceller
from voicegm.hearing.echo.delay import echo_delay
from voicegm.voice.cues import cue
from voicegm.voice.sound import RATE

LINES = ("Welcome to the game, everyone.", "One monkey sings.", "What animal is singing?", "Skull! Wrong!")
CHUNK = 512


def at(seconds):
    return round(seconds * SAMPLE_RATE)


def evening(delay, reverberant, stop_after, seed=1):
    """Lines and cues, one line cut short, and a player who speaks over the last line."""
    chance = np.random.default_rng(seed)
    room = chance.normal(0, 0.02 * reverberant, 4000) * np.exp(-np.arange(4000) / 700)
    room[0] = 0.5
    lines = [0.12 * (sound := speak(text, "flite-slt")) / sound.std() for text in LINES]
    cues = [soxr.resample(cue(name), RATE, SAMPLE_RATE) for name in ("roll", "miss", "win")]
    sounds = [*lines[:3], cues[0], lines[3], *cues[1:], lines[0], lines[1], lines[2]]
    heard, files, now = chance.normal(0, 0.0005, at(45)).astype(np.float32), [], 0.5
    for number, sound in enumerate(sounds):
        late = delay + chance.uniform(-0.05, 0.05)
        cut = now + late + 0.7 if number == 7 else None
        played = sound[: at(0.7 + stop_after)] if cut else sound
        between_samples = soxr.resample(np.pad(soxr.resample(played, 1, 8), (chance.integers(8), 0)), 8, 1)
        add_at(heard, fftconvolve(between_samples, room).astype(np.float32), at(now + late))
        files.append((now, late, sound, cut))
        now += late + len(played) / SAMPLE_RATE + 0.1
    player = at(files[-1][0] + files[-1][1] + 0.4)
    word = speak("elephant", "flite-rms")
    add_at(heard, 0.08 * word / word.std(), player)
    return heard[: at(now + 1)], files, slice(player, player + len(word))


def listen(heard, files):
    """Gives each file as it was found, and for each sample whether a player seems to be speaking."""
    echoes, canceller, sent, speech = Echoes(echo_delay), None, [], []
    for place in range(0, len(heard), CHUNK):
        now = (place + CHUNK) / SAMPLE_RATE
        for time, _, sound, _ in files[len(sent) :]:
            if time <= now:
                sent.append(SentFile(sound, time, echoes.delay or 0.3))
                echoes.expect(sent[-1])
        for file, (*_, cut) in zip(sent, files, strict=False):
            file.cut = cut if cut and cut <= now else None
        if block := echoes.hear(heard[place : place + CHUNK], now):
            canceller = EchoCanceller() if block.slipped else canceller
            for first in range(0, len(block.played), 256):
                left = canceller.process(
                    block.samples[first : first + 256], block.played[first : first + 256]
                )
                loud = len(left.samples) and not left.only_echo and left.samples.std() > 0.01
                speech += [loud] * len(left.samples)
    return sent, np.array(speech, bool)


@pytest.mark.parametrize(
    ("delay", "reverberant", "stop_after"), [(0.1, False, 0.0), (0.5, True, 0.5), (1.0, True, 0.05)]
)
def test_the_host_is_taken_out_and_a_player_over_it_is_not(delay, reverberant, stop_after):
    heard, files, player = evening(delay, reverberant, stop_after)
    sent, speech = listen(heard, files)
    assert [file.delay for file in sent] == pytest.approx([late for _, late, _, _ in files], abs=0.01)
    assert speech[: player.start - CHUNK].sum() < at(0.05)
    assert speech[player].sum() > at(0.25)
