"""Teaches Whisper's encoder short answers in echoing, noisy rooms. Its decoder is left as it is."""

from dataclasses import replace
from random import Random

import numpy as np
import torch

from scripts.fit_hearing import scenes
from scripts.fit_hearing.adapter.network import Network
from scripts.fit_hearing.rooms import Rooms
from scripts.fit_hearing.scenes import Word
from scripts.fit_hearing.speech import pools
from tests.support.models import both_engines
from tests.support.recordings import loudest
from voicegm.hearing.engines.loading import WHISPER, converted
from voicegm.hearing.engines.spectrogram import HOP, spectrogram
from voicegm.hearing.engines.whisper_network import window
from voicegm.hearing.samples import frames_in, silence
from voicegm.store.models import ensure

SHARES = {"vocabulary": 17, "voices": 5, "cut words": 14, "cut phrases": 8, "sentences": 2, "noise": 2}
SHARES |= {"synthetic words": 36, "synthetic phrases": 9, "chatter": 1, "crowd": 6}
STEPS, BATCH, RATE = 1800, 16, 1e-3
KEPT = 0.55
"""The share of the change that is kept. The whole of it suits the training speakers too well."""
SORTED_BATCHES = 20
"""So many are drawn at once and sorted by length, so that little of each is padding."""


class Batches:
    def __init__(self, whisper):
        self._whisper, self._pools = whisper, pools()
        self._chance, self._random = Random(0), np.random.default_rng(0)
        self._rooms = Rooms([each.samples for each in self._pools["sentences"]], self._random)

    def __iter__(self):
        while True:
            kinds = self._chance.choices(list(SHARES), list(SHARES.values()), k=BATCH * SORTED_BATCHES)
            heard = sorted(map(self._heard, kinds), key=lambda each: each[1].shape[1])
            for at in self._random.permutation(SORTED_BATCHES) * BATCH:
                yield self._padded(*zip(*heard[at : at + BATCH], strict=True))

    def _said(self, kind):
        if kind == "chatter":
            return Word("", "", silence(self._chance.uniform(0.2, 1)))
        if kind == "crowd":
            return self._crowd()
        word = self._chance.choice(self._pools[kind])
        return replace(
            word, samples=self._rooms.resized(word.samples[: None if word.text else frames_in(1.5)])
        )

    def _crowd(self):
        """Its text has every word, in order. Otherwise the later voices would be learnt as chatter."""
        kinds = self._chance.choices(
            ("vocabulary", "voices", "synthetic words"), k=self._chance.choice((2, 2, 3))
        )
        said = [self._said(kind) for kind in kinds]
        starts = [frames_in(each) for each in scenes.offsets(len(said), self._random)]
        mixed = np.zeros(
            max(at + len(each.samples) for at, each in zip(starts, said, strict=True)), np.float32
        )
        for at, samples in zip(starts, (each.samples for each in said), strict=True):
            mixed[at:][: len(samples)] += samples / loudest(samples) * self._chance.uniform(0.75, 1.3)
        return Word("", " ".join(each.text for each in said), mixed)

    def _heard(self, kind):
        word = self._said(kind)
        text, sound = word.text, self._rooms.heard(word.samples)
        columns = spectrogram(sound, len(sound) // HOP)
        # A child's voice is higher without being quicker.
        steps = np.arange(0, columns.shape[1] - 1, self._chance.uniform(0.8, 1.1))
        left, share = steps.astype(int), np.float32(steps % 1)
        tokens = (
            *self._whisper.start,
            *(self._whisper.tokens(f" {text}") if text else ()),
            self._whisper.end,
        )
        return tokens, columns[:, left] * (1 - share) + columns[:, left + 1] * share

    def _padded(self, texts, sounds):
        columns = 2 * window(sounds[-1].shape[1] // 2)
        spectrograms = np.tile(spectrogram(silence(1), columns), (len(sounds), 1, 1))
        tokens = np.zeros((len(texts), max(map(len, texts))), np.int64)
        wanted = np.zeros(tokens.shape, bool)
        for at, (text, sound) in enumerate(zip(texts, sounds, strict=True)):
            spectrograms[at, :, : sound.shape[1]], tokens[at, : len(text)] = sound, text
            wanted[at, len(self._whisper.start) : len(text)] = True
        return [torch.from_numpy(each) for each in (spectrograms, tokens, wanted)]


def fit():
    """The two factors of the change to each matrix."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    source = ensure(WHISPER)
    network = Network(source / "model.safetensors", converted(source) / "silence.npz")
    optimiser = torch.optim.AdamW(network.factors.values(), RATE, (0.9, 0.98), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 30, 1, 1.5 * (1 - step / STEPS))
    )
    losses = []
    for step, batch in zip(range(1, STEPS + 1), Batches(both_engines().whisper), strict=False):
        loss = network.loss(*batch) / BATCH
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.factors.values(), 1)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if step % 50 == 0:
            print(f"Step {step} of {STEPS}: loss {np.mean(losses[-50:]):.2f}", flush=True)
    return {name: np.float16(each.detach().numpy() * KEPT**0.5) for name, each in network.factors.items()}
