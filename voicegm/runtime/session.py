"""Owns the host's state: steps the reducer, and hands each effect to whatever carries it out."""

import contextlib
from collections import deque
from collections.abc import Callable, Sequence

from voicegm.core import effects
from voicegm.core.errors import UserError
from voicegm.core.events import Event, Finished, Stored, Trouble
from voicegm.core.memory import Memory
from voicegm.core.view import TableView
from voicegm.host import reducer
from voicegm.host.state import Asleep, Host, Venue
from voicegm.host.view import view
from voicegm.runtime.event_log import EventLog
from voicegm.runtime.ports import Audio, AudioEffect, Display
from voicegm.store.storage import Storage


class Session:
    """One run of the host. Until it is given `audio`, its lines are only shown, and take no time."""

    state: Host

    def __init__(
        self, storage: Storage, log: EventLog, displays: Sequence[Display], clock: Callable[[], float]
    ) -> None:
        self.audio: Audio = Mute(self)
        self.over = False
        self.left_unfinished = False
        self.clock = clock
        self.storage = storage
        self.on_attribute: Callable[[int, str], None] = lambda utterance, player: None
        self._log = log
        self._displays = displays
        self._pending: deque[Event] = deque()
        self.shown: TableView | None = None
        self._memory_unsaved = False
        self._scored_round: object = None

    def start(self, venue: Venue, memory: Memory, launch: reducer.Launch) -> None:
        self._apply(reducer.start(venue, memory, launch, self.clock()))
        self._drain()

    def handle(self, event: Event) -> None:
        """Returns when the event and all that follows from it at once have been dealt with."""
        awake = not isinstance(self.state.phase, Asleep)
        self.follow(event)
        self._drain()
        # A run on the shelf lasts for months, in which others may save, forget, or take a forgotten name.
        if awake and isinstance(self.state.phase, Asleep) and not self._memory_unsaved:
            with contextlib.suppress(UserError):
                self.handle(self.storage.reload())

    def follow(self, event: Event) -> None:
        self._pending.append(event)

    def opening_sound(self, finished: Finished) -> effects.Speak | effects.Play | None:
        """The sound with which the host would begin to listen for something new, if it were sent this."""
        state, latest = reducer.step(self.state, finished, self.clock())
        todo = list(latest)
        while any(isinstance(effect, effects.Save) for effect in latest):
            state, latest = reducer.step(state, Stored(), self.clock())
            todo += latest
        listens = any(isinstance(effect, effects.Listen) for effect in todo)
        return next(
            (each for each in todo if listens and isinstance(each, effects.Speak | effects.Play)), None
        )

    def alarm(self) -> float | None:
        return reducer.alarm(self.state)

    @property
    def telling_result(self) -> bool:
        """A score has been announced, and the next round has not begun."""
        state = self.state
        return state.in_play and not state.opening and state.round_field["round"] == self._scored_round

    def said(self, words: effects.Words) -> None:
        self._log.write("say", {**self.state.round_field, "text": words.text})

    def level(self, level: float) -> None:
        for display in self._displays:
            display.level(level)

    def _drain(self) -> None:
        while self._pending and not self.over:
            self._apply(reducer.step(self.state, self._pending.popleft(), self.clock()))

    def _apply(self, step: reducer.Step) -> None:
        self.state, todo = step
        for effect in todo:
            self._perform(effect)
        # A state that is still being saved is not shown: the score on a screen is an announced score.
        if not self.state.saves.writing and (shown := view(self.state, self.clock())) != self.shown:
            self.shown = shown
            for display in self._displays:
                display.show(shown)

    def _perform(self, effect: effects.Effect) -> None:
        match effect:
            case effects.Publish(kind, fields):
                self._log.write(kind, fields)
                if kind == "score":
                    self._scored_round = fields["round"]
            case effects.Save(opened, snapshot):
                try:
                    self.storage.journal.save(opened, snapshot)
                except UserError as error:
                    self._pending.appendleft(Stored(str(error)))
                else:
                    self.left_unfinished = not snapshot.over
                    self._pending.appendleft(Stored())
            case effects.Remember(memory):
                self._remember(memory)
            case effects.Forget(player):
                self._pending.appendleft(self.storage.forget(player))
            case effects.Attribute(utterance, player):
                self.on_attribute(utterance, player)
            case effects.Exit():
                self.over = True
            case _:
                self.audio.perform(effect)

    def _remember(self, memory: Memory) -> None:
        """A failure is named once. Whatever was not written goes with the next write that succeeds."""
        try:
            self.storage.remember(memory)
        except UserError as error:
            if not self._memory_unsaved:
                self.follow(Trouble(str(error)))
            self._memory_unsaved = True
        else:
            self._memory_unsaved = False


class Mute:
    """Audio for play without a loudspeaker."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def perform(self, effect: AudioEffect) -> None:
        if isinstance(effect, effects.Speak):
            self._session.said(effect.words)
        if isinstance(effect, effects.Speak | effects.Play):
            self._session.follow(Finished(effect.id))
