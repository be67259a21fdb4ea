"""Performs lines and cues. Whatever breaks, each one is reported as finished, so that play never stalls."""

import itertools
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from voicegm.core.effects import Hush, Play, Prepare, Signal, Speak, Volume, Words
from voicegm.core.events import Finished, Trouble
from voicegm.devices.card import Progress
from voicegm.devices.ports import Clip, Sink
from voicegm.runtime.audio.volume import amplify
from voicegm.runtime.ports import Post
from voicegm.runtime.workers.synthesiser import Synthesiser
from voicegm.voice.cues import cue
from voicegm.voice.sound import CEILING, RATE, Sound, silence
from voicegm.voice.text import pieces

BREATH_SECONDS = 0.15
"""Between the sentences of a line."""
GRACE_SECONDS = 3.0
"""How long past its length a sound is waited for: enough for the devices to restart."""
RENDER_SECONDS = 25.0
"""How long a line is waited for: enough for a hung synthesiser to be replaced."""
VOICELESS = "My speech synthesiser keeps failing. Run voicegm doctor to find out why."


@dataclass
class _Turn:
    """The `Speak` or `Play` in progress."""

    id: int
    unannounced: Words | None = None
    unplayed: list[Words] = field(default_factory=list)
    clip: int | None = None
    """What the loudspeaker has now. None while the next piece is being rendered."""


class Playback:
    """Called from the loop, the devices' thread, the synthesiser's thread and a timer."""

    def __init__(
        self, sink: Sink, synthesiser: Synthesiser, post: Post, on_say: Callable[[Words], None]
    ) -> None:
        self._sink = sink
        self._synthesiser = synthesiser
        self._post = post
        self._on_say = on_say
        self._lock = threading.RLock()
        self._turn: _Turn | None = None
        self._timer: threading.Timer | None = None
        self._clips = itertools.count()
        self._complained = False
        self._volume = 1.0
        synthesiser.on_rendered = self._rendered

    def perform(self, effect: Speak | Play | Signal | Hush | Prepare | Volume) -> None:
        with self._lock:
            match effect:
                case Signal():
                    room = 1 - CEILING if self._turn else CEILING
                    self._sink.play(Clip(None, amplify(cue(effect.cue), self._volume, room), RATE))
                case Volume():
                    self._volume = effect.level
                case Prepare():
                    self._synthesiser.prepare(_pieces(effect.lines), effect.soon)
                case Hush():
                    self._drop()
                case Play():
                    self._drop()
                    self._turn = _Turn(effect.id)
                    self._play(self._turn, cue(effect.cue))
                case Speak():
                    self._drop()
                    self._turn = _Turn(effect.id, effect.words, _pieces([effect.words]))
                    self._advance(self._turn)

    def _rendered(self, words: Words, sound: Sound | None) -> None:
        with self._lock:
            turn = self._turn
            if not turn or turn.clip is not None or turn.unplayed[0] != words:
                return
            if sound is not None:
                self._play_piece(turn, sound)
                return
            self._finish(turn)
            if not self._complained:
                self._complained = True
                self._post(Trouble(VOICELESS))

    def progress(self, progress: Progress) -> None:
        with self._lock:
            if turn := self._turn:
                if turn.clip in progress.begun:
                    self._announce(turn)
                if turn.clip in progress.ended:
                    self._advance(turn)

    def _advance(self, turn: _Turn) -> None:
        turn.clip = None
        if not turn.unplayed:
            self._finish(turn)
        elif (sound := self._synthesiser.cached(turn.unplayed[0])) is not None:
            self._play_piece(turn, sound)
            self._synthesiser.need(turn.unplayed)
        else:
            self._allow(turn, RENDER_SECONDS)
            self._synthesiser.need(turn.unplayed)

    def _play_piece(self, turn: _Turn, sound: Sound) -> None:
        del turn.unplayed[0]
        self._play(turn, np.concatenate([sound, silence(BREATH_SECONDS if turn.unplayed else 0)]))

    def _play(self, turn: _Turn, sound: Sound) -> None:
        turn.clip = next(self._clips)
        self._sink.play(Clip(turn.clip, amplify(sound, self._volume, CEILING), RATE))
        self._allow(turn, len(sound) / RATE + GRACE_SECONDS)

    def _allow(self, turn: _Turn, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(seconds, self._finish, [turn])
        self._timer.daemon = True
        self._timer.start()

    def _announce(self, turn: _Turn) -> None:
        words, turn.unannounced = turn.unannounced, None
        if words:
            self._on_say(words)

    def _finish(self, turn: _Turn) -> None:
        with self._lock:
            if turn is self._turn:
                self._announce(turn)  # A line that could not be spoken is still captioned.
                self._drop()
                self._post(Finished(turn.id))

    def _drop(self) -> None:
        turn, self._turn = self._turn, None
        if self._timer:
            self._timer.cancel()
        if turn:
            self._synthesiser.need(())
            if turn.clip is not None:
                self._sink.hush()


def _pieces(lines: Iterable[Words]) -> list[Words]:
    return [replace(words, text=piece) for words in lines for piece in pieces(words.text)]
