"""Live audio: the devices, the mouth and the ears, wired together behind the loop's `Audio` port."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from voicegm.core.effects import Hush, Listen, Words
from voicegm.devices.capture import Block
from voicegm.devices.card import Progress, Wiring
from voicegm.devices.catalogue import NoAudio
from voicegm.devices.recording import Samples
from voicegm.hearing.engines.loading import WHISPER, prepare_models
from voicegm.runtime.ears import Ears
from voicegm.runtime.health import Health
from voicegm.runtime.mouth import Mouth
from voicegm.runtime.ports import AudioEffect, Post
from voicegm.runtime.renderer import Renderer
from voicegm.runtime.sound import SoundSystem
from voicegm.store import models
from voicegm.store.paths import cache_dir
from voicegm.voice.cache import LineCache
from voicegm.voice.synthesis import can_speak, choose_cast

__all__ = ["NO_SYNTHESISER", "AudioConfig", "LiveAudio", "NoAudio"]

NO_SYNTHESISER = (
    "No speech synthesiser is installed. Install espeak-ng (on Debian or Ubuntu: sudo apt install espeak-ng)."
)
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


class LiveAudio:
    """Times are `time.monotonic`. The callbacks come from other threads, and must return at once."""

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
        wiring = Wiring(config.microphone, config.loudspeaker, config.own_microphones)
        self._sound = SoundSystem(wiring, self._health, self._hear, self._progress)
        self._ears: Ears | None = None
        self._renderer: Renderer | None = None
        self._mouth: Mouth | None = None

    def start(self) -> list[str]:
        """Blocks until ready, and gives notices to say once. A first run checks devices, then downloads."""
        try:
            return self._start()
        except BaseException:
            self.close()
            raise

    def _start(self) -> list[str]:
        self._sound.start()
        if not can_speak():
            raise NoAudio(NO_SYNTHESISER)
        if not models.installed(WHISPER):
            self._sound.wait_open()
        files = prepare_models(self._config.vosk_model)
        self._ears = Ears(files, self._post, self._health, self._on_level, self._on_clip)
        self._ears.start()
        self._sound.wait_open()
        # Nobody waits for the synthesiser: cached lines play without it.
        self._renderer = Renderer(choose_cast(self._config.voice), LineCache(cache_dir() / "lines"))
        self._mouth = Mouth(self._sound, self._renderer, self._post, self._on_say)
        self._renderer.start()
        self._ears.wait_ready()
        return [] if files.vosk else [WHISPER_ALONE]

    def perform(self, effect: AudioEffect) -> None:
        assert self._ears and self._renderer and self._mouth, "start() comes first"
        if isinstance(effect, Listen):
            self._ears.expect(effect)
            for part in (self._sound, self._renderer):
                part.rest(effect.expectation.kind == "wake")
        else:
            self._mouth.perform(effect)

    def close(self) -> None:
        """Safe to call at any time, and more than once."""
        if self._mouth:
            self._mouth.perform(Hush())
        for part in (self._sound, self._ears, self._renderer):
            if part:
                part.close()

    def _hear(self, block: Block) -> None:
        if self._ears:
            self._ears.hear(block)

    def _progress(self, progress: Progress) -> None:
        if self._mouth:
            self._mouth.progress(progress)
