"""Tables of four: real speakers, the same with their devices' colour taken out, and synthetic families."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import fftconvolve, firwin2, welch

from benchmarks.seating import SEATS
from tests.support.players import VOICES, speak
from tests.support.recordings import clips, trimmed

NAMES = ("Anna", "Ben", "Clara", "David")
ENROLMENT = ("yes", "no", "stop")
TUNING_VOICES = ("slt", "awb", "john")
ANIMALS = (
    *("cat", "dog", "cow", "horse", "sheep", "pig", "lion", "tiger", "monkey", "elephant", "giraffe"),
    *("zebra", "rabbit", "chicken", "duck", "frog", "snake", "bear", "mouse", "kangaroo", "penguin"),
)
MOST_BOOST_DB = 15


@dataclass(frozen=True)
class Table:
    category: str
    members: tuple[str, ...]
    """What the deck adds to the category."""
    clips: dict[str, dict[str, np.ndarray]]
    """By player and by word. Those of `ENROLMENT` teach the host a voice, and are never answers."""

    def words(self, player):
        return [word for word in self.clips[player] if word not in ENROLMENT]


@cache
def _speakers():
    found = defaultdict(dict)
    for clip in clips("voices"):
        found[clip.speaker, clip.tuning][clip.text] = trimmed(clip.samples())
    return found


def real(random, tuning):
    people = [words for (_, tunes), words in _speakers().items() if tunes == tuning]
    members = tuple(sorted({word for words in people for word in words} - set(ENROLMENT)))
    seated = [people[at] for at in random.choice(len(people), SEATS, replace=False)]
    return Table("direction word", members, dict(zip(NAMES, seated, strict=True)))


def equalised(random, tuning):
    """Everyone has the same long-term spectrum. That takes some of the voice away with the device."""
    table = real(random, tuning)
    common = np.mean([_spectrum(words) for words in _speakers().values()], axis=0)
    levelled = {}
    for name, words in table.clips.items():
        decibels = gaussian_filter1d(common - _spectrum(words), 4)
        gain = 10 ** (np.minimum(decibels - np.median(decibels), MOST_BOOST_DB) / 20)
        taps = firwin2(255, np.linspace(0, 1, len(gain)), gain)
        levelled[name] = {word: fftconvolve(clip, taps, "same") for word, clip in words.items()}
    return Table(table.category, table.members, levelled)


def _spectrum(words):
    return 10 * np.log10(np.mean([welch(clip / clip.std())[1] for clip in words.values()], axis=0) + 1e-9)


def synthetic(random, tuning):
    """Two adults and two children, who may be an adult's voice made smaller, as in a family."""
    usable = [
        name
        for name, timbre in VOICES.items()
        if timbre.engine != "espeak" and (timbre.name in TUNING_VOICES) == tuning
    ]
    voices = [
        voice
        for size in (1.0, 1.25)
        for voice in random.choice([name for name in usable if VOICES[name].size == size], 2, replace=False)
    ]
    words = [*ENROLMENT, *map(str, random.choice(ANIMALS, 7, replace=False))]
    said = [{word: speak(f"{word}!", str(voice)) for word in words} for voice in voices]
    return Table("animal", (), dict(zip(NAMES, said, strict=True)))
