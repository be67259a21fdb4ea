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

from tests.support.models import vosk_model_folder
from tests.support.room import Room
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


def main():
    with tempfile.TemporaryDirectory() as scratch, Room() as room, _Link() as link:
        folder = Path(scratch)
        _copy_checkout(folder / "checkout")
        threading.Thread(target=link.serve_forever, daemon=True).start()
        home, events = folder / "home", folder / "events.jsonl"
        environment = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"} | room.env
        environment |= {
            "HTTPS_PROXY": f"http://127.0.0.1:{link.server_address[1]}",
            "UV_CACHE_DIR": str(folder / "uv"),
            "UV_PYTHON": os.path.realpath(sys.executable),
            "VOICEGM_HOME": str(home),
            # Its site cannot be reached from everywhere, so the link only carries as many bytes.
            "VOICEGM_VOSK_MODEL": str(vosk_model_folder()),
        }
        moments = {
            "The packages are installed": lambda: any(home.glob("models/*")),
            "Whisper and Vosk are downloaded": (home / "models/whisper-base/model.safetensors").exists,
            "The host speaks and listens": lambda: events.exists() and '"say"' in events.read_text(),
            "It has asked its first question": lambda: '"prompt"' in events.read_text(),
            "Everything is downloaded": (home / "models/piper-john/voice.onnx").exists,
        }
        began, command = time.monotonic(), [folder / "checkout/scripts/play", "--events", events]
        quiet = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
        print("| | Seconds | Megabytes so far |\n|---|---|---|")
        with subprocess.Popen(command, env=environment, **quiet) as game, contextlib.ExitStack() as stack:
            stack.callback(game.terminate)
            for moment, reached in moments.items():
                while not reached():
                    assert game.poll() is None and time.monotonic() < began + PATIENCE, f"never: {moment}"
                    time.sleep(0.1)
                seconds, megabytes = time.monotonic() - began, link.carried.total() / 1e6
                print(f"| {moment} | {seconds:.0f} | {megabytes:.0f} |", flush=True)
                if moment.startswith("The packages"):
                    for _ in range(manifest.catalogue()[models.VOSK].files[0].size >> 16):
                        link.carry("Vosk", 1 << 16)
