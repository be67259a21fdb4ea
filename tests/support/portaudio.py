"""A stand-in for sounddevice, with the ways of each system's host APIs as PortAudio's source has them."""

import math
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np

LOW_LATENCY = {"MME": 0.09, "Windows DirectSound": 0.12, "Windows WDM-KS": 0.01, "Windows WASAPI": 0.003}


class PortAudioError(Exception):
    pass


@dataclass
class Card:
    name: str
    api: str
    inputs: int = 0
    outputs: int = 0
    input_rates: tuple = (48_000,)
    output_rates: tuple = (48_000,)
    refusal: str = ""

    @property
    def rate(self):
        """ALSA looks at the input first, and then at the output, which has the last word."""
        return (self.output_rates if self.outputs else self.input_rates)[0]


def on_windows(name, **card):
    """A device as Windows lists it. MME keeps 31 characters of a name."""
    return [Card(name[:31] if api == "MME" else name, api, **card) for api in LOW_LATENCY]


class FakePortAudio:
    PortAudioError = PortAudioError
    WasapiSettings = SimpleNamespace

    def __init__(self, cards):
        self.cards, self.streams = cards, {}
        self._apis = list(dict.fromkeys(card.api for card in cards))
        self.default = SimpleNamespace(device={way: self._first(self._apis[0], way) for way in _WAYS})

    def query_hostapis(self):
        return [
            {"name": api, **{f"default_{way}_device": self._first(api, way) for way in _WAYS}}
            for api in self._apis
        ]

    def query_devices(self):
        return [
            {"index": index, "name": card.name, "hostapi": self._apis.index(card.api)}
            | {"default_samplerate": card.rate}
            | {f"max_{way}_channels": getattr(card, f"{way}s") for way in _WAYS}
            | {f"default_low_{way}_latency": LOW_LATENCY.get(card.api, 0.01) for way in _WAYS}
            for index, card in enumerate(self.cards)
        ]

    def InputStream(self, *arguments, **settings):
        return self._open("input", *arguments, **settings)

    def OutputStream(self, *arguments, **settings):
        return self._open("output", *arguments, **settings)

    def _open(self, way, rate, frames, index, channels, latency, extra_settings, callback):
        card = self.cards[index]
        if extra_settings and card.api != "Windows WASAPI":
            raise PortAudioError("Error opening stream: Incompatible host API specific stream info", -9984)
        if card.refusal or rate not in getattr(card, f"{way}_rates"):
            raise PortAudioError(f"Error opening stream: {card.refusal or 'Invalid sample rate'}", -9997)
        self.streams[way] = _Stream(card, rate, frames, channels, latency, callback)
        return self.streams[way]

    def _first(self, api, way):
        fitting = (n for n, card in enumerate(self.cards) if card.api == api and getattr(card, f"{way}s"))
        return next(fitting, -1)


_WAYS = ("input", "output")


@dataclass
class _Stream:
    card: Card
    rate: int
    frames: int
    channels: int
    latency: float
    callback: object

    def start(self):
        pass

    abort = close = start

    @property
    def burst(self):
        """Core Audio's buffer is the latency, rounded up to whole callbacks, and comes all at once."""
        return math.ceil(self.latency * self.rate / self.frames) if self.card.api == "Core Audio" else 1

    @property
    def crackles(self):
        return self.latency < LOW_LATENCY.get(self.card.api, 0)

    def hear(self, sound):
        """Delivers whole callbacks of a mono sound."""
        for at in range(0, len(sound) - self.frames + 1, self.frames):
            self.callback(np.tile(sound[at : at + self.frames, None], self.channels), self.frames, None, None)
