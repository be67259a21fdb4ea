"""Gives clean speech another speaker, room and microphone. No two are alike, and none is a benchmark's."""

import numpy as np
from scipy.signal import butter, fftconvolve, lfilter, sosfilt

from tests.support.recordings import loudest, resized
from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.samples import frames_in

RESPONSES = 400
_BANDS = [
    butter(2, edges, "bandpass", fs=SAMPLE_RATE, output="sos")
    for edges in ((40, 400), (400, 1200), (1200, 3200), (3200, 7900))
]


def _echo(random):
    """Noise that dies away faster in the higher bands, and is sparse at first. Its energy is 1."""
    seconds, time = random.uniform(0.2, 0.9), np.arange(frames_in(0.7)) / SAMPLE_RATE
    noise = random.normal(size=len(time)) * (time > random.uniform(0.002, 0.015))
    density = np.clip((time / random.uniform(0.01, 0.08)) ** 2, 0.01, 1)
    noise *= (random.random(len(time)) < density) / np.sqrt(density)
    decays = seconds * np.cumprod(random.uniform(0.65, 1.1, len(_BANDS)))
    echo = sum(
        sosfilt(band, noise) * 10 ** (-3 * time / decay + random.normal(0, 0.2))
        for band, decay in zip(_BANDS, decays, strict=True)
    )
    return np.float32(echo / np.linalg.norm(echo))


class Rooms:
    def __init__(self, talk, random):
        """`talk` has the sentences that chatter is made of."""
        self._random, self._echoes = random, [_echo(random) for _ in range(RESPONSES)]
        self._talk = np.concatenate([talk[at] / talk[at].std() for at in random.permutation(len(talk))])

    def resized(self, samples):
        """From a large man to a small child."""
        size = self._random.choice([1, self._random.uniform(0.88, 1.15), self._random.uniform(1.1, 1.35)])
        return resized(samples, size)

    def heard(self, samples):
        """With the margins that the listener leaves round speech."""
        random = self._random
        echoing, chattering = random.random(2) < (0.7, 0.6)
        margins = random.uniform(0.1, 0.3), random.uniform(0.08, 0.35 if echoing else 0.2)
        return self.surrounded(np.pad(samples, [frames_in(each) for each in margins]), echoing, chattering)

    def surrounded(self, voice, echoing, chattering):
        random, silent = self._random, not voice.any()
        level, echo = loudest(voice) or 1.0, self._echoes[random.integers(RESPONSES)]
        if echoing:
            voice = voice + fftconvolve(voice, echo)[: len(voice)] * self._gain(-8, 9)
            level = loudest(voice) or 1.0
        if chattering or silent:
            length = len(voice) + len(echo)
            starts = random.integers(len(self._talk) - length, size=random.integers(1, 8))
            chatter = fftconvolve(sum(self._talk[at : at + length] for at in starts), echo, "valid")[1:]
            voice = voice + chatter * level / loudest(chatter) * self._gain(-26, -11)
        hiss = lfilter([1], [1, -random.uniform(0, 0.98)], random.normal(size=len(voice)))
        return self._recorded(voice + hiss / hiss.std() * level * self._gain(-60, -18))

    def _recorded(self, sound):
        random = self._random
        sound = lfilter([1, random.uniform(-0.8, 0.6)], [1], sound)
        if random.random() < 0.2:
            band = random.uniform(80, 400), random.uniform(3400, 7500)
            sound = sosfilt(butter(3, band, "bandpass", fs=SAMPLE_RATE, output="sos"), sound)
        overload = random.uniform(1, 3) if random.random() < 0.15 else 1
        return np.float32(np.clip(sound * overload / np.abs(sound).max(), -1, 1))

    def _gain(self, least, most):
        return 10 ** (self._random.uniform(least, most) / 20)
