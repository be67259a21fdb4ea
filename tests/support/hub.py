"""A model hub on this machine, with a small catalogue of its own."""

import hashlib
import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

from voicegm.store import manifest, models
from voicegm.store.manifest import Model, ModelFile

WEIGHTS = bytes(range(256)) * 5000
VOSK_FILES = ("am/final.mdl", "conf/mfcc.conf", "conf/model.conf", "graph/HCLr.fst", "graph/Gr.fst")
SHIPPED = manifest.catalogue()


def zipped(names):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(f"vosk-model/{name}", f"contents of {name}")
    return data.getvalue()


def listed(name, data, *urls, wheel=""):
    return ModelFile(name, len(data), hashlib.sha256(data).hexdigest(), urls, wheel)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        hub = self.server
        hub.requests.append(self.path)
        if self.path not in hub.files:
            self.send_error(404)
            return
        if hub.refusals:
            self.send_error(hub.refusals.pop(0))
            return
        body = hub.files[self.path]
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: hub.cuts.pop(0)] if hub.cuts else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    archive = zipped(VOSK_FILES)
    server.files = {"/weights": WEIGHTS, "/config": b"{}", "/mirror/vosk.zip": archive}
    server.requests, server.cuts, server.refusals = [], [], []
    files = (listed("config.json", b"{}", "{hub}/config"), listed("model.bin", WEIGHTS, "{hub}/weights"))
    vosk = listed("vosk.zip", archive, "{hub}/makers/vosk.zip", "{hub}/mirror/vosk.zip")
    server.models = {
        "main": Model("the main model", "", "", files, essential=True, replaces=("former",)),
        "voice": Model("a voice", "", "", files[1:]),
        models.VOSK: Model("the Vosk model", "", "", (vosk,)),
    }
    monkeypatch.setattr(manifest, "catalogue", lambda: server.models)
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}/")
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda _: None))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for variable in ("HF_HUB_OFFLINE", "VOICEGM_VOSK_MODEL"):
        monkeypatch.delenv(variable, raising=False)
    threading.Thread(target=server.serve_forever, args=(0.005,)).start()
    yield server
    server.shutdown()
    server.server_close()
