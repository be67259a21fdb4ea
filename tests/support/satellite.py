"""A stand-in for an ESPHome voice satellite, on loopback. It speaks the real protocol, traps included.

It has a room of its own: the microphone hears what the device plays, and whatever is given to `play`.
So it can take the place of a `Room` at a `Table`.
"""

import asyncio
import base64
import contextlib
import io
import random
import struct
import threading
import time

import aiohttp
import numpy as np
import soundfile
import soxr
from aioesphomeapi import MediaPlayerCommand, MediaPlayerState
from aioesphomeapi import VoiceAssistantEventType as Step
from aioesphomeapi import api_pb2 as pb
from aioesphomeapi.core import MESSAGE_TYPE_TO_PROTO
from cryptography.exceptions import InvalidTag
from noise.connection import NoiseConnection

from tests.support.players import speak
from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.mixer import add_at

KEY = base64.b64encode(bytes(range(32))).decode()
CHUNK = 512
PLAYER = 7
NUMBERS = {kind: number for number, kind in MESSAGE_TYPE_TO_PROTO.items()}
CLOSING = {
    Step[f"VOICE_ASSISTANT_{name}"] for name in ("STT_VAD_END", "STT_END", "TTS_END", "RUN_END", "ERROR")
}


class Link:
    """One client's frames, plain or encrypted."""

    def __init__(self, reader, writer):
        self.reader, self.writer, self.noise = reader, writer, None

    async def greet(self, key):
        if key is None:
            return
        await self._frame()
        self._write_frame(b"\x01stand-in\0")
        self.noise = NoiseConnection.from_name(b"Noise_NNpsk0_25519_ChaChaPoly_SHA256")
        self.noise.set_as_responder()
        self.noise.set_psks(base64.b64decode(key))
        self.noise.set_prologue(b"NoiseAPIInit\0\0")
        self.noise.start_handshake()
        try:
            self.noise.read_message((await self._frame())[1:])
        except InvalidTag:
            self._write_frame(b"\x01Handshake MAC failure")
            raise ConnectionError from None
        self._write_frame(b"\0" + self.noise.write_message())

    async def receive(self):
        if self.noise:
            data = self.noise.decrypt(await self._frame())
            number, body = struct.unpack(">H", data[:2])[0], data[4:]
        elif await self._varint():
            self.writer.write(b"\0Bad indicator byte")
            raise ConnectionError
        else:
            length, number = await self._varint(), await self._varint()
            body = await self.reader.readexactly(length)
        return MESSAGE_TYPE_TO_PROTO[number].FromString(body)

    def send(self, message):
        number, body = NUMBERS[type(message)], message.SerializeToString()
        if self.noise:
            self._write_frame(self.noise.encrypt(struct.pack(">HH", number, len(body)) + body))
        else:
            self.writer.write(b"\0" + _varint(len(body)) + _varint(number) + body)

    async def _frame(self):
        mark, length = struct.unpack(">BH", await self.reader.readexactly(3))
        if mark != 1:
            self._write_frame(b"\x01Bad indicator byte")
            raise ConnectionError
        return await self.reader.readexactly(length)

    def _write_frame(self, data):
        self.writer.write(struct.pack(">BH", 1, len(data)) + data)

    async def _varint(self):
        [byte] = await self.reader.readexactly(1)
        return byte if byte < 128 else byte - 128 + 128 * await self._varint()


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + _varint(number // 128)


class StandIn:
    """With `linux`, it behaves as linux-voice-assistant does, and otherwise as Home Assistant Voice."""

    def __init__(self, delay=0.3, echo=0.5, key=None, linux=False, held=False, jitter=0.04):
        self.delay, self.echo, self.key, self.linux, self.held = delay, echo, key, linux, held
        self.env, self.port = {}, 0
        self.streaming = self.stalled = False
        self.chunks = 0
        """How many have been sent since the microphone last opened."""
        self.urls, self.files = [], []
        """`files` has the time at which each began to sound, and its sound."""
        self._jitter, self._chance = jitter, random.Random(1)
        self._links, self._subscriber, self.playing = set(), None, None
        self._voices, self._sounding, self._quiet_since = [], None, 0.0
        self._origin = time.time()
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.switch_on()
        self._microphone = asyncio.run_coroutine_threadsafe(self._record(), self._loop)
        return self

    def __exit__(self, *_):
        self._microphone.cancel()
        self.switch_off()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def switch_on(self):
        self._server = self._wait(asyncio.start_server(self._attend, "127.0.0.1", self.port))
        self.port = self._server.sockets[0].getsockname()[1]

    def switch_off(self):
        async def off():
            self._server.close()
            self._stop()
            for link in self._links:
                link.writer.transport.abort()
            await asyncio.sleep(0.05)

        self._wait(off())

    def wake_word(self):
        """During a conversation, it ends that instead."""

        def heard():
            starts = self.linux or not self.streaming
            self.streaming = False
            self._subscriber.send(
                pb.VoiceAssistantRequest(start=starts, wake_word_phrase="Okay Nabu" * starts)
            )

        self._loop.call_soon_threadsafe(heard)

    def play(self, samples):
        """A sound in the room. Returns when it is over."""
        self._voices.append((self._place(time.time()) + 2 * CHUNK, samples, 1.0))
        time.sleep((len(samples) + 2 * CHUNK) / SAMPLE_RATE)

    def say(self, text, voice="flite-slt"):
        self.play(speak(text, voice))

    def heard_since(self, when):
        """The room as a player hears it, with the loudspeaker even if the microphone is spared it."""
        room = np.zeros(self._place(time.time()) - self._place(when), np.float32)
        for start, sound, _ in self._voices:
            add_at(room, sound, start - self._place(when))
        return room

    def await_quiet(self, seconds):
        while self.playing or time.time() < self._quiet_since + seconds:
            time.sleep(0.01)

    def _wait(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def _place(self, when):
        return round((when - self._origin) * SAMPLE_RATE)

    async def _attend(self, reader, writer):
        link = Link(reader, writer)
        self._links.add(link)
        with contextlib.suppress(ConnectionError, asyncio.IncompleteReadError):
            await link.greet(self.key)
            while True:
                for reply in self._replies(link, await link.receive()):
                    link.send(reply)
        self._links.discard(link)
        if link is self._subscriber:
            self._subscriber, self.streaming = None, False
        writer.close()

    def _replies(self, link, message):
        match message:
            case pb.HelloRequest():
                yield pb.HelloResponse(api_version_major=1, api_version_minor=12, name="stand-in")
            case pb.PingRequest():
                yield pb.PingResponse()
            case pb.DeviceInfoRequest():
                yield pb.DeviceInfoResponse(name="stand-in", voice_assistant_feature_flags=0b111101)
            case pb.ListEntitiesRequest():
                formats = [
                    pb.MediaPlayerSupportedFormat(
                        format="flac", sample_rate=48_000, num_channels=2 - n, purpose=n
                    )
                    for n in (() if self.linux else (0, 1))
                ]
                yield pb.ListEntitiesMediaPlayerResponse(key=PLAYER, name="Player", supported_formats=formats)
                yield pb.ListEntitiesDoneResponse()
            case pb.SubscribeVoiceAssistantRequest(subscribe=True):
                if self.linux or not (self.held or self._subscriber):
                    self._subscriber = link
            case pb.VoiceAssistantConfigurationRequest():
                word = pb.VoiceAssistantWakeWord(id="nabu", wake_word="Okay Nabu")
                words = {"available_wake_words": [word], "active_wake_words": ["nabu"]}
                yield pb.VoiceAssistantConfigurationResponse(**(words if link is self._subscriber else {}))
            case pb.MediaPlayerCommandRequest(has_media_url=True):
                self._start(message.media_url)
            case pb.MediaPlayerCommandRequest(command=MediaPlayerCommand.STOP):
                if not self.linux and message.announcement:
                    self._stop()
                self._report(MediaPlayerState.IDLE)
            case _ if link is self._subscriber:
                yield from self._assistant(message)

    def _assistant(self, message):
        match message:
            case pb.VoiceAssistantAnnounceRequest():
                self.streaming, self.chunks = False, 0
                self._start(message.media_id, converse=message.start_conversation)
                yield pb.VoiceAssistantAnnounceFinished(success=True)  # This can come before the sound.
            case pb.VoiceAssistantResponse():
                self.streaming, self.stalled = not message.error and message.port == 0, False
            case pb.VoiceAssistantEventResponse() if message.event_type in CLOSING:
                self.streaming = False

    def _report(self, state):
        for link in self._links:
            link.send(pb.MediaPlayerStateResponse(key=PLAYER, state=state))

    def _start(self, url, converse=False):
        self._stop()
        self.urls.append(url)
        self.playing = self._loop.create_task(self._play(url, converse))

    def _stop(self):
        if self.playing:
            self.playing.cancel()
        if self._sounding:
            start, sound, _ = self._sounding
            sound[max(self._place(time.time()) - start, 0) :] = 0
        self.playing, self._sounding, self._quiet_since = None, None, time.time()

    async def _play(self, url, converse):
        due = time.time() + self.delay + self._chance.uniform(-self._jitter, self._jitter)
        self._report(MediaPlayerState.PLAYING if self.linux else MediaPlayerState.ANNOUNCING)
        async with aiohttp.ClientSession() as client, client.get(url) as response:
            file = soundfile.SoundFile(io.BytesIO(await response.read()))
        assert self.linux or (file.format, file.samplerate, file.channels) == ("FLAC", 48_000, 1)
        await asyncio.sleep(due - time.time())
        # It starts between two of the microphone's samples.
        padded = np.pad(file.read(dtype="float32"), (self._chance.randrange(3), 0))
        sound = soxr.resample(padded, file.samplerate, SAMPLE_RATE)
        self.files.append((time.time(), sound))
        self._sounding = self._place(time.time()), sound.copy(), self.echo
        self._voices.append(self._sounding)
        await asyncio.sleep(len(sound) / SAMPLE_RATE)
        self.playing, self._sounding, self._quiet_since = None, None, time.time()
        self._report(MediaPlayerState.IDLE)
        if converse and self._subscriber:
            self._subscriber.send(pb.VoiceAssistantRequest(start=True))

    async def _record(self):
        noise, place = np.random.default_rng(1), self._place(time.time())
        while True:
            await asyncio.sleep(self._origin + (place + CHUNK) / SAMPLE_RATE - time.time())
            chunk = noise.normal(0, 0.0005, CHUNK).astype(np.float32)
            for start, sound, gain in self._voices[-8:]:
                if start + len(sound) > place:
                    add_at(chunk, gain * sound, start - place)
            place += CHUNK
            if self.streaming and not self.stalled and self._subscriber:
                data = (chunk.clip(-1, 1) * 32_767).astype("<i2").tobytes()
                self._subscriber.send(pb.VoiceAssistantAudio(data=data))
                self.chunks += 1
