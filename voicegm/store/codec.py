"""JSON for the stored formats, with their version check and their checksums."""

import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Integral, Real
from pathlib import Path

import msgspec

from voicegm.store.disk import require_known_version

DAMAGE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
"""What decoding a damaged file can raise."""

_CHECKSUM = re.compile(rb',"checksum":"[0-9a-f]{8}"}$')


@dataclass(frozen=True)
class _Versioned:
    version: int


def encode(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_plain)


def check_version(path: Path, data: bytes, supported: int) -> None:
    """Raises UserError for a later format, whatever else it holds, and one of DAMAGE for damage."""
    require_known_version(path, msgspec.json.decode(data, type=_Versioned).version, supported)


def with_checksum(record: bytes) -> bytes:
    """A JSON object with one more field, which holds the CRC-32 of the object as it was."""
    return b'%b,"checksum":"%08x"}' % (record[:-1], zlib.crc32(record))


def passes_checksum(line: bytes) -> bool:
    return line == with_checksum(_CHECKSUM.sub(b"}", line))


def fails_checksum(line: bytes) -> bool:
    """Earlier releases wrote no checksums, and none of their lines ends in a string."""
    return line.endswith(b'"}') and not passes_checksum(line)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Real):  # numpy's numbers are not Python's own.
        return int(value) if isinstance(value, Integral) else float(value)
    raise NotImplementedError(f"{type(value).__name__} cannot be stored")
