"""The pages that listen, as one source of sound and, where there is no sound card, as the sink too."""

import io
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import soundfile

from voicegm.devices.browsers.merger import Merger
from voicegm.devices.capture import Block
from voicegm.devices.card import Progress
from voicegm.devices.ports import Clip
from voicegm.devices.recording import Samples
from voicegm.devices.timing import SampleClock

Send = Callable[[Mapping[str, object]], None]
"""Queues an order for a page. Safe to call from any thread."""
Loudspeaker = Literal["table", "phone"] | None
"""The kind of page that plays the host's sounds."""
_FULL_SCALE = 32_768


@dataclass
class _Page:
    owner: str | None
    """None for the table's own."""
    send: Send
    clock: SampleClock = field(default_factory=SampleClock)
    end: int | None = None
    """The index after its newest frame, while it is the loudspeaker."""


class Pages:
    """With `speak`, the table's page is the loudspeaker, or else the phone that has listened longest.

    That page sends what it played beside what it heard, and so keeps the time as a sound card does.
    """

    def __init__(
        self,
        merger: Merger,
        on_block: Callable[[Block], None],
        on_progress: Callable[[Progress], None],
        on_loudspeaker: Callable[[Loudspeaker], None],
        *,
        speak: bool,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.now = clock
        self._merger = merger
        self._on_block = on_block
        self._on_progress = on_progress
        self._on_loudspeaker = on_loudspeaker
        self._speak = speak
        self._lock = threading.Lock()
        self._pages: dict[object, _Page] = {}
        self._loudspeaker: _Page | None = None
        self._playing: Clip | None = None

    # A source has these too, but pages come and go by themselves.
    def start(self) -> None: ...

    def wait_open(self) -> None: ...

    def rest(self, resting: bool) -> None: ...

    def close(self) -> None: ...

    def play(self, clip: Clip) -> None:
        with self._lock:
            if clip.id is not None:
                self._playing = clip
            if self._loudspeaker:
                self._loudspeaker.send(_order(clip))

    def hush(self) -> None:
        with self._lock:
            self._playing = None
            if self._loudspeaker:
                self._loudspeaker.send({"order": "hush"})

    def join(self, key: object, owner: str | None, send: Send) -> None:
        with self._lock:
            self._pages[key] = _Page(owner, send)
            self._choose_loudspeaker()

    def leave(self, key: object, *, for_good: bool = False) -> None:
        with self._lock:
            page = self._pages.pop(key)
            if page.owner:
                self._merger.drop(page.owner, for_good=for_good)
            self._choose_loudspeaker()

    def hear(self, key: object, index: int, heard: bytes, played: bytes, captured: float) -> None:
        """16-bit samples at 16 kHz. `played` is as long as `heard`, or empty for silence."""
        with self._lock:
            page, samples = self._pages[key], _decode(heard)
            if page is self._loudspeaker:
                reference = _decode(played) if played else np.zeros_like(samples)
                self._merger.add_table(_block(page, index, samples, reference, captured), self.now())
            elif page.owner:
                self._merger.add_phone(page.owner, index, samples, captured, self.now())
            self._pass_on()

    def hear_card(self, block: Block) -> None:
        """A sound card's block, to go on with the phones' sound beside it."""
        with self._lock:
            self._merger.add_table(block, self.now())
            self._pass_on()

    def report(self, key: object, clip: int, ended: bool) -> None:
        with self._lock:
            if self._pages[key] is not self._loudspeaker:
                return
            if ended and self._playing and self._playing.id == clip:
                self._playing = None
        self._on_progress(Progress([clip], [clip] if ended else []))

    def _pass_on(self) -> None:
        for block in self._merger.blocks(self.now()):
            self._on_block(block)

    def _choose_loudspeaker(self) -> None:
        """A clip that a change cuts short is played again from its start."""
        chosen = min(self._pages.values(), key=lambda page: page.owner is not None, default=None)
        if not self._speak or chosen is self._loudspeaker:
            return
        if before := self._loudspeaker:
            before.end = None
            before.send({"order": "hush"})
        self._loudspeaker = chosen
        if chosen and chosen.owner:
            self._merger.drop(chosen.owner, for_good=True)
        if chosen and self._playing:
            chosen.send(_order(self._playing))
        self._on_loudspeaker(None if chosen is None else "phone" if chosen.owner else "table")


def _block(page: _Page, index: int, samples: Samples, played: Samples, captured: float) -> Block:
    slipped, page.end = page.end != index, index + len(samples)
    if slipped:
        page.clock = SampleClock()
    page.clock.observe(page.end, captured)
    owners = (page.owner,) if page.owner else ()
    return Block(samples[:, np.newaxis], played, page.clock.time_of(index), owners, slipped)


def _decode(data: bytes) -> Samples:
    return np.frombuffer(data, "<i2").astype(np.float32) / np.float32(_FULL_SCALE)


def _order(clip: Clip) -> Mapping[str, object]:
    wave = io.BytesIO()
    soundfile.write(wave, clip.sound, clip.rate, "PCM_16", format="WAV")
    return {"order": "play", "clip": clip.id, "wave": wave.getvalue()}
