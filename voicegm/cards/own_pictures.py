"""Checks the picture files that a deck names."""

import io
import unicodedata
import warnings
from functools import cache, partial
from pathlib import Path

from voicegm.core.errors import UserError
from voicegm.store.text import read_limited

MAX_PICTURE_BYTES = 20_000_000
MAX_PIXELS = 64_000_000
_RASTER_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_KINDS = "PNG, JPEG, GIF, WebP or SVG"
_SMALLEST_DECODE = (64, 64)


def picture_reference(folder: Path, written: str) -> str:
    """What `Card.picture` holds for a file. Raises UserError if the file is bad."""
    if "://" in written:
        raise UserError(f'the picture "{written}" is a web address. Save it in the deck\'s folder')
    inside = folder.resolve()
    try:
        # Strictly, as otherwise a loop of links leaves the links after it unresolved.
        path = (inside / written.strip('"').replace("\\", "/")).resolve(strict=True)
    except (OSError, RuntimeError) as error:
        raise UserError(f'the picture "{written}" was not found in {inside}') from error
    if not path.is_relative_to(inside):
        raise UserError(f'the picture "{written}" is outside the deck\'s folder. Copy it there')
    data = read_limited(path, MAX_PICTURE_BYTES)
    if fault := _svg_fault(data) if path.suffix.lower() == ".svg" else _raster_fault(data):
        raise UserError(f'the picture "{written}" {fault}')
    return f"file:{path}"


class Pictures:
    """Those in one deck's folder."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._listing = folder, cache(_list_folder)
        self.reference = cache(partial(picture_reference, folder))

    def as_on_disk(self, written: str) -> str:
        """The name as the folder spells it. Windows and Macs ignore case, and a deck must play elsewhere."""
        found: list[str] = []
        for part in written.strip('"').replace("\\", "/").split("/"):
            if part in ("", ".."):
                return written
            try:
                alike = self._listing(self._folder.joinpath(*found)).get(_caseless(part), [])
            except (OSError, ValueError):
                return written
            found.append(alike[0] if len(alike) == 1 else part)
        return "/".join(found)


def _list_folder(folder: Path) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in folder.iterdir():
        found.setdefault(_caseless(path.name), []).append(path.name)
    return found


def _caseless(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _raster_fault(data: bytes) -> str:
    from PIL import Image, UnidentifiedImageError

    too_large = f"has more than the limit of {MAX_PIXELS // 1_000_000} million pixels"
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_RASTER_FORMATS) as image,
        ):
            if image.width * image.height > MAX_PIXELS:
                return too_large
            if image.format == "PNG":
                image.verify()
            else:
                image.draft(None, _SMALLEST_DECODE)
                image.load()
    except Image.DecompressionBombError:
        return too_large
    except UnidentifiedImageError:
        return f"is not a {_KINDS} file"
    except (OSError, SyntaxError, ValueError, IndexError):
        return "is damaged or cut short"
    return ""


def _svg_fault(data: bytes) -> str:
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root = ElementTree.fromstring(data)
    except DefusedXmlException:
        return "defines XML entities. Export it as plain SVG or PNG"
    except (ElementTree.ParseError, LookupError, ValueError):
        return "is damaged, or is not an SVG file"
    if _local(root.tag) != "svg":
        return "is not an SVG file"
    for element in root.iter():
        for name, value in element.attrib.items():
            is_link = _local(name) == "href" and _local(element.tag) != "a"
            if is_link and not value.strip().startswith(("#", "data:image/")):
                return "refers to another file. Embed that image, or export the picture as PNG"
    return ""


def _local(name: str) -> str:
    return name.rpartition("}")[2]
