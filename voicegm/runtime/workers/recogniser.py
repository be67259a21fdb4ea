"""Runs the listener in a worker, and keeps its promises to the host across that worker's restarts."""

import functools
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field

from voicegm.core.effects import Listen
from voicegm.core.errors import UserError
from voicegm.core.events import Onset, Utterance
from voicegm.core.speech import Heard
from voicegm.devices.capture import Block
from voicegm.devices.recording import Samples
from voicegm.hearing.engines.loading import ModelFiles
from voicegm.runtime.health import Health
from voicegm.runtime.ports import Post
from voicegm.runtime.rehearsal import rehearse_behind
from voicegm.runtime.workers.child import Job, Link, release_memory
from voicegm.runtime.workers.supervisor import Supervisor, Worker, WorkerLost

LOAD_SECONDS = 90.0
HUNG_SECONDS = 10.0
"""Several times what the longest sentence takes on a small computer."""
LEVEL_SECONDS = 0.09
GAP_SECONDS = 0.75
"""With no audio for this long the microphone has gone, and any open utterance is closed."""
STALE_SECONDS = 15.0
"""Audio that has waited this long is dropped, so that a slow machine catches up."""


@dataclass(frozen=True)
class Expect:
    listen: Listen
    since: float


@dataclass(frozen=True)
class Hear:
    block: Block
    sent: float
    """On `time.monotonic`. The block's own time is on its source's clock."""


@dataclass(frozen=True)
class Report:
    """Also the worker's heartbeat."""

    events: list[Onset | Utterance] = field(default_factory=list)
    clips: dict[int, Samples] = field(default_factory=dict)
    level: float = 0.0


class Listening:
    """The worker's side. It makes a new listener when the microphones change or a model arrives."""

    def __init__(self, files: ModelFiles, first_id: int, keep_clips: bool) -> None:
        self._engines = files.load()
        self._next_id = first_id
        self._clips: dict[int, Samples] = {}
        self._keep = self._clips.__setitem__ if keep_clips else None
        self._expect: Expect | None = None
        self._speaking = 0
        self._rebuild(1, ())

    def handle(self, message: object) -> Report:
        events: list[Onset | Utterance] = []
        if isinstance(message, Expect):
            self._expect = message
            self._apply()
        elif isinstance(message, ModelFiles):
            self._engines, self._outdated = message.load_beside(self._engines), True
        elif isinstance(message, Hear) and time.monotonic() - message.sent < STALE_SECONDS:
            block = message.block
            shape = (block.samples.shape[1], block.owners)
            if shape != self._shape or (self._outdated and not self._speaking):
                events += self._counted(self._listener.flush())
                self._rebuild(*shape)
            if block.slipped:
                self._listener.forget_echo()
            events += self._counted(self._listener.feed(block.samples, block.played, block.time))
        else:
            events += self._counted(self._listener.flush())
        clips = dict(self._clips)
        self._clips.clear()
        return Report(events, clips, self._listener.level if isinstance(message, Hear | Expect) else 0.0)

    def _rebuild(self, channels: int, owners: tuple[str | None, ...]) -> None:
        from voicegm.hearing.listener import Listener

        self._shape, self._outdated = (channels, owners), False
        self._listener = Listener(self._engines, channels, owners, keep=self._keep, first_id=self._next_id)
        self._apply()

    def _apply(self) -> None:
        if expect := self._expect:
            self._listener.expect(expect.listen.id, expect.listen.expectation, expect.since)

    def _counted(self, events: list[Onset | Utterance]) -> list[Onset | Utterance]:
        self._next_id = max([self._next_id, *(event.id + 1 for event in events)])
        self._speaking += sum(1 if isinstance(event, Onset) else -1 for event in events)
        return events


def serve_hearing(files: ModelFiles, first_id: int, keep_clips: bool, link: Link) -> None:
    """The worker's job."""
    listening = Listening(files, first_id, keep_clips)
    link.send(Report())
    rehearse_behind()
    last_sent = 0.0
    while True:
        report = listening.handle(link.receive(GAP_SECONDS))
        if report.events or report.clips or time.monotonic() - last_sent > LEVEL_SECONDS:
            link.send(report)
            last_sent = time.monotonic()
        if any(isinstance(event, Utterance) for event in report.events):
            release_memory()


class Recogniser(Supervisor):
    """Every `Onset` gets one `Utterance`, and no id is used twice. Speech during a restart is heard late."""

    def __init__(
        self,
        files: ModelFiles,
        clock: Callable[[], float],
        post: Post,
        health: Health,
        on_level: Callable[[float], None],
        on_clip: Callable[[int, Samples], None] | None,
    ) -> None:
        super().__init__("recogniser")
        self._files = files
        self._clock = clock
        self._post = post
        self._health = health
        self._on_level = on_level
        self._on_clip = on_clip
        self._first: Future[None] = Future()
        self._lock = threading.Lock()
        self._input: Worker | None = None
        self._expect: Expect | None = None
        self._next_id = 0
        self._open: set[int] = set()
        self._working = False

    def wait_ready(self) -> None:
        """Raises UserError if the recognisers would not load."""
        self._first.result()

    def expect(self, listen: Listen) -> None:
        with self._lock:
            self._expect = Expect(listen, self._clock())
            if self._input:
                self._input.send(self._expect)

    def use(self, files: ModelFiles) -> None:
        """An optional model has arrived. It is used from the next pause in the talk."""
        with self._lock:
            self._files = files
            if self._input:
                self._input.send(files)

    def hear(self, block: Block) -> None:
        if (worker := self._input) and self._first.done():
            worker.send(Hear(block, time.monotonic()))

    def _job(self) -> Job:
        return functools.partial(serve_hearing, self._files, self._next_id, self._on_clip is not None)

    def _attend(self, worker: Worker) -> None:
        with self._lock:
            if self._expect:
                worker.send(self._expect)
            self._input = worker
        worker.receive(LOAD_SECONDS)
        self._working = True
        self._health.clear("recogniser")
        if not self._first.done():
            self._first.set_result(None)
        while isinstance(report := worker.receive(HUNG_SECONDS), Report):
            self._pass_on(report)

    def _pass_on(self, report: Report) -> None:
        if self._on_clip:
            for id, clip in report.clips.items():
                self._on_clip(id, clip)
        for event in report.events:
            if isinstance(event, Onset):
                self._open.add(event.id)
                self._next_id = max(self._next_id, event.id + 1)
            else:
                self._open.discard(event.id)
            self._post(event)
        self._on_level(report.level)

    def _lost(self, error: WorkerLost) -> None:
        self._input = None
        for id in sorted(self._open):
            self._post(Utterance(id, self._clock(), Heard()))
        self._open.clear()
        if not self._first.done():
            cause = (
                f"The speech recogniser would not start: {error}. Run `voicegm doctor` to check its models."
            )
            self._first.set_exception(UserError(str(error) if error.for_user else cause))
        elif not self._working:
            self._health.fail("recogniser", "My speech recogniser will not start, so I cannot hear you.")
        self._working = False
