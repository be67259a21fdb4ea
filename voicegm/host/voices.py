"""Tells players apart by their voice prints and seats."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from voicegm.core.speech import Voice

MOST_PRINTS = 12
DECIMALS = 3
LEAST_LIKENESS = 0.7
LEAST_LEAD = 0.06


def identify(voice: Voice, known: Mapping[str, tuple[Voice, ...]]) -> str | None:
    """The player who spoke, or None unless sure. `known` holds everyone at the table."""
    if not voice.embedding or not known or not all(known.values()):
        return None
    scores = sorted(((_likeness(voice, prints), name) for name, prints in known.items()), reverse=True)
    best, name = scores[0]
    second = scores[1][0] if len(scores) > 1 else 0.0
    return name if best >= LEAST_LIKENESS and best - second >= LEAST_LEAD else None


def enrol(prints: tuple[Voice, ...], voice: Voice) -> tuple[Voice, ...]:
    """A player's prints with one more. The oldest give way."""
    if not voice.embedding and not voice.direction:
        return prints
    small = Voice(_rounded(voice.embedding), _rounded(voice.direction), round(voice.seconds, 2))
    return (*prints, small)[-MOST_PRINTS:]


def unseated(prints: tuple[Voice, ...]) -> tuple[Voice, ...]:
    """The prints without their directions, which hold for one sitting only."""
    return tuple(replace(each, direction=()) for each in prints if each.embedding)


def _likeness(voice: Voice, prints: tuple[Voice, ...]) -> float:
    centre = [sum(column) for column in zip(*(each.embedding for each in prints if each.embedding))]
    return sum(a * b for a, b in zip(voice.embedding, centre, strict=False)) / (math.hypot(*centre) or 1.0)


def _rounded(values: Sequence[float]) -> tuple[float, ...]:
    return tuple(round(value, DECIMALS) for value in values)
