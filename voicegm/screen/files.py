"""What the server hands out over plain HTTP: the page's own files, and pictures."""

import asyncio
from pathlib import Path
from typing import get_args

from aiohttp import web

from voicegm.core.errors import UserError
from voicegm.games.whatwhat.view import Face
from voicegm.screen.gallery import Gallery
from voicegm.screen.guards import PICTURE_POLICY

PAGE = Path(__file__).parent / "page"
SVG = "image/svg+xml"
FACES: dict[str, Face] = {face: face for face in get_args(Face)}
# Not left to `mimetypes`: on Windows the registry can call a script plain text, and browsers then refuse it.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": SVG,
    ".woff2": "font/woff2",
}


class Files:
    def __init__(self, gallery: Gallery) -> None:
        self._gallery = gallery
        self._page = {
            path.relative_to(PAGE).as_posix(): path for path in PAGE.rglob("*") if path.suffix in TYPES
        }

    def boards(self) -> list[str]:
        """The games that have a board module of their own."""
        return sorted(path.stem for path in self._page.values() if path.match("page/boards/*.js"))

    async def page(self, request: web.Request) -> web.FileResponse:
        path = self._page.get(request.match_info["name"] or "index.html")
        if path is None:
            raise web.HTTPNotFound
        return web.FileResponse(path, headers={"Content-Type": TYPES[path.suffix]})

    async def picture(self, request: web.Request) -> web.Response:
        reference = self._gallery.reference(request.match_info["id"])
        if reference is None:
            raise web.HTTPNotFound
        try:
            return picture_response(*await asyncio.to_thread(_draw_card, reference))
        except (UserError, OSError) as error:  # The page shows the card's description instead.
            raise web.HTTPNotFound from error

    async def face(self, request: web.Request) -> web.Response:
        face = FACES.get(request.match_info["face"])
        if face is None:
            raise web.HTTPNotFound
        return picture_response(await asyncio.to_thread(_draw_face, face), SVG)


def picture_response(body: bytes, mime: str) -> web.Response:
    headers = {"Content-Security-Policy": PICTURE_POLICY, "Cache-Control": "private, max-age=3600"}
    return web.Response(body=body, content_type=mime, headers=headers)


def _draw_card(reference: str) -> tuple[bytes, str]:
    from voicegm.cards import pictures

    return pictures.picture(reference)


def _draw_face(face: Face) -> bytes:
    from voicegm.cards import pictures

    return pictures.face_svg(face)
