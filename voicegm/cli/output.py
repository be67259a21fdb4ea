"""Standard output, when it is not a terminal: it may be closed, full, or a pipe that nobody reads."""

import contextlib
import errno
import io
import os
import stat
import sys
from collections.abc import Iterator
from typing import TextIO

from voicegm.core.errors import UserError
from voicegm.runtime.outlet import Outlet


@contextlib.contextmanager
def guarded_output(*, game: bool, essential: bool) -> Iterator[None]:
    """A game never waits for its reader. Losing the output ends only a command to which it is essential."""

    def lost(cause: str) -> None:
        message = f"Cannot write to standard output: {cause}."
        if essential:
            raise BrokenPipeError if cause == os.strerror(errno.EPIPE) else UserError(message)
        print(f"{message} The game goes on.", file=sys.stderr)

    original = sys.stdout
    stream: TextIO
    if original is None:
        lost("it is closed")
        stream = io.TextIOWrapper(io.FileIO(os.devnull, "w"), errors="replace")
    elif not original.isatty() and sys.stdout is sys.__stdout__:
        descriptor = original.fileno()
        behind = game and not stat.S_ISREG(os.fstat(descriptor).st_mode)
        outlet = Outlet(lambda: io.FileIO(descriptor, "w", closefd=False), lost, behind=behind)
        stream = io.TextIOWrapper(outlet, original.encoding, "replace", line_buffering=True)
    else:
        if isinstance(original, io.TextIOWrapper):
            original.reconfigure(errors="replace")
        yield
        return
    with stream, contextlib.redirect_stdout(stream):
        yield
