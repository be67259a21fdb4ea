"""Typed play has no voice to set its pace, so a page would never get to show a round's result."""

import asyncio

from voicegm.core.effects import Speak
from voicegm.core.events import Finished
from voicegm.runtime.ports import AudioEffect, Post
from voicegm.runtime.session import Mute, Session

CHARACTERS_A_SECOND = 25
SHORTEST, LONGEST = 1.2, 2.5
"""The limits of one line's reading time, in seconds."""


class ReadingTime(Mute):
    """While a page is open, the lines between a score and the next round take time to read."""

    def __init__(self, session: Session, post: Post) -> None:
        super().__init__(session)
        self._post = post

    def perform(self, effect: AudioEffect) -> None:
        session = self._session
        if not (isinstance(effect, Speak) and session.state.table.screen and session.telling_result):
            super().perform(effect)
            return
        session.said(effect.words)
        seconds = min(max(len(effect.words.text) / CHARACTERS_A_SECOND, SHORTEST), LONGEST)
        asyncio.get_running_loop().call_later(seconds, self._post, Finished(effect.id))
