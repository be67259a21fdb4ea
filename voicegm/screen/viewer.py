"""One connected page. The game never waits for it: when it can take more, it gets the newest of all."""

import asyncio
import contextlib
import time
from collections.abc import Callable

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from voicegm.screen.messages import MESSAGE_BYTES, Allowance, Refused

HEARTBEAT_SECONDS = 10.0
CLOSING_SECONDS = 0.5


class Viewer:
    def __init__(self, request: web.Request, receive: Callable[[str], None]) -> None:
        self._request = request
        self._receive = receive
        # No compression: it would let a small message unpack into a large one.
        self._socket = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS, timeout=CLOSING_SECONDS, max_msg_size=MESSAGE_BYTES, compress=False
        )
        self._waiting: dict[str, Callable[[], object]] = {}
        self._news = asyncio.Event()

    def offer(self, kind: str, content: Callable[[], object]) -> None:
        """Replaces any unsent message of this kind. `content` is called when it is about to be sent."""
        self._waiting[kind] = content
        self._news.set()

    async def accept(self) -> web.WebSocketResponse:
        await self._socket.prepare(self._request)
        return self._socket

    async def attend(self) -> None:
        """Returns when the page has gone."""
        sender = asyncio.create_task(self._send())
        try:
            await self._listen()
        finally:
            sender.cancel()
            await self.close()

    async def close(self, code: WSCloseCode = WSCloseCode.GOING_AWAY) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._socket.close(code=code, drain=False), CLOSING_SECONDS)
        transport = self._request.transport
        if transport is not None and transport.get_write_buffer_size():
            transport.abort()  # A polite close would wait for ever for a dead page to read.

    async def _send(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                await self._news.wait()
                self._news.clear()
                waiting, self._waiting = self._waiting, {}
                message = {kind: content() for kind, content in waiting.items()}
                await self._socket.send_frame(msgspec.json.encode(message), WSMsgType.TEXT)

    async def _listen(self) -> None:
        allowance = Allowance(time.monotonic())
        async for message in self._socket:
            if not allowance.spend(time.monotonic()):
                await self.close(WSCloseCode.POLICY_VIOLATION)
            elif message.type is not WSMsgType.TEXT:
                await self.close(WSCloseCode.UNSUPPORTED_DATA)
            else:
                try:
                    self._receive(message.data)
                except Refused as refusal:
                    self.offer("refused", refusal.__str__)
