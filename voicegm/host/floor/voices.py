"""Tells players apart by their voice prints and their seats."""

import math
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from pathlib import Path

from voicegm.core.speech import Voice
from voicegm.decision.costs import COSTS

MOST_PRINTS = 12
_DECIMALS = 3
_RECENT_SEATS = 4
"""People shift in their chairs, so only their latest directions count."""
WEIGHTS = Path(__file__).with_name("voices.toml")
_FITTED: Mapping[str, float] = tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"]
"""Log odds for each unit of likeness, and what is left of them for a voice that began while others spoke."""
_NEAREST = 0.1
"""A squared distance that even one voice keeps from itself."""
_WORD_SECONDS, _ENOUGH_SECONDS = 0.4, 1.0
_STRANGER = 0.64
"""A voice whose cosine with every player's is less than this is somebody else's."""
_CONTRADICTION = 3.0
"""If voice and seat favour different players by log odds this large, people have changed seats."""
_MOST_TOGETHER = 3

Known = Mapping[str, tuple[Voice, ...]]
"""The voice prints of everyone at the table."""
_Vector = tuple[float, ...]
_Means = dict[str, tuple[_Vector, float]]


def identify(voice: Voice, known: Known) -> str | None:
    """The player who spoke, or None unless sure."""
    (odds,) = chances([voice], known)
    return next((name for name, chance in odds.items() if chance >= COSTS.sure_of_player), None)


def chances(
    voices: Sequence[Voice | None], known: Known, weights: Mapping[str, float] = _FITTED
) -> list[dict[str, float]]:
    """Each player's chance of being each voice, likeliest first. The voices are of different people, in the
    order in which they began to speak over one another."""
    together = voices[: min(len(known), _MOST_TOGETHER)]
    evidence = [_evidence(voice, known, weights) if voice else {} for voice in together]
    totals = [dict.fromkeys(known, 0.0) for _ in voices]
    for names in permutations(known, len(together)):
        fits = (each.get(name, 0.0) for each, name in zip(evidence, names, strict=True))
        odds = math.exp(sum(fit * (weights["over_others"] if place else 1) for place, fit in enumerate(fits)))
        for total, name in zip(totals, names, strict=False):
            total[name] += odds
    return [_shares(total) for total in totals]


def enrol(prints: tuple[Voice, ...], voice: Voice) -> tuple[Voice, ...]:
    """A player's prints with one more, rounded so that it stores small. The oldest give way."""
    if voice.seconds <= 0 or not (voice.embedding or voice.direction or voice.timbre):
        return prints
    seconds = round(voice.seconds, _DECIMALS)
    small = Voice(_rounded(voice.embedding), _rounded(voice.direction), seconds, _rounded(voice.timbre))
    return (*prints, small)[-MOST_PRINTS:]


def unseated(prints: tuple[Voice, ...]) -> tuple[Voice, ...]:
    """The prints without their directions, which hold for one sitting only."""
    return tuple(replace(each, direction=()) for each in prints if each.embedding or each.timbre)


def _evidence(voice: Voice, known: Known, weights: Mapping[str, float]) -> dict[str, float]:
    """Log odds, of which the best is 0. Empty while a player has no print, because a word is too short to
    tell that player from the nearest of the others."""
    embeddings = _means(voice, known, lambda each: each.embedding)
    if embeddings and max(_cosine(voice.embedding, mean) for mean, _ in embeddings.values()) < _STRANGER:
        return {}
    by_embedding = _nearness(voice.embedding, embeddings)
    by_timbre = _nearness(voice.timbre, _means(voice, known, lambda each: each.timbre))
    seats = _means(voice, {n: prints[-_RECENT_SEATS:] for n, prints in known.items()}, lambda v: v.direction)
    sound = _from_best(
        {
            n: weights["embedding"] * by_embedding.get(n, 0) + weights["timbre"] * by_timbre.get(n, 0)
            for n in known
        }
    )
    seat = _from_best(
        {n: weights["seat"] * _cosine(voice.direction, seats[n][0]) if seats else 0.0 for n in known}
    )
    if all(min(sound[name], seat[name]) < -_CONTRADICTION for name in known):
        return {}
    least_heard = min(sum(each.seconds for each in prints) for prints in known.values())
    trust = math.sqrt(min(max(least_heard, 0) / _ENOUGH_SECONDS, 1))
    return _from_best({name: trust * (sound[name] + seat[name]) for name in known})


def _means(voice: Voice, known: Known, part: Callable[[Voice], _Vector]) -> _Means:
    """Each player's mean, and the seconds behind it. Empty unless everyone has something to compare."""
    means: _Means = {}
    for name, prints in known.items():
        alike = [each for each in prints if each.seconds > 0 and 0 < len(part(each)) == len(part(voice))]
        if not alike:
            return {}
        seconds = sum(each.seconds for each in alike)
        rows = [[value * each.seconds / seconds for value in part(each)] for each in alike]
        means[name] = tuple(sum(column) for column in zip(*rows, strict=True)), seconds
    return means


def _nearness(vector: _Vector, means: _Means) -> dict[str, float]:
    """A mean of few words is itself some way off its voice, which is allowed for."""
    return {
        name: -math.log(
            _NEAREST + math.dist(vector, mean) ** 2 / (1 + _WORD_SECONDS / (seconds + _WORD_SECONDS))
        )
        for name, (mean, seconds) in means.items()
    }


def _cosine(one: _Vector, other: _Vector) -> float:
    lengths = math.hypot(*one) * math.hypot(*other)
    return sum(a * b for a, b in zip(one, other, strict=True)) / lengths if lengths else 0.0


def _from_best(scores: Mapping[str, float]) -> dict[str, float]:
    return {name: score - max(scores.values()) for name, score in scores.items()}


def _shares(odds: Mapping[str, float]) -> dict[str, float]:
    total = sum(odds.values())
    return {name: odds[name] / total for name in sorted(odds, key=lambda name: -odds[name])} if total else {}


def _rounded(values: _Vector) -> _Vector:
    return tuple(round(value, _DECIMALS) for value in values)
