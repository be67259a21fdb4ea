"""The table screen's web server, which runs in the game's own loop."""

import asyncio
import errno
import logging
import os
from collections.abc import Callable, Sequence
from dataclasses import replace

import msgspec
from aiohttp import web

from voicegm.core.errors import UserError
from voicegm.core.events import Event, Watched
from voicegm.core.view import TableView
from voicegm.screen import messages
from voicegm.screen.certificate import Certificate, kept_certificate
from voicegm.screen.countdown import Countdown
from voicegm.screen.files import SVG, Files, picture_response
from voicegm.screen.gallery import Gallery
from voicegm.screen.guards import Door, new_secret
from voicegm.screen.lan import lan_addresses, qr_svg
from voicegm.screen.lines import CLOSING_SECONDS, POST_BYTES, Line, RequestLine, SocketLine
from voicegm.screen.seats import Seats
from voicegm.screen.viewer import Viewer
from voicegm.store.disk import notices

LOOPBACK = "127.0.0.1"
MOST_VIEWERS = 16
RELOAD_SECONDS = 5.0
"""How long the last page may be gone before the host takes it that nobody can see."""
JOINING = "#join"
"""On a link, it opens the page at the choice of a seat."""

# aiohttp logs a traceback for each malformed request. With no handler, Python would print it over the game.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class Screen:
    """A display that shows the game to browsers, and posts what is done on them as events."""

    def __init__(
        self, post: Callable[[Event], None], port: int, lan: bool, certificate: Certificate | None = None
    ) -> None:
        self.lan_link: str | None = None
        """Once started with `lan`: the link for a tablet or TV."""
        self.secure_link: str | None = None
        """The same page over HTTPS, where it may use a microphone."""
        self.seats = Seats(post)
        self._post = post
        self._port = port
        self._lan = lan
        self._certificate = certificate
        self._door = Door(new_secret() if lan else "")
        self._gallery = Gallery()
        self._files = Files(self._gallery)
        self._countdown = Countdown()
        self._view = TableView("lobby")
        self._level = 0.0
        self._viewers: set[Viewer] = set()
        self._request_lines: dict[str, RequestLine] = {}
        self._watched = Watched(False)
        self._farewell: asyncio.TimerHandle | None = None
        self._runner = web.AppRunner(
            self._application(), access_log=None, logger=_log, shutdown_timeout=CLOSING_SECONDS
        )

    @property
    def join_link(self) -> str:
        """For a phone. It leads by way of the plain page, which explains the secure one's warning first."""
        trusted = self._certificate and self._certificate.own
        return f"{self.secure_link if trusted else self.lan_link}{JOINING}"

    async def start(self) -> str:
        """Returns the link to open on this machine."""
        addresses = lan_addresses() if self._lan else []
        if self._lan and not addresses:
            raise UserError("--lan needs a local network, and this machine is not connected to one.")
        await self._runner.setup()
        try:
            port = await self._serve(addresses, self._port)
        except (OSError, OverflowError) as error:
            await self._runner.cleanup()
            raise UserError(
                f"The screen cannot use port {self._port}: {_cause(error)}. Choose another with --port."
            ) from error
        if addresses:
            self.lan_link = f"http://{addresses[0]}:{port}{self._door.prefix}/"
            await self._serve_securely(addresses, port + 1)
        return f"http://{LOOPBACK}:{port}{self._door.prefix}/"

    async def close(self) -> None:
        for viewer in self._viewers:
            viewer.offer("gone", lambda: True)
        await asyncio.sleep(0)  # Lets the last view out.
        await asyncio.gather(*(viewer.line.close() for viewer in self._viewers))
        await self._runner.cleanup()
        self.seats.close()
        if self._farewell:
            self._farewell.cancel()

    def show(self, view: TableView) -> None:
        before, self._view = self._view, view
        self._countdown.tell(view.clock)
        for viewer in self._viewers:
            viewer.offer("view", self._public_view)
        if view.players != before.players:
            self.seats.follow(view.players)
            self._seats_changed()

    def level(self, level: float) -> None:
        level = round(level, 2)
        if level != self._level:
            self._level = level
            for viewer in self._viewers:
                viewer.offer("level", lambda: level)

    async def _serve(
        self, addresses: Sequence[str], port: int, certificate: Certificate | None = None
    ) -> int:
        context, names = (certificate.context, certificate.names) if certificate else (None, ())
        for address in dict.fromkeys([LOOPBACK, *addresses]):
            await web.TCPSite(self._runner, address, port, ssl_context=context).start()
            port = self._runner.addresses[-1][1]
        for name in ("localhost", LOOPBACK, *addresses, *names):
            self._door.answer_to(name, port)
        return port

    async def _serve_securely(self, addresses: Sequence[str], port: int) -> None:
        """On the next port if it is free, since a browser remembers its warning by address and port."""
        try:
            certificate = self._certificate or kept_certificate([*addresses, LOOPBACK])
        except UserError as error:
            notices.warning("%s So other devices can show the game, but cannot be microphones.", error)
            return
        try:
            port = await self._serve(addresses, port, certificate)
        except (OSError, OverflowError):
            port = await self._serve(addresses, 0, certificate)
        self.secure_link = f"https://{(*certificate.names, *addresses)[0]}:{port}{self._door.prefix}/"

    def _application(self) -> web.Application:
        app = web.Application(middlewares=[self._door.check], client_max_size=POST_BYTES)
        app.on_response_prepare.append(self._door.add_headers)
        prefix = self._door.prefix
        if prefix:
            app.router.add_get(prefix, self._add_slash)
            app.router.add_get(prefix + "/link.svg", self._qr_code)
        app.router.add_get(prefix + "/live", self._connect_socket)
        app.router.add_post(prefix + "/live/{id}", self._connect_requests)
        app.router.add_post(prefix + "/live/{id}/messages", self._deliver)
        app.router.add_get(prefix + "/pictures/{id}", self._files.picture)
        app.router.add_get(prefix + "/faces/{face}", self._files.face)
        app.router.add_get(prefix + "/{name:.*}", self._files.page)
        return app

    async def _add_slash(self, _: web.Request) -> web.Response:
        raise web.HTTPFound(self._door.prefix + "/")

    async def _qr_code(self, _: web.Request) -> web.Response:
        return picture_response(qr_svg(self.join_link), SVG)

    async def _connect_socket(self, request: web.Request) -> web.StreamResponse:
        return await self._attend(SocketLine(request))

    async def _connect_requests(self, request: web.Request) -> web.StreamResponse:
        """The page makes up the id, at random."""
        id, line = request.match_info["id"], RequestLine(request)
        if self._request_lines.setdefault(id, line) is not line:
            raise web.HTTPConflict
        try:
            return await self._attend(line)
        finally:
            del self._request_lines[id]

    async def _deliver(self, request: web.Request) -> web.Response:
        line = self._request_lines.get(request.match_info["id"])
        if line is None:
            raise web.HTTPNotFound
        line.deliver(await request.read())
        return web.Response(status=204)

    async def _attend(self, line: Line) -> web.StreamResponse:
        if len(self._viewers) >= MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text=f"{MOST_VIEWERS} screens are connected already.")
        viewer = Viewer(line, self._receive)
        self._viewers.add(viewer)
        try:
            await line.accept()
            viewer.offer("site", self._site)
            viewer.offer("view", self._public_view)
            self._seats_changed()
            await viewer.attend()
        finally:
            self._viewers.discard(viewer)
            self.seats.leave(viewer)
            self._seats_changed()
        return line.response

    def _receive(self, viewer: Viewer, message: messages.Message) -> None:
        match message:
            case messages.Join():
                self.seats.join(viewer, message)
                self._seats_changed()
            case messages.Sound() | messages.Played():
                self.seats.carry(viewer, message)
            case messages.Type() | messages.Press() | messages.Arrange():
                seat = self.seats.player_at(viewer)
                self._post(messages.event_for(message, self._view.players, seat, viewer.clock))

    def _seats_changed(self) -> None:
        for viewer in self._viewers:
            viewer.offer("seats", self.seats.summary)
        if self._viewers:
            # Where a page is to be the microphone, any of them may be that one.
            listening = self.seats.hearing and (
                self.seats.hearing.table or all(viewer.has_role for viewer in self._viewers)
            )
            self._set_watched(Watched(True, bool(listening)))
        elif not self._farewell:
            loop = asyncio.get_running_loop()
            self._farewell = loop.call_later(RELOAD_SECONDS, self._set_watched, Watched(False))

    def _set_watched(self, watched: Watched) -> None:
        if self._farewell:
            self._farewell.cancel()
            self._farewell = None
        if watched != self._watched:
            self._watched = watched
            self._post(watched)

    def _site(self) -> object:
        hearing = self.seats.hearing
        return {
            "link": self.lan_link,
            "secure": self.secure_link,
            "warns": not (self._certificate and self._certificate.own),
            "boards": self._files.boards(),
            "hears": hearing and ("table" if hearing.table else "phones"),
        }

    def _public_view(self) -> object:
        return self._gallery.disguise(msgspec.to_builtins(replace(self._view, clock=self._countdown.read())))


def _cause(error: OSError | OverflowError) -> str:
    if isinstance(error, OverflowError):
        return "ports run from 1 to 65535"
    if error.errno == errno.EADDRINUSE:
        return "another program is using it"
    return os.strerror(error.errno).lower() if error.errno else str(error)
