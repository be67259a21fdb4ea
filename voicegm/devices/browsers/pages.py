"""The pages that listen, as one source of sound and, where there is no sound card, as the sink too."""

import io
import threading
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
import soundfile

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.browsers.merger import PATIENCE, Merger
from voicegm.devices.capture import Block
from voicegm.devices.card import Progress
from voicegm.devices.ports import Clip
from voicegm.devices.recording import Samples
from voicegm.devices.silence import SilenceWatch
from voicegm.devices.timing import SampleClock

Send = Callable[[Mapping[str, object]], None]
"""Queues an order for a page. Safe to call from any thread."""
Listeners = Literal["table", "phones"] | None
"""Whether the table's page is listening, or only players' phones are, or no page is."""
Fault = Literal["silent", "late", "quiet"]

STALL_SECONDS = 0.15
"""A longer gap between two calls from the server means that this machine was busy, not that a phone was."""
LATE_SECONDS = 5.0
"""How long a page's sound comes late before that is a fault. A page with no network is dropped sooner."""
FIRST_SILENT_SECONDS, SILENT_SECONDS = 3.0, 15.0
"""How much of the host's speech a page may meet with zeros: before its first sound, and after it."""
_FULL_SCALE = 32_768


@dataclass(eq=False)
class _Page:
    owner: str | None
    """None for the table's own."""
    send: Send
    quiet: bool
    """It makes a poor loudspeaker."""
    prompt: float
    """When it was last keeping up, in attended time."""
    clock: SampleClock = field(default_factory=SampleClock)
    end: int | None = None
    """The index after its newest frame, while it is the loudspeaker."""
    watch: SilenceWatch = field(default_factory=SilenceWatch)
    silence_left: float = FIRST_SILENT_SECONDS
    silent: bool = False

    def check_silence(self, samples: Samples, played: Samples) -> None:
        """A page removes no echo, so one that works hears the host."""
        if samples.any():
            self.silence_left = SILENT_SECONDS
        elif played.any():
            self.silence_left -= len(samples) / SAMPLE_RATE
        self.silent = self.watch.observe(samples, played) == "dead" or self.silence_left <= 0


class Pages:
    """With `speak`, the table's page is the loudspeaker, or else the phone that has listened longest.

    A quiet page is the last choice. The loudspeaker sends what it played beside what it heard, and so keeps
    the time as a sound card does.
    """

    def __init__(
        self,
        merger: Merger,
        on_block: Callable[[Block], None],
        on_progress: Callable[[Progress], None],
        on_listeners: Callable[[Listeners], None],
        *,
        speak: bool,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.now = clock
        self._merger = merger
        self._on_block = on_block
        self._on_progress = on_progress
        self._on_listeners = on_listeners
        self._speak = speak
        self._lock = threading.Lock()
        self._pages: dict[object, _Page] = {}
        self._loudspeaker: _Page | None = None
        self._playing: Clip | None = None
        self._played: Samples = np.zeros(0, np.float32)
        """The newest piece of what the host played."""
        self._called = clock()
        self._attended = 0.0
        """Seconds for which the server has been reading the pages. Phones are waited for in this time."""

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

    def join(self, key: object, owner: str | None, send: Send, quiet: bool = False) -> None:
        with self._lock:
            self._pages[key] = _Page(owner, send, quiet, self._attended)
            self._choose_loudspeaker()

    def leave(self, key: object, *, for_good: bool = False) -> None:
        with self._lock:
            self._merger.drop(self._pages.pop(key).owner, for_good=for_good)
            self._choose_loudspeaker()

    def hear(self, key: object, index: int, heard: bytes, played: bytes, captured: float) -> None:
        """16-bit samples at 16 kHz. `played` is as long as `heard`, or empty for silence."""
        with self._lock:
            page, samples = self._pages[key], _decode(heard)
            self._attend()
            if page is self._loudspeaker:
                reference = _decode(played) if played else np.zeros_like(samples)
                self._add_table(_block(page, index, samples, reference, captured))
            else:
                self._merger.add_phone(page.owner, index, samples, captured)
            page.check_silence(samples, self._played)
            if self._called - captured < 2 * PATIENCE and not self._merger.is_late(page.owner):
                page.prompt = self._attended
            self._pass_on()

    def hear_card(self, block: Block) -> None:
        """A sound card's block, to go on with the phones' sound beside it."""
        with self._lock:
            if not self._pages:
                self._attend()
            self._add_table(block)
            self._pass_on()

    def poll(self) -> Mapping[object, Fault | None]:
        """What is wrong with each page. The server calls it ten times a second while any page listens."""
        with self._lock:
            self._attend()
            return {key: self._fault(page) for key, page in self._pages.items()}

    def report(self, key: object, clip: int, ended: bool) -> None:
        with self._lock:
            if self._pages[key] is not self._loudspeaker:
                return
            if ended and self._playing and self._playing.id == clip:
                self._playing = None
        self._on_progress(Progress([clip], [clip] if ended else []))

    def _attend(self) -> None:
        before, self._called = self._called, self.now()
        self._attended += min(self._called - before, STALL_SECONDS)

    def _add_table(self, block: Block) -> None:
        self._played = block.played
        self._merger.add_table(block, self._attended)

    def _pass_on(self) -> None:
        for block in self._merger.blocks(self._attended):
            self._on_block(block)

    def _fault(self, page: _Page) -> Fault | None:
        if page.silent:
            return "silent"
        if self._attended - page.prompt > LATE_SECONDS:
            return "late"
        return "quiet" if page.quiet and page is self._loudspeaker else None

    def _choose_loudspeaker(self) -> None:
        """A clip that a change cuts short is played again from its start."""
        if not self._speak:
            return
        owners = {page.owner for page in self._pages.values()}
        self._on_listeners("table" if None in owners else "phones" if owners else None)
        chosen = min(self._pages.values(), key=lambda page: (page.quiet, bool(page.owner)), default=None)
        if chosen is self._loudspeaker:
            return
        if before := self._loudspeaker:
            before.end = None
            before.send({"order": "hush"})
        self._loudspeaker = chosen
        if chosen:
            self._merger.drop(chosen.owner, for_good=True)
        if chosen and self._playing:
            chosen.send(_order(self._playing))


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
