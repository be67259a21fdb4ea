"""Performs lines and cues. Whatever breaks, each one is reported as finished, so that play never stalls."""

import itertools
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from voicegm.core.effects import Hush, Play, Prepare, Signal, Speak, Volume, Words
from voicegm.core.events import Finished, Trouble
from voicegm.core.script import Cue
from voicegm.devices.card import Progress
from voicegm.devices.ports import Clip, Sink
from voicegm.runtime.ports import Post
from voicegm.runtime.workers.synthesiser import Synthesiser
from voicegm.voice.cues import cue
from voicegm.voice.sound import CEILING, RATE, Sound, amplify, silence
from voicegm.voice.text import pieces

BREATH_SECONDS = 0.15
"""The pause between the sentences of a line."""
GRACE_SECONDS = 3.0
"""How long past its length a sound is waited for: enough for the devices to restart."""
RENDER_SECONDS = 25.0
"""How long a line is waited for: enough for a hung synthesiser to be replaced."""
VOICELESS = "My speech synthesiser keeps failing. Run voicegm doctor to find out why."


@dataclass
class _Current:
    """The `Speak` or `Play` in progress."""

    id: int | None
    """None while it plays ahead of the host's asking for it."""
    sound: Words | Cue
    unannounced: Words | None = None
    unplayed: list[Words] = field(default_factory=list)
    clip: int | None = None
    """What the loudspeaker has now. None while the next piece is being rendered."""
    on_begun: Callable[[], None] | None = None
    begun: bool = False
    ended: bool = False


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
        self._current: _Current | None = None
        self._timer: threading.Timer | None = None
        self._clips = itertools.count()
        self._complained = False
        self._volume = 1.0
        synthesiser.on_rendered = self._rendered

    def perform(self, effect: Speak | Play | Signal | Hush | Prepare | Volume) -> None:
        with self._lock:
            match effect:
                case Signal():
                    room = 1 - CEILING if self._current else CEILING
                    self._sink.play(Clip(None, amplify(cue(effect.cue), self._volume, room), RATE))
                case Volume():
                    self._volume = effect.level
                case Prepare():
                    self._synthesiser.prepare(_pieces(effect.lines), effect.soon)
                case Hush():
                    self._drop()
                case Play() | Speak():
                    self._take_up(effect)

    def start_ahead(self, effect: Speak | Play, on_begun: Callable[[], None]) -> None:
        """Start what the host is about to ask for. `on_begun` is called once it is heard, or fails."""
        with self._lock:
            self._start(_Current(None, _sound_of(effect), on_begun=on_begun))

    def drop_unasked(self) -> None:
        with self._lock:
            if self._current and self._current.id is None:
                self._drop()

    def _take_up(self, effect: Speak | Play) -> None:
        current = self._current
        if not current or current.id is not None or current.sound != _sound_of(effect):
            self._start(_Current(effect.id, _sound_of(effect)))
            return
        current.id = effect.id
        if current.ended:
            self._finish(current)
        elif current.begun:
            self._begin(current)

    def _start(self, current: _Current) -> None:
        self._drop()
        self._current = current
        if isinstance(current.sound, Words):
            current.unannounced, current.unplayed = current.sound, _pieces([current.sound])
            self._advance(current)
        else:
            self._play(current, cue(current.sound))

    def _rendered(self, words: Words, sound: Sound | None) -> None:
        with self._lock:
            current = self._current
            if not current or current.clip is not None or current.unplayed[:1] != [words]:
                return
            if sound is not None:
                self._play_piece(current, sound)
                return
            self._finish(current)
            if not self._complained:
                self._complained = True
                self._post(Trouble(VOICELESS))

    def progress(self, progress: Progress) -> None:
        with self._lock:
            if current := self._current:
                if current.clip in progress.begun:
                    self._begin(current)
                if current.clip in progress.ended:
                    self._advance(current)

    def _advance(self, current: _Current) -> None:
        current.clip = None
        if not current.unplayed:
            self._finish(current)
        elif (sound := self._synthesiser.cached(current.unplayed[0])) is not None:
            self._play_piece(current, sound)
            self._synthesiser.need(current.unplayed)
        else:
            self._allow(current, RENDER_SECONDS)
            self._synthesiser.need(current.unplayed)

    def _play_piece(self, current: _Current, sound: Sound) -> None:
        """The next pieces that are ready go into the same clip, as some devices are slow to start one."""
        sounds: list[Sound] = []
        ready: Sound | None = sound
        while ready is not None:
            del current.unplayed[0]
            sounds += [ready, silence(BREATH_SECONDS if current.unplayed else 0)]
            ready = self._synthesiser.cached(current.unplayed[0]) if current.unplayed else None
        self._play(current, np.concatenate(sounds))

    def _play(self, current: _Current, sound: Sound) -> None:
        current.clip = next(self._clips)
        self._sink.play(Clip(current.clip, amplify(sound, self._volume, CEILING), RATE))
        self._allow(current, len(sound) / RATE + GRACE_SECONDS)

    def _allow(self, current: _Current, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(seconds, self._finish, [current])
        self._timer.daemon = True
        self._timer.start()

    def _begin(self, current: _Current) -> None:
        current.begun = True
        if current.id is not None and (words := current.unannounced):
            current.unannounced = None
            self._on_say(words)
        if on_begun := current.on_begun:
            current.on_begun = None
            on_begun()

    def _finish(self, current: _Current) -> None:
        with self._lock:
            if current is self._current:
                current.ended = True
                self._begin(current)  # A line that could not be spoken is still captioned.
                if current.id is not None:
                    self._drop()
                    self._post(Finished(current.id))

    def _drop(self) -> None:
        current, self._current = self._current, None
        if self._timer:
            self._timer.cancel()
        if current:
            self._synthesiser.need(())
            if current.clip is not None:
                self._sink.hush()
            if current.on_begun:
                current.on_begun()


def _sound_of(effect: Speak | Play) -> Words | Cue:
    return effect.words if isinstance(effect, Speak) else effect.cue


def _pieces(lines: Iterable[Words]) -> list[Words]:
    return [replace(words, text=piece) for words in lines for piece in pieces(words.text)]
