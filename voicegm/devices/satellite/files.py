"""Serves the host's sounds to the satellite alone, each as a short whole file at a secret address."""

import contextlib
import io
import secrets
import socket
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

import numpy as np
import soundfile
import soxr
from aiohttp import web

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.recording import Samples

KEPT_FILES = 4
SILENCE_SECONDS = 0.1
_MEDIA_TYPES = {"flac": "audio/flac", "wav": "audio/wav", "mp3": "audio/mpeg"}


@dataclass(frozen=True)
class Format:
    """A rate or a number of channels of 0 means that any will do."""

    name: str = "wav"
    rate: int = 0
    channels: int = 0


class FileServer:
    def __init__(self, device: str, formats: Sequence[Format]) -> None:
        """`device` is its IP address, and `formats` are those that it asks for, the best first."""
        self.fetched = False
        self._device = device
        self._format = next((each for each in formats if each.name in _MEDIA_TYPES), Format())
        self._files: dict[str, bytes] = {}
        self._origin = ""

    @contextlib.asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """It listens only on the address that faces the device."""
        runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.2)
        await runner.setup()
        try:
            with socket.socket(
                socket.AF_INET6 if ":" in self._device else socket.AF_INET, socket.SOCK_DGRAM
            ) as probe:
                probe.connect((self._device, 9))  # This only looks up the route, and sends nothing.
                host = probe.getsockname()[0]
            await web.TCPSite(runner, host, 0).start()
            self._origin = f"http://{f'[{host}]' if ':' in host else host}:{runner.addresses[0][1]}"
            yield
        finally:
            await runner.cleanup()

    def offer(self, sound: Samples, rate: int) -> str:
        """Returns the file's address."""
        wanted, encoded = self._format, io.BytesIO()
        sound = soxr.resample(sound, rate, wanted.rate or rate).clip(-1, 1)
        channels = np.tile(sound[:, None], wanted.channels or 1)
        soundfile.write(encoded, channels, wanted.rate or rate, format=wanted.name)
        path = f"/{secrets.token_urlsafe(24)}.{wanted.name}"
        self._files = dict([*self._files.items(), (path, encoded.getvalue())][-KEPT_FILES:])
        return self._origin + path

    def offer_silence(self) -> str:
        return self.offer(np.zeros(round(SILENCE_SECONDS * SAMPLE_RATE), np.float32), SAMPLE_RATE)

    async def _serve(self, request: web.BaseRequest) -> web.Response:
        if request.remote != self._device or request.path not in self._files:
            return web.Response(status=404)
        self.fetched = True
        return web.Response(body=self._files[request.path], content_type=_MEDIA_TYPES[self._format.name])
