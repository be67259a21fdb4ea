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
                case Play() | Speak():
                    self._take_up(effect)

    def start_ahead(self, effect: Speak | Play, on_begun: Callable[[], None]) -> None:
        """Start what the host is about to ask for. `on_begun` is called once it is heard, or fails."""
        with self._lock:
            self._start(_Turn(None, _sound_of(effect), on_begun=on_begun))

    def drop_unasked(self) -> None:
        with self._lock:
            if self._turn and self._turn.id is None:
                self._drop()

    def _take_up(self, effect: Speak | Play) -> None:
        turn = self._turn
        if not turn or turn.id is not None or turn.sound != _sound_of(effect):
            self._start(_Turn(effect.id, _sound_of(effect)))
            return
        turn.id = effect.id
        if turn.ended:
            self._finish(turn)
        elif turn.begun:
            self._begin(turn)

    def _start(self, turn: _Turn) -> None:
        self._drop()
        self._turn = turn
        if isinstance(turn.sound, Words):
            turn.unannounced, turn.unplayed = turn.sound, _pieces([turn.sound])
            self._advance(turn)
        else:
            self._play(turn, cue(turn.sound))

    def _rendered(self, words: Words, sound: Sound | None) -> None:
        with self._lock:
            turn = self._turn
            if not turn or turn.clip is not None or turn.unplayed[:1] != [words]:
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
                    self._begin(turn)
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
        """The next pieces that are ready go into the same clip, as some devices are slow to start one."""
        sounds: list[Sound] = []
        ready: Sound | None = sound
        while ready is not None:
            del turn.unplayed[0]
            sounds += [ready, silence(BREATH_SECONDS if turn.unplayed else 0)]
            ready = self._synthesiser.cached(turn.unplayed[0]) if turn.unplayed else None
        self._play(turn, np.concatenate(sounds))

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

    def _begin(self, turn: _Turn) -> None:
        turn.begun = True
        if turn.id is not None and (words := turn.unannounced):
            turn.unannounced = None
            self._on_say(words)
        if on_begun := turn.on_begun:
            turn.on_begun = None
            on_begun()

    def _finish(self, turn: _Turn) -> None:
        with self._lock:
            if turn is self._turn:
                turn.ended = True
                self._begin(turn)  # A line that could not be spoken is still captioned.
                if turn.id is not None:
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
            if turn.on_begun:
                turn.on_begun()


def _sound_of(effect: Speak | Play) -> Words | Cue:
    return effect.words if isinstance(effect, Speak) else effect.cue


def _pieces(lines: Iterable[Words]) -> list[Words]:
    return [replace(words, text=piece) for words in lines for piece in pieces(words.text)]
