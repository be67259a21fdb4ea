"""Models on disk: fetched when first needed, and never online after that."""

import contextlib
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from voicegm.core.errors import UserError
from voicegm.store import manifest, paths
from voicegm.store.disk import cause, notices
from voicegm.store.text import megabytes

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
    model = manifest.catalogue()[name]
    superseded = [old for old in model.replaces if _folder(old).is_dir()]
    thorough = retry or bool(superseded)
    if faults := _faults(name, thorough=thorough):
        if reason := obstacle(name, retry=retry):
            raise ModelUnavailable(f"{faults[0]}. {reason}")
        if superseded:
            notices.warning("This release has a better model in place of %s.", " and ".join(superseded))
        try:
            with _exclusive(name):
                if _faults(name, thorough=thorough):
                    _install(name)
        except OSError as error:
            raise ModelUnavailable(
                f"Could not store {model.title} in {_folder(name)}: {cause(error)}."
            ) from error
    for old in superseded:
        for folder in (_folder(old), *paths.cache_dir().glob(f"{old}-onnx-*")):
            shutil.rmtree(folder, ignore_errors=True)
    return _folder(name)


def obstacle(name: str, *, retry: bool = False) -> str:
    """Why a model would not be downloaded now; empty when it would be."""
    if not retry and (reason := failure(name)):
        return f"{reason} Run `voicegm doctor` to try again."
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "true", "yes", "on"):
        return f"HF_HUB_OFFLINE forbids downloading it. {_how_to_copy(name)}"
    return ""


def failure(name: str) -> str:
    """Why the last download of an optional model that is still missing failed; otherwise empty."""
    note = _failure_note(name)
    is_missing = note.is_file() and not (manifest.catalogue()[name].essential or installed(name))
    return note.read_text(encoding="utf-8", errors="replace") if is_missing else ""


def forget_failure(name: str) -> None:
    _failure_note(name).unlink(missing_ok=True)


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
    files = manifest.unpacked(folder) if model.archived else model.files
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
    expected = [manifest.CONTENTS] if model.archived else [file.name for file in model.files]
    if all((folder / file).exists() for file in expected):
        notices.warning("%s.", verify(name)[0])
    folder.mkdir(exist_ok=True)
    for unfinished in (*folder.glob("tmp*"), *folder.glob("*.part")):
        shutil.rmtree(unfinished) if unfinished.is_dir() else unfinished.unlink()
    lacking = [file for file in model.files if file.fault(folder / file.name, thorough=True)]
    notices.warning("Downloading %s (%s).", model.title, megabytes(sum(file.size for file in lacking)))
    try:
        for file in lacking:
            download(file, folder)
    except DownloadFailed as error:
        reason = f"Could not download {model.title} ({error})."
        # On a machine that cannot play yet, the network itself may be down.
        if all(installed(other) for other, each in manifest.catalogue().items() if each.essential):
            _failure_note(name).write_text(reason, encoding="utf-8")
        raise ModelUnavailable(f"{reason} {verify(name)[0]}. {_how_to_copy(name)}") from error
    if model.archived:
        _unpack(folder / model.files[0].name)
    forget_failure(name)


def _unpack(archive: Path) -> None:
    """The archive's one top folder takes the place of the model's."""
    folder, scratch = archive.parent, archive.parent.with_suffix(".unpacking")
    shutil.rmtree(scratch, ignore_errors=True)
    shutil.unpack_archive(archive, scratch)
    top = next(scratch.iterdir())
    manifest.list_contents(top)
    shutil.rmtree(folder)
    top.rename(folder)
    scratch.rmdir()


def _how_to_copy(name: str) -> str:
    return f"To stay offline, copy the folder models/{name} from a computer that has it to {_folder(name)}."


def _failure_note(name: str) -> Path:
    return paths.models_dir() / f"{name}.failed"
