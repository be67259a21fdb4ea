"""Reads a file that a person wrote, in whichever encoding their editor or spreadsheet chose."""

import re
import stat
import unicodedata
from pathlib import Path

from voicegm.core.errors import UserError
from voicegm.store.disk import cause, notices

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
_END_OF_FILE = "\x1a\0"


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
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise UserError(f"{path}: this is not a text file")
    try:
        text = data.decode(encoding).rstrip(_END_OF_FILE).replace("\ufeff", "")
    except UnicodeError as error:
        raise UserError(f"{path}: the text is cut short or damaged. Save it again as UTF-8") from error
    if not (text.isascii() or encoding.lower().startswith("utf")):
        notices.warning(
            "%s is not UTF-8, so I read it as %s. If a letter is wrong, save it as UTF-8.", path, encoding
        )
    return unicodedata.normalize("NFC", re.sub(r"\r(?:\r?\n)?", "\n", text))
