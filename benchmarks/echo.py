"""Whether the host hears itself, and whether players are heard over it, beside WebRTC's AEC3."""

import time
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pywebrtc_audio
import soxr
from scipy.signal import fftconvolve

from benchmarks.material import question, voices
from benchmarks.table import attempts, print_table, share
from tests.support.models import both_engines
from tests.support.players import speak
from tests.support.recordings import clips, loudest, trimmed
from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.echo.canceller import EchoCanceller
from voicegm.hearing.listener import Listener
from voicegm.hearing.samples import frames_in, silence
from voicegm.voice.cues import cue
from voicegm.voice.sound import RATE

GAMES = 6
QUESTIONS = (
    "An octopus dentist is juggling three pineapples on the moon. How many pineapples are there?",
    "Seven. Two purple cows ride a bicycle. What number is on the flag?",
    "What? What! Nobody got it. How many hats is the pirate wearing?",
    "Five was right. That is one card for Ana. How many wheels has the bus?",
)
CALL = "Skull! Wrong!"
HOSTS = ("piper-ljspeech", "piper-john", "espeak-en-us")
DELAYS = (0.02, 0.3)
DRIFT = 100e-6
PLAYER_DB = -3.0
"""The player at the microphone, against the host."""
PATHS = ("linear", "room")
OVERLAPS = {"on the call's last syllable": 0.2, "600 ms before the call ends": 0.6}
PAUSE = "Game master, pause."
INTERRUPTED_AFTER = 1.5
SLACK = 0.4
"""Seconds by which an onset may miss the true start."""


@dataclass(frozen=True)
class Scene:
    """Four rounds from a cold start. `echo` is the host at the microphone."""

    played: np.ndarray
    echo: np.ndarray
    questions: list[int]
    calls_ended: list[int]


def scene(path, seed):
    random = np.random.default_rng(seed)
    host, delay = HOSTS[seed % len(HOSTS)], frames_in(random.uniform(*DELAYS))
    roll, sting = (soxr.resample(cue(name), RATE, SAMPLE_RATE) for name in ("roll", "win"))
    parts, questions, calls_ended = [silence(0.3)], [], []
    for text in QUESTIONS:
        questions.append(sum(map(len, parts)) + delay)
        parts += [speak(text, host), silence(0.2), roll, speak(CALL, host)]
        calls_ended.append(sum(map(len, parts)) + delay)
        parts += [silence(1.5), sting]
    played = np.concatenate([*parts, silence(1)])
    echo = played if path == "linear" else _through_room(played, random)
    return Scene(played, np.pad(echo, (delay, SAMPLE_RATE))[: len(played)], questions, calls_ended)


def _through_room(played, random):
    """A loudspeaker that distorts, a living room as loud as the direct sound, drifting clocks and hiss."""
    room = clips("rooms")[random.integers(len(clips("rooms")))].samples()
    room /= np.linalg.norm(room)
    room[max(0, np.argmax(np.abs(room) > np.abs(room).max() / 10) - 30)] += 1
    distorted = np.tanh(2 * played) / 2 + 0.1 * played**2
    drifted = soxr.resample(fftconvolve(distorted, room) / 2, 1, 1 + random.choice((-DRIFT, DRIFT)))
    return (drifted + random.normal(0, 3e-4, len(drifted))).astype(np.float32)


def with_players(where, starts, sounds):
    mic = where.echo.copy()
    for start, sound in zip(starts, sounds, strict=True):
        mic[start : start + len(sound)] += (
            sound * loudest(where.echo) / loudest(sound) * 10 ** (PLAYER_DB / 20)
        )
    return mic


def _aec3(mic, played):
    whole = len(mic) // frames_in(0.01) * frames_in(0.01)
    return pywebrtc_audio.EchoCanceller().process(mic[:whole], played[:whole]), None


SYSTEMS = {"voicegm": lambda mic, played: (mic, played), "AEC3": _aec3}


def _heard(system, where, mic):
    return attempts(
        Listener(both_engines()), question("number", "twelve", "wrong"), *system(mic, where.played)
    )


def _understood(system, where, starts, said):
    """For each of the players' utterances, whether it got the verdict that it deserves, unasked."""
    heard = _heard(system, where, with_players(where, starts, [sound for _, sound in said]))
    for start, (meaning, _) in zip(starts, said, strict=True):
        near = [verdict for onset, verdict in heard if abs(onset.began - start / SAMPLE_RATE) < SLACK]
        yield any(verdict.kind in ("accept", "command") and verdict.answer == meaning for verdict in near)


def _column(system, scenes, tuning):
    yield sum(len(_heard(system, where, where.echo)) for where in scenes)
    words = [c for c in clips("words") if (c.category, c.group, c.tuning) == ("number", "adult", tuning)]
    random, rounds = np.random.default_rng(0), len(QUESTIONS)
    first_line, later_lines = Counter(), Counter()
    for overlap in OVERLAPS.values():
        answers = Counter()
        for where in scenes:
            said = [(clip.text, trimmed(clip.samples())) for clip in random.choice(words, rounds)]
            said += [("pause", speak(PAUSE, voice)) for voice in random.choice(voices(tuning), rounds)]
            starts = [end - frames_in(overlap) for end in where.calls_ended]
            starts += [start + frames_in(INTERRUPTED_AFTER) for start in where.questions]
            understood = list(_understood(system, where, starts, said))
            answers.update(understood[:rounds])
            first_line[understood[rounds]] += 1
            later_lines.update(understood[rounds + 1 :])
        yield share(answers, True)
    yield from (share(later_lines, True), share(first_line, True))


def _cost(clean, where):
    started = time.process_time()
    clean(where.echo, where.played)
    return f"{100 * (time.process_time() - started) * SAMPLE_RATE / len(where.played):.1f}"


def main(tuning=False):
    rounds = GAMES * len(QUESTIONS)
    titles = [f"Attempts heard in {rounds} rounds with no players"]
    titles += [f"Answers accepted that start {when}, per cent" for when in OVERLAPS]
    titles += ['"Game master, pause" obeyed during a question, per cent', "... in the host's very first line"]
    for path in PATHS:
        scenes = [scene(path, seed + GAMES * (not tuning)) for seed in range(GAMES)]
        columns = [list(_column(system, scenes, tuning)) for system in SYSTEMS.values()]
        print_table((f"Echo: {path}", *SYSTEMS), zip(titles, *columns, strict=True))
    ours = _cost(lambda mic, played: EchoCanceller().process(mic[:, np.newaxis], played), scenes[0])
    print(f"\nPer cent of one core while the host speaks: voicegm {ours}, AEC3 {_cost(_aec3, scenes[0])}")
