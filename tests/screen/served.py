"""A screen in a thread of its own, so that a test can be both the game and the browser."""

import asyncio
import queue
import threading
from contextlib import contextmanager

from voicegm.core.events import Watched
from voicegm.screen.server import Screen

PATIENCE = 30


class Served:
    def __init__(self, loop, lan):
        self._loop = loop
        self.events = queue.Queue()
        self.screen = Screen(self.events.put, 0, lan)
        self.url = self.run(self.screen.start())

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    def show(self, view):
        self._loop.call_soon_threadsafe(self.screen.show, view)

    def level(self, level):
        self._loop.call_soon_threadsafe(self.screen.level, level)

    def next_event(self):
        """The next thing that a page did, apart from coming and going."""
        while isinstance(event := self.events.get(timeout=PATIENCE), Watched):
            pass
        return event


@contextmanager
def serving(lan=False):
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    served = Served(loop, lan)
    try:
        yield served
    finally:
        served.run(served.screen.close())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
