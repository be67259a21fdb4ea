"""The one fitted model, which turns evidence into the chance of each text.

It is a softmax over the candidates and three other accounts of the sound. A row's score comes from its
features, directly and through one small hidden layer. `scripts/fit_hearing` fits the weights, and nothing
edits a chance afterwards.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voicegm.core.speech import Heard, Hypothesis
from voicegm.hearing.decode.evidence import Evidence
from voicegm.hearing.decode.features import Features, of_candidate, of_turn, role_of
from voicegm.hearing.samples import Samples

WEIGHTS = Path(__file__).with_name("weights.toml")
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


class Model:
    def __init__(self, features: Mapping[str, Sequence[float]], hidden: Sequence[Sequence[float]]) -> None:
        """A feature has a weight for each role and then for each hidden unit. A unit has one per role."""
        self.columns = {name: at for at, name in enumerate(features)}
        self._first = np.array(list(features.values()), np.float32)
        self._second = np.array(hidden, np.float32)

    def scores(self, values: Samples) -> Samples:
        """From rows by features to rows by roles."""
        direct, hidden = np.hsplit(np.einsum("rf,fu->ru", values, self._first), [len(ROLES)])
        return np.asarray(direct + np.einsum("ru,uo->ro", np.tanh(hidden), self._second))

    def chances(self, rows: Sequence[Row]) -> list[float]:
        values = np.array(
            [[row.features.get(name, 0.0) for name in self.columns] for row in rows], np.float32
        )
        scores = self.scores(values)[range(len(rows)), [ROLES.index(row.role) for row in rows]].astype(float)
        return [float(each) for each in np.exp(scores - np.logaddexp.reduce(scores))]


@cache
def fitted() -> Model:
    weights = tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))
    return Model(weights["features"], list(weights["hidden"].values()))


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
