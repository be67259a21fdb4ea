"""The microphones and the loudspeaker together, as far as they can be opened."""

import math
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from voicegm.devices import permission
from voicegm.devices.capture import Block, Capture, open_capture
from voicegm.devices.catalogue import Kind, NoAudio, choose, list_devices
from voicegm.devices.recording import Samples
from voicegm.devices.streams import Loudspeaker

POLL_SECONDS = 0.05
PERMISSION_SECONDS = 1.0
"""How often permission is checked until the microphone makes a sound, as the user may still be deciding."""


@dataclass(frozen=True)
class Wiring:
    """The names of the devices to open. None stands for the system's default."""

    microphone: str | None = None
    loudspeaker: str | None = None
    own_microphones: Mapping[str, str] = field(default_factory=dict)
    """Each player's DEVICE[:CHANNEL]."""


@dataclass(frozen=True)
class OpenDevices:
    microphone: str
    """The name of the first."""
    faults: Mapping[Kind, str]
    """For each kind of device that did not open, this says why and what to do."""


@dataclass(frozen=True)
class Progress:
    """The ids of sounds that have begun, and of those that have been heard out."""

    begun: list[int]
    ended: list[int]


class SoundCard:
    """Half a card is still of use: a loudspeaker alone can say that the microphone is missing."""

    def __init__(self, wiring: Wiring) -> None:
        self._loudspeaker: Loudspeaker | None = None
        self._capture: Capture | None = None
        self._alignment: tuple[int, ...] = ()
        self._next_check = 0.0
        faults: dict[Kind, str] = {}
        try:
            self._capture = open_capture(wiring.microphone, wiring.own_microphones)
        except NoAudio as error:
            faults["microphone"] = str(error)
        try:
            self._loudspeaker = Loudspeaker(
                choose("loudspeaker", wiring.loudspeaker, list_devices("loudspeaker"))
            )
        except NoAudio as error:
            faults["loudspeaker"] = str(error)
        self.opened = OpenDevices(self._capture.microphones[0].device.name if self._capture else "", faults)

    def play(self, id: int | None, sound: Samples, rate: int) -> None:
        if self._loudspeaker:
            self._loudspeaker.mixer.play(id, sound, rate)

    def hush(self) -> None:
        if self._loudspeaker:
            self._loudspeaker.mixer.hush()

    def poll(self) -> Iterator[Block | Progress]:
        """Wait briefly for news. Raises NoAudio once a device has stopped."""
        loudspeaker = self._loudspeaker
        streams = [*(self._capture.microphones if self._capture else ()), *filter(None, [loudspeaker])]
        if not self._capture:
            time.sleep(POLL_SECONDS)
        elif block := self._capture.read(loudspeaker.mixer if loudspeaker else None, POLL_SECONDS):
            before, self._alignment = self._alignment, (self._capture.offset, *(s.glitches for s in streams))
            yield replace(block, slipped=before != self._alignment)
            self._check_permission(block)
        if loudspeaker:
            begun, ended = loudspeaker.mixer.progress(loudspeaker.latency)
            if begun or ended:
                yield Progress(begun, ended)
        for stream in streams:
            if stream.stalled:
                raise NoAudio(
                    f'The {stream.kind} "{stream.device.name}" has stopped. Check that it is plugged in.'
                )

    def _check_permission(self, block: Block) -> None:
        if block.samples.any():
            self._next_check = math.inf
        elif block.time > self._next_check:
            self._next_check = block.time + PERMISSION_SECONDS
            if permission.refused():
                raise NoAudio(permission.REFUSED)
