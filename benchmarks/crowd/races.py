"""Who shouts what, and when."""

from dataclasses import dataclass

import numpy as np

MEDIAN_START, SIGMA = 1.2, 0.25
LEAST_LEAD = 0.12
TOO_LATE = 0.7
"""Nobody starts this long after a fitting answer did."""
FITS = 0.7


@dataclass(frozen=True)
class Shout:
    player: str
    word: str
    start: float
    """Seconds after answers open."""
    fits: bool


def starts(random, count):
    while True:
        times = np.sort(MEDIAN_START * np.exp(random.normal(0, SIGMA, count)))
        if count < 2 or times[1] - times[0] >= LEAST_LEAD:
            return times


def race(random, spare, answer, face, alone=False):
    """`spare` has each player's words other than the answer. With `alone`, only a winner speaks."""
    players = [str(name) for name in random.permutation(list(spare))][: 1 if alone else None]
    shouts = []
    for player, start in zip(players, starts(random, len(players)), strict=True):
        fits, other = alone or random.random() < FITS, str(random.choice(spare[player]))
        if not any(each.fits and each.start < start - TOO_LATE for each in shouts):
            shouts.append(Shout(player, answer if fits == (face == "right") else other, float(start), fits))
    return shouts


def winner(shouts):
    return next((each for each in shouts if each.fits), None)
