"""The recordings have moved to `tests/support/recordings.py`."""

from tests.support.recordings import DATA, clips, in_room, loudest, trimmed

__all__ = ["DATA", "clips", "in_room", "loudest", "trimmed"]
