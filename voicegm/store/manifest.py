"""Lists of models' files: the shipped `models/manifest.toml`, and what came out of an archive."""

import functools
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from voicegm.core.resources import shipped
from voicegm.store import codec
from voicegm.store.disk import write_atomically

CONTENTS = "contents.json"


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
    without: str = ""
    """What its absence costs, as a clause fit to be spoken."""
    replaces: tuple[str, ...] = ()
    """Models of earlier releases, which are removed once this one has been verified."""

    @property
    def archived(self) -> bool:
        return self.files[0].name.endswith(".zip")


@dataclass(frozen=True)
class _Manifest:
    version: int
    models: dict[str, Model]


@dataclass(frozen=True)
class _Contents:
    version: int
    files: tuple[ModelFile, ...]


@functools.cache
def catalogue() -> Mapping[str, Model]:
    return msgspec.toml.decode((shipped("models") / "manifest.toml").read_bytes(), type=_Manifest).models


def list_contents(folder: Path) -> None:
    """Records the files that were unpacked into a folder, so that damage can be found later."""
    files = tuple(
        ModelFile(path.relative_to(folder).as_posix(), path.stat().st_size, checksum(path))
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    )
    write_atomically(folder / CONTENTS, msgspec.json.encode(_Contents(1, files)))


def unpacked(folder: Path) -> tuple[ModelFile, ...] | None:
    """None when no unpacking has finished here."""
    try:
        return msgspec.json.decode((folder / CONTENTS).read_bytes(), type=_Contents).files
    except (OSError, *codec.DAMAGE):
        return None


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
