"""Lines phones up with the table's microphone, so that hearing gets one block with a column for each."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.browsers.lags import Lags
from voicegm.devices.browsers.phone import Phone
from voicegm.devices.capture import Block
from voicegm.devices.ports import FindEcho
from voicegm.devices.recording import Samples

Owner = str | None
"""A player, or None for the table's page while a phone is the loudspeaker."""

PATIENCE = 0.5
"""Seconds for which the table's sound waits on a slow phone."""
PROMPT = 0.4
"""A late phone is waited for again when it is no more than this many seconds behind the table."""
TOLERANCE = 0.015
"""Seconds by which a phone may drift before all are aligned anew, which costs echo removal its memory."""
URGENT = 0.05
"""A slip that cannot wait until the host is quiet."""
VACANT_SECONDS = 60.0
"""A lost phone keeps its column this long, as silence: a change of columns cuts short whoever is speaking."""


@dataclass(frozen=True)
class _Column:
    """What is kept of an owner's phone, so that it is in step as soon as it is back."""

    seen: float
    lag: float


class Merger:
    """With no phones, the table's blocks pass straight through.

    It has no thread and no clock. `now` counts the seconds in which a phone's sound could have been received.
    """

    def __init__(self, find_echo: FindEcho) -> None:
        self._find_echo = find_echo
        self._lags = Lags(find_echo)
        self._waiting: deque[tuple[float, Block]] = deque()
        self._phones: dict[Owner, Phone] = {}
        self._columns: dict[Owner, _Column] = {}

    def add_table(self, block: Block, now: float) -> None:
        self._waiting.append((now, block))
        for phone in self._phones.values():
            phone.late = phone.late and phone.behind(block.time) > PROMPT

    def add_phone(self, owner: Owner, index: int, samples: Samples, captured: float) -> None:
        if owner not in self._phones:
            self._phones[owner] = Phone(self._columns[owner].lag if owner in self._columns else 0.0)
        self._phones[owner].add(index, samples, captured)

    def is_late(self, owner: Owner) -> bool:
        return owner in self._phones and self._phones[owner].late

    def drop(self, owner: Owner, *, for_good: bool = False) -> None:
        self._phones.pop(owner, None)
        if for_good:
            self._columns.pop(owner, None)

    def blocks(self, now: float) -> Iterator[Block]:
        """Those that every phone has caught up with, or that have waited long enough."""
        while self._waiting:
            since, block = self._waiting[0]
            frames = len(block.samples)
            behind = [p for p in self._phones.values() if not p.late and not p.covers(block.time, frames)]
            if behind and now - since < PATIENCE:
                return
            for phone in behind:
                phone.late = True
            self._waiting.popleft()
            yield self._merge(block, now)

    def _merge(self, block: Block, now: float) -> Block:
        self._columns |= {owner: _Column(now, phone.lag) for owner, phone in self._phones.items()}
        self._columns = {
            owner: kept for owner, kept in self._columns.items() if now - kept.seen < VACANT_SECONDS
        }
        if not self._columns:
            return block
        slipped = self._align(block)
        frames, channels = block.samples.shape
        phones = [self._phones.get(owner) for owner in self._columns]
        heard = np.column_stack([p.read(frames) if p else np.zeros(frames, np.float32) for p in phones])
        lags = self._lags.observe(np.column_stack([block.samples[:, 0], heard]), block.played)
        for column, lag in lags.items():
            if phone := phones[column - 1]:
                phone.lag += lag - phone.slip(block.time + frames / SAMPLE_RATE)
        owners = (*(block.owners or (None,) * channels), *self._columns)
        return replace(block, samples=np.hstack([block.samples, heard]), owners=owners, slipped=slipped)

    def _align(self, block: Block) -> bool:
        slip = max((abs(phone.slip(block.time)) for phone in self._phones.values()), default=0.0)
        if not block.slipped and slip < (URGENT if block.played.any() else TOLERANCE):
            return False
        for phone in self._phones.values():
            phone.align(block.time)
        self._lags = Lags(self._find_echo)
        return True
