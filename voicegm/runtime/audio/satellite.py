"""A voice satellite as the `Source` and the `Sink`. It keeps itself connected, on a thread of its own."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from voicegm.core.errors import UserError
from voicegm.devices.capture import Block
from voicegm.devices.card import Progress
from voicegm.devices.ports import Clip
from voicegm.devices.satellite.address import Address
from voicegm.devices.satellite.echoes import Echoes
from voicegm.devices.satellite.loudspeaker import Loudspeaker
from voicegm.devices.silence import SilenceWatch
from voicegm.hearing.echo.delay import echo_delay
from voicegm.runtime.health import Health

if TYPE_CHECKING:
    from voicegm.devices.satellite.connection import Connection

STEP_SECONDS, RESTING_STEP_SECONDS = 0.01, 0.1
STALLED_SECONDS = 2.0
"""A device can stop sending sound without a word, when it is muted or another program takes it."""
RETRY_SECONDS = 1.0
WAKING_SECONDS = 5.0
"""How long the microphone stays open after the wake word, for the host to wake."""
LOST = "I have lost the speaker. I will go on when it is back."
STALLED = "The speaker has stopped listening. Check that it is not muted."
UNFETCHED = "The speaker cannot fetch my voice. Let it through this computer's firewall."


class Satellite:
    """While the host rests, the microphone is closed and the device listens for its own wake word."""

    def __init__(
        self,
        address: Address,
        health: Health,
        on_block: Callable[[Block], None],
        on_progress: Callable[[Progress], None],
        on_wake: Callable[[], None],
        *,
        resting: bool,
    ) -> None:
        self.wake_word = ""
        self._address = address
        self._health = health
        self._on_block = on_block
        self._on_progress = on_progress
        self._on_wake = on_wake
        self._resting = resting
        self._woken = -WAKING_SECONDS
        self._echoes = Echoes(echo_delay)
        self._loudspeaker = Loudspeaker(self._echoes)
        self._silence = SilenceWatch()
        self._first: Future[None] = Future()
        self._loop = asyncio.new_event_loop()
        self._task: asyncio.Task[None] | None = None
        self._thread = threading.Thread(target=self._run, name="satellite", daemon=True)

    @property
    def delay(self) -> float:
        return self._loudspeaker.delay

    def start(self) -> None:
        try:
            from voicegm.devices.satellite.connection import Connection
        except ModuleNotFoundError as error:
            advice = 'Start voicegm with scripts/play, or install "voicegm[satellite]".'
            raise UserError(f"The satellite at {self._address} needs {error.name}. {advice}") from error
        connect = partial(Connection, self._address, self._wake, self._idle)
        self._task = self._loop.create_task(self._stay_connected(connect))
        self._thread.start()

    def wait_open(self) -> None:
        """Raises UserError unless the first connection worked."""
        self._first.result()

    def now(self) -> float:
        return time.perf_counter()

    def rest(self, resting: bool) -> None:
        self._resting = resting
        self._woken = self._woken if resting else -WAKING_SECONDS

    def play(self, clip: Clip) -> None:
        self._call(lambda: self._loudspeaker.play(clip, self.now()))

    def hush(self) -> None:
        self._call(lambda: self._loudspeaker.hush(self.now()))

    def close(self) -> None:
        if self._task:
            self._call(self._task.cancel)
            self._thread.join(RETRY_SECONDS)

    def _call(self, job: Callable[[], object]) -> None:
        with contextlib.suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(job)

    def _run(self) -> None:
        assert self._task
        with contextlib.closing(self._loop), contextlib.suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    async def _stay_connected(self, connect: "Callable[[], Connection]") -> None:
        while True:
            try:
                async with connect().opened() as connection:
                    await self._attend(connection)
            except Exception as error:
                if not self._first.done():
                    self._first.set_exception(error)
                    return
                self._health.fail("devices", LOST)
            await asyncio.sleep(RETRY_SECONDS)

    async def _attend(self, connection: "Connection") -> None:
        self.wake_word = connection.wake_word
        # A device that names no wake word may be held by Home Assistant, and only trying it will show.
        if not self._resting or not connection.wake_word:
            await self._open_microphone(connection)
        if not self._first.done():
            self._first.set_result(None)
        unheard = 0.0  # This is counted in steps, so that a busy computer does not blame the device.
        while True:
            sound = connection.take_sound()
            unheard = 0.0 if sound or not connection.streaming else unheard + STEP_SECONDS
            if sound:
                self._hear(sound, self.now())
            if self._resting and self.now() - self._woken > WAKING_SECONDS:
                self._health.clear("devices")
                if connection.streaming:
                    connection.close_microphone()
                    self._echoes.restart()
            elif not connection.streaming or unheard > STALLED_SECONDS:
                if connection.streaming:
                    self._health.fail("devices", STALLED)
                await self._open_microphone(connection)
            progress = self._loudspeaker.advance(connection, self.now())
            if progress.begun or progress.ended:
                self._on_progress(progress)
            if progress.ended and not connection.files.fetched:
                self._health.mention(UNFETCHED)
            dozing = self._resting and not self._loudspeaker.busy
            await asyncio.sleep(RESTING_STEP_SECONDS if dozing else STEP_SECONDS)

    async def _open_microphone(self, connection: "Connection") -> None:
        await connection.open_microphone()
        self._echoes.restart()
        self._loudspeaker.restart()

    def _hear(self, sound: bytes, now: float) -> None:
        if block := self._echoes.hear(np.frombuffer(sound, "<i2") / np.float32(32_768), now):
            self._on_block(block)
            if self._silence.observe(block.samples, block.played) == "dead":
                self._health.fail("devices", STALLED)
            else:
                self._health.clear("devices")

    def _idle(self) -> None:
        self._loudspeaker.fell_idle(self.now())

    def _wake(self) -> None:
        self._echoes.restart()
        if self._resting:
            self._woken = self.now()
            self._on_wake()
