"""Fits the weights by which the host tells whose voice it heard."""

import numpy as np
from scipy.optimize import minimize

from benchmarks.microphones import CONDITIONS, tables
from benchmarks.seating import SEATS, any_room
from scripts.fit_hearing import scenes
from tests.support.models import both_engines
from tests.support.recordings import loudest
from voicegm.hearing.decode.crowd import Part
from voicegm.hearing.samples import frames_in
from voicegm.host.floor.voices import chances, enrol

TABLES, PAIRS = 8, 8
START = {"embedding": 10.0, "timbre": 7.5, "seat": 7.0, "over_others": 0.3}


def _overlaps(random):
    """Two people at one table of a simulated room, of whom the second begins over the first."""
    room, read, words = (
        any_room(random, tuning=True),
        both_engines().voices.read,
        scenes.recorded("voices", "tuning"),
    )
    people = random.choice(sorted({each.speaker for each in words}), SEATS, replace=False)

    def said(seat, pool):
        sound = room.said(pool[random.integers(len(pool))].samples, seat, random)[:, :1]
        return np.pad(sound / loudest(sound), ((0, frames_in(1)), (0, 0)))[: frames_in(1)]

    own = [[each for each in words if each.speaker == person] for person in people]
    known = {}
    for seat in range(SEATS):
        for word in own[seat][:3]:
            known[seat] = enrol(known.get(seat, ()), read(said(seat, [word])[: len(word.samples)]))
    for _ in range(PAIRS):
        seats, gap = random.choice(SEATS, 2, replace=False), random.uniform(0.12, 0.4)
        first, second = (said(seat, own[seat][3:]) for seat in seats)
        sound = first + np.roll(second, frames_in(gap), axis=0)
        yield known, [read(part.voice(sound)) for part in (Part(0, 0, gap), Part(1, gap, 1))], seats


def fit():
    random = np.random.default_rng(0)
    cases = [
        (known, [voice], [player])
        for condition in CONDITIONS.values()
        for known, answers in tables(condition, tuning=True, count=TABLES)
        for player, said in answers.items()
        for voice in said[:3]
    ] + [each for _ in range(2 * TABLES) for each in _overlaps(random)]

    def weighted(logs):
        return {
            name: usual * float(np.exp(log)) for (name, usual), log in zip(START.items(), logs, strict=True)
        }

    def cost(logs):
        found = (
            zip(chances(voices, known, weighted(logs)), players, strict=True)
            for known, voices, players in cases
        )
        return -np.mean([np.log(odds[player] + 0.005) for each in found for odds, player in each])

    found = minimize(cost, np.zeros(len(START)), method="L-BFGS-B", options={"maxfun": 50, "eps": 0.02})
    return weighted(found.x)
