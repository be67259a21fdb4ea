"""Plays recorded sound to the host in place of the microphone, on a clock that the sound drives.

The sound waits while the host speaks, so a recording needs no gaps for the host's lines.
"""

import asyncio
from collections.abc import Iterable

from voicegm.core.effects import Listen
from voicegm.core.events import Closed, Onset, Tick, Utterance
from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.listener import Listener
from voicegm.hearing.samples import Samples
from voicegm.runtime.audio.saved_clips import Clips
from voicegm.runtime.ports import AudioEffect
from voicegm.runtime.session import Mute, Session


class Replay(Mute):
    """Takes over the session's audio and its clock."""

    def __init__(self, session: Session, engines: Engines, channels: int, clips: Clips | None) -> None:
        super().__init__(session)
        self._time = 0.0
        self._clips = clips
        self._kept: list[tuple[int, Samples]] = []
        self._listener = Listener(engines, channels, keep=self._keep if clips else None)
        session.audio, session.clock = self, lambda: self._time

    def perform(self, effect: AudioEffect) -> None:
        if isinstance(effect, Listen):
            self._listener.expect(effect.id, effect.expectation, self._time)
        super().perform(effect)

    async def run(self, blocks: Iterable[Samples]) -> None:
        session = self._session
        for block in blocks:
            began, self._time = self._time, self._time + len(block) / SAMPLE_RATE
            self._deliver(self._listener.feed(block, None, began))
            if (due := session.alarm()) is not None and due <= self._time:
                session.handle(Tick())
            await asyncio.sleep(0)
            if session.over:
                return
        self._deliver(self._listener.flush())
        session.handle(Closed())

    def _keep(self, utterance: int, samples: Samples) -> None:
        self._kept.append((utterance, samples))

    def _deliver(self, events: list[Onset | Utterance]) -> None:
        for event in events:
            if self._clips:
                self._clips.notice(event)
            self._session.handle(event)
        while self._clips and self._kept:
            self._clips.keep(*self._kept.pop(0))
