"""Models on disk: fetched when first needed, and never online after that."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile

from voicegm.core.errors import UserError
from voicegm.store import archive, manifest, paths
from voicegm.store.disk import cause, notices

VOSK = "vosk-small-en"
VOSK_VARIABLE = "VOICEGM_VOSK_MODEL"
_VOSK_LAYOUTS = (
    ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst"),
    ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLG.fst"),
    ("final.mdl", "mfcc.conf", "HCLr.fst", "Gr.fst"),
)
"""The files that Vosk cannot start without: in a small model, a large one, and an old one."""


class ModelUnavailable(UserError):
    """A model is not on disk, and could not be fetched."""


def names() -> list[str]:
    return list(manifest.catalogue())


def installed(name: str) -> Path | None:
    """The model's folder, if every file is there at its full size."""
    return None if _faults(name, thorough=False) else _folder(name)


def verify(name: str) -> list[str]:
    """Everything that is wrong with the model's files, by their checksums."""
    return _faults(name, thorough=True)


def ensure(name: str, *, retry: bool = False) -> Path:
    """The model's folder, after fetching whatever it lacks.

    A model that the game can do without is not asked for again after its sources have failed, so that a
    machine which can play stays offline. `retry` asks anyway, and also replaces files with a wrong checksum.
    """
    if not (faults := _faults(name, thorough=retry)):
        return _folder(name)
    if not retry and (reason := _remembered_failure(name)):
        raise ModelUnavailable(f"{reason} Run `voicegm doctor` to try again.")
    title = manifest.catalogue()[name].title
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on"):
        raise ModelUnavailable(f"{faults[0]}, and HF_HUB_OFFLINE forbids downloading {title}.")
    try:
        with _exclusive(name):
            if _faults(name, thorough=retry):
                _install(name)
    except OSError as error:
        raise ModelUnavailable(f"Could not store {title} in {_folder(name)}: {cause(error)}.") from error
    return _folder(name)


def vosk_folder(chosen: Path | None, *, download: bool = True, retry: bool = False) -> Path | None:
    """The user's own Vosk model if they named one, else the standard one; None when that cannot be had."""
    if named := chosen or os.environ.get(VOSK_VARIABLE):
        return _checked_vosk_folder(Path(named).expanduser())
    try:
        return ensure(VOSK, retry=retry) if download else installed(VOSK)
    except ModelUnavailable:
        return None


def _checked_vosk_folder(folder: Path) -> Path:
    if not folder.is_dir():
        fault = "is a file: unpack it and name the folder" if folder.exists() else "does not exist"
        raise UserError(f"The Vosk model folder {folder} {fault}.")
    lacking = [[name for name in layout if not _has_bytes(folder / name)] for layout in _VOSK_LAYOUTS]
    if all(lacking):
        raise UserError(f"{folder} is not a whole Vosk model: {lacking[0][0]} is missing or empty.")
    return folder


def _has_bytes(path: Path) -> bool:
    return path.is_file() and path.stat().st_size > 0


def _folder(name: str) -> Path:
    return paths.models_dir() / name


def _faults(name: str, *, thorough: bool) -> list[str]:
    model, folder = manifest.catalogue()[name], _folder(name)
    files = archive.unpacked(folder) if model.archived else model.files
    if files is None or not folder.is_dir():
        return [f"{folder} is missing"]
    faults = ((file.name, file.fault(folder / file.name, thorough=thorough)) for file in files)
    return [f"{folder / file} {fault}" for file, fault in faults if fault]


@contextlib.contextmanager
def _exclusive(name: str) -> Iterator[None]:
    import filelock

    paths.models_dir().mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(paths.models_dir() / f"{name}.lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        notices.warning("Waiting for another voicegm, which is downloading %s.", name)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _install(name: str) -> None:
    from voicegm.store.download import DownloadFailed, download

    model, folder = manifest.catalogue()[name], _folder(name)
    damage = _damage(name)
    folder.mkdir(exist_ok=True)
    try:
        for file in model.files:
            if file.fault(folder / file.name, thorough=True):
                download(file, folder / file.name, model.title)
        if model.archived:
            archive.unpack(zipped := folder / model.files[0].name, folder)
            zipped.unlink()
    except (DownloadFailed, BadZipFile) as failure:
        reason = f"{damage}Could not download {model.title} ({failure})."
        if not (isinstance(failure, DownloadFailed) and failure.interrupted):
            _failure_note(name).write_text(reason, encoding="utf-8")
        raise ModelUnavailable(reason) from failure
    if damage:
        notices.warning("%sIt has been downloaded again.", damage)
    _forget_failures(name)


def _damage(name: str) -> str:
    """A sentence about the first bad file of a model that was there before; empty on a first download."""
    model, folder = manifest.catalogue()[name], _folder(name)
    expected = [archive.CONTENTS] if model.archived else [file.name for file in model.files]
    was_there = any((folder / file).exists() for file in expected) and not any(folder.glob("*.part"))
    return f"{_faults(name, thorough=True)[0]}. " if was_there else ""


def _failure_note(name: str) -> Path:
    return paths.models_dir() / f"{name}.failed"


def _remembered_failure(name: str) -> str:
    """Counts only on a machine that can play. Any other has to go online anyway."""
    playable = all(installed(other) for other, model in manifest.catalogue().items() if model.essential)
    note = _failure_note(name)
    return note.read_text(encoding="utf-8", errors="replace") if playable and note.is_file() else ""


def _forget_failures(name: str) -> None:
    """When even an essential model had failed, the network was down, and the others deserve a new try."""
    network_is_back = manifest.catalogue()[name].essential and _failure_note(name).exists()
    for forgiven in names() if network_is_back else [name]:
        _failure_note(forgiven).unlink(missing_ok=True)
