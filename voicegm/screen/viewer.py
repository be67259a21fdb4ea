"""One connected page. The game never waits for it: when it can take more, it gets the newest of all."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Callable, Mapping

import msgspec
from aiohttp import WSCloseCode

from voicegm.screen import messages
from voicegm.screen.lines import Line
from voicegm.screen.messages import Allowance, Message, Pong, Refused
from voicegm.screen.page_clock import PageClock

PING_SECONDS = 0.25
IDLE_PING_SECONDS = 2.0
"""For a page that is only a screen. It is how the page knows that its network is still there."""
SILENT_SECONDS = 4.0
"""A page with a role that sends nothing for this long has been locked, or has lost its network."""
ORDERS_WAITING = 16


class Viewer:
    def __init__(self, line: Line, receive: "Callable[[Viewer, Message], None]") -> None:
        self.line = line
        self.clock = PageClock()
        self.token = ""
        """Names its browser and its tab, so that it is known again after a lost connection."""
        self.asked: str | None = None
        """The player that the page last said it was, as it spelt the name."""
        self.has_role = False
        """Only a page that listens or has a seat needs its clock read, and its loss noticed quickly."""
        self._receive = receive
        self._loop = asyncio.get_running_loop()
        self._waiting: dict[str, Callable[[], object]] = {}
        self._orders: deque[Mapping[str, object]] = deque(maxlen=ORDERS_WAITING)
        self._news = asyncio.Event()
        self._heard_from = time.perf_counter()

    def offer(self, kind: str, content: Callable[[], object]) -> None:
        """Replaces any unsent message of this kind. `content` is called when it is about to be sent."""
        self._waiting[kind] = content
        self._news.set()

    def order(self, order: Mapping[str, object]) -> None:
        """From any thread. Orders arrive in turn, and none replaces another."""
        self._orders.append(order)
        with contextlib.suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self.offer, "orders", self._take_orders)

    async def attend(self) -> None:
        """Returns when the page has gone."""
        tasks = [asyncio.create_task(job) for job in (self._send(), self._ping(), self._listen())]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await self.line.close()

    def _take_orders(self) -> object:
        return [self._orders.popleft() for _ in range(len(self._orders))]

    async def _send(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                await self._news.wait()
                self._news.clear()
                waiting, self._waiting = self._waiting, {}
                await self.line.send(msgspec.json.encode({kind: each() for kind, each in waiting.items()}))

    async def _ping(self) -> None:
        # Counted in pings and not in seconds, so that a stall of our own loop loses nobody.
        unanswered, sent = 0, time.perf_counter()
        while unanswered * PING_SECONDS < SILENT_SECONDS:
            await asyncio.sleep(PING_SECONDS)
            unanswered = unanswered + 1 if self.has_role and self._heard_from < sent else 0
            if self.has_role or time.perf_counter() - sent > IDLE_PING_SECONDS:
                sent = time.perf_counter()
                self.offer("ping", time.perf_counter)

    async def _listen(self) -> None:
        actions = Allowance(time.perf_counter(), messages.MESSAGES_PER_SECOND, messages.MESSAGE_BURST)
        sound = Allowance(time.perf_counter(), messages.SOUND_PER_SECOND, messages.SOUND_BURST)
        async for text in self.line.messages():
            self._heard_from = now = time.perf_counter()
            message = messages.decode(text)
            if not (sound if isinstance(message, messages.STREAMED) else actions).spend(now):
                await self.line.close(WSCloseCode.POLICY_VIOLATION)
                return
            try:
                self._handle(message, now)
            except Refused as refusal:
                self.offer("refused", refusal.__str__)

    def _handle(self, message: Message | None, now: float) -> None:
        if message is None:
            raise Refused("The game could not read that, or it was too long.")
        if not isinstance(message, Pong):
            self._receive(self, message)
        elif 0 <= now - message.ping < SILENT_SECONDS:
            self.clock.observe(message.ping, message.time, now)
