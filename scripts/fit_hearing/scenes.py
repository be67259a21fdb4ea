"""Made-up stretches of sound whose truth is known."""

import csv
from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np
from scipy.signal import lfilter

from benchmarks.crowd.races import LEAST_LEAD, TOO_LATE, starts
from benchmarks.material import CARRIERS, CATEGORIES, SHOUTS, TUNING_VOICES, member
from benchmarks.seating import SEATS, any_room
from tests.support.players import VOICES, speak
from tests.support.recordings import DATA, clips, in_room, loudest, resized, trimmed
from voicegm.core.speech import SAMPLE_RATE
from voicegm.games.whatwhat.expecting import SHOUT
from voicegm.hearing.samples import Samples, frames_in, silence
from voicegm.language.inflect import with_article

LEAD = 0.6
"""Seconds before the first voice, and after the last."""
LEVEL = 0.05
STEP = 160


@dataclass(frozen=True)
class Word:
    speaker: str
    text: str
    """Nothing, for a piece of talk."""
    samples: Samples
    category: str = ""


@cache
def recorded(folder, use="calibrating"):
    """The clips that are for one use. By default they are those that no network has learnt from."""
    return [
        Word(c.speaker, c.text, trimmed(c.samples()), c.category) for c in clips(folder) if getattr(c, use)
    ]


@cache
def real_words():
    return recorded("words") + recorded("voices") + recorded("vocabulary")[::4]


@cache
def sentences():
    return [
        Word(c.speaker or c.path.name, "", c.samples()) for c in clips("phrases") + clips("talk") if c.tuning
    ]


@cache
def wordings():
    """Requests and replies of several words, as crowd workers put them."""
    with (DATA / "requests.csv").open(encoding="utf-8", newline="") as rows:
        return [
            row["said"] for row in csv.DictReader(rows) if " " in row["said"] and row["means"] != "nothing"
        ]


@cache
def synthetic_words():
    return [
        word for voice, timbre in VOICES.items() if timbre.name in TUNING_VOICES for word in _said_by(voice)
    ]


def _said_by(voice):
    chance = Random(f"{voice}fit")
    for name in [*CATEGORIES, "animal", "animal", "animal", "food"] * (1 if "espeak" in voice else 3):
        word = member(name, chance)
        yield Word(voice, word, speak(f"{word}!", voice, round(chance.uniform(0.9, 1.2), 1)), name)
    for text, speed in SHOUTS:
        yield Word(voice, SHOUT, speak(text, voice, speed))
    for number in range(4):
        takes = (speak(f"What{chance.choice('?!')}", voice, chance.choice((0.8, 1.0, 1.2))) for _ in range(2))
        yield joined(*(Word(voice, "what", each) for each in takes), np.random.default_rng(number))
    for _ in range(3):
        word = member("animal", chance)
        text = chance.choice([*CARRIERS, "{word}, Ana!", "{word}, Omar!"])
        yield Word(voice, word, speak(text.format(word=word, a_word=with_article(word)), voice), "animal")


def piece(sentence, seconds, random):
    """Some talk, from the start of a syllable."""
    loud = _loud(sentence.samples, 8)
    rises = np.flatnonzero(loud[1:] & ~loud[:-1]) * STEP
    rises = rises[rises < len(sentence.samples) - frames_in(0.7 * seconds)]
    sound = sentence.samples[random.choice(rises) if len(rises) else 0 :][: frames_in(seconds)]
    sound = sound * np.interp(np.arange(len(sound)), (0, 80, len(sound) - 480, len(sound)), (0, 1, 1, 0))
    return Word(sentence.speaker, "", sound[: (np.flatnonzero(_loud(sound, 16))[-1] + 1) * STEP])


def joined(first, second, random):
    """One person's two words. The second is another take, with its own pitch, pace and loudness."""
    again = resized(second.samples, random.uniform(0.93, 1.07))
    again = again * loudest(first.samples) / loudest(again) * 10 ** (random.uniform(-6, 3) / 20)
    sound = np.concatenate([first.samples, silence(random.uniform(0, 0.2)), again], dtype=np.float32)
    return Word(first.speaker, f"{first.text} {second.text}", sound)


def _loud(samples, ratio):
    levels = samples[: len(samples) // STEP * STEP].reshape(-1, STEP).std(axis=1)
    return levels > levels.max() / ratio


def speakers(count, draw):
    """Words by as many different people."""
    found = {}
    while len(found) < count:
        word = draw()
        found.setdefault(word.speaker, word)
    return list(found.values())


def offsets(count, random):
    """As in a race, and some pairs further apart."""
    if count == 2 and random.random() < 0.5:
        return np.array([0, random.uniform(LEAST_LEAD, TOO_LATE)])
    times = starts(random, SEATS)
    return (times - times[0])[:count]


def mix(sounds, times, random, rooms=None):
    """Dry, from the seats of a simulated room with or without chatter, or in a living room over chatter.

    With `rooms`, some of the dry ones are given one of those.
    """
    shares = (0.4, 0.22, 0.2, 0.18) if rooms else (0.2, 0.36, 0.22, 0.22)
    place = random.choice(["dry", "seats", "chatter", "living room"], p=shares)
    end = max(time + len(sound) / SAMPLE_RATE for sound, time in zip(sounds, times, strict=True))
    mixed, room = np.zeros(frames_in(end + LEAD)), any_room(random, tuning=True)
    for sound, time, seat in zip(sounds, times, random.permutation(SEATS), strict=False):
        heard = room.said(sound, seat, random)[40:, 0] if place in ("seats", "chatter") else sound
        heard = heard[: len(mixed) - frames_in(time)] / loudest(heard)
        mixed[frames_in(time) :][: len(heard)] += heard * LEVEL * 10 ** (random.uniform(-2.5, 2.5) / 20)
    if place == "chatter":
        mixed = room.over_chatter(mixed[:, np.newaxis], random)[:, 0]
    elif place == "living room":
        mixed = in_room(mixed, int(random.integers(1 << 30)))[frames_in(0.5) :][: len(mixed)]
    elif place == "dry" and rooms and random.random() < 0.7:
        mixed = rooms.surrounded(mixed, echoing=True, chattering=random.random() < 0.6)
        mixed *= LEVEL / loudest(mixed)
    hiss = lfilter([1], [1, -random.uniform(0, 0.95)], random.normal(size=len(mixed)))
    return (mixed + hiss / hiss.std() * LEVEL * 10 ** (random.uniform(-55, -28) / 20)).astype(np.float32)
