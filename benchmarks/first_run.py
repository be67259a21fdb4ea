"""Times the README's command in a fresh checkout, with nothing cached, over a link of 50 Mbit/s."""

import contextlib
import os
import shutil
import socket
import socketserver
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

from tests.support.racing import answer, fitting
from tests.support.room import Room
from tests.support.table import Table
from voicegm.hearing.engines.loading import WHISPER
from voicegm.store import manifest, models

ROOT = Path(__file__).resolve().parents[1]
BYTES_A_SECOND = 50e6 / 8
PATIENCE = 600


class _Link(socketserver.ThreadingTCPServer):
    """A proxy on loopback. All that comes down through it shares one speed."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Tunnel)
        self.carried = Counter()
        self._free_at, self._lock = 0.0, threading.Lock()

    def carry(self, host, size):
        with self._lock:
            self.carried[host] += size
            # A sleep that overran is made up for, as a router's buffer would.
            self._free_at = due = max(self._free_at, time.monotonic() - 0.05) + size / BYTES_A_SECOND
        time.sleep(max(due - time.monotonic(), 0))


class _Tunnel(socketserver.StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        host, _, port = self.rfile.readline().decode().split()[1].rpartition(":")
        while self.rfile.readline().strip():
            pass
        with contextlib.suppress(OSError), socket.create_connection((host, int(port))) as far:
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            threading.Thread(target=self._send_up, args=(far,), daemon=True).start()
            while data := far.recv(1 << 16):
                self.server.carry(host, len(data))
                self.wfile.write(data)

    def _send_up(self, far):
        with contextlib.suppress(OSError):
            while data := self.connection.recv(1 << 16):
                far.sendall(data)
            far.shutdown(socket.SHUT_WR)


def _copy_checkout(folder):
    listed = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    for name in filter(None, listed.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, folder / name)


def _carry_vosk(link, whisper):
    """Vosk's site cannot be reached from everywhere, so the link only carries as many bytes."""
    while not whisper.exists():
        time.sleep(0.1)
    for _ in range(manifest.catalogue()[models.VOSK].files[0].size >> 16):
        link.carry("Vosk", 1 << 16)


def main():
    with tempfile.TemporaryDirectory() as scratch, Room() as room, _Link() as link:
        folder = Path(scratch)
        _copy_checkout(folder / "checkout")
        stored = folder / "home/models"
        whisper = stored / WHISPER / "model.safetensors"
        threading.Thread(target=link.serve_forever, daemon=True).start()
        threading.Thread(target=_carry_vosk, args=(link, whisper), daemon=True).start()
        variables = {
            "HTTPS_PROXY": f"http://127.0.0.1:{link.server_address[1]}",
            "HF_HUB_OFFLINE": "",
            "UV_CACHE_DIR": folder / "uv",
            "UV_PYTHON": os.path.realpath(sys.executable),
            "VOICEGM_HOME": stored.parent,
        }
        settings = [f"{name}={value}" for name, value in variables.items()]
        command = ["env", "-u", "VIRTUAL_ENV", *settings, folder / "checkout/scripts/play"]
        print("| | Seconds | Megabytes so far |\n|---|---|---|")
        with Table(room, folder / "table", "--players", "Ana", "--seed", 1, command=command) as table:

            def reached(moment, path=None):
                while path and not path.exists():
                    assert time.time() < table.started + PATIENCE, table.transcript()
                    time.sleep(0.1)
                seconds, megabytes = time.time() - table.started, link.carried.total() / 1e6
                print(f"| {moment} | {seconds:.0f} | {megabytes:.0f} |", flush=True)

            reached("The packages are installed", stored)
            reached("Whisper is downloaded", whisper)
            table.next("say", timeout=PATIENCE)
            reached("The host speaks")
            question = table.next("question")
            table.await_call()
            reached(f"The first answer is judged ({answer(table, 'Ana', fitting(question)).get('verdict')})")
            reached("Everything is downloaded", stored / "piper-john/voice.onnx")
            table.process.terminate()
            table.process.wait()
