"""Live audio: a source, a sink, the recogniser and the synthesiser, behind the loop's `Audio` port."""

from collections.abc import Callable, Mapping
from concurrent.futures import wait
from dataclasses import dataclass, field, replace
from pathlib import Path

from voicegm.core.effects import Hush, Listen, Words
from voicegm.devices.browsers.merger import Merger
from voicegm.devices.browsers.pages import Pages
from voicegm.devices.capture import Block
from voicegm.devices.card import Progress, Wiring
from voicegm.devices.catalogue import NoAudio
from voicegm.devices.ports import Sink, Source
from voicegm.devices.recording import Samples
from voicegm.hearing.echo.delay import echo_delay
from voicegm.hearing.engines.loading import WHISPER, prepare_models
from voicegm.runtime.audio.page_watch import PageWatch
from voicegm.runtime.audio.playback import Playback
from voicegm.runtime.health import Health
from voicegm.runtime.ports import AudioEffect, Post
from voicegm.runtime.rehearsal import rehearse_behind
from voicegm.runtime.workers.recogniser import Recogniser
from voicegm.runtime.workers.sound_card import SoundSystem
from voicegm.runtime.workers.synthesiser import Synthesiser
from voicegm.store import models
from voicegm.store.paths import cache_dir
from voicegm.voice.cache import LineCache
from voicegm.voice.synthesis import can_speak, choose_cast_behind

__all__ = ["NO_SYNTHESISER", "AudioConfig", "LiveAudio", "NoAudio"]

NO_SYNTHESISER = (
    "No speech synthesiser is installed. Install espeak-ng (on Debian or Ubuntu: sudo apt install espeak-ng)."
)
VOICE_SECONDS = 3.0
"""How long a first game waits for the host's voice to download, while the recognisers load."""
VOICE_COMING = "My proper voice is on its way."
WHISPER_ALONE = "I could not get Vosk's speech model, so I am listening with Whisper alone."


@dataclass(frozen=True)
class AudioConfig:
    microphone: str | None = None
    loudspeaker: str | None = None
    own_microphones: Mapping[str, str] = field(default_factory=dict)
    """Each player's DEVICE[:CHANNEL]."""
    voice: str = "auto"
    """Anything but "system" means Piper, where it can be had."""
    vosk_model: Path | None = None
    browser: bool = False
    """A page is the microphone and the loudspeaker, and no sound card is opened."""


class LiveAudio:
    """The callbacks come from other threads, and must return at once."""

    def __init__(
        self,
        config: AudioConfig,
        post: Post,
        on_say: Callable[[Words], None],
        on_level: Callable[[float], None],
        on_clip: Callable[[int, Samples], None] | None = None,
    ) -> None:
        self._config = config
        self._post = post
        self._on_say = on_say
        self._on_level = on_level
        self._on_clip = on_clip
        self._health = Health(post)
        self._watch = PageWatch(post, self._health)
        self.pages = Pages(
            Merger(echo_delay), self._hear, self._progress, self._watch.changed, speak=config.browser
        )
        """Phones join through it, whichever way the table is heard."""
        self._source: Source = self.pages
        self._sink: Sink = self.pages
        if not config.browser:
            wiring = Wiring(config.microphone, config.loudspeaker, config.own_microphones)
            self._source = self._sink = SoundSystem(
                wiring, self._health, self.pages.hear_card, self._progress
            )
        self._recogniser: Recogniser | None = None
        self._synthesiser: Synthesiser | None = None
        self._playback: Playback | None = None

    def start(self) -> list[str]:
        """Blocks until ready, and gives notices to say once. A first run checks devices, then downloads."""
        try:
            return self._start()
        except BaseException:
            self.close()
            raise

    def _start(self) -> list[str]:
        self._source.start()
        if not can_speak():
            raise NoAudio(NO_SYNTHESISER)
        if not models.installed(WHISPER):
            self._source.wait_open()
        files = replace(prepare_models(self._config.vosk_model), live=True)
        casts = choose_cast_behind(self._config.voice)
        self._recogniser = Recogniser(
            files, self.now, self._post, self._health, self._on_level, self._on_clip
        )
        self._recogniser.start()
        self._source.wait_open()
        # Nobody waits for the synthesiser: cached lines play without it.
        voiced = bool(wait(casts[:1], VOICE_SECONDS).done)
        cast = casts[0].result() if voiced else {}
        self._synthesiser = synthesiser = Synthesiser(cast, LineCache(cache_dir() / "lines"))
        for later in casts:
            later.add_done_callback(lambda done: synthesiser.recast(done.result()))
        self._playback = Playback(self._sink, self._synthesiser, self._post, self._on_say)
        self._synthesiser.start()
        self._recogniser.wait_ready()
        rehearse_behind()
        return [VOICE_COMING] * (not voiced) + [WHISPER_ALONE] * (not files.vosk)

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
