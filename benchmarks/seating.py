"""A simulated living room with four people round a table, for what needs more than one channel."""

from functools import cache

import numpy as np
import pyroomacoustics
from scipy.signal import fftconvolve

from tests.support.recordings import CHATTER_DB, clips, loudest
from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.samples import frames_in

SEATS = 4
POSTURES = 3
REVERBERATION = 0.5
"""Seconds to fall by 60 dB."""
SPACING = 0.08
"""Metres between the two capsules."""
FIDGET = 0.06
"""The standard deviation of a head's position from one utterance to the next, in metres."""
OWN_MICROPHONE = 0.25
"""Metres from a mouth to its own microphone."""

ROOMS = 120
"""Of `any_room`, for tuning and as many again for reporting."""


class Seating:
    """One random room. It has a stereo microphone on the table, or with `own` one in front of each player."""

    def __init__(self, seed, own=False, reverberation=REVERBERATION):
        random = np.random.default_rng(seed)
        size = random.uniform((4, 3.5, 2.4), (6, 5, 2.8))
        centre = np.array([*(size[:2] / 2 + random.uniform(-0.3, 0.3, 2)), 0.8])
        angles = (
            random.uniform(0, 2 * np.pi) + np.arange(SEATS) * np.pi / 2 + random.uniform(-0.4, 0.4, SEATS)
        )
        outward = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(SEATS)])
        heads = centre + outward * random.uniform(0.7, 1.1, (SEATS, 1)) + (0, 0, 0.4)
        stereo = centre + np.outer((-0.5, 0.5), (SPACING, 0, 0))
        absorption, _ = pyroomacoustics.inverse_sabine(reverberation, size)
        room = pyroomacoustics.ShoeBox(
            size, fs=SAMPLE_RATE, materials=pyroomacoustics.Material(absorption), max_order=25
        )
        room.add_microphone_array((heads - OWN_MICROPHONE * outward if own else stereo).T)
        for head in np.repeat(heads, POSTURES, axis=0):
            room.add_source(head + random.normal(0, FIDGET, 3))
        room.add_source((0.4, 0.5, 1.5))
        room.compute_rir()
        length = min(len(response) for responses in room.rir for response in responses)
        self._responses = np.array([[response[:length] for response in row] for row in room.rir]).T

    def said(self, samples, seat, random):
        """The clip from a seat, as frames by channels, with the room's tail."""
        return self._from(seat * POSTURES + random.integers(POSTURES), samples)

    def over_chatter(self, sound, random):
        """Adds talk from a corner of the room, with its loudest 200 ms 15 dB below the sound's."""
        orders = [clip for clip in clips("talk") if clip.category == "coffee order"]
        talk = sum(
            np.resize(orders[at].samples()[SAMPLE_RATE:], len(sound)) for at in random.choice(len(orders), 3)
        )
        chatter = self._from(-1, talk)[: len(sound)]
        return sound + chatter * np.float32(loudest(sound) / loudest(chatter) * 10 ** (CHATTER_DB / 20))

    def _from(self, source, samples):
        return fftconvolve(samples[:, np.newaxis], self._responses[:, source], axes=0).astype(np.float32)


@cache
def seating(seed, own=False, reverberation=REVERBERATION):
    return Seating(seed, own, reverberation)


def any_room(random, tuning):
    """From a dry one to a bare one."""
    number = int(random.integers(ROOMS))
    return seating(1000 + number + ROOMS * (not tuning), reverberation=0.2 + 0.5 * number / ROOMS)


def in_any_room(samples, seed, tuning=True):
    """As `in_room`, but from a seat of a simulated room."""
    random = np.random.default_rng(seed)
    room, padded = any_room(random, tuning), np.pad(samples, frames_in(0.5))
    heard = room.over_chatter(room.said(padded, random.integers(SEATS), random)[: len(padded)], random)[:, 0]
    return heard / max(1.0, np.abs(heard).max())
