"""Tells the host when play must wait, and when it may go on."""

import threading

from voicegm.core.events import Recovered, Trouble
from voicegm.runtime.ports import Post


class Health:
    """Several parts can fail at once. The first fault is announced, and recovery when all have cleared."""

    def __init__(self, post: Post) -> None:
        self._post = post
        self._faulty: set[str] = set()
        self._mentioned: set[str] = set()
        self._lock = threading.Lock()

    def mention(self, message: str) -> None:
        """Says it once, and play goes on."""
        if message not in self._mentioned:
            self._mentioned.add(message)
            self._post(Trouble(message))

    def fail(self, part: str, message: str) -> None:
        with self._lock:
            if not self._faulty:
                self._post(Trouble(message, deaf=True))
            self._faulty.add(part)

    def clear(self, part: str) -> None:
        with self._lock:
            if self._faulty == {part}:
                self._post(Recovered())
            self._faulty.discard(part)
