"""The secret in the `--lan` link. It is kept, so that a phone's page still works after a restart."""

import contextlib
import secrets
from pathlib import Path
from typing import Annotated

import msgspec

from voicegm.core.errors import UserError
from voicegm.store.disk import cause, notices, require_known_version, write_atomically
from voicegm.store.paths import data_dir

VERSION = 1
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # It may be typed with a TV's remote, so no two look alike.
LENGTH = 14


class _Versioned(msgspec.Struct):
    version: int


class _Link(_Versioned):
    secret: Annotated[str, msgspec.Meta(pattern=rf"\A[{ALPHABET}]{{{LENGTH}}}\Z")]


def link_path() -> Path:
    return data_dir() / "link.json"


def kept_secret() -> str:
    """A missing or damaged file gives a new secret."""
    path = link_path()
    with contextlib.suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
        stored = path.read_bytes()
        require_known_version(path, msgspec.json.decode(stored, type=_Versioned).version, VERSION)
        return msgspec.json.decode(stored, type=_Link).secret
    secret = "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))
    try:
        write_atomically(path, msgspec.json.encode(_Link(VERSION, secret)))
    except OSError as error:
        notices.warning(
            "Cannot keep the link in %s: %s. It will change at the next start.", path, cause(error)
        )
    return secret


def forget_link() -> None:
    try:
        link_path().unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot renew the link in {link_path()}: {cause(error).lower()}.") from error
