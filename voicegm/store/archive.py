"""Unpacks a model's zip file, and lists what came out so that it can be checked later."""

import shutil
import zipfile
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import msgspec

from voicegm.store import codec
from voicegm.store.disk import write_atomically
from voicegm.store.manifest import ModelFile, checksum

CONTENTS = "contents.json"


@dataclass(frozen=True)
class _Contents:
    version: int
    files: tuple[ModelFile, ...]


def unpack(archive: Path, folder: Path) -> None:
    """Unpack without the archive's top folder. The list comes last: without it nothing counts as there."""
    (folder / CONTENTS).unlink(missing_ok=True)
    files = []
    with zipfile.ZipFile(archive) as zipped:
        for member in (member for member in zipped.infolist() if not member.is_dir()):
            name = PurePosixPath(*PurePosixPath(member.filename).parts[1:])
            target = (folder / name).resolve()
            if folder.resolve() not in target.parents:
                raise zipfile.BadZipFile(f"{member.filename} lies outside the model's folder")
            target.parent.mkdir(parents=True, exist_ok=True)
            with zipped.open(member) as source, target.open("wb") as copy:
                shutil.copyfileobj(source, copy)
            files.append(ModelFile(str(name), member.file_size, checksum(target)))
    write_atomically(folder / CONTENTS, msgspec.json.encode(_Contents(1, tuple(files))))


def unpacked(folder: Path) -> tuple[ModelFile, ...] | None:
    """None when no unpacking has finished here."""
    try:
        return msgspec.json.decode((folder / CONTENTS).read_bytes(), type=_Contents).files
    except (OSError, *codec.DAMAGE):
        return None
