"""Standard input, read on a thread so that the loop never waits for it."""

import codecs
import contextlib
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from voicegm.core.errors import UserError

LONGEST_LINE = 4096
"""How many characters of a typed line are kept."""
POLL_SECONDS = 0.1
WINDOWS_POLL_SECONDS = 0.005
"""Windows has no wait on a key, and a race between keys needs them timed finely."""


def read_lines(callback: Callable[[str], None], on_end: Callable[[], None]) -> None:
    """Call back with each line, without its ending, and once at the end of input."""

    texts = _standard_input()

    def read() -> None:
        for line in _lines(texts):
            callback(line[:LONGEST_LINE].rstrip("\r"))
        on_end()

    threading.Thread(target=read, name="keyboard", daemon=True).start()


def _lines(texts: Iterable[str]) -> Iterator[str]:
    rest = ""
    for text in texts:
        *lines, rest = (rest[:LONGEST_LINE] + text).split("\n")
        yield from lines
    if rest:
        yield rest


def _standard_input() -> Iterable[str]:
    if sys.stdin is None:
        return ()
    # The descriptor itself: a daemon thread that holds the lock of sys.stdin aborts the interpreter at exit.
    descriptor, encoding = sys.stdin.fileno(), "utf-8-sig"
    if sys.platform == "win32":
        # Loading numpy touches standard input, and would wait there until the read had ended.
        descriptor, encoding = os.dup(descriptor), os.device_encoding(descriptor) or encoding
        with Path(os.devnull).open("rb") as nothing:
            os.dup2(nothing.fileno(), sys.stdin.fileno())
    return codecs.iterdecode(_chunks(descriptor), encoding, "replace")


def _chunks(descriptor: int) -> Iterator[bytes]:
    with contextlib.suppress(OSError):
        while data := os.read(descriptor, LONGEST_LINE):
            yield data


@contextlib.contextmanager
def read_keys(callback: Callable[[str], None]) -> Iterator[None]:
    """Call back with each key as it is pressed. Ctrl-C still works, and leaving restores the terminal."""
    if sys.stdin is None or not sys.stdin.isatty():
        raise UserError("A key per player needs a terminal, and standard input is not one.")
    done = threading.Event()

    def read() -> None:
        with contextlib.suppress(EOFError, OSError):
            while not done.is_set():
                for key in _pressed():
                    callback(key)

    thread = threading.Thread(target=read, name="keys", daemon=True)
    with _unbuffered():
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join(10 * POLL_SECONDS)


if sys.platform == "win32":
    import msvcrt
    import time

    _unbuffered = contextlib.nullcontext

    def _pressed() -> str:
        if not msvcrt.kbhit():
            time.sleep(WINDOWS_POLL_SECONDS)
            return ""
        key = msvcrt.getwch()
        if key in "\x00\xe0":  # An arrow or function key, in two parts.
            msvcrt.getwch()
            return ""
        return key

else:
    import re
    import select
    import termios
    import tty

    _ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-9;]*|O)?.?")

    @contextlib.contextmanager
    def _unbuffered() -> Iterator[None]:
        terminal = sys.stdin.fileno()
        before = termios.tcgetattr(terminal)
        try:
            tty.setcbreak(terminal)
            yield
        finally:
            with contextlib.suppress(termios.error):  # The terminal may have hung up.
                termios.tcsetattr(terminal, termios.TCSAFLUSH, before)

    def _pressed() -> str:
        if not select.select([sys.stdin], [], [], POLL_SECONDS)[0]:
            return ""
        data = os.read(sys.stdin.fileno(), LONGEST_LINE)
        if not data:
            raise EOFError
        # An arrow key ends in a letter, which may be a player's key.
        return _ESCAPE_SEQUENCE.sub("", data.decode(errors="ignore"))
