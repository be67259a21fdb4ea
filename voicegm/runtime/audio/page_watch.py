"""Tells the table when the page that speaks for the host has gone."""

import asyncio

from voicegm.core.events import Trouble
from voicegm.devices.browsers.pages import Loudspeaker
from voicegm.runtime.health import Health
from voicegm.runtime.ports import Post

RELOAD_SECONDS = 2.0
NO_PAGE = "No page is listening. Tap Start listening."
ONLY_PHONES = "The table's page has stopped listening, so I can hear only the phones."


class PageWatch:
    """On the loop's thread."""

    def __init__(self, post: Post, health: Health) -> None:
        self.listening = asyncio.Event()
        """Set once the first page listens."""
        self._post = post
        self._health = health
        self._settled: Loudspeaker = None
        self._timer: asyncio.TimerHandle | None = None

    def changed(self, loudspeaker: Loudspeaker) -> None:
        if self._timer:
            self._timer.cancel()
        if loudspeaker:
            self.listening.set()
            self._health.clear("pages")
        if loudspeaker == "table":
            self._settled = loudspeaker
        else:
            self._timer = asyncio.get_running_loop().call_later(RELOAD_SECONDS, self._settle, loudspeaker)

    def _settle(self, loudspeaker: Loudspeaker) -> None:
        if loudspeaker is None:
            self._health.fail("pages", NO_PAGE)
        elif self._settled == "table":
            self._post(Trouble(ONLY_PHONES))
        self._settled = loudspeaker
