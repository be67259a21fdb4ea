"""Turns a card's picture reference into an image, and draws the faces of the die."""

from pathlib import Path

from voicegm.cards.own_pictures import MAX_PICTURE_BYTES, picture_reference
from voicegm.cards.scenes.rules import check
from voicegm.cards.scenes.scene import SceneError, parse
from voicegm.cards.scenes.shapes import document, shape
from voicegm.cards.scenes.stage import draw_scene
from voicegm.core.errors import UserError
from voicegm.games.whatwhat.view import RIGHT_FACES, Face
from voicegm.store.text import read_limited

SCENE_PREFIX = "scene:1:"
FILE_PREFIX = "file:"
SVG = "image/svg+xml"

_BADGE = 160
_SIGNATURES = {
    b"\x89PNG": "image/png",
    b"\xff\xd8\xff": "image/jpeg",
    b"GIF8": "image/gif",
    b"RIFF": "image/webp",
}


def picture(reference: str) -> tuple[bytes, str]:
    """The content and its MIME type."""
    if reference.startswith(SCENE_PREFIX):
        return _scene(reference.removeprefix(SCENE_PREFIX)), SVG
    if reference.startswith(FILE_PREFIX):
        return _file(Path(reference.removeprefix(FILE_PREFIX)))
    raise UserError(f"This version of voicegm cannot show the picture '{reference}'.")


def face_svg(face: Face) -> bytes:
    """Right faces are round and light, wrong ones spiky and dark, so colour is never the only sign."""
    badge = shape("right-badge" if face in RIGHT_FACES else "wrong-badge")
    symbol = shape(face).placed((_BADGE / 2, _BADGE / 2), 0.76, pivot=(64, 64))
    return document((badge + symbol).markup, _BADGE, _BADGE).encode()


def _scene(text: str) -> bytes:
    try:
        scene = parse(text)
        check(scene)
    except SceneError as error:
        raise UserError(f"The scene '{text}' cannot be drawn: {error}.") from error
    return draw_scene(scene).encode()


def _file(path: Path) -> tuple[bytes, str]:
    if not path.is_absolute():
        raise UserError(f"The picture '{path}' is not named by its whole path.")
    # It was checked when its deck was read, but a saved game can outlive the file.
    picture_reference(path.parent, path.name)
    data = read_limited(path, MAX_PICTURE_BYTES)
    return data, next((mime for start, mime in _SIGNATURES.items() if data.startswith(start)), SVG)
