"""Names for folders that C libraries can open, whatever the user is called."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

LONGEST = 100
"""eSpeak NG keeps its folder's name in 160 bytes."""


@contextlib.contextmanager
def plainly_named(folder: Path) -> Iterator[str]:
    """Vosk and eSpeak NG read a name's bytes in Windows' legacy code page, and so cannot find Zoë's files.

    Such a folder is made the whole process's working one meanwhile, and is called ".".
    """
    if str(folder).isascii() and len(str(folder)) <= LONGEST:
        yield str(folder)
    else:
        with contextlib.chdir(folder):
            yield "."
