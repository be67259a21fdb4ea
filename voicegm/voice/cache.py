"""Rendered lines, kept so that a line is synthesised once. A full or read-only disk only costs speed."""

import contextlib
import hashlib
import io
import os
import threading
from collections import OrderedDict
from pathlib import Path

import soundfile

from voicegm.core.effects import Words
from voicegm.voice.sound import RATE, Sound

VERSION = 4
"""Raise it when the same words would now sound different."""
DISK_BYTES = 100_000_000
"""This holds about an hour of speech."""
KEPT_AFTER_PRUNING = 0.8
LINES_IN_MEMORY = 32


class LineCache:
    """Least recently used lines go first. Safe to use from several threads."""

    def __init__(self, folder: Path, limit: int = DISK_BYTES) -> None:
        self._folder = folder
        self._limit = limit
        self._room = 0
        self._recent: OrderedDict[Path, Sound] = OrderedDict()
        self._lock = threading.Lock()

    def has(self, voice: str, words: Words) -> bool:
        path = self._path(voice, words)
        with contextlib.suppress(OSError):
            return path in self._recent or path.exists()
        return False

    def get(self, voice: str, words: Words) -> Sound | None:
        path = self._path(voice, words)
        sound = self._recent.get(path)
        if sound is None:
            try:
                sound = soundfile.read(io.BytesIO(path.read_bytes()), dtype="float32")[0]
            except (OSError, ValueError, soundfile.SoundFileError):
                return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return sound

    def put(self, voice: str, words: Words, sound: Sound) -> None:
        path = self._path(voice, words)
        with self._lock:
            self._recent[path] = sound
            while len(self._recent) > LINES_IN_MEMORY:
                self._recent.popitem(last=False)
            with contextlib.suppress(OSError):
                self._write(path, sound)

    def _path(self, voice: str, words: Words) -> Path:
        key = ascii((VERSION, voice, words.speaker, f"{words.rate:.2f}", words.text))
        return self._folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.flac"

    def _write(self, path: Path, sound: Sound) -> None:
        # FLAC carries checksums, so a file torn by a power cut is a miss and not a noise.
        encoded = io.BytesIO()
        soundfile.write(encoded, sound, RATE, format="FLAC")
        self._folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}.part")
        try:
            self._room -= partial.write_bytes(encoded.getvalue())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
        if self._room < 0:
            self._prune()

    def _prune(self) -> None:
        files = sorted((path.stat().st_mtime, path.stat().st_size, path) for path in self._folder.iterdir())
        total = sum(size for _, size, _ in files)
        allowed = self._limit if total <= self._limit else self._limit * KEPT_AFTER_PRUNING
        for _, size, path in files:
            if total <= allowed:
                break
            path.unlink()
            total -= size
        self._room = self._limit - total
