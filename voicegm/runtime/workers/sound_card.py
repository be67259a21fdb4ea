"""Keeps the sound devices open, in a process of their own.

PortAudio can hang or abort when a device goes away, and sees new devices only when it starts. A fresh process
cures both, and its callbacks never wait for the game's own threads.
"""

import contextlib
import functools
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace

from voicegm.core.effects import Hush
from voicegm.devices import permission
from voicegm.devices.capture import Block
from voicegm.devices.card import OpenDevices, Progress, SoundCard, Wiring
from voicegm.devices.catalogue import NoAudio
from voicegm.devices.ports import Clip
from voicegm.devices.silence import SilenceWatch
from voicegm.runtime.health import Health
from voicegm.runtime.workers.child import Job, Link
from voicegm.runtime.workers.supervisor import Supervisor, Worker, WorkerLost

URGENCY = -10
"""The worker asks for this niceness, because a late callback is a click and upsets echo removal."""
OPEN_SECONDS = 20.0
HUNG_SECONDS = 3.0
HEARTBEAT_SECONDS = 0.5
RESTING_SECONDS = 0.25
"""Blocks come this seldom while the host sleeps, because each one wakes three processes."""
RETRY_SECONDS = (1.0, 1.0, 2.0, 2.0, 3.0, 3.0, 3.0, 5.0)
"""The pauses between looks for a missing device. The last one repeats."""
SILENT_RETRY_SECONDS = 10.0


@dataclass(frozen=True)
class Rest:
    resting: bool


def serve_devices(wiring: Wiring, link: Link) -> None:
    """The worker's job."""
    if sys.platform != "win32":
        with contextlib.suppress(PermissionError):
            os.nice(URGENCY)
    card = SoundCard(wiring)
    alert = threading.Event()

    def obey() -> None:
        while True:
            match link.receive():
                case Clip() as clip:
                    card.play(clip.id, clip.sound, clip.rate)
                case Hush():
                    card.hush()
                case Rest(resting=True):
                    alert.clear()
                case Rest():
                    alert.set()

    threading.Thread(target=obey, daemon=True).start()
    link.send(card.opened)
    last_sent = time.perf_counter()
    while True:
        alert.wait(RESTING_SECONDS)
        due = time.perf_counter() - last_sent > HEARTBEAT_SECONDS
        for news in list(card.poll()) or ([Progress([], [])] if due else []):
            link.send(news)
            last_sent = time.perf_counter()


class SoundSystem(Supervisor):
    """A `Source` and a `Sink`. A clip that a restart cuts short is played again from its start."""

    def __init__(
        self,
        wiring: Wiring,
        health: Health,
        on_block: Callable[[Block], None],
        on_progress: Callable[[Progress], None],
    ) -> None:
        super().__init__("devices")
        self._wiring = wiring
        self._health = health
        self._on_block = on_block
        self._on_progress = on_progress
        self._first: Future[None] = Future()
        self._lock = threading.Lock()
        self._output: Worker | None = None
        self._playing: Clip | None = None
        self._silence = SilenceWatch()
        self._microphone = ""
        self._rest = Rest(False)
        self._retries = 0
        self._unproven = True

    def wait_open(self) -> None:
        """Raises NoAudio unless every device opened at the first try."""
        self._first.result()

    def now(self) -> float:
        return time.perf_counter()

    def play(self, clip: Clip) -> None:
        with self._lock:
            if clip.id is not None:
                self._playing = clip
            if self._output:
                self._output.send(clip)

    def hush(self) -> None:
        with self._lock:
            self._playing = None
            if self._output:
                self._output.send(Hush())

    def rest(self, resting: bool) -> None:
        with self._lock:
            self._rest = Rest(resting)
            if self._worker:
                self._worker.send(self._rest)

    def _job(self) -> Job:
        return functools.partial(serve_devices, self._wiring)

    def _attend(self, worker: Worker) -> None:
        self._unproven = True
        self.rest(self._rest.resting)
        opened = worker.receive(OPEN_SECONDS)
        assert isinstance(opened, OpenDevices)
        self._settle(next(iter(opened.faults.values()), None), self._missing(opened))
        self._microphone = opened.microphone or self._microphone
        self._connect(None if "loudspeaker" in opened.faults else worker)
        try:
            self._relay(worker, opened)
        finally:
            self._connect(None)

    def _relay(self, worker: Worker, opened: OpenDevices) -> None:
        """Returns when it is time to look for a missing or silent device again, and the host is quiet."""
        pause = RETRY_SECONDS[min(self._retries, len(RETRY_SECONDS) - 1)]
        self._retries = self._retries + 1 if opened.faults else 0
        retry = time.perf_counter() + (pause if opened.faults else SILENT_RETRY_SECONDS)
        silent = False
        while time.perf_counter() < retry or (self._playing and self._output):
            match worker.receive(HUNG_SECONDS):
                case Progress() as progress:
                    self._progress(progress)
                case Block() as block if not opened.faults:
                    self._unproven = False
                    # While it was silent, echo removal learned that there is no echo.
                    self._on_block(replace(block, slipped=True) if silent else block)
                    silence = self._silence.observe(block.samples, block.played)
                    if silence == "unproven":
                        self._health.mention(_unheard(opened.microphone))
                    if silent := silence == "dead":
                        self._health.fail("devices", _silent(opened.microphone))
                    else:
                        self._health.clear("devices")
                        retry = time.perf_counter() + SILENT_RETRY_SECONDS

    def _progress(self, progress: Progress) -> None:
        with self._lock:
            if self._playing and self._playing.id in progress.ended:
                self._playing = None
        self._on_progress(progress)

    def _connect(self, worker: Worker | None) -> None:
        with self._lock:
            self._output = worker
            if worker and self._playing:
                worker.send(self._playing)

    def _missing(self, opened: OpenDevices) -> str:
        if opened.faults.get("microphone") == permission.REFUSED:
            return permission.REFUSED
        if len(opened.faults) > 1:
            return f'I have lost the microphone "{self._microphone}" and the loudspeaker.'
        if "loudspeaker" in opened.faults:
            return "I have lost the loudspeaker."
        if self._wiring.own_microphones and opened.faults:
            return opened.faults["microphone"].partition(". ")[0] + "."  # Only the fault says which one.
        return f'I have lost the microphone "{self._microphone}". Please check that it is plugged in.'

    def _settle(self, fault: str | None, spoken: str) -> None:
        """At the start a fault is for the terminal. Later it is for the table, in fewer words."""
        if self._first.done():
            if fault:
                self._health.fail("devices", spoken)
        elif fault:
            self._first.set_exception(NoAudio(fault))
        else:
            self._first.set_result(None)

    def _lost(self, error: WorkerLost) -> None:
        """One loss is mended before anyone notices. A second, with nothing heard between, is a fault."""
        if self._unproven:
            cause = f"The sound system would not start: {error}. Restart the sound server."
            self._settle(str(error) if error.for_user else cause, "The sound system has stopped.")


def _silent(microphone: str) -> str:
    return f'The microphone "{microphone}" is silent. Check that it is plugged in and not muted.'


def _unheard(microphone: str) -> str:
    return f'So far the microphone "{microphone}" is silent. If you have spoken, check that it is not muted.'
