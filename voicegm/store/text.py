"""Reads a file that a person wrote, in whichever encoding their editor or spreadsheet chose."""

import codecs
import re
import stat
import unicodedata
from pathlib import Path

from voicegm.core.errors import UserError
from voicegm.store.disk import cause

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_PROBE_BYTES = 4096
_END_OF_FILE = "\x1a\0"
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_LEGACY = ("cp1252", "mac_roman")
_LIKELY = frozenset("àáâãäåæçèéêëìíîïñòóôõöøùúûüßœ£€°")


def read_limited(path: Path, limit: int) -> bytes:
    """Refuses a file over `limit` bytes without reading it, and a pipe or device without waiting for it."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UserError(f"{path}: this is {'a folder, ' if path.is_dir() else ''}not a file")
        if status.st_size > limit:
            raise UserError(
                f"{path}: the file has {megabytes(status.st_size)}, and the limit is {megabytes(limit)}"
            )
        return path.read_bytes()
    except OSError as error:
        raise UserError(f"{path}: {cause(error).lower()}") from error


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB".replace(".0 ", " ")


def decode(path: Path, data: bytes) -> str:
    """The text, with plain newlines and no byte-order marks."""
    try:
        text = data.decode(wide) if (wide := _wide_encoding(data)) else _decode_narrow(data)
    except UnicodeError as error:
        raise UserError(f"{path}: the text is cut short or damaged. Save it again as UTF-8") from error
    text = text.rstrip(_END_OF_FILE).replace("\ufeff", "")
    if "\0" in text:
        raise UserError(f"{path}: this is not a text file")
    return unicodedata.normalize("NFC", re.sub(r"\r(?:\r?\n)?", "\n", text))


def _wide_encoding(data: bytes) -> str | None:
    if marked := next((name for mark, name in _MARKS if data.startswith(mark)), None):
        return marked
    probe = data[:_PROBE_BYTES]
    even, odd = probe[::2].count(0), probe[1::2].count(0)
    if max(even, odd) > len(probe) / 4 and min(even, odd) < len(probe) / 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_narrow(data: bytes) -> str:
    """UTF-8. A byte that is not comes from an old encoding: the whole file's, or that of a pasted line."""
    text = data.decode("utf-8", errors="surrogateescape")
    if not _STRAY_BYTE.search(text):
        return text
    legacy = max(
        _LEGACY, key=lambda encoding: _plausibility(data[:1_000_000].decode(encoding, errors="replace"))
    )
    table = {0xDC00 + byte: bytes([byte]).decode(legacy, errors="replace") for byte in range(0x80, 0x100)}
    return text.translate(table)


def _plausibility(text: str) -> int:
    """Any bytes fit both Windows' and old Macs' encoding, so count likely letters and punctuation."""
    letters = sum(character in _LIKELY for character in text)
    quotes = len(re.findall("\\w\u2019[stdlmrv]|\\s[\u201c\u2018\u2013\u2014]|\u201d\\W", text))
    return letters + 2 * quotes
