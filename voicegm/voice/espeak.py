"""eSpeak NG's library: the phonemes for Piper's voices, and a voice of last resort.

Linux has it as a system package. On Windows and macOS it comes in the wheel espeakng-loader.
"""

import contextlib
import ctypes
import functools
import importlib
import importlib.util
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from voicegm.store.native_paths import plainly_named
from voicegm.voice.sound import Sound

WHEEL, SYSTEM_LIBRARY = "espeakng_loader", "libespeak-ng.so.1"
_SYNCHRONOUS, _DO_NOT_EXIT, _UTF_8, _IPA, _RATE, _AT_CHARACTER = 2, 0x8000, 1, 2, 1, 1
_RECEIVER = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.POINTER(ctypes.c_short), ctypes.c_int, ctypes.c_void_p)


def installed() -> bool:
    try:
        _library()
    except OSError:
        return False
    return True


@functools.cache
def _library() -> tuple[Any, Path | None]:
    """The library, and the folder of its data if it does not know that itself."""
    if importlib.util.find_spec(WHEEL) is None:
        return ctypes.CDLL(SYSTEM_LIBRARY), None
    wheel = importlib.import_module(WHEEL)
    return ctypes.CDLL(wheel.get_library_path()), Path(wheel.get_data_path())


class Espeak:
    """The library has one state for the whole process, so use `shared`, from one thread."""

    def __init__(self) -> None:
        self._library, self._data = _library()
        self._library.espeak_TextToPhonemes.restype = ctypes.c_char_p
        self._voice = ""
        self._chunks: list[bytes] = []
        self._receiver = _RECEIVER(self._receive)
        with self._reading() as folder:
            self.sample_rate: int = self._library.espeak_Initialize(_SYNCHRONOUS, 0, folder, _DO_NOT_EXIT)
        if self.sample_rate <= 0:
            raise RuntimeError("eSpeak NG cannot read its data")
        self._library.espeak_SetSynthCallback(self._receiver)

    def phonemes(self, text: str, voice: str) -> str:
        self._choose(voice)
        rest, clauses = ctypes.c_char_p(text.encode()), []
        with self._reading():
            while rest.value:
                clauses.append(self._library.espeak_TextToPhonemes(ctypes.byref(rest), _UTF_8, _IPA) or b"")
        return b" ".join(clauses).decode(errors="ignore")

    def speak(self, text: str, voice: str, words_a_minute: int) -> Sound:
        self._choose(voice)
        self._library.espeak_SetParameter(_RATE, words_a_minute, 0)
        self._chunks.clear()
        data = text.encode()
        with self._reading():
            self._library.espeak_Synth(
                data, ctypes.c_size_t(len(data) + 1), 0, _AT_CHARACTER, 0, _UTF_8, None, None
            )
        return (np.frombuffer(b"".join(self._chunks), np.int16) / 32768).astype(np.float32)

    def _choose(self, voice: str) -> None:
        if voice != self._voice:
            with self._reading():
                if self._library.espeak_SetVoiceByName(voice.encode()):
                    raise RuntimeError(f"eSpeak NG has no voice {voice}")
            self._voice = voice

    @contextlib.contextmanager
    def _reading(self) -> Iterator[bytes | None]:
        """It opens a language's files whenever it first meets one of its words."""
        with plainly_named(self._data.parent) if self._data else contextlib.nullcontext() as folder:
            yield folder.encode() if folder else None

    def _receive(self, samples: Any, count: int, events: object) -> int:
        if count > 0:
            self._chunks.append(ctypes.string_at(samples, 2 * count))
        return 0


shared = functools.cache(Espeak)
