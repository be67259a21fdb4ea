"""Trains the network that finds where a further voice starts."""

from collections import defaultdict
from itertools import islice, repeat
from random import Random

import numpy as np
import torch
from torch.nn import functional

from scripts.fit_hearing import scenes
from scripts.fit_hearing.cuts import first_stretch
from scripts.fit_hearing.descent import descend, drawn
from scripts.fit_hearing.rooms import Rooms
from scripts.fit_hearing.speech import pools
from tests.support.models import both_engines
from tests.support.recordings import raised
from voicegm.hearing.engines.whisper_network import ROW_SECONDS
from voicegm.hearing.speaker.starts import GAPS, Inputs, inputs, log_odds, row_levels

SCENES, BATCH, EPOCHS = 9500, 16, 5
UNITS, TOTALS = 64, 16
DROPPED = 0.4
"""The share of the encoder's numbers that each scene is shown without. Few speakers are real."""
SHARES = {"vocabulary": 12, "voices": 14, "cut words": 22, "cut phrases": 12, "sentences": 3}
SHARES |= {"synthetic words": 24, "synthetic phrases": 13}
VOICES = (0.54, 0.19, 0.11, 0.16)
"""The shares of scenes with one to four."""


class Scenes:
    """People who speak alone or at once, as the listener cuts them."""

    def __init__(self):
        self._pools, self._chance, self._random = pools(), Random(0), np.random.default_rng(0)
        self._rooms = Rooms([each.samples for each in self._pools["sentences"]], self._random)

    def __iter__(self):
        return filter(None, (self._scene() for _ in repeat(None)))

    def _scene(self):
        chance, random = self._chance, self._random
        (count,), usual = chance.choices(range(1, len(VOICES) + 1), VOICES), self._kind()
        said = scenes.speakers(count, lambda: self._said(usual if chance.random() < 0.7 else self._kind()))
        times = scenes.LEAD + scenes.offsets(count, random)
        cut, times = first_stretch(
            scenes.mix([self._sound(each) for each in said], times, random, self._rooms), times
        )
        if not cut:
            return None
        samples = cut.samples[:, 0]
        return np.float16(both_engines().whisper.network.encode(samples).layers), samples, times

    def _kind(self):
        return self._chance.choices(list(SHARES), list(SHARES.values()))[0]

    def _said(self, kind):
        """Some go on after a breath, with the same word or another, which is no second voice."""
        chance, word = self._chance, self._chance.choice(self._pools[kind])
        if kind == "sentences":
            return scenes.piece(word, chance.uniform(0.6, 2.2), self._random)
        if chance.random() < (0.28 if "words" in kind else 0.1):
            own = [each for each in self._pools[kind] if each.speaker == word.speaker]
            return scenes.joined(word, word if chance.random() < 0.3 else chance.choice(own), self._random)
        return word

    def _sound(self, word):
        return raised(word.samples) / 2 if self._chance.random() < 0.1 else self._rooms.resized(word.samples)


def _truth(rows, times):
    at = (np.arange(rows) + 0.5) * ROW_SECONDS
    start = np.max([0 * at, *(np.exp(-0.5 * ((at - time - 0.02) / 0.03) ** 2) for time in times[1:])], axis=0)
    second = at > (times[1] if len(times) > 1 else np.inf)
    return np.float32(start), np.float32(second), np.float32(len(times) > 1)


def _batches(made):
    """Scenes of one length go together, so nothing is padded."""
    by_length = defaultdict(list)
    for layers, samples, times in made:
        levels = row_levels(samples)
        by_length[len(levels)].append((*inputs(layers, levels), *_truth(len(levels), times)))
    return [
        [torch.from_numpy(np.stack(column)) for column in zip(*same[at : at + BATCH], strict=True)]
        for same in by_length.values()
        for at in range(0, len(same), BATCH)
    ]


def train(made):
    torch.manual_seed(0)
    batches = _batches(made)
    rows = torch.cat([each[0][0] for each in batches]).float()
    mean, spread = rows.mean(0), rows.std(0)
    weights = {
        "rows": drawn(len(mean), UNITS),
        "loudness": drawn(2, batches[0][1].shape[-1], UNITS, scale=0.3),
        "contrast": drawn(3, UNITS, UNITS, scale=0.4),
        "time": drawn(len(GAPS), 3, UNITS, UNITS, scale=0.3),
        "signs": drawn(UNITS, 2, scale=0.1),
        "totals": drawn(UNITS, TOTALS, scale=0.3),
        "crowded": drawn(TOTALS, 1),
    }

    def loss(rows, loudness, earlier, *truths):
        kept = functional.dropout(torch.ones(len(rows), 1, len(mean)), DROPPED)
        seen = Inputs((rows.float() - mean) * (kept / spread), loudness, earlier)
        odds = log_odds(weights, seen, lambda units: functional.dropout(units, 0.1))
        start, second, crowded = (
            functional.binary_cross_entropy_with_logits(*pair, reduction="sum")
            for pair in zip(odds, truths, strict=True)
        )
        return (0.3 * start + 0.06 * second + crowded) / BATCH

    descend(weights, batches, loss, epochs=EPOCHS, rate=2e-3, decay=0.1)
    with torch.no_grad():
        # The product then needs no means or spreads.
        weights["rows"] /= spread[:, None]
        weights["loudness"][0, -1] -= mean @ weights["rows"]
    return {name: np.float16(each.detach().numpy()) for name, each in weights.items()}


def fit():
    return train(islice(Scenes(), SCENES))
