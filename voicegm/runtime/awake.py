"""Keeps the computer from sleeping during a game, in which nobody touches its keyboard."""

import queue
import threading

from wakepy import keep

from voicegm.core.view import TableView

IDLE_SECONDS = 30 * 60
"""A game in which nothing has changed for this long has been left, so the computer may sleep."""


class KeepAwake:
    """A display that shows nothing. It asks the system from a thread of its own, since that can be slow."""

    def __init__(self) -> None:
        self._wanted: queue.SimpleQueue[bool] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._closed = False
        self._thread.start()

    def show(self, view: TableView) -> None:
        self._wanted.put(view.stage != "asleep")

    def level(self, level: float) -> None: ...

    def close(self) -> None:
        self._closed = True
        self._wanted.put(False)
        self._thread.join(1)

    def _run(self) -> None:
        while not self._closed:
            if self._wanted.get():
                with keep.running(on_fail="pass"):  # A machine with no desktop has nothing to ask.
                    while self._still_wanted():
                        pass

    def _still_wanted(self) -> bool:
        try:
            return self._wanted.get(timeout=IDLE_SECONDS)
        except queue.Empty:
            return False
