"""Open microphones and loudspeakers. Their callbacks only copy, to and from bounded buffers."""

import contextlib
import math
import threading
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator
from typing import Any

import numpy as np

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices import permission, sound_server
from voicegm.devices.catalogue import CORE_AUDIO, WASAPI, Device, Kind, NoAudio, portaudio
from voicegm.devices.mixer import Mixer
from voicegm.devices.recording import Samples
from voicegm.devices.resampling import Resampler, step_frames

BLOCK = 512
"""A block is the voice detector's own frame at 16 kHz, so the detector never waits for the rest of one."""
INPUT_PERIODS = 3
"""The device buffers this many callbacks. With more, PulseAudio delivers them late and in bursts."""
OUTPUT_CALLBACKS_A_SECOND = 50
OUTPUT_LATENCY = 0.04
"""This delays every verdict's sound, so it is short. A host API that needs more gets more."""
RATES = (48_000, 16_000, 44_100, 32_000, 24_000, 8_000)
"""These are tried after a device's own rate, as ALSA reports only one of a speakerphone's two rates."""
BUFFERED_CALLBACKS = 256
GLITCH_SECONDS = 0.15
"""A longer gap between callbacks means that samples were lost, though a sound server may not say so."""
STALL_SECONDS = 1.5
FIRST_CALLBACK_SECONDS = 5.0
"""A suspended or wireless device takes a while to start."""
_ANOTHER_PROGRAM = "Check that it is plugged in and that no other program holds it."


class _Stream(ABC):
    """Input and output have a stream each, because closing a duplex one can hang."""

    def __init__(self, kind: Kind, device: Device, channels: int) -> None:
        self.kind = kind
        self.device = device
        self.glitches = 0
        cause = ""
        for way, rate, count in _ways(device, channels):
            try:
                self._open(way, rate, count)
                return
            except portaudio().PortAudioError as error:
                cause = cause or error.args[0].rpartition(": ")[2]
        hint = permission.hint() if kind == "microphone" else ""
        raise NoAudio(f'The {kind} "{device.name}" would not open ({cause}). {_ANOTHER_PROGRAM}{hint}')

    @abstractmethod
    def _prepare(self, rate: int) -> tuple[int, float]:
        """Get ready for this rate. Gives the frames in a callback, and the latency to ask for."""

    @abstractmethod
    def _callback(self, samples: Samples, frames: int, times: object, status: object) -> None: ...

    def _open(self, device: Device, rate: int, channels: int) -> None:
        library, listens = portaudio(), self.kind == "microphone"
        frames, latency = self._prepare(rate)
        if device.api == CORE_AUDIO:  # It would save up that much sound, and hand it over in a burst.
            latency = 0.0
        sound_server.aim(listens, device.node)
        self._due = time.perf_counter() + FIRST_CALLBACK_SECONDS
        self._stream: Any = (library.InputStream if listens else library.OutputStream)(
            rate,
            frames,
            device.index,
            channels,
            latency=max(latency, device.latency),
            extra_settings=library.WasapiSettings(auto_convert=True) if device.api == WASAPI else None,
            callback=self._callback,
        )
        try:
            self._stream.start()
        except library.PortAudioError:
            self.close()
            raise

    def _called(self, lost_samples: object) -> float:
        now = time.perf_counter()
        if lost_samples or now - (self._due - STALL_SECONDS) > GLITCH_SECONDS:
            self.glitches += 1
        self._due = now + STALL_SECONDS
        return now

    @property
    def stalled(self) -> bool:
        """A dead stream may still call itself active, so only its callbacks count."""
        return time.perf_counter() > self._due

    def close(self) -> None:
        with contextlib.suppress(portaudio().PortAudioError):
            self._stream.abort()
            self._stream.close()


def _ways(device: Device, channels: int) -> Iterator[tuple[Device, int, int]]:
    """The ways to open a device, the best first. Some devices open only with all their channels."""
    for rate in dict.fromkeys((device.rate, *RATES)):
        for count in dict.fromkeys((channels, max(channels, device.channels))):
            yield device, rate, count
    if device.otherwise:
        yield from _ways(device.otherwise, channels)


class Loudspeaker(_Stream):
    def __init__(self, device: Device) -> None:
        super().__init__("loudspeaker", device, min(device.channels, 2))
        self.latency: float = self._stream.latency

    def _prepare(self, rate: int) -> tuple[int, float]:
        self.mixer = Mixer(rate)
        # Whole at 16 kHz too, so that a sound and its reference start on the very same instant.
        return rate // math.gcd(rate, OUTPUT_CALLBACKS_A_SECOND), OUTPUT_LATENCY

    def _callback(self, samples: Samples, frames: int, times: object, status: object) -> None:
        self._called(status)
        self.mixer.fill(samples)


class Microphone(_Stream):
    def __init__(self, device: Device, channels: int, arrived: threading.Event) -> None:
        """`arrived` is set whenever there is something to take."""
        self.channels = channels
        self._arrived = arrived
        self._buffer: deque[tuple[float, Samples]] = deque(maxlen=BUFFERED_CALLBACKS)
        super().__init__("microphone", device, channels)

    def _prepare(self, rate: int) -> tuple[int, float]:
        self._resampler = Resampler(rate, self.channels)
        step, block = step_frames(rate), BLOCK * rate / SAMPLE_RATE
        return int(block) if block % step == 0 else step, INPUT_PERIODS * BLOCK / SAMPLE_RATE

    def _callback(self, samples: Samples, frames: int, times: object, status: object) -> None:
        self._buffer.append((self._called(status), samples[:, : self.channels].copy()))
        self._arrived.set()

    def take(self) -> tuple[Samples, float]:
        """All that has arrived, at 16 kHz, and when the last of it did."""
        when, parts = 0.0, [np.zeros((0, self.channels), np.float32)]
        while self._buffer:
            when, samples = self._buffer.popleft()
            parts.append(self._resampler.convert(samples))
        return np.concatenate(parts), when
