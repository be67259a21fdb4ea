"""A page with no browser: it speaks to the real command over its socket, in real time."""

import base64
import contextlib
import json
import ssl
import threading
import time

import numpy as np
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from yarl import URL

from tests.support.phones import PIECE
from voicegm.core.speech import SAMPLE_RATE

HISS = 2e-4


def _until_closed(job):
    with contextlib.suppress(ConnectionClosed):
        job()


class SocketPhone:
    """With no `player` it is the table, and reports each sound as played at once."""

    def __init__(self, link, home, player=None):
        self._link, self._player = URL(link), player
        secure = self._link.scheme == "https"
        self._trust = ssl.create_default_context(cafile=home / "certificate.pem") if secure else None
        self._random = np.random.default_rng(list(str(player).encode()))
        self._sounds = []
        self._open = contextlib.ExitStack()

    def __enter__(self):
        address, origin = self._link.with_scheme("wss" if self._trust else "ws") / "live", self._link.origin()
        how = {"origin": str(origin), "ssl": self._trust, "proxy": None, "max_size": None}
        self._socket = self._open.enter_context(connect(str(address), **how))
        role = {"player": self._player, "table": self._player is None}
        self._send("join", token=str(self._player), microphone="on", **role)
        for job in (self._answer, self._stream):
            threading.Thread(target=_until_closed, args=(job,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.drop()

    def drop(self):
        self._open.close()

    def hear(self, samples, at):
        """`at` is on `time.perf_counter`."""
        self._sounds.append((at, samples))

    def _send(self, kind, **fields):
        self._socket.send(json.dumps({"type": kind, **fields}))

    def _answer(self):
        for message in map(json.loads, self._socket):
            if "ping" in message:
                self._send("pong", ping=message["ping"], time=time.perf_counter())
            for order in message.get("orders", ()):
                if order.get("clip") is not None:
                    self._send("played", clip=order["clip"], ended=True)

    def _stream(self):
        start, index = time.perf_counter(), 0
        while True:
            end = start + (index + PIECE) / SAMPLE_RATE
            time.sleep(max(end - time.perf_counter(), 0))
            piece = self._random.normal(0, HISS, PIECE)
            for at, samples in self._sounds:
                places = np.arange(PIECE) + index - round((at - start) * SAMPLE_RATE)
                inside = (places >= 0) & (places < len(samples))
                piece[inside] += samples[places[inside]]
            heard = base64.b64encode((piece * 32767).astype("<i2").tobytes()).decode()
            self._send("sound", index=index, time=end, heard=heard)
            index += PIECE
