"""The mel spectrogram, which Whisper and the voice encoder both read."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.samples import Samples

WINDOW = 400
HOP = 160
BANDS = 80
CEILING = 1.25
FLOOR = CEILING - 2
"""Whisper was trained on 80 dB of range, at 40 dB to the unit."""


@cache
def _filters(bands: int) -> Samples:
    """Triangles of equal area on Slaney's mel scale, which is linear up to 1 kHz and logarithmic above."""
    knee, step = 15.0, np.log(6.4) / 27
    mels = np.linspace(0, knee + np.log(SAMPLE_RATE / 2000) / step, bands + 2)
    edges = 1000 * np.where(mels < knee, mels / knee, np.exp(step * (mels - knee)))
    hertz = np.fft.rfftfreq(WINDOW, 1 / SAMPLE_RATE)
    triangles = [
        np.interp(hertz, edges[band : band + 3], [0, 2 / (edges[band + 2] - edges[band]), 0])
        for band in range(bands)
    ]
    return np.array(triangles, np.float32)


def mel_power(samples: Samples, bands: int) -> Samples:
    """Bands by 10 ms columns."""
    frames = sliding_window_view(np.pad(samples, WINDOW // 2), WINDOW)[::HOP]
    power = np.abs(np.fft.rfft(frames * np.hanning(WINDOW + 1)[:-1].astype(np.float32))) ** 2
    # einsum, because a matrix product would wake a pool of BLAS threads that then spin.
    return np.asarray(np.einsum("bf,cf->bc", _filters(bands), power), np.float32)


def spectrogram(samples: Samples, columns: int) -> Samples:
    """Whisper's log-mel input, cut or padded to `columns`. The loudest cell is always `CEILING`."""
    levels = np.log10(np.maximum(mel_power(samples, BANDS)[:, :columns], 1e-20)) / 4
    result = np.full((BANDS, columns), FLOOR, np.float32)
    if samples.any():
        result[:, : levels.shape[1]] = np.maximum(levels - levels.max() + CEILING, FLOOR)
    return result
