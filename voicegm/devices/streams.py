"""Open microphones and loudspeakers. Their callbacks only copy, to and from bounded buffers."""

import contextlib
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.catalogue import Device, Kind, NoAudio, portaudio
from voicegm.devices.mixer import Mixer
from voicegm.devices.recording import Samples
from voicegm.devices.resampling import Resampler, step_frames

BLOCK = 512
"""Frames at 16 kHz: the voice detector's own, so that it never waits for the rest of one."""
INPUT_PERIODS = 3
"""The device's buffer, in callbacks. With more, PulseAudio delivers them late and in bursts."""
OUTPUT_CALLBACKS_A_SECOND = 50
OUTPUT_LATENCY = 0.04
"""It stands between a verdict and its sound."""
BUFFERED_CALLBACKS = 256
GLITCH_SECONDS = 0.15
"""Between callbacks. Samples were lost then, though a sound server may not say so."""
STALL_SECONDS = 1.5
FIRST_CALLBACK_SECONDS = 5.0
"""A suspended or wireless device takes a while to start."""
_ANOTHER_PROGRAM = "Check that it is plugged in and that no other program holds it."


class _Stream:
    """Separate streams each way, because closing a duplex one can hang."""

    def __init__(self, kind: Kind, device: Device) -> None:
        self.kind = kind
        self.device = device
        self.glitches = 0
        self._due = time.monotonic() + FIRST_CALLBACK_SECONDS

    def _start(
        self, opener: Callable[..., Any], frames: int, counts: Sequence[int], **settings: object
    ) -> None:
        """Some devices open only with all their channels, so each count is tried in turn."""
        device = self.device
        for count in counts:
            try:
                self._stream = opener(device.rate, frames, device.index, count, **settings)
                self._stream.start()
                return
            except portaudio().PortAudioError as error:
                cause = error.args[0].rpartition(": ")[2]
        raise NoAudio(f'The {self.kind} "{device.name}" would not open ({cause}). {_ANOTHER_PROGRAM}')

    def _called(self, lost_samples: object) -> float:
        now = time.monotonic()
        if lost_samples or now - (self._due - STALL_SECONDS) > GLITCH_SECONDS:
            self.glitches += 1
        self._due = now + STALL_SECONDS
        return now

    @property
    def stalled(self) -> bool:
        """A dead stream may still call itself active, so only its callbacks count."""
        return time.monotonic() > self._due

    def close(self) -> None:
        with contextlib.suppress(portaudio().PortAudioError):
            self._stream.abort()
            self._stream.close()


class Loudspeaker(_Stream):
    def __init__(self, device: Device) -> None:
        super().__init__("loudspeaker", device)
        self.mixer = Mixer(device.rate)
        counts = (min(device.channels, 2), device.channels)
        # Whole at 16 kHz too, so that a sound and its reference start on the very same instant.
        frames = device.rate // math.gcd(device.rate, OUTPUT_CALLBACKS_A_SECOND)
        self._start(portaudio().OutputStream, frames, counts, latency=OUTPUT_LATENCY, callback=self._callback)
        self.latency: float = self._stream.latency

    def _callback(self, out: Samples, frames: int, times: object, status: object) -> None:
        self._called(status)
        self.mixer.fill(out)


class Microphone(_Stream):
    def __init__(self, device: Device, channels: int, arrived: threading.Event) -> None:
        """`arrived` is set whenever there is something to take."""
        super().__init__("microphone", device)
        self.channels = channels
        self._arrived = arrived
        self._resampler = Resampler(device.rate, channels)
        self._buffer: deque[tuple[float, Samples]] = deque(maxlen=BUFFERED_CALLBACKS)
        step = step_frames(device.rate)
        block = BLOCK * device.rate / SAMPLE_RATE
        frames = int(block) if block % step == 0 else step
        latency = INPUT_PERIODS * BLOCK / SAMPLE_RATE
        counts = (channels, device.channels)
        self._start(portaudio().InputStream, frames, counts, latency=latency, callback=self._callback)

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
