"""The host's voice is removed, and a player's is kept."""

import numpy as np
import pytest
import soxr

from tests.support.players import speak
from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.echo.canceller import EchoCanceller
from voicegm.hearing.echo.delay import echo_delay
from voicegm.hearing.samples import frames_in, silence

BLOCK = 512
LINE = "An octopus is juggling three pineapples. What is the octopus juggling? Skull! Wrong!"


@pytest.fixture(scope="module")
def played():
    sound = np.concatenate([silence(0.2), speak(LINE, "flite-slt"), silence(1.5)])
    return sound[: len(sound) // BLOCK * BLOCK]


def delayed(sound, seconds):
    return np.pad(sound, (frames_in(seconds), BLOCK))[: len(sound)]


def in_a_room(sound):
    """With reverberation as loud as the direct sound, and a clock that runs 100 parts in a million fast."""
    tail = np.random.default_rng(0).normal(size=6000) * np.exp(-np.arange(6000) / 1200)
    response = np.concatenate([[1], np.zeros(60), tail / np.linalg.norm(tail)]) / 2
    size = len(sound) + len(response)
    wet = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(response, size))
    return soxr.resample(wet, 1, 1.0001)[: len(sound)].astype(np.float32)


def run(mic, played):
    mic = mic.reshape(len(mic), -1)
    canceller = EchoCanceller(mic.shape[1])
    return [
        canceller.process(mic[at : at + BLOCK], played[at : at + BLOCK]) for at in range(0, len(mic), BLOCK)
    ]


def joined(blocks):
    return np.concatenate([block.samples for block in blocks])


def mistaken(blocks):
    """Blocks loud enough to be speech that were not marked as echo."""
    return sum(not block.only_echo and block.samples.std() > 0.003 for block in blocks)


@pytest.mark.parametrize("delay", [0.0, 0.02, 0.3, 0.6])
@pytest.mark.parametrize("path", [np.copy, in_a_room])
def test_the_host_is_not_heard_even_in_its_first_line(played, path, delay):
    echo = delayed(path(played), delay)
    blocks = run(echo, played)
    assert mistaken(blocks) <= 1
    assert joined(blocks).std() < echo.std() / 30
    assert any(block.host for block in blocks)


@pytest.mark.parametrize("voice", ["piper-ljspeech", "piper-john", "espeak-en-us"])
def test_the_host_is_not_heard_whenever_its_first_echo_arrives(voice):
    played = np.concatenate([silence(0.2), speak(LINE, voice)])[: 32 * BLOCK]
    delays = np.arange(0.1, 0.2, 0.004)
    assert [delay for delay in delays if mistaken(run(delayed(played, delay), played)) > 1] == []


@pytest.mark.parametrize("path", [np.copy, in_a_room])
def test_a_player_is_heard_over_the_host(played, path):
    word, start = speak("banana", "flite-rms") / 2, len(played) - frames_in(2.0)
    mic = delayed(path(played), 0.1)
    mic[start : start + len(word)] += word
    blocks = run(mic, played)
    during = blocks[start // BLOCK : (start + len(word)) // BLOCK]
    assert np.mean([block.only_echo for block in during]) < 0.25
    kept = joined(blocks)[start : start + len(word), 0]
    assert np.corrcoef(np.abs(np.fft.rfft([kept, word])))[0, 1] > 0.9


@pytest.mark.parametrize(("jump", "gain"), [(700, 1), (-300, 1), (0, 3)])
def test_a_jump_in_delay_or_volume_is_not_taken_for_a_player(played, jump, gain):
    echo, middle = delayed(played, 0.1) / 3, frames_in(3.0)
    echo[middle:] = gain * np.roll(echo, jump)[middle:]
    assert mistaken(run(echo, played)) <= 4


def test_a_wrong_delay_is_found_out(played):
    mic = delayed(played, 0.02)
    mic[: frames_in(1.2)] = delayed(played, 0.4)[: frames_in(1.2)] / 30
    assert mistaken(run(mic, played)[frames_in(2.0) // BLOCK :]) == 0


def test_the_microphone_is_untouched_while_the_host_is_silent(played):
    mic = delayed(played, 0.05)
    mic[-frames_in(0.5) :] = np.random.default_rng(0).normal(0, 0.1, frames_in(0.5))
    blocks = run(mic, played)[-10:]
    assert np.array_equal(joined(blocks)[:, 0], mic[-10 * BLOCK :])
    assert not any(block.host or block.only_echo for block in blocks)


def test_a_quick_reply_is_heard_before_the_delay_is_known():
    played = np.pad(speak("Who?"), (0, frames_in(2)))[: 60 * BLOCK]
    garbled = np.abs(played) * np.random.default_rng(0).normal(0, 0.5, len(played))
    word, start = speak("Ben", "flite-rms"), len(speak("Who?")) + frames_in(0.4)
    mic = delayed(garbled, 0.05).astype(np.float32)
    mic[start : start + len(word)] = word
    blocks = run(mic, played)
    assert mistaken(blocks[: start // BLOCK]) == 0
    assert np.array_equal(joined(blocks)[start : start + len(word), 0], word)


def test_with_no_echo_players_are_heard_while_the_host_speaks(played):
    word, start = speak("banana", "flite-rms"), frames_in(4.0)
    mic = np.zeros_like(played)
    mic[start : start + len(word)] = word
    assert np.array_equal(joined(run(mic, played))[start : start + len(word), 0], word)


def test_each_channel_has_its_own_delay(played):
    mic = np.column_stack([delayed(played, 0.03), delayed(played, 0.25) / 2])
    blocks = run(mic, played)
    assert mistaken(blocks) <= 1
    assert np.all(joined(blocks).std(axis=0) < mic.std(axis=0) / 30)


def test_the_size_of_the_blocks_changes_nothing(played):
    played = played[: 60 * BLOCK]
    mic, canceller = delayed(played, 0.05)[:, np.newaxis], EchoCanceller()
    odd = [canceller.process(mic[at : at + 173], played[at : at + 173]) for at in range(0, len(mic), 173)]
    assert np.array_equal(joined(odd), joined(run(mic, played)))


@pytest.mark.parametrize("delay", [0.02, 0.3])
def test_the_delay_is_measured(played, delay):
    assert echo_delay(played, delayed(in_a_room(played), delay)) == pytest.approx(delay, abs=0.002)


def test_there_is_no_delay_without_an_echo(played):
    hiss = np.random.default_rng(0).normal(0, 0.01, 2 * SAMPLE_RATE).astype(np.float32)
    for recorded in silence(0), silence(2), hiss, speak("Somebody else is talking in here.", "flite-rms"):
        assert echo_delay(played, recorded) is None
