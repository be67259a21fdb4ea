"""Lines typed at the terminal."""

import os
import sys

from voicegm.core.events import Typed
from voicegm.interpret.names import usable
from voicegm.interpret.phrasebook import after_address


def parse_line(line: str) -> Typed:
    """`Ana: a chicken`, or words with no name. The colon of "at 10:30" marks no name."""
    name, colon, text = (piece.strip() for piece in line.partition(":"))
    in_a_time = name[-1:].isdigit() and line.partition(":")[2][:1].isdigit()
    if colon and usable(name) and not in_a_time and after_address(name) is None:
        return Typed(text, name)
    return Typed(line.strip())


def in_foreground() -> bool:
    """Whether there is a terminal to read. A background job that reads one is stopped."""
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    try:
        return sys.platform == "win32" or os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    except OSError:
        return True  # It is not this process's controlling terminal, so it has no background.
