"""Writes the text on standard input to a sound file with pyttsx3, and exits.

An engine is good for one line. Asked for a second, it drops settings at random on Linux, and is reported to
stay silent on Windows and to hang on macOS.
"""

import faulthandler
import os
import re
import sys
import threading
from collections.abc import Sequence
from typing import Any

import pyttsx3

LONGEST_SECONDS = 8
USES_ESPEAK = sys.platform not in ("darwin", "win32")
PLAIN_VOICES = ("Samantha", "Daniel", "Alex", "Karen")
"""macOS lists its jokes, such as Bubbles, among its English voices."""


def english_voice(voices: Sequence[Any], usual: str) -> str | None:
    """The id of the user's own voice if it speaks English, or else of the best that does."""
    english = [voice for voice in voices if any(re.match(r"en\b|en_", str(tag)) for tag in voice.languages)]
    best = max(english, key=lambda voice: (voice.id == usual, voice.name in PLAIN_VOICES), default=None)
    return best and best.id


def main(path: str, voice: str, words_a_minute: str) -> None:
    faulthandler.dump_traceback_later(LONGEST_SECONDS, exit=True)  # Ends even a hang in native code.
    engine, written = pyttsx3.init(), threading.Event()
    engine.connect("finished-utterance", lambda **_: written.set())
    chosen = (
        voice if USES_ESPEAK else english_voice(engine.getProperty("voices"), engine.getProperty("voice"))
    )
    if not chosen:
        sys.exit("There is no English voice.")
    engine.setProperty("voice", chosen)
    engine.setProperty("rate", int(words_a_minute))
    engine.save_to_file(sys.stdin.buffer.read().decode(), path)
    if USES_ESPEAK:
        engine.startLoop()  # There, runAndWait returns early, and can cancel the rate that was just set.
        written.wait()
    else:
        engine.runAndWait()
    os._exit(0)  # Its thread may still be calling back.


if __name__ == "__main__":
    main(*sys.argv[1:])
