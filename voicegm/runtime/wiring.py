"""Connects a session to the parts that its plan calls for, and runs it to its end."""

import asyncio
import contextlib
import signal
import sys
import threading
import time
import webbrowser
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from voicegm.core.errors import UserError
from voicegm.core.events import Closed, Event, Finished, Onset, Pressed, QuizzesChanged
from voicegm.core.memory import Memory
from voicegm.core.view import TableView
from voicegm.devices.keyboard import read_keys, read_lines
from voicegm.embedding import LocalEmbedder
from voicegm.host.reducer import Launch
from voicegm.interpret.meanings import warm_up
from voicegm.runtime.audio.reading_time import ReadingTime
from voicegm.runtime.event_log import EventLog
from voicegm.runtime.loop import Loop
from voicegm.runtime.plan import Plan
from voicegm.runtime.ports import Display
from voicegm.runtime.session import Session
from voicegm.runtime.typed_lines import in_foreground, parse_line
from voicegm.screen.terminal import Terminal
from voicegm.store.journal import Journal
from voicegm.store.storage import Storage

if TYPE_CHECKING:
    from voicegm.runtime.audio.saved_clips import Clips
    from voicegm.screen.server import Screen


def host(plan: Plan) -> None:
    storage = Storage(plan.venue.games, plan.settings)
    with contextlib.closing(storage), contextlib.closing(EventLog(plan.events)) as log:
        session = asyncio.run(_Run(plan, storage, log).run())
    if session.left_unfinished and not plan.venue.shelf:
        print("To go on with this game: voicegm play --resume", file=sys.stderr)


class _Run:
    def __init__(self, plan: Plan, storage: Storage, log: EventLog) -> None:
        self._plan = plan
        self._launch = with_saved_games(plan, storage.journal)
        self._memory: Memory = storage.recall()
        self._displays: list[Display] = []
        self._session = Session(storage, log, self._displays, time.perf_counter)
        self._stack = contextlib.AsyncExitStack()
        self._screen: Screen | None = None
        self._link: str | None = None
        self._embedder = LocalEmbedder()

    async def run(self) -> Session:
        plan, session = self._plan, self._session
        self._loop = loop = Loop(session)
        async with self._stack:
            if plan.settings.screen and not plan.settings.browser:
                await self._open_screen()
            if plan.recording:
                await self._replay(plan.recording)
            elif plan.text:
                session.audio = ReadingTime(session, loop.post)
                self._start()
                read_lines(self._typed, partial(loop.post, Closed()))
                await loop.run(ticking=True)
            else:
                self._start(await self._open_audio())
                self._read_keyboard()
                await loop.run(ticking=True)
        return session

    def _start(self, notices: tuple[str, ...] = ()) -> None:
        plan = self._plan
        terminal = Terminal(plain=plan.text or bool(plan.recording))
        self._displays.append(self._stack.enter_context(terminal))
        for stop in (signal.SIGINT, signal.SIGTERM):
            before = signal.signal(stop, lambda *_: self._loop.post(Closed()))
            self._stack.callback(signal.signal, stop, before)
        live = not (plan.text or plan.recording)
        venue = replace(plan.venue, timed=not plan.text, live=live, embedder=self._embedder)
        launch = replace(self._launch, notices=(*notices, *self._launch.notices))
        self._session.start(venue, self._memory, launch)

    @property
    def _players(self) -> tuple[str, ...]:
        launch = self._launch
        return launch.unfinished[0][1].setup.players if launch.resume else launch.players

    def _open_browser(self) -> None:
        if self._link and self._plan.open_browser:
            threading.Thread(target=webbrowser.open, args=(self._link,), daemon=True).start()

    def _clips(self) -> "Clips | None":
        from voicegm.runtime.audio.saved_clips import Clips

        folder = self._plan.settings.save_audio
        return Clips(self._session, folder) if folder else None

    async def _replay(self, recording: Path) -> None:
        from voicegm.devices.recording import read_blocks
        from voicegm.runtime.audio.replay import Replay
        from voicegm.runtime.judging import open_engines

        channels = next((block.shape[1] for block in read_blocks(recording)), 1)
        replay = Replay(self._session, open_engines(self._plan.settings.vosk_model), channels, self._clips())
        self._start()
        others = asyncio.create_task(self._loop.run(ticking=False))
        self._stack.callback(others.cancel)
        await replay.run(read_blocks(recording))

    async def _open_audio(self) -> tuple[str, ...]:
        from voicegm.runtime.audio.live import LiveAudio
        from voicegm.runtime.awake import KeepAwake

        loop, session, settings, clips = self._loop, self._session, self._plan.settings, self._clips()

        def handle(event: Event) -> None:
            if self._screen and isinstance(event, Onset):
                event = replace(event, player=self._screen.seats.speaker(event.player))
            if clips:
                clips.notice(event)
            session.handle(event)

        def deliver(event: Event) -> None:
            # Answers must open as the die call is heard, however long it takes to be rendered and played.
            # So the host learns that a sound has ended only once the one that opens them has begun.
            if isinstance(event, Finished) and (sound := session.opening_sound(event)):
                audio.start_ahead(sound, lambda: loop.call(partial(go_on, event)))
            else:
                handle(event)

        def go_on(finished: Finished) -> None:
            handle(finished)
            audio.drop_unasked()

        audio = LiveAudio(
            self._plan,
            lambda event: loop.call(partial(deliver, event)),
            lambda words: loop.call(partial(session.said, words)),
            lambda level: loop.call(partial(session.level, level)),
            (lambda utterance, samples: loop.call(partial(clips.keep, utterance, samples)))
            if clips
            else None,
        )
        self._stack.callback(audio.close)
        # Until the game starts, Ctrl-C must break off a download at once.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        self._stack.callback(signal.signal, signal.SIGINT, before)
        notices = audio.start(partial(warm_up, self._plan.venue.games.values(), self._embedder))
        if settings.browser:  # Only now, since no page is answered while the models download and load.
            await self._open_screen()
        if self._screen:
            from voicegm.screen.microphones import Hearing

            self._screen.seats.hearing = Hearing(audio.pages, table=settings.browser)
            self._screen.show(TableView("lobby", players=self._players))
            self._open_browser()
        if settings.browser:
            print('Open the page and tap "Start listening".', file=sys.stderr, flush=True)
            await audio.wait_for_a_page()
        if self._plan.venue.shelf and audio.satellite and audio.satellite.wake_word:
            notices.append(f"On this speaker, my name is {audio.satellite.wake_word}.")
        self._displays.append(self._stack.enter_context(contextlib.closing(KeepAwake())))
        session.audio, session.clock = audio, audio.now
        return tuple(notices)

    def _read_keyboard(self) -> None:
        keys = self._plan.keys

        def pressed(key: str) -> None:
            if player := keys.get(key.lower()):
                self._loop.post(Pressed("buzz", player))

        if keys:
            self._stack.enter_context(read_keys(pressed))
        elif in_foreground():
            read_lines(self._typed, lambda: None)

    def _typed(self, line: str) -> None:
        """This runs on the keyboard's thread."""
        session, seen = self._session, self._session.shown
        if line.strip():
            self._loop.call(
                lambda: session.handle(replace(parse_line(line), ahead=session.shown is not seen))
            )

    async def _open_screen(self) -> None:
        from voicegm.runtime.open_screen import open_screen

        def post(event: Event) -> None:
            if isinstance(event, QuizzesChanged):
                self._loop.call(self._plan.refresh_decks)
            self._loop.post(event)

        self._screen, self._link = await open_screen(self._plan.settings, post)
        self._stack.push_async_callback(self._screen.close)
        self._displays.append(self._screen)


def with_saved_games(plan: Plan, journal: Journal) -> Launch:
    launch = plan.launch
    if launch.players:
        return launch
    found = journal.to_resume(launch.game) if launch.resume else journal.to_offer()
    if launch.resume and not found.saves:
        game = f" of {plan.venue.games[launch.game].title}" if launch.game else ""
        raise UserError(" ".join([f"There is no unfinished game{game} to resume.", *found.notices]))
    return replace(launch, unfinished=found.saves, notices=(*found.notices, *launch.notices))
