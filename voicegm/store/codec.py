"""JSON for the stored formats."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path

import msgspec

from voicegm.store.disk import require_known_version

DAMAGE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
"""What decoding a damaged file can raise."""


@dataclass(frozen=True)
class _Versioned:
    version: int


def encode(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_plain)


def check_version(path: Path, data: bytes, supported: int) -> None:
    """Raises UserError for a later format, whatever else it holds, and one of DAMAGE for damage."""
    require_known_version(path, msgspec.json.decode(data, type=_Versioned).version, supported)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Real):  # One of numpy's.
        return int(value) if isinstance(value, Integral) else float(value)
    raise NotImplementedError(f"{type(value).__name__} cannot be stored")
