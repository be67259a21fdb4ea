"""Keeps utterances, when asked to, as cases that `voicegm judge` replays."""

import io
import os
from collections.abc import Mapping
from pathlib import Path

import filelock
import numpy as np
import soundfile
from numpy.typing import NDArray

from voicegm.core.errors import UserError
from voicegm.core.speech import SAMPLE_RATE
from voicegm.store import codec
from voicegm.store.disk import PRIVATE_FILE, PRIVATE_FOLDER, cause, write_atomically

VERSION = 1
CASES = "cases.jsonl"
LOCK_SECONDS = 2.0


def keep_case(folder: Path, samples: NDArray[np.float32], case: Mapping[str, object]) -> Path:
    """Write the next numbered FLAC file, add its line to `cases.jsonl`, and return the file."""
    sound = io.BytesIO()
    soundfile.write(sound, np.clip(samples, -1, 1), SAMPLE_RATE, format="FLAC", subtype="PCM_16")
    try:
        folder.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
        with filelock.FileLock(folder / ".lock", timeout=LOCK_SECONDS):
            numbers = (int(path.stem) for path in folder.glob("*.flac") if path.stem.isdecimal())
            clip = folder / f"{max(numbers, default=0) + 1:05}.flac"
            write_atomically(clip, sound.getvalue())
            # A case has text or audio, never both.
            fields = {key: value for key, value in case.items() if key != "text"}
            _add_line(folder / CASES, codec.encode({"version": VERSION, **fields, "audio": clip.name}))
    except OSError as error:
        raise UserError(f"Could not keep audio in {folder}: {cause(error)}.") from error
    return clip


def _add_line(path: Path, line: bytes) -> None:
    path.touch(mode=PRIVATE_FILE)
    with path.open("r+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 1))
        after_a_torn_line = file.read(1) not in (b"", b"\n")
        file.write(b"\n" * after_a_torn_line + line + b"\n")
