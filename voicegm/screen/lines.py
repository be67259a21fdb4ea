"""The two ways in which a page and the server exchange messages: a WebSocket, or plain requests.

Some browsers refuse a socket to a certificate that they have accepted for the page.
"""

import asyncio
import contextlib
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator

from aiohttp import WSCloseCode, WSMsgType, web

from voicegm.screen.messages import MESSAGE_BYTES

HEARTBEAT_SECONDS = 10.0
CLOSING_SECONDS = 0.5
POST_BYTES = 32 * MESSAGE_BYTES
POSTS_WAITING = 4


class Line(ABC):
    response: web.StreamResponse

    def __init__(self, request: web.Request) -> None:
        self.host = request.url.host
        """The name or address by which the page reached us."""
        self._request = request

    async def accept(self) -> None:
        await self.response.prepare(self._request)

    @abstractmethod
    async def send(self, message: bytes) -> None: ...

    @abstractmethod
    def messages(self) -> AsyncIterator[str]:
        """Ends when the page has gone."""

    async def close(self, code: WSCloseCode = WSCloseCode.GOING_AWAY) -> None:
        transport = self._request.transport
        if transport is not None and transport.get_write_buffer_size():
            transport.abort()  # A polite close would wait for ever for a dead page to read.


class SocketLine(Line):
    response: web.WebSocketResponse

    def __init__(self, request: web.Request) -> None:
        super().__init__(request)
        # No compression: it would let a small message unpack into a large one.
        self.response = web.WebSocketResponse(
            heartbeat=HEARTBEAT_SECONDS, timeout=CLOSING_SECONDS, max_msg_size=MESSAGE_BYTES, compress=False
        )

    async def send(self, message: bytes) -> None:
        await self.response.send_frame(message, WSMsgType.TEXT)

    async def messages(self) -> AsyncIterator[str]:
        async for message in self.response:
            if message.type is WSMsgType.TEXT:
                yield message.data
            else:
                await self.close(WSCloseCode.UNSUPPORTED_DATA)

    async def close(self, code: WSCloseCode = WSCloseCode.GOING_AWAY) -> None:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.response.close(code=code, drain=False), CLOSING_SECONDS)
        await super().close()


class RequestLine(Line):
    """One endless response down, and many posts up. Each holds a message to a line."""

    def __init__(self, request: web.Request) -> None:
        super().__init__(request)
        self.response = web.StreamResponse(headers={"Content-Type": "application/x-ndjson"})
        self._posts: asyncio.Queue[bytes] = asyncio.Queue(POSTS_WAITING)
        self._open = True

    def deliver(self, post: bytes) -> None:
        try:
            self._posts.put_nowait(post)
        except asyncio.QueueFull:
            self._open = False

    async def send(self, message: bytes) -> None:
        await self.response.write(message + b"\n")

    async def messages(self) -> AsyncIterator[str]:
        while self._open:
            try:  # An idle page posts nothing, as a heartbeat, several times in this long.
                post = await asyncio.wait_for(self._posts.get(), HEARTBEAT_SECONDS)
            except TimeoutError:
                return
            for message in post.splitlines():
                self._open = self._open and len(message) <= MESSAGE_BYTES
                if self._open:
                    yield message.decode(errors="replace")

    async def close(self, code: WSCloseCode = WSCloseCode.GOING_AWAY) -> None:
        self._open = False
        self.deliver(b"")
        await super().close()
