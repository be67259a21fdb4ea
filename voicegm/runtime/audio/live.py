"""Live audio: a source, a sink, the recogniser and the synthesiser, behind the loop's `Audio` port."""

import threading
from collections.abc import Callable
from dataclasses import replace

from voicegm.core.effects import Hush, Listen, Play, Speak, Words
from voicegm.core.events import Pressed, Trouble
from voicegm.devices.browsers.merger import Merger
from voicegm.devices.browsers.pages import Pages
from voicegm.devices.capture import Block
from voicegm.devices.card import Progress, Wiring
from voicegm.devices.catalogue import NoAudio
from voicegm.devices.ports import Sink, Source
from voicegm.devices.recording import Samples
from voicegm.devices.satellite.address import Address
from voicegm.hearing.echo.delay import echo_delay
from voicegm.hearing.engines.loading import VOICE_PRINTS, WHISPER, ModelFiles, fetch_whisper, prepare_models
from voicegm.runtime import optional_models
from voicegm.runtime.audio.page_watch import PageWatch
from voicegm.runtime.audio.playback import Playback
from voicegm.runtime.audio.satellite import Satellite
from voicegm.runtime.health import Health
from voicegm.runtime.plan import Plan
from voicegm.runtime.ports import AudioEffect, Post
from voicegm.runtime.rehearsal import rehearse_behind
from voicegm.runtime.workers.recogniser import Recogniser
from voicegm.runtime.workers.sound_card import SoundSystem
from voicegm.runtime.workers.synthesiser import Synthesiser
from voicegm.store import models
from voicegm.store.paths import lines_dir
from voicegm.voice.cache import LineCache
from voicegm.voice.synthesis import MODELS as VOICES
from voicegm.voice.synthesis import can_speak, choose_cast

NO_SYNTHESISER = (
    "No speech synthesiser is installed. Install espeak-ng (on Debian or Ubuntu: sudo apt install espeak-ng)."
)
VOICE_COMING = "My proper voice is on its way."


class LiveAudio:
    """The callbacks come from other threads, and must return at once."""

    def __init__(
        self,
        plan: Plan,
        post: Post,
        on_say: Callable[[Words], None],
        on_level: Callable[[float], None],
        on_clip: Callable[[int, Samples], None] | None = None,
    ) -> None:
        self._settings = settings = plan.settings
        self._post = post
        self._on_say = on_say
        self._on_level = on_level
        self._on_clip = on_clip
        self._health = Health(post)
        self._watch = PageWatch(post, self._health)
        self.pages = Pages(
            Merger(echo_delay), self._hear, self._progress, self._watch.changed, speak=settings.browser
        )
        """Phones join through it, whichever way the table is heard."""
        self._source: Source = self.pages
        self._sink: Sink = self.pages
        self.satellite = None
        if settings.satellite:
            self._source = self._sink = self.satellite = Satellite(
                Address.parse(settings.satellite, settings.satellite_key),
                self._health,
                self.pages.hear_card,
                self._progress,
                lambda: post(Pressed("wake")),
                resting=plan.venue.shelf,
            )
        elif not settings.browser:
            wiring = Wiring(settings.microphone, settings.loudspeaker, plan.microphones)
            self._source = self._sink = SoundSystem(
                wiring, self._health, self.pages.hear_card, self._progress
            )
        self._starting = threading.Lock()
        self._recogniser: Recogniser | None = None
        self._synthesiser: Synthesiser | None = None
        self._playback: Playback | None = None

    def start(self, meanwhile: Callable[[], None]) -> list[str]:
        """Blocks until ready, and gives notices to say once. A first run checks devices, then downloads.

        `meanwhile` is work for this process to do while the recogniser loads in its own.
        """
        try:
            return self._start(meanwhile)
        except BaseException:
            self.close()
            raise

    def _start(self, meanwhile: Callable[[], None]) -> list[str]:
        self._source.start()
        if not can_speak():
            raise NoAudio(NO_SYNTHESISER)
        if not models.installed(WHISPER):
            self._source.wait_open()
        settings = self._settings
        fetch_whisper(settings.vosk_model)
        wanted = optional_models.wanted(settings.voice, settings.vosk_model)
        # A model that arrives meanwhile waits here until there are workers to give it to.
        with self._starting:
            coming = optional_models.download_behind(
                wanted, self._arrived, lambda why: self._post(Trouble(why))
            )
            files = self._model_files()
            self._recogniser = Recogniser(
                files, self.now, self._post, self._health, self._on_level, self._on_clip
            )
            self._recogniser.start()
            self._source.wait_open()
            # Nobody waits for the synthesiser: cached lines play without it.
            self._synthesiser = Synthesiser(choose_cast(settings.voice), LineCache(lines_dir()))
            self._playback = Playback(self._sink, self._synthesiser, self._post, self._on_say)
            self._synthesiser.start()
        meanwhile()
        self._recogniser.wait_ready()
        rehearse_behind()
        voice_coming = VOICES["host"] in coming and not models.installed(VOICES["host"])
        return [VOICE_COMING] * voice_coming + [optional_models.absence(models.VOSK)] * (
            not files.vosk and models.VOSK not in coming
        )

    def _model_files(self) -> ModelFiles:
        return replace(prepare_models(self._settings.vosk_model), live=True)

    def _arrived(self, name: str) -> None:
        with self._starting:
            if self._synthesiser and name in VOICES.values():
                self._synthesiser.recast(choose_cast(self._settings.voice))
            elif self._recogniser and name in (models.VOSK, VOICE_PRINTS):
                self._recogniser.use(self._model_files())

    async def wait_for_a_page(self) -> None:
        await self._watch.listening.wait()

    def now(self) -> float:
        return self._source.now()

    def perform(self, effect: AudioEffect) -> None:
        assert self._recogniser and self._synthesiser and self._playback, "start() comes first"
        if isinstance(effect, Listen):
            self._recogniser.expect(effect)
            for part in (self._source, self._synthesiser):
                part.rest(effect.expectation.kind == "wake")
        else:
            self._playback.perform(effect)

    def start_ahead(self, effect: Speak | Play, on_begun: Callable[[], None]) -> None:
        assert self._playback, "start() comes first"
        self._playback.start_ahead(effect, on_begun)

    def drop_unasked(self) -> None:
        assert self._playback, "start() comes first"
        self._playback.drop_unasked()

    def close(self) -> None:
        """Safe to call at any time, and more than once."""
        if self._playback:
            self._playback.perform(Hush())
        for part in (self._source, self._recogniser, self._synthesiser):
            if part:
                part.close()

    def _hear(self, block: Block) -> None:
        if self._recogniser:
            self._recogniser.hear(block)

    def _progress(self, progress: Progress) -> None:
        if self._playback:
            self._playback.progress(progress)
