"""Writes the text on standard input to a sound file with pyttsx3, and exits.

An engine is good for one line. Asked for a second, it drops settings at random on Linux, and is reported to
stay silent on Windows and to hang on macOS.
"""

import faulthandler
import os
import sys
import threading

import pyttsx3

LONGEST_SECONDS = 8
USES_ESPEAK = sys.platform not in ("darwin", "win32")


def main(path: str, voice: str, words_a_minute: str) -> None:
    faulthandler.dump_traceback_later(LONGEST_SECONDS, exit=True)  # Ends even a hang in native code.
    engine, written = pyttsx3.init(), threading.Event()
    engine.connect("finished-utterance", lambda **_: written.set())
    if USES_ESPEAK:
        engine.setProperty("voice", voice)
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
