"""The checks behind `voicegm doctor`. What can hang or crash runs in a worker, as it does in play."""

import contextlib
import functools
import time
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeVar

import numpy as np

from voicegm.core.effects import Words
from voicegm.core.errors import UserError
from voicegm.core.events import Event, Trouble
from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.capture import Block
from voicegm.devices.card import Wiring
from voicegm.devices.catalogue import Device, Kind, list_devices
from voicegm.devices.ports import Clip
from voicegm.devices.recording import Samples
from voicegm.devices.satellite.address import Address
from voicegm.devices.satellite.echoes import LONGEST_DELAY
from voicegm.hearing.echo.delay import echo_delay
from voicegm.hearing.engines.loading import ModelFiles, prepare_models
from voicegm.runtime import optional_models
from voicegm.runtime.audio.live import NO_SYNTHESISER
from voicegm.runtime.audio.satellite import Satellite
from voicegm.runtime.health import Health
from voicegm.runtime.workers import crash_log
from voicegm.runtime.workers.child import Job, Link
from voicegm.runtime.workers.sound_card import SoundSystem
from voicegm.runtime.workers.supervisor import Worker, WorkerLost
from voicegm.store import manifest, models
from voicegm.store.settings import Settings
from voicegm.voice.cues import cue
from voicegm.voice.sound import RATE, Sound
from voicegm.voice.synthesis import Cast, Voices, can_speak, choose_cast

PHRASE = "Testing. The quick brown fox is ready to play. Say hello!"
REPLY_SECONDS = 4.0
JOB_SECONDS = 90.0
QUIET_SECONDS, TAIL_SECONDS = 0.7, 1.2
"""How long the room is recorded before and after the phrase."""
LONGEST_ECHO = 0.6
"""Echo removal looks no further back than this many seconds."""
SILENT, FAINT, NOISY = -100.0, -45.0, -30.0
"""The levels of a dead microphone, a faint phrase and a noisy room, in decibels of full scale."""
CLIPPED, CLIPPED_SHARE = 0.98, 0.001
T = TypeVar("T")


@dataclass(frozen=True)
class Finding:
    status: Literal["ok", "warning", "failed"]
    topic: str
    text: str
    """For a warning or a failure it includes the fix."""


def examine(settings: Settings) -> Iterator[Finding]:
    """Later checks go on after a failure, as far as they can without it."""
    if not settings.satellite:
        yield from _devices()
    yield from _models(settings)
    files = phrase = None
    try:
        files = prepare_models(settings.vosk_model)
    except UserError as error:
        yield Finding("failed", "Recognisers", str(error))
    cast = choose_cast(settings.voice)
    try:
        phrase = _render(cast)
        yield _voice(cast, settings)
    except UserError as error:
        yield Finding("failed", "Voice", str(error))
    heard = np.zeros(SAMPLE_RATE, np.float32)
    try:
        heard = yield from _sound(settings, cue("roll") if phrase is None else phrase)
    except UserError as error:
        yield Finding("failed", "Satellite" if settings.satellite else "Sound", str(error))
    if files:
        yield _recognisers(files, heard)
    yield _crashes()


def _voice(cast: Cast, settings: Settings) -> Finding:
    if "host" in cast or settings.voice == "system":
        return Finding("ok", "Voice", "Piper" if cast else "the system's synthesiser")
    return Finding("warning", "Voice", "the system's plainer one, until the model above has been downloaded")


def _crashes() -> Finding:
    log = crash_log.log_path()
    if last := crash_log.last_crash():
        return Finding("warning", "Crashes", f"Last: {last} See {log}, which holds no audio or words.")
    return Finding("ok", "Crashes", f"None so far. They would be logged in {log}.")


def _ask(job: Job, reply: type[T], failure: str, fix: str) -> T:
    try:
        with Worker(job, "doctor") as worker:
            message = worker.receive(JOB_SECONDS)
            worker.close()  # Its end is no crash.
    except WorkerLost as error:
        raise UserError(str(error) if error.for_user else f"{failure}: {error}. {fix}") from error
    assert isinstance(message, reply)
    return message


def _send_devices(link: Link) -> None:
    link.send({"microphone": list_devices("microphone"), "loudspeaker": list_devices("loudspeaker")})


def _devices() -> Iterator[Finding]:
    found: dict[Kind, list[Device]] = {}
    with contextlib.suppress(UserError):  # The test of the sound names the cause.
        found = _ask(_send_devices, dict, "", "")
    for kind, devices in found.items():
        for device in devices:
            default = ", the default" if device.default else ""
            yield Finding(
                "ok", kind.title(), f'"{device.name}": {device.channels} channels, {device.rate} Hz{default}'
            )


def _models(settings: Settings) -> Iterator[Finding]:
    """A model that is missing or damaged is fetched again."""
    optional = optional_models.wanted(settings.voice, settings.vosk_model)
    for name, model in manifest.catalogue().items():
        if not (model.essential or name in optional):
            continue
        faults = models.verify(name)
        try:
            if faults:
                models.ensure(name, retry=True)
            yield Finding(
                "ok", "Model", f"{name}: {f'downloaded, as {faults[0]}' if faults else 'checksums match'}"
            )
        except UserError as error:
            fix = "Go online and run `voicegm doctor` again."
            if model.essential:
                yield Finding("failed", "Model", f"{name}: {error} {fix}")
            else:
                yield Finding(
                    "warning", "Model", f"{name}: {error} Games work without it, but {model.without}. {fix}"
                )


def _send_phrase(cast: Cast, link: Link) -> None:
    link.send(Voices(cast).render(Words(PHRASE)))


def _render(cast: Cast) -> Sound:
    if not can_speak():
        raise UserError(NO_SYNTHESISER)
    fix = 'Reinstall espeak-ng, or try voice = "system" in the settings.'
    return _ask(functools.partial(_send_phrase, cast), np.ndarray, "The synthesiser failed", fix)


def _sound(settings: Settings, sound: Sound) -> Generator[Finding, None, Samples]:
    """Returns what the microphone heard."""
    blocks: list[Block] = []
    troubles: list[Event] = []
    ports = Health(troubles.append), blocks.append, lambda progress: None
    if not settings.satellite:
        played, heard = _record(
            SoundSystem(Wiring(settings.microphone, settings.loudspeaker), *ports), blocks, sound
        )
        yield from judge_recording(played, heard)
        return heard
    address = Address.parse(settings.satellite, settings.satellite_key)
    satellite = Satellite(address, *ports, lambda: None, resting=False)
    played, heard = _record(satellite, blocks, sound)
    if trouble := next((each for each in troubles if isinstance(each, Trouble)), None):
        raise UserError(trouble.message)
    wake_word = f'wakes to "{satellite.wake_word}"' if satellite.wake_word else "names no wake word"
    yield Finding(
        "ok", "Satellite", f"{address} {wake_word}, and plays after {satellite.delay * 1000:.0f} ms"
    )
    yield from (each for each in judge_recording(played, heard) if each.topic != "Echo")
    return heard


def _record(system: SoundSystem | Satellite, blocks: list[Block], sound: Sound) -> tuple[Samples, Samples]:
    """What was played and what was heard meanwhile, paired as they are for echo removal."""
    with contextlib.closing(system):
        system.start()
        system.wait_open()
        time.sleep(QUIET_SECONDS + TAIL_SECONDS)  # The pairing takes a second to settle.
        system.play(Clip(0, sound, RATE))
        time.sleep(len(sound) / RATE + TAIL_SECONDS + LONGEST_DELAY * isinstance(system, Satellite))
        deadline = time.perf_counter() + REPLY_SECONDS
        while time.perf_counter() < deadline and not any(block.samples.any() for block in blocks[:]):
            time.sleep(TAIL_SECONDS)  # A speakerphone hears only people.
    if not any(block.played.any() for block in blocks):
        raise UserError(
            "The devices opened, but no sound passed. Restart the sound server, or choose others."
        )
    heard = [block.samples.mean(axis=1) for block in blocks]
    return np.concatenate([block.played for block in blocks]), np.concatenate(heard)


def judge_recording(played: Samples, heard: Samples) -> Iterator[Finding]:
    start = int(np.flatnonzero(played)[0])
    quiet = _decibels(heard[max(start - round(QUIET_SECONDS * SAMPLE_RATE), 0) : start])
    loud = _decibels(heard[start:])
    levels = f"the room {quiet:.0f} dB, the test phrase {loud:.0f} dB of full scale"
    if loud <= SILENT:
        fix = "Unmute it, say hello when asked, or name another as `microphone` in the settings."
        yield Finding("failed", "Level", f"The microphone is silent. {fix}")
        return
    if np.mean(np.abs(heard) >= CLIPPED) > CLIPPED_SHARE:
        yield Finding("warning", "Level", f"{levels}. It clips: turn the loudspeaker or the microphone down.")
    elif quiet > NOISY:
        yield Finding("warning", "Level", f"{levels}. That is noisy: move the microphone, or turn it down.")
    elif loud < FAINT:
        yield Finding(
            "warning", "Level", f"{levels}. That is faint: turn the loudspeaker or the microphone up."
        )
    else:
        yield Finding("ok", "Level", levels)
    yield _echo(echo_delay(played, heard))


def _echo(delay: float | None) -> Finding:
    if delay is None:
        fine = "That is fine with headphones or a speakerphone."
        fix = "If you did not hear it either, unmute the loudspeaker or name another in the settings."
        return Finding("warning", "Echo", f"The microphone did not pick up the test phrase. {fine} {fix}")
    if delay > LONGEST_ECHO:
        fix = "Use a wired loudspeaker, or the host may hear itself."
        return Finding("failed", "Echo", f"{delay * 1000:.0f} ms of delay is too much to remove. {fix}")
    return Finding("ok", "Echo", f"{delay * 1000:.0f} ms from loudspeaker to microphone")


def _decibels(samples: Samples) -> float:
    return max(20 * float(np.log10(samples.std() + 1e-9)), SILENT) if len(samples) else SILENT


def _send_understood(files: ModelFiles, heard: Samples, link: Link) -> None:
    engines = replace(files, live=True).load()
    link.send(("fox" in engines.whisper.read(heard).transcripts()[0].text.lower(), engines.light))


def _recognisers(files: ModelFiles, heard: Samples) -> Finding:
    job = functools.partial(_send_understood, files, heard)
    try:
        understood, light = _ask(
            job, tuple, "They would not start", "Reinstall voicegm, or choose another Vosk model."
        )
    except UserError as error:
        return Finding("failed", "Recognisers", str(error))
    notes = ["Vosk and Whisper" if files.vosk else "Whisper alone"]
    notes += ["the test phrase was understood"] * understood
    notes += ["hearing is light, as this machine is slow or busy"] * light
    return Finding("ok", "Recognisers", "; ".join(notes))
