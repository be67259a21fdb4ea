"""Renders lines in a worker: first the one needed now, then those needed soon, and the rest when idle."""

import functools
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable

import numpy as np

from voicegm.core.effects import Words
from voicegm.runtime.workers.child import Job, Link, release_memory
from voicegm.runtime.workers.supervisor import Supervisor, Worker, WorkerLost
from voicegm.voice.cache import LineCache
from voicegm.voice.sound import Sound
from voicegm.voice.synthesis import Cast, Voices

LOAD_SECONDS = 30.0
RENDER_SECONDS = 10.0
NICENESS = 10
"""Hearing and the devices come first."""
IDLE_SHARE = 0.04
"""The share of one core that is spent on lines that are not needed soon."""
LOSSES_BEFORE_FALLBACK = 2
LONGEST_QUEUE = 2000
LONGEST_SOON_QUEUE = 64


def serve_voices(cast: Cast, link: Link) -> None:
    """The worker's job."""
    if sys.platform != "win32":
        os.nice(NICENESS)
    voices = Voices(cast)
    voices.load("host")
    release_memory()
    link.send("ready")
    while isinstance(words := link.receive(), Words):
        link.send(voices.render(words))
        release_memory()


class Synthesiser(Supervisor):
    def __init__(self, cast: Cast, cache: LineCache) -> None:
        super().__init__("synthesiser")
        self._cast = cast
        self._next_cast: Cast | None = None
        self._cache = cache
        self.on_rendered: Callable[[Words, Sound | None], None] = lambda words, sound: None
        """Gets each line that was asked for with `need`, and its sound: None if it cannot be rendered."""
        self._changed = threading.Condition()
        self._needed: list[Words] = []
        self._soon: list[Words] = []
        self._later: list[Words] = []
        self._resting = False
        self._idle_from = 0.0
        self._losses = 0

    def cached(self, words: Words) -> Sound | None:
        return self._cache.get(self._voice(words), words)

    def need(self, lines: Iterable[Words]) -> None:
        """Replaces what was needed before."""
        with self._changed:
            self._needed = list(lines)
            self._changed.notify()

    def prepare(self, lines: Iterable[Words], soon: bool) -> None:
        with self._changed:
            if soon:
                self._soon = list(dict.fromkeys([*self._soon, *lines]))[-LONGEST_SOON_QUEUE:]
            else:
                later = list(dict.fromkeys([*lines, *self._later]))[:LONGEST_QUEUE]
                # The host's lines go together, because each change of voice loads a model.
                self._later = sorted(later, key=lambda words: words.speaker != "host")
            self._changed.notify()

    def recast(self, cast: Cast) -> None:
        """Takes effect after the line that is being rendered."""
        with self._changed:
            if cast != self._cast:
                self._next_cast = cast
                self._changed.notify()

    def rest(self, resting: bool) -> None:
        """While resting, only the lines that are needed soon are rendered."""
        with self._changed:
            self._resting = resting
            self._changed.notify()

    def close(self) -> None:
        self._closed.set()
        self.need(())
        super().close()

    def _voice(self, words: Words) -> str:
        return self._cast[words.speaker].name if words.speaker in self._cast else "system"

    def _job(self) -> Job:
        with self._changed:
            self._cast, self._next_cast = self._next_cast or self._cast, None
        return functools.partial(serve_voices, self._cast)

    def _attend(self, worker: Worker) -> None:
        worker.receive(LOAD_SECONDS)
        while words := self._next(worker):
            if words in self._needed or not self._cache.has(self._voice(words), words):
                self._render(worker, words)
            with self._changed:
                for lines in (self._soon, self._later):
                    if words in lines:
                        lines.remove(words)

    def _next(self, worker: Worker) -> Words | None:
        """None once the worker has died, or is no longer wanted."""
        with self._changed:
            while worker.alive and not self._closed.is_set() and not self._next_cast:
                if urgent := self._needed or self._soon:
                    return urgent[0]
                wait = self._idle_from - time.perf_counter() if self._later and not self._resting else 1.0
                if wait <= 0:
                    return self._later[0]
                self._changed.wait(wait)
        return None

    def _render(self, worker: Worker, words: Words) -> None:
        sound = self.cached(words)
        if sound is None:
            began = time.perf_counter()
            worker.send(words)
            reply = worker.receive(RENDER_SECONDS)
            assert isinstance(reply, np.ndarray)
            sound = reply
            self._losses = 0
            self._idle_from = began + (time.perf_counter() - began) / IDLE_SHARE
            self._cache.put(self._voice(words), words, sound)
        with self._changed:
            self._needed = [other for other in self._needed if other != words]
        self.on_rendered(words, sound)

    def _lost(self, error: WorkerLost) -> None:
        """Try again, then try the system's voice. After that, lines go unspoken so that the game goes on."""
        self._losses += 1
        if self._losses == LOSSES_BEFORE_FALLBACK:
            self._cast = {}
        if self._losses <= LOSSES_BEFORE_FALLBACK:
            return
        with self._changed:
            abandoned, self._needed = self._needed, []
            del (self._soon or self._later)[:1]
        for words in abandoned:
            self.on_rendered(words, None)
