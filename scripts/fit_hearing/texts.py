"""Fits the model that turns evidence into the chance of each text."""

import math
from collections import Counter

import numpy as np
import torch
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from scripts.fit_hearing.descent import descend, drawn
from voicegm.hearing.decode.model import ROLES, Model, scores, table

SHARES = {"member": 40, "outsider": 15, "phrase": 9, "shout": 5, "no shout": 3, "request": 8, "reply": 7}
SHARES |= {"talk": 7, "conversation": 8, "chatter": 1.5, "noise": 5}
SHARES |= {"own words": 4, "introduction": 3, "call": 2, "no call": 5}
SHARES |= {"crowd": 14, "part": 14, "no part": 1.2, "no shout in crowd": 3}
SHARES |= {"lettered": 15, "unlettered": 13, "aside": 6, "recital": 1.5}
"""How often each kind of example is taken to occur at a table. This is the model's prior."""
OVERSAMPLED = 5
"""Outside words are this much rarer at a table than in `SHARES`. They teach the most, so they are shown more
often, and their rows get a head start in the fit that makes up for it."""
NETWORKS, UNITS, DROPPED = 8, 64, 0.2
BATCH, EPOCHS, RATE, DECAY = 96, 12, 1e-2, 0.3


def _is_outside(row):
    lone_answer = row.features.get("kind_answer") and not any(
        map(row.features.get, ("in_crowd", "addressed"))
    )
    return bool(lone_answer) and row.role in ("other", "unclear") and not row.features.get("more_words")


def _batches(taught, features):
    """Lessons with about as many rows go together, so that little is padding."""
    counts, order = Counter(each.kind for each in taught), np.random.default_rng(0).normal(0, 3, len(taught))
    scale = len(taught) / sum(SHARES[kind] for kind in counts)
    order = np.argsort(order + [len(each.rows) for each in taught])
    for at in range(0, len(taught), BATCH):
        some = [taught[each] for each in order[at : at + BATCH]]
        columns = (
            [table(each.rows, features) for each in some],
            [np.float32([math.log(OVERSAMPLED) * _is_outside(row) for row in each.rows]) for each in some],
            [np.array(each.right) for each in some],
        )
        padded = (
            pad_sequence(list(map(torch.from_numpy, each)), batch_first=True)[:, None] for each in columns
        )
        yield *padded, torch.tensor([[SHARES[each.kind] / counts[each.kind] * scale] for each in some])


def fit(taught):
    """Maximum likelihood, for all the networks at once. Each has its own first weights and dropout."""
    torch.manual_seed(0)
    features = sorted({name for each in taught for row in each.rows for name in row.features})
    width = len(ROLES) + len(features)
    shapes = {"units": (width, UNITS), "own": (UNITS, UNITS), "leaders": (UNITS, UNITS)}
    outputs = {
        "shared": (width, 1),
        "direct": (width, len(ROLES)),
        "lead": (UNITS, 1),
        "roles": (UNITS, len(ROLES)),
    }
    weights = {name: drawn(NETWORKS, *shape, scale=0.6) for name, shape in shapes.items()}
    weights |= {name: drawn(NETWORKS, *shape, scale=0.1) for name, shape in outputs.items()}

    def loss(values, head_start, right, share):
        found = scores(weights, values, lambda units: functional.dropout(units, DROPPED)) + head_start
        found = found - 1e4 * ~values.any(-1)
        return (share * (found.logsumexp(-1) - (found - 1e4 * ~right).logsumexp(-1))).mean()

    descend(weights, list(_batches(taught, features)), loss, epochs=EPOCHS, rate=RATE, decay=DECAY)
    return Model(features, {name: np.float16(each.detach().numpy()) for name, each in weights.items()})
