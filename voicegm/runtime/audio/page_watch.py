"""Tells the table when its own page stops listening, and when that page is back."""

import asyncio

from voicegm.core.events import Trouble
from voicegm.devices.browsers.pages import Listeners
from voicegm.runtime.health import Health
from voicegm.runtime.ports import Post

RELOAD_SECONDS = 2.0
NO_PAGE = "No page is listening. Tap Start listening."
ONLY_PHONES = "The table's page has stopped listening, so I can hear only the phones."
TABLE_BACK = "The table's page is listening again."


class PageWatch:
    """Every method is called on the loop's thread."""

    def __init__(self, post: Post, health: Health) -> None:
        self.listening = asyncio.Event()
        """Set once the first page listens."""
        self._post = post
        self._health = health
        self._settled: Listeners = None
        self._missed = False
        """The table has been told that only phones are heard."""
        self._timer: asyncio.TimerHandle | None = None

    def changed(self, listeners: Listeners) -> None:
        if self._timer:
            self._timer.cancel()
        if listeners:
            self.listening.set()
            self._health.clear("pages")
        if listeners == "table":
            self._settle(listeners)
        else:
            self._timer = asyncio.get_running_loop().call_later(RELOAD_SECONDS, self._settle, listeners)

    def _settle(self, listeners: Listeners) -> None:
        if listeners is None:
            self._missed = False
            self._health.fail("pages", NO_PAGE)
        elif (self._settled, listeners) == ("table", "phones"):
            self._missed = True
            self._post(Trouble(ONLY_PHONES))
        elif self._missed and listeners == "table":
            self._missed = False
            self._post(Trouble(TABLE_BACK))
        self._settled = listeners
