"""The table screen's web server, which runs in the game's own loop."""

import asyncio
import errno
import logging
import os
from collections.abc import Callable
from dataclasses import replace

import msgspec
from aiohttp import web

from voicegm.core.errors import UserError
from voicegm.core.events import Event, Watched
from voicegm.core.view import TableView
from voicegm.screen import messages
from voicegm.screen.countdown import Countdown
from voicegm.screen.files import SVG, Files, picture_response
from voicegm.screen.gallery import Gallery
from voicegm.screen.guards import Door, new_secret
from voicegm.screen.lan import lan_addresses, qr_svg
from voicegm.screen.viewer import CLOSING_SECONDS, Viewer

LOOPBACK = "127.0.0.1"
MOST_VIEWERS = 16
RELOAD_SECONDS = 5.0
"""How long the last page may be gone before the host takes it that nobody can see."""

# aiohttp logs a traceback for each malformed request. With no handler, Python would print it over the game.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class Screen:
    """A display that shows the game to browsers, and posts what is done on them as events."""

    def __init__(self, post: Callable[[Event], None], port: int, lan: bool) -> None:
        self.lan_link: str | None = None
        """Once started with `lan`: the link for a tablet or TV."""
        self._post = post
        self._port = port
        self._lan = lan
        self._door = Door(new_secret() if lan else "")
        self._gallery = Gallery()
        self._files = Files(self._gallery)
        self._countdown = Countdown()
        self._view = TableView("lobby")
        self._level = 0.0
        self._viewers: set[Viewer] = set()
        self._watched = False
        self._farewell: asyncio.TimerHandle | None = None
        self._runner = web.AppRunner(
            self._application(), access_log=None, logger=_log, shutdown_timeout=CLOSING_SECONDS
        )

    async def start(self) -> str:
        """Returns the link to open on this machine."""
        addresses = lan_addresses() if self._lan else []
        if self._lan and not addresses:
            raise UserError("--lan needs a local network, and this machine is not connected to one.")
        await self._runner.setup()
        try:
            for address in dict.fromkeys([LOOPBACK, *addresses]):
                await web.TCPSite(self._runner, address, self._port).start()
                self._port = self._runner.addresses[0][1]
        except (OSError, OverflowError) as error:
            await self._runner.cleanup()
            raise UserError(
                f"The screen cannot use port {self._port}: {_cause(error)}. Choose another with --port."
            ) from error
        for name in ("localhost", LOOPBACK, *addresses):
            self._door.answer_to(name, self._port)
        if addresses:
            self.lan_link = self._link(addresses[0])
        return self._link(LOOPBACK)

    async def close(self) -> None:
        await asyncio.sleep(0)  # Lets the last view out.
        await asyncio.gather(*(viewer.close() for viewer in self._viewers))
        await self._runner.cleanup()
        if self._farewell:
            self._farewell.cancel()

    def show(self, view: TableView) -> None:
        self._view = view
        self._countdown.tell(view.clock)
        for viewer in self._viewers:
            viewer.offer("view", self._public_view)

    def level(self, level: float) -> None:
        level = round(level, 2)
        if level != self._level:
            self._level = level
            for viewer in self._viewers:
                viewer.offer("level", lambda: level)

    def _link(self, address: str) -> str:
        return f"http://{address}:{self._port}{self._door.prefix}/"

    def _application(self) -> web.Application:
        app = web.Application(middlewares=[self._door.check], client_max_size=messages.MESSAGE_BYTES)
        app.on_response_prepare.append(self._door.add_headers)
        prefix = self._door.prefix
        if prefix:
            app.router.add_get(prefix, self._add_slash)
            app.router.add_get(prefix + "/link.svg", self._qr_code)
        app.router.add_get(prefix + "/live", self._connect)
        app.router.add_get(prefix + "/pictures/{id}", self._files.picture)
        app.router.add_get(prefix + "/faces/{face}", self._files.face)
        app.router.add_get(prefix + "/{name:.*}", self._files.page)
        return app

    async def _add_slash(self, _: web.Request) -> web.Response:
        raise web.HTTPFound(self._door.prefix + "/")

    async def _qr_code(self, _: web.Request) -> web.Response:
        return picture_response(qr_svg(self.lan_link or ""), SVG)

    async def _connect(self, request: web.Request) -> web.WebSocketResponse:
        if len(self._viewers) >= MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"{MOST_VIEWERS} screens are connected already.")
        viewer = Viewer(request, lambda message: self._post(messages.read(message, self._view.players)))
        self._viewers.add(viewer)
        try:
            response = await viewer.accept()
            viewer.offer("site", lambda: {"link": self.lan_link, "boards": self._files.boards()})
            viewer.offer("view", self._public_view)
            self._set_watched(True)
            await viewer.attend()
        finally:
            self._viewers.discard(viewer)
            if not self._viewers and not self._farewell:
                self._farewell = asyncio.get_running_loop().call_later(
                    RELOAD_SECONDS, self._set_watched, False
                )
        return response

    def _set_watched(self, watched: bool) -> None:
        if self._farewell:
            self._farewell.cancel()
            self._farewell = None
        if watched != self._watched:
            self._watched = watched
            self._post(Watched(watched))

    def _public_view(self) -> object:
        return self._gallery.disguise(msgspec.to_builtins(replace(self._view, clock=self._countdown.read())))


def _cause(error: OSError | OverflowError) -> str:
    if isinstance(error, OverflowError):
        return "ports run from 1 to 65535"
    if error.errno == errno.EADDRINUSE:
        return "another program is using it"
    return os.strerror(error.errno).lower() if error.errno else str(error)
