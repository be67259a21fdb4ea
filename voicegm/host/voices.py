"""Tells players apart by their voice prints and their seats."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from voicegm.core.speech import Voice

MOST_PRINTS = 12
_DECIMALS = 3
_RECENT_SEATS = 4
"""People shift in their chairs, so only their latest directions count."""
_SEAT_WEIGHT = 0.2
"""Seats differ about five times as much as voices do, and are about as telling."""
_LEAD = 0.07
"""By how much the best match must beat the next, with one second of everyone's voice. More needs less."""
_LEAST_LEAD = 0.04
_STRANGER = 0.68
"""A voice less like a player's than this is somebody else's."""
_CONTRADICTION = 0.05
"""A voice this much more like another player's means that the two may have changed seats."""

_Vector = tuple[float, ...]


def identify(voice: Voice, known: Mapping[str, tuple[Voice, ...]]) -> str | None:
    """The player who spoke, or None unless sure.

    `known` holds everyone at the table. While one of them has no print nobody is named, because a word is too
    short to tell that player from the nearest of the others.
    """
    voices = _likenesses(voice.embedding, {name: _embeddings(prints) for name, prints in known.items()})
    seats = _likenesses(voice.direction, {name: _directions(prints) for name, prints in known.items()})
    if not voices and not seats:
        return None
    scores = {name: voices.get(name, 0.0) + _SEAT_WEIGHT * seats.get(name, 0.0) for name in known}
    best = max(scores, key=scores.__getitem__)
    if voices and voices[best] < max(_STRANGER, max(voices.values()) - _CONTRADICTION):
        return None
    runner_up = max((score for name, score in scores.items() if name != best), default=0.0)
    return best if scores[best] - runner_up >= _lead_needed(known) else None


def enrol(prints: tuple[Voice, ...], voice: Voice) -> tuple[Voice, ...]:
    """A player's prints with one more, rounded so that it stores small. The oldest give way."""
    if voice.seconds <= 0 or not (voice.embedding or voice.direction):
        return prints
    small = Voice(_rounded(voice.embedding), _rounded(voice.direction), round(voice.seconds, _DECIMALS))
    return (*prints, small)[-MOST_PRINTS:]


def unseated(prints: tuple[Voice, ...]) -> tuple[Voice, ...]:
    """The prints without their directions, which hold for one sitting only."""
    return tuple(replace(each, direction=()) for each in prints if each.embedding)


def _embeddings(prints: Sequence[Voice]) -> list[tuple[_Vector, float]]:
    return [(each.embedding, each.seconds) for each in prints]


def _directions(prints: Sequence[Voice]) -> list[tuple[_Vector, float]]:
    return [(each.direction, each.seconds) for each in prints[-_RECENT_SEATS:]]


def _likenesses(vector: _Vector, known: Mapping[str, list[tuple[_Vector, float]]]) -> dict[str, float]:
    """The cosine with each player's weighted mean. Empty unless everyone has something to compare."""
    likenesses = {}
    for name, weighted in known.items():
        rows = [[value * weight for value in row] for row, weight in weighted if len(row) == len(vector)]
        mean = [sum(column) for column in zip(*rows, strict=True)]
        lengths = math.hypot(*mean) * math.hypot(*vector)
        if not lengths > 0:
            return {}
        likenesses[name] = sum(a * b for a, b in zip(vector, mean, strict=True)) / lengths
    return likenesses


def _lead_needed(known: Mapping[str, tuple[Voice, ...]]) -> float:
    least_heard = min(sum(each.seconds for each in prints) for prints in known.values())
    return max(_LEAST_LEAD, _LEAD / math.sqrt(least_heard)) if least_heard > 0 else math.inf


def _rounded(values: _Vector) -> _Vector:
    return tuple(round(value, _DECIMALS) for value in values)
