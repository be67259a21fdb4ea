"""Fits the weights that turn evidence into the probability of each candidate."""

from collections import defaultdict

import numpy as np

from voicegm.hearing.decode.answers.calibration import chances, measures, table_for
from voicegm.interpret.weighing import SURE

SHRINKAGE = 0.3
TOWARDS_ALONE = 4.0
"""There are fewer crowds, so their weights are held near those of a voice alone."""
STEPS = 40


def _right(example):
    """A sentence is never "none of them", because the interpreter needs its transcript."""
    *right, none = example.right
    sentence = len(example.evidence.transcripts[0].text.split()) > 2
    return [*right, none and not (sentence and any(right))]


def _softmax(examples, usual, shrinkage):
    """Maximum likelihood, with a pull towards the `usual` weights, by Newton's method."""
    utterances = [measures(each.evidence, each.with_vosk) for each in examples]
    names = sorted({name for rows in utterances for row in rows for name in row})
    values = np.array([[row.get(name, 0.0) for name in names] for rows in utterances for row in rows])
    right = np.concatenate([_right(each) for each in examples])
    owner = np.repeat(np.arange(len(utterances)), [len(rows) for rows in utterances])
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    prior, weights = np.array([usual.get(name, 0.0) for name in names]), np.zeros(len(names))
    for _ in range(STEPS):
        odds = np.exp(values @ weights)
        believed, true = (each / np.add.reduceat(each, starts)[owner] for each in (odds, odds * right))
        centred = values - np.add.reduceat(believed[:, np.newaxis] * values, starts)[owner]
        curvature = centred.T @ (believed[:, np.newaxis] * centred) + shrinkage * np.eye(len(names))
        weights += 0.5 * np.linalg.solve(
            curvature, (true - believed) @ values - shrinkage * (weights - prior)
        )
    return dict(zip(names, weights.tolist(), strict=True))


def fit(examples):
    tables = defaultdict(list)
    for each in examples:
        if each.evidence.listed or not each.with_vosk:
            tables[table_for(each.evidence, each.with_vosk)].append(each)
    weights = {}
    for name in sorted(tables):
        usual = weights.get(name.partition("_")[0], {})
        weights[name] = _softmax(tables[name], usual, TOWARDS_ALONE if usual else SHRINKAGE)
    _check(examples, weights)
    return weights


def _check(examples, weights):
    tally = defaultdict(list)
    for each in examples:
        found = np.array(chances(each.evidence, weights))
        likeliest = np.argmax([*found, 1 - found.sum()])
        wins = found[[verdict == "accept" for verdict in each.verdicts]].sum() >= SURE["accept"]
        tally[each.kind, "both engines" if each.with_vosk else "Whisper alone"].append(
            (each.right[likeliest], wins)
        )
    print("| On the tuning set | | Utterances | Likeliest is right | Wins |\n|---|---|---|---|---|")
    for (kind, system), outcomes in sorted(tally.items()):
        right, wins = np.mean(outcomes, axis=0)
        print(f"| {kind} | {system} | {len(outcomes)} | {right:.1%} | {wins:.1%} |")
