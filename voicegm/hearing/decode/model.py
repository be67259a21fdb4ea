"""The one fitted model, which turns evidence into the chance of each text.

It is a softmax over the candidates and three other accounts of the sound. A small network scores each row
from its own features, and again beside the candidates that did best. `scripts/fit_hearing` fits a few such
networks, whose scores are averaged, and nothing edits a chance afterwards.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file

from voicegm.core.speech import Heard, Hypothesis
from voicegm.hearing.decode.evidence import Evidence
from voicegm.hearing.decode.features import Features, of_candidate, of_turn, role_of
from voicegm.hearing.samples import Samples

WEIGHTS = Path(__file__).with_name("weights.safetensors")
ROLES = (
    "listed",
    "other",
    "listed_in_crowd",
    "other_in_crowd",
    "remark",
    "sentence",
    "name",
    "wake",
    "unclear",
    "talk",
    "crowd",
)
"""What a row stands for: eight kinds of candidate, an answer in other words than theirs, talk or noise, and
several players at once."""
TEXT_ROLES = ROLES.index("unclear")
_NEGLIGIBLE = 0.003


class Row(NamedTuple):
    role: str
    features: Features


class Weighed(NamedTuple):
    """The chances of one person's words, which leave out the chance that several spoke."""

    alone: Heard
    crowded: float

    def pooled(self, among_others: Heard) -> Heard:
        """`among_others` has the chances of this person's words if several did speak."""
        chances = {each.text: each.probability for each in self.alone.hypotheses}
        for each in among_others.hypotheses:
            chances[each.text] = chances.get(each.text, 0) + self.crowded * each.probability
        return replace(
            self.alone,
            hypotheses=tuple(Hypothesis(*each) for each in sorted(chances.items(), key=lambda e: -e[1])),
            unclear=self.alone.unclear + self.crowded * among_others.unclear,
        )

    @property
    def heard(self) -> Heard:
        """Without a split, the words of the first in a crowd are unclear."""
        return self.pooled(Heard(unclear=1.0))


def table(rows: Sequence[Row], features: Sequence[str]) -> Samples:
    """A column for each role, and then one for each feature."""
    columns = {name: at for at, name in enumerate(features, len(ROLES))}
    values = np.zeros((len(rows), len(ROLES) + len(features)), np.float32)
    for line, row in zip(values, rows, strict=True):
        known = {columns[name]: value for name, value in row.features.items() if name in columns}
        line[[ROLES.index(row.role), *known]] = [1, *known.values()]
    return values


def scores(
    weights: Mapping[str, Samples], values: Samples, thinned: Callable[[Samples], Samples] = lambda each: each
) -> Samples:
    """From a `table` to each network's score for each row.

    Fitting runs this too, on batches of PyTorch's tensors, and has units `thinned` by dropout.
    """
    roles = values[..., : len(ROLES)]
    is_text = roles[..., :TEXT_ROLES].sum(-1)[..., np.newaxis]
    units = thinned((values @ weights["units"]).clip(min=0))
    # All kinds of candidate share two sets of weights, which also say who leads after the first layer.
    shared = values @ weights["shared"] * is_text
    odds = math.e ** (shared + units @ weights["lead"]).clip(-30, 30) * is_text
    leaders = ((odds * units).sum(-2) / (odds.sum(-2) + 1e-20))[..., np.newaxis, :]
    units = units + thinned((units @ weights["own"] + leaders @ weights["leaders"]).clip(min=0))
    by_role = values @ weights["direct"] + units @ weights["roles"]
    found: Samples = (by_role * roles).sum(-1) + (shared + units @ weights["lead"] * is_text)[..., 0]
    return found


class Model(NamedTuple):
    features: Sequence[str]
    weights: Mapping[str, Samples]

    def chances(self, rows: Sequence[Row]) -> list[float]:
        mean = scores(self.weights, table(rows, self.features)).mean(axis=0, dtype=float)
        return [float(each) for each in np.exp(mean - np.logaddexp.reduce(mean))]


@cache
def fitted() -> Model:
    with safe_open(WEIGHTS, "numpy") as file:
        features = file.metadata()["features"].split()
    return Model(features, {name: each.astype(np.float32) for name, each in load_file(WEIGHTS).items()})


def rows_of(evidence: Evidence) -> list[Row]:
    """One for each candidate, then "unclear" and "talk", and "crowd" where the stretch could be split."""
    turn = of_turn(evidence)
    candidates = evidence.candidates.values()
    rows = [Row(role_of(each, evidence), turn | of_candidate(each, evidence)) for each in candidates]
    splits = evidence.overlap.crowded > 0 and evidence.overlap.place is None
    return [*rows, Row("unclear", turn), Row("talk", turn), *[Row("crowd", turn)] * splits]


def weigh(evidence: Evidence) -> Weighed:
    """A sound in which no engine proposes any word is noise, and leaves nothing to weigh."""
    if not evidence.candidates:
        return Weighed(Heard(overlapped=evidence.setting.overlapped), 0.0)
    chances = fitted().chances(rows_of(evidence))
    found = map(Hypothesis, evidence.candidates, chances)
    likely = sorted((each for each in found if each.probability > _NEGLIGIBLE), key=lambda e: -e.probability)
    unclear, _, *crowded = chances[len(evidence.candidates) :]
    rest = sum(chances[: len(evidence.candidates)]) - sum(each.probability for each in likely)
    heard = Heard(tuple(likely), evidence.setting.overlapped, unclear=unclear + max(rest, 0))
    return Weighed(heard, sum(crowded))
