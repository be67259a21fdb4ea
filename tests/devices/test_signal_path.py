"""The mixer, the resampler and the capture, driven by hand in place of a sound card."""

import threading
import time

import numpy as np
import pytest

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.capture import PATIENCE, Capture, Tap
from voicegm.devices.catalogue import Device
from voicegm.devices.mixer import Mixer
from voicegm.devices.resampling import REACH_SECONDS, Resampler, step_frames
from voicegm.devices.streams import BLOCK
from voicegm.devices.timing import READINGS, Pairing, SampleClock


def tone(hertz, rate, frames, delay=0.0):
    return (0.5 * np.sin(2 * np.pi * hertz * (np.arange(frames) / rate - delay))).astype(np.float32)


def run(mixer, seconds):
    out = np.zeros((round(seconds * 50), mixer.rate // 50, 2), np.float32)
    for block in out:
        mixer.fill(block)
    return out.reshape(-1, 2)[:, 0]


@pytest.mark.parametrize("rate", [8000, 16000, 22050, 44100, 48000, 96000])
def test_resampling_keeps_speech_and_drops_what_would_alias(rate):
    step = step_frames(rate)
    sound = np.column_stack([tone(hertz, rate, 30 * step) for hertz in (2500, 9500)])
    resampler = Resampler(rate, 2)
    out = np.concatenate([resampler.convert(part) for part in np.split(sound, [step, 5 * step])])
    expected = tone(2500, SAMPLE_RATE, len(out), delay=np.ceil(REACH_SECONDS * rate) / rate)
    assert len(out) * rate == len(sound) * SAMPLE_RATE
    assert np.abs(out[:, 0] - expected)[200:].max() < 0.005
    assert rate < 19000 or np.abs(out[200:, 1]).max() < 0.001


@pytest.mark.parametrize("rate", [44100, 48000])
def test_the_reference_is_what_was_played_even_when_hushed(rate):
    mixer = Mixer(rate)
    played = [run(mixer, 0.1)]
    mixer.play(1, tone(300, 22050, 22050), 22050)
    played.append(run(mixer, 0.2))
    mixer.play(None, tone(500, 22050, 11025) / 2, 22050)
    mixer.hush()
    played = np.concatenate([*played, run(mixer, 0.7)])
    at_16_khz = np.interp(np.arange(SAMPLE_RATE) / SAMPLE_RATE, np.arange(rate) / rate, played)
    assert np.abs(mixer.reference(0, SAMPLE_RATE) - at_16_khz).max() < 0.04
    assert np.abs(played[rate // 3 : rate // 2]).max() == pytest.approx(0.25, abs=0.01)
    assert mixer.progress(0) == ([], [])


def test_a_sound_is_reported_once_as_begun_and_once_when_it_has_left_the_loudspeaker():
    mixer = Mixer(48000)
    mixer.play(7, tone(300, 16000, 1600), 16000)
    reports = [mixer.progress(0.04)]
    for _ in range(9):
        run(mixer, 0.02)
        reports.append(mixer.progress(0.04))
    assert {n: report for n, report in enumerate(reports) if any(report)} == {1: ([7], []), 7: ([], [7])}


def test_the_loudspeaker_is_never_sent_digital_silence():
    quiet = np.abs(run(Mixer(44100), 2)).reshape(100, -1).max(axis=1)
    assert (quiet > 2 / 32768).all() and (quiet < 0.001).all()


def test_jitter_moves_neither_the_pairing_nor_the_clock_but_lost_samples_do():
    pairing, clock, offsets = Pairing(), SampleClock(), []
    jitter = np.random.default_rng(0).integers(0, 320, 300)
    jitter[100:125] += 800  # A busy spell.
    for n, late in enumerate(jitter):
        lost = 1600 * (n >= 200)
        pairing.observe(n * BLOCK - lost, n * BLOCK + 5000 + int(late))
        clock.observe(n * BLOCK - lost, 100 + (n * BLOCK + late) / SAMPLE_RATE)
        offsets.append(pairing.offset)
    assert len(set(offsets[READINGS:200])) == 1
    assert offsets[-1] - offsets[199] == pytest.approx(1600, abs=200)
    assert clock.time_of(0) == pytest.approx(100.1, abs=0.005)


class FedMicrophone:
    def __init__(self, index, channels):
        self.device, self.channels = Device(index, "fed", channels, SAMPLE_RATE), channels
        self.waiting = np.zeros((0, channels), np.float32)

    def take(self):
        samples, self.waiting = self.waiting, self.waiting[:0]
        return samples, time.monotonic()


def test_several_microphones_are_read_in_step_and_a_late_one_is_not_awaited_for_long():
    first, second = FedMicrophone(0, 2), FedMicrophone(1, 1)
    taps = [Tap(first.device, 1, "Ana"), Tap(second.device, 0, "Ben")]
    capture = Capture([first, second], taps, threading.Event())
    first.waiting = np.tile(np.float32([0.1, 0.2]), (BLOCK, 1))
    assert capture.read(None, 0) is None
    second.waiting = np.full((BLOCK, 1), 0.3, np.float32)
    block = capture.read(None, 0)
    assert block.owners == ("Ana", "Ben") and np.allclose(block.samples, [0.2, 0.3])
    first.waiting = np.tile(np.float32([0.1, 0.2]), (BLOCK + PATIENCE, 1))
    assert np.allclose(capture.read(None, 0).samples, [0.2, 0])


def test_copies_of_one_channel_count_as_one_until_they_differ():
    microphone = FedMicrophone(0, 2)
    capture = Capture([microphone], [Tap(microphone.device, n, None) for n in (0, 1)], threading.Event())
    shapes = []
    for frame in ([0.1, 0.1], [0.1, 0.2], [0, 0]):
        microphone.waiting = np.tile(np.float32(frame), (BLOCK, 1))
        shapes.append(capture.read(None, 0).samples.shape)
    assert shapes == [(BLOCK, 1), (BLOCK, 2), (BLOCK, 2)]
