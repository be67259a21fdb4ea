"""The one loop: it waits for the next event or the host's alarm, whichever comes first."""

import asyncio
import contextlib
from collections.abc import Callable
from functools import partial

from voicegm.core.events import Event, Tick
from voicegm.runtime.session import Session

_SOON = 0.001


class Loop:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._loop = asyncio.get_running_loop()
        self._jobs: asyncio.Queue[Callable[[], None]] = asyncio.Queue()

    def call(self, job: Callable[[], None]) -> None:
        """Any thread may call this. A job waits until the loop runs, and is dropped once it has ended."""
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._jobs.put_nowait, job)

    def post(self, event: Event) -> None:
        self.call(partial(self._session.handle, event))

    async def run(self, *, ticking: bool) -> None:
        session = self._session
        while not session.over:
            due = session.alarm() if ticking else None
            try:
                async with asyncio.timeout(None if due is None else max(due - session.clock(), _SOON)):
                    job = await self._jobs.get()
            except TimeoutError:
                session.handle(Tick())
            else:
                job()
                await asyncio.sleep(0)  # A long queue must not starve the screen's server.
