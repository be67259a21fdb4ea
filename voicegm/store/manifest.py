"""The list of models, read from `models/manifest.toml`."""

import functools
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from voicegm.core.resources import shipped


@dataclass(frozen=True)
class ModelFile:
    name: str
    size: int
    sha256: str
    urls: tuple[str, ...] = ()
    wheel: str = ""
    """The Python package that holds the file, where it has no address of its own."""

    def fault(self, path: Path, *, thorough: bool) -> str:
        """What is wrong with the copy at `path`; empty when nothing is. Only `thorough` reads it."""
        if not path.is_file():
            return "is missing"
        if (size := path.stat().st_size) != self.size:
            return f"is {'truncated' if size < self.size else 'damaged'} ({size:,} bytes, not {self.size:,})"
        if thorough and checksum(path) != self.sha256:
            return "is damaged (wrong checksum)"
        return ""


@dataclass(frozen=True)
class Model:
    title: str
    source: str
    licence: str
    files: tuple[ModelFile, ...]
    essential: bool = False
    """No spoken game is possible without it, so a failed download is tried again at every start."""

    @property
    def archived(self) -> bool:
        return self.files[0].name.endswith(".zip")


@dataclass(frozen=True)
class _Manifest:
    version: int
    models: dict[str, Model]


@functools.cache
def catalogue() -> Mapping[str, Model]:
    return msgspec.toml.decode((shipped("models") / "manifest.toml").read_bytes(), type=_Manifest).models


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
