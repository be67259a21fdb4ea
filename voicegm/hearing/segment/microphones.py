"""Gives each microphone a track, and sees that one shout is one answer however many of them it reaches."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from voicegm.core.events import Onset, Utterance
from voicegm.hearing.cheap_microphones import Polarity
from voicegm.hearing.segment.bleed import Bleed
from voicegm.hearing.segment.speech import Decoder, Frame
from voicegm.hearing.segment.track import Opener, Track

RINGING = 0.45
"""Seconds for which the room still rings with a player's voice."""
SAME_START = 0.13
"""Seconds. A player's own microphone may take this long to show that a sound is theirs."""


class Microphones:
    """A voice that is clearly loudest at a player's own microphone is theirs. Any other is the table's, and
    is heard on the channels that nobody owns, or failing those on the first."""

    def __init__(self, owners: Sequence[str | None], decoder: Decoder, opener: Opener) -> None:
        columns = {who: [at for at, owner in enumerate(owners) if owner == who] for who in owners}
        self._columns = columns
        self._polarities = {who: Polarity(len(own)) for who, own in columns.items()}
        self._bleed = Bleed(len(columns))
        self._own = {who: Track(decoder, opener, who) for who in columns if who is not None}
        self._table = Track(decoder, opener, None) if None in columns or len(columns) > 1 else None
        self._claimed = -math.inf
        """When a player last spoke on their own microphone."""

    def hear(self, frame: Frame) -> Iterator[Onset | Utterance]:
        parts = {
            who: self._polarities[who].aligned(frame.samples[:, own]) for who, own in self._columns.items()
        }
        bleeding = dict(zip(parts, self._bleed.judge(list(parts.values())), strict=True))
        for who, track in self._own.items():
            for event in track.hear(
                replace(frame, samples=parts[who], foreign=frame.foreign or bleeding[who])
            ):
                if isinstance(event, Onset) and self._table:
                    yield from self._table.give_up(event.began - SAME_START)
                yield event
            if track.speaking and not bleeding[who]:
                self._claimed = frame.time
        if self._table:
            sound = (
                parts[None]
                if None in parts
                else next(filter(np.any, parts.values()), frame.samples[:, :1])[:, :1]
            )
            foreign = frame.foreign or frame.time - self._claimed < RINGING
            yield from self._table.hear(replace(frame, samples=sound, foreign=foreign))

    def flush(self) -> Iterator[Onset | Utterance]:
        for track in filter(None, [*self._own.values(), self._table]):
            yield from track.flush()
