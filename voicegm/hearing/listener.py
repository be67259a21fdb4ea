"""Sound in, timed utterances out. It has no thread and no clock: whoever feeds it sets the pace."""

from collections import deque
from collections.abc import Iterator
from itertools import count

import numpy as np

from voicegm.core.events import Onset, Utterance
from voicegm.core.speech import SAMPLE_RATE, Expectation, Heard
from voicegm.hearing.cheap_microphones import Offset
from voicegm.hearing.decode.dispatch import Keep, Recognition
from voicegm.hearing.echo.canceller import Cleaned, EchoCanceller
from voicegm.hearing.engines.loading import Engines
from voicegm.hearing.samples import Samples, frames_in
from voicegm.hearing.segment.activity import FRAME
from voicegm.hearing.segment.microphones import Microphones
from voicegm.hearing.segment.speech import Frame

EXPECTATIONS_KEPT = 8
ECHO_GONE = 5.0
"""Seconds after the host's last sound. While waiting to be woken, echo removal then rests."""
METER_RANGE = 60.0
"""Decibels between an empty level meter and a full one."""


class Listener:
    """`owners` names each channel's player, or None. Channels that nobody owns are one microphone."""

    def __init__(
        self,
        engines: Engines,
        channels: int = 1,
        owners: tuple[str | None, ...] = (),
        keep: Keep | None = None,
        first_id: int = 0,
    ) -> None:
        self.level = 0.0
        """Of the microphone just now, from 0 to 1."""
        self._recognition = Recognition(engines, keep)
        self._ids = count(first_id)
        self._expectations: deque[tuple[float, int, Expectation | None]] = deque(maxlen=EXPECTATIONS_KEPT)
        self._echo: EchoCanceller | None = None
        self._played = -np.inf
        """When the loudspeaker last made a sound."""
        self._dozing = False
        self._held = np.zeros((0, channels + 1), np.float32)
        """Less than a frame, with the loudspeaker as the last column."""
        self._offset = Offset(channels)
        self._microphones = Microphones(
            owners + (None,) * (channels - len(owners)), self._recognition, self._open
        )

    def expect(self, id: int, expectation: Expectation | None, since: float) -> None:
        """Speech that begins from `since` on is heard this way, or with None not at all."""
        self._expectations.append((since, id, expectation))
        self._dozing = expectation is not None and expectation.kind == "wake"
        if expectation:
            self._recognition.prepare(expectation)

    def feed(self, samples: Samples, played: Samples | None, time: float) -> list[Onset | Utterance]:
        """`played` is what the loudspeaker played meanwhile, and `time` is that of the first sample."""
        if played is not None and self._echo is None:
            self._echo = EchoCanceller(samples.shape[1])
        start = time - len(self._held) / SAMPLE_RATE
        fresh = np.column_stack([samples, np.zeros(len(samples)) if played is None else played])
        # One sample that is not a number would spoil every filter's state for good.
        sound = np.concatenate([self._held, np.nan_to_num(fresh, posinf=1, neginf=-1)], dtype=np.float32)
        whole = len(sound) - len(sound) % FRAME
        self._held = sound[whole:]
        return [
            event
            for at in range(0, whole, FRAME)
            for event in self._hear(sound[at : at + FRAME], start + at / SAMPLE_RATE)
        ]

    def forget_echo(self) -> None:
        """The loudspeaker's delay has jumped, so the echo must be found afresh."""
        self._echo = None

    def flush(self) -> list[Onset | Utterance]:
        """Ends whatever is being said, because no more sound will come."""
        self._held = self._held[:0]
        return list(self._microphones.flush())

    def _hear(self, sound: Samples, time: float) -> Iterator[Onset | Utterance]:
        microphone, played = self._offset.removed(sound[:, :-1]), sound[:, -1]
        self.level = float(
            np.clip(1 + 20 * np.log10(microphone.std(axis=0).max() + 1e-9) / METER_RANGE, 0, 1)
        )
        self._played = time if played.any() else self._played
        echo = None if self._dozing and time - self._played > ECHO_GONE else self._echo
        cleaned = echo.process(microphone, played) if echo else Cleaned(microphone)
        yield from self._microphones.hear(
            Frame(cleaned.samples, time, cleaned.host, cleaned.only_echo, self._dozing)
        )

    def _open(self, began: float, player: str | None) -> tuple[Onset, Expectation] | None:
        for since, id, expectation in reversed(self._expectations):
            if since <= began:
                return (Onset(next(self._ids), began, id, player), expectation) if expectation else None
        return None


def follow_clip(engines: Engines, samples: Samples, expectation: Expectation) -> Iterator[Heard]:
    """Each utterance of a recording, heard as it would be in play after a silence, and only on demand."""
    sound = samples[:, np.newaxis] if samples.ndim == 1 else samples
    offset = np.nan_to_num(sound, posinf=1, neginf=-1).sum(axis=0) / max(len(sound), 1)
    sound = np.pad(sound - offset, ((frames_in(0.5), frames_in(0.3)), (0, 0)))
    listener = Listener(engines, sound.shape[1])
    listener.expect(0, expectation, since=0.0)
    for at in range(0, len(sound), FRAME):
        yield from _in_order(listener.feed(sound[at : at + FRAME], None, at / SAMPLE_RATE))
    yield from _in_order(listener.flush())


def _in_order(events: list[Onset | Utterance]) -> list[Heard]:
    return [each.heard for each in sorted(events, key=lambda each: each.id) if isinstance(each, Utterance)]
