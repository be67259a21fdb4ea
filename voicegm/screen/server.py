"""The table screen's web server, which runs in the game's own loop."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import msgspec
from aiohttp import web

from voicegm.core.errors import UserError
from voicegm.core.events import Event, Watched
from voicegm.core.view import TableView
from voicegm.screen import messages
from voicegm.screen.certificate import Certificate
from voicegm.screen.countdown import Countdown
from voicegm.screen.files import SVG, Files, picture_response
from voicegm.screen.gallery import Gallery
from voicegm.screen.guards import Door
from voicegm.screen.lan import qr_svg
from voicegm.screen.lines import CLOSING_SECONDS, POST_BYTES, Line, RequestLine, SocketLine
from voicegm.screen.link import kept_secret
from voicegm.screen.network import LOOPBACK, Network
from voicegm.screen.quizzes import Quizzes
from voicegm.screen.seats import Seats
from voicegm.screen.viewer import Viewer

MOST_VIEWERS = 16
RELOAD_SECONDS = 5.0
"""How long the last page may be gone before the host takes it that nobody can see."""

# aiohttp logs a traceback for each malformed request. With no handler, Python would print it over the game.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class Screen:
    """A display that shows the game to browsers, and posts what is done on them as events."""

    def __init__(
        self,
        post: Callable[[Event], None],
        port: int,
        lan: bool,
        certificate: Certificate | None = None,
        announce: Callable[[Network], None] = lambda _: None,
    ) -> None:
        """`announce` is called when the links change after the start, or there is advice about them."""
        self.seats = Seats(post, self._seats_changed)
        self._post = post
        self._port = port
        self._lan = lan
        self._announce = announce
        self._door = Door(kept_secret() if lan else "")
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
        self.network = Network(self._runner, self._door, certificate, self._network_changed)

    async def start(self) -> str:
        """Returns the link to open on this machine."""
        await self._runner.setup()
        try:
            await self.network.start(self._port, self._lan)
        except UserError:
            await self._runner.cleanup()
            raise
        return self.network.link(LOOPBACK)

    async def close(self) -> None:
        self.network.close()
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
        if not before.games:  # The microphones are set up while the host starts.
            self._offer_site()
        for viewer in self._viewers:
            viewer.offer("view", self._public_view)
        self.seats.follow(view)

    def level(self, level: float) -> None:
        level = round(level, 2)
        if level != self._level:
            self._level = level
            for viewer in self._viewers:
                viewer.offer("level", lambda: level)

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
        app.router.add_post(prefix + "/quizzes", Quizzes(self._post, lambda: self._view.stage).handle)
        app.router.add_get(prefix + "/pictures/{id}", self._files.picture)
        app.router.add_get(prefix + "/faces/{face}", self._files.face)
        app.router.add_get(prefix + "/{name:.*}", self._files.page)
        return app

    async def _add_slash(self, _: web.Request) -> web.Response:
        raise web.HTTPFound(self._door.prefix + "/")

    async def _qr_code(self, _: web.Request) -> web.Response:
        return picture_response(qr_svg(self.network.join_link), SVG)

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
            self._offer_site()
            viewer.offer("view", self._public_view)
            self._seats_changed()
            await viewer.attend()
        finally:
            self._viewers.discard(viewer)
            self.seats.leave(viewer)
        return line.response

    def _receive(self, viewer: Viewer, message: messages.Message) -> None:
        match message:
            case messages.Join():
                self.seats.join(viewer, message)
            case messages.Sound() | messages.Played():
                self.seats.carry(viewer, message)
            case messages.Type() | messages.Press() | messages.Arrange():
                self._act(viewer, message)

    def _act(self, viewer: Viewer, message: messages.Type | messages.Press | messages.Arrange) -> None:
        if not self._view.games:  # The host would get it whenever it started, long after the tap.
            raise messages.Refused("The game has not started yet.")
        seat = self.seats.player_at(viewer)
        player = None if seat or isinstance(message, messages.Arrange) else message.player
        if player and self.seats.has_phone(player):
            raise messages.Refused(f"{player} has a phone, and only that phone can act as {player}.")
        self._post(messages.event_for(message, self._view.players, seat, viewer.clock))
        if isinstance(message, messages.Type):
            viewer.offer("received", lambda: message.id)

    def _network_changed(self) -> None:
        self._offer_site()
        self._announce(self.network)

    def _offer_site(self) -> None:
        for viewer in self._viewers:
            viewer.offer("site", partial(self._site, viewer))

    def _seats_changed(self) -> None:
        for viewer in self._viewers:
            viewer.offer("seats", partial(self.seats.summary, viewer))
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

    def _site(self, viewer: Viewer) -> object:
        hearing, network = self.seats.hearing, self.network
        return {
            "link": next(iter(network.links), None),
            "others": network.links[1:],
            "secure": network.secure_link(viewer.line.host),
            "warns": not network.trusted,
            "advice": "" if self._door.visited else network.advice,
            "boards": self._files.boards(),
            "hears": hearing and ("table" if hearing.table else "phones"),
        }

    def _public_view(self) -> object:
        return self._gallery.disguise(msgspec.to_builtins(replace(self._view, clock=self._countdown.read())))
