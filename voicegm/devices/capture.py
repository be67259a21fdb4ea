"""Gathers one or several microphones into blocks, each with what the loudspeaker played meanwhile."""

import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices import permission
from voicegm.devices.catalogue import Device, NoAudio, choose_input, list_devices
from voicegm.devices.mixer import Mixer
from voicegm.devices.recording import Samples
from voicegm.devices.streams import BLOCK, Microphone
from voicegm.devices.timing import Pairing, SampleClock

PATIENCE = SAMPLE_RATE // 10
"""How many frames a block waits for a late device."""
RECHECK_SECONDS = 0.005


@dataclass(frozen=True)
class Block:
    samples: Samples
    """[frames, channels] at 16 kHz."""
    played: Samples
    time: float
    """When its first frame was heard, on `time.perf_counter`."""
    owners: tuple[str | None, ...]
    """Each channel's player; empty when all share."""
    slipped: bool = False
    """The delay between `played` and its echo may just have jumped."""


@dataclass(frozen=True)
class Tap:
    """One channel of a device."""

    device: Device
    channel: int
    owner: str | None


def choose_taps(shared: str | None, own: Mapping[str, str], devices: list[Device]) -> list[Tap]:
    """With two or more players' own microphones, the shared one is heard only if it was named."""
    taps: dict[tuple[Device, int], str | None] = {}
    for player, name in own.items():
        device, channel = choose_input(name, devices)
        if rival := taps.get((device, channel or 0)):
            raise NoAudio(
                f'{rival} and {player} have the same microphone, "{device.name}". '
                "Give each a device or a channel of their own, as in DEVICE:2."
            )
        taps[device, channel or 0] = player
    if shared or len(own) < 2:
        device, channel = choose_input(shared, devices)
        for each in range(device.useful_channels) if channel is None else [channel]:
            taps.setdefault((device, each), None)
    return [Tap(device, channel, owner) for (device, channel), owner in taps.items()]


def open_capture(shared: str | None, own: Mapping[str, str]) -> "Capture":
    if permission.refused():
        raise NoAudio(permission.REFUSED)
    taps = choose_taps(shared, own, list_devices("microphone"))
    arrived = threading.Event()
    microphones: list[Microphone] = []
    try:
        for device in dict.fromkeys(tap.device for tap in taps):
            # Asked for one channel of a stereo source, a sound server would mix the two.
            highest = max(tap.channel for tap in taps if tap.device == device)
            microphones.append(Microphone(device, max(highest + 1, min(device.channels, 2)), arrived))
    except NoAudio:
        for microphone in microphones:
            microphone.close()
        raise
    return Capture(microphones, taps, arrived)


class Capture:
    """The first microphone keeps the time. Others are padded or trimmed to stay in step with it."""

    def __init__(
        self, microphones: Sequence[Microphone], taps: Sequence[Tap], arrived: threading.Event
    ) -> None:
        self.microphones = microphones
        self._arrived = arrived
        devices = [microphone.device for microphone in microphones]
        self._columns = [(devices.index(tap.device), tap.channel) for tap in taps]
        self._owners = tuple(tap.owner for tap in taps) if any(tap.owner for tap in taps) else ()
        self._waiting = [np.zeros((0, microphone.channels), np.float32) for microphone in microphones]
        self._index = 0
        self._clock = SampleClock()
        self._pairing = Pairing()
        self._mono = not self._owners

    @property
    def offset(self) -> int:
        """How many frames the loudspeaker's count is ahead of the microphone's."""
        return self._pairing.offset

    def read(self, mixer: Mixer | None, timeout: float) -> Block | None:
        """Wait for audio, and give all that is complete: a multiple of `BLOCK` frames."""
        self._arrived.wait(RECHECK_SECONDS if len(self._waiting[0]) >= BLOCK else timeout)
        self._arrived.clear()
        self._collect(mixer)
        if not (frames := self._complete(mixer)):
            return None
        index, self._index = self._index, self._index + frames
        played = (
            mixer.reference(index + self._pairing.offset, frames) if mixer else np.zeros(frames, np.float32)
        )
        return Block(self._cut(frames), played, self._clock.time_of(index), self._owners)

    def _collect(self, mixer: Mixer | None) -> None:
        for number, microphone in enumerate(self.microphones):
            samples, when = microphone.take()
            self._waiting[number] = np.concatenate([self._waiting[number], samples])
            if number == 0 and len(samples):
                heard = self._index + len(self._waiting[0])
                self._clock.observe(heard, when)
                if mixer:
                    since = round((time.perf_counter() - when) * SAMPLE_RATE)
                    self._pairing.observe(heard, mixer.position - since)
        first = len(self._waiting[0])
        self._waiting = [w[len(w) - first :] if len(w) > first + PATIENCE else w for w in self._waiting]

    def _complete(self, mixer: Mixer | None) -> int:
        ready = [len(waiting) for waiting in self._waiting]
        if mixer:
            ready.append(mixer.position - self._pairing.offset - self._index)
        return max(min(ready), ready[0] - PATIENCE, 0) // BLOCK * BLOCK

    def _cut(self, frames: int) -> Samples:
        samples = np.zeros((frames, len(self._columns)), np.float32)
        for column, (number, channel) in enumerate(self._columns):
            taken = self._waiting[number][:frames, channel]
            samples[: len(taken), column] = taken
        self._waiting = [waiting[frames:] for waiting in self._waiting]
        # A sound server copies a mono microphone into every channel, and hearing would pay for each copy.
        self._mono = self._mono and bool((samples == samples[:, :1]).all())
        return samples[:, :1] if self._mono else samples
