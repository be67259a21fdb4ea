"""The quiz editor's requests. Each reply goes only to the page that asked, so no other page sees answers."""

import asyncio
from collections.abc import Callable
from typing import assert_never

import msgspec
from aiohttp import web

from voicegm.cards import library
from voicegm.core.errors import UserError
from voicegm.core.events import Event, QuizzesChanged
from voicegm.core.view import Stage
from voicegm.screen.messages import Text

REQUEST_BYTES = 2 * library.MAX_UPLOAD_BYTES
"""Leaves room for the largest file in base64, and for its rows as JSON."""


class _EditorMessage(msgspec.Struct, forbid_unknown_fields=True, tag=str.lower):
    pass


class Upload(_EditorMessage):
    filename: Text
    data: bytes


class Paste(_EditorMessage):
    text: str


class Check(_EditorMessage):
    rows: tuple[library.QuizRow, ...]


class Open(_EditorMessage):
    name: Text


class Save(_EditorMessage):
    name: Text
    rows: tuple[library.QuizRow, ...]
    replace: bool = False


class Delete(_EditorMessage):
    name: Text


Request = Upload | Paste | Check | Open | Save | Delete
_DECODER = msgspec.json.Decoder(Request)


class Quizzes:
    def __init__(self, post: Callable[[Event], None], stage: Callable[[], Stage]) -> None:
        self._post = post
        self._stage = stage
        # Requests take turns, so that two pages cannot both find a name free, or fill the memory with files.
        self._turn = asyncio.Lock()

    async def handle(self, http: web.Request) -> web.Response:
        """A refusal is plain text that the page shows. Status 409 means that the user must be asked first."""
        try:
            request: Request = _DECODER.decode(await http.clone(client_max_size=REQUEST_BYTES).read())
        except web.HTTPRequestEntityTooLarge:
            return web.Response(status=413, text="That is more than the page can take at once.")
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return web.Response(status=400, text="The game could not read that, or it was too long.")
        if isinstance(request, Open | Delete) and self._stage() in ("playing", "paused"):
            return web.Response(status=403, text="A saved quiz stays closed while a game is on.")
        try:
            async with self._turn:
                reply = await asyncio.to_thread(_carry_out, request)
        except UserError as error:
            return web.Response(status=409 if isinstance(error, library.QuizExists) else 422, text=str(error))
        if isinstance(request, Save | Delete):
            self._post(QuizzesChanged())
        return web.Response(body=msgspec.json.encode(reply), content_type="application/json")


def _carry_out(request: Request) -> library.Preview | str:
    match request:
        case Upload(filename, data):
            return library.preview_file(filename, data)
        case Paste(text):
            return library.preview_text(text)
        case Check(rows):
            return library.preview_rows(rows)
        case Open(name):
            return library.preview_saved(name)
        case Save(name, rows, replace):
            return library.save(name, rows, replace=replace)
        case Delete(name):
            library.delete(name)
            return name
        case _:
            assert_never(request)
