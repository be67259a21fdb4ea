"""What the engines make of sounds whose truth is known. Evidence is slow to gather, so it is cached."""

import pickle
import zlib
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from benchmarks.seating import in_any_room
from benchmarks.table import systems
from scripts.fit_hearing.cuts import cuts_of, holding, share_of
from tests.support.models import CACHE
from tests.support.recordings import in_room, loudest, raised, resized
from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.decode.dispatch import Stretch
from voicegm.hearing.decode.evidence import Evidence
from voicegm.hearing.samples import frames_in

FOLDER = CACHE / "hearing-evidence"
MARGIN = 0.5
"""Seconds before a sound, in each place where it is put."""


@dataclass(frozen=True)
class Example:
    kind: str
    """One of the keys of `texts.SHARES`."""
    said: str
    """The words, normalised. Empty for noise, and for talk whose words are not known."""
    key: str
    """The word in them that matters."""
    evidence: Evidence
    case: object
    """The referee of the open question, if there is one."""
    speaker: str = ""
    place: str = ""
    several: bool = False
    """Other players spoke in the same stretch."""


class Maker:
    """Makes the examples of one batch, from one seed."""

    def __init__(self, seed):
        self.chance, self.random = Random(seed), np.random.default_rng(zlib.crc32(seed.encode()))
        self.engines = systems()["both engines"]

    def placed(self, samples):
        """The name of a place, and the sound as a microphone there gets it."""
        seed, place = self.chance.randrange(1 << 30), self.chance.choice(["clean"] * 3 + ["room", "seat"] * 3)
        if place != "clean":
            return place, (in_room if place == "room" else in_any_room)(samples, seed)
        sound = np.pad(samples, frames_in(MARGIN))
        hiss = loudest(sound) * 10 ** (self.chance.uniform(-75, -30) / 20)
        return place, sound + self.random.normal(0, hiss, len(sound)).astype(np.float32)

    def example(self, kind, said, key, evidence, situation, **more):
        """The expectation is cut down to what the features read, to keep the cache small."""
        old, entries = evidence.expectation, {each.entry for each in evidence.candidates.values()}
        phrases, commands = (
            [each for each in some if each in entries] for some in (old.phrases, old.commands)
        )
        small = replace(old, phrases=dict.fromkeys(phrases, 1.0), commands=tuple(commands), rule=None)
        referee = getattr(situation, "referee", None)
        return Example(kind, said, key, replace(evidence, expectation=small), referee, **more)

    def heard(self, cut, kind, said, key, situation, **more):
        evidence = Stretch(self.engines, cut, situation.expectation()).whole()
        return self.example(kind, said, key, evidence, situation, **more)

    def spoken(self, samples, said, key, situations, speaker="", span=None):
        """One sound in one place, heard in each (kind, situation). `span` is where its words are."""
        change, length = self.chance.random(), len(samples)
        samples = raised(samples) if change < 0.2 else resized(samples, 0.92) if change < 0.3 else samples
        seconds = [MARGIN + at * len(samples) / length / SAMPLE_RATE for at in span or (0, length)]
        place, sound = self.placed(samples)
        cuts = cuts_of(sound, situations[0][1].expectation())
        if cut := holding(seconds, cuts):
            for kind, situation in situations:
                yield self.heard(cut, kind, said, key, situation, speaker=speaker, place=place)
        for scrap, start in cuts[:1]:
            if share_of(seconds, scrap, start) <= 0 and self.chance.random() < 0.3:
                yield self.heard(scrap, "chatter", "", "", situations[0][1], place=place)


def batch(source, number):
    """One of the batches that a function of `sources/` makes."""
    path = FOLDER / f"{source.__name__}-{number}.pickle"
    if not path.exists():
        FOLDER.mkdir(exist_ok=True)
        path.with_suffix(".part").write_bytes(pickle.dumps(list(source(Maker(path.stem)))))
        path.with_suffix(".part").replace(path)
    return pickle.loads(path.read_bytes())
