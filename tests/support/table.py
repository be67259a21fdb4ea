"""Runs the `voicegm` command in a virtual room, and follows it through `--events`."""

import contextlib
import functools
import json
import os
import shutil
import subprocess
import sys
import time
from unittest import mock

import psutil

from tests.support.models import fetch_models, models_home, vosk_model_folder
from tests.support.sealed import bare_environment
from tests.support.typist import COMMAND
from voicegm.hearing.engines.loading import prepare_models
from voicegm.store import paths

PATIENCE = 60
"""Seconds to wait for an event: generous, because the machine may be busy."""


@functools.cache
def _fetch_models():
    with mock.patch.dict(os.environ, VOICEGM_HOME=str(models_home())):
        fetch_models()
        prepare_models(vosk_model_folder())
        return paths.models_dir(), paths.cache_dir()


def furnish(home, settings="", vosk=True, online=False):
    """Make a `VOICEGM_HOME` that shares the tests' models and cache, and give its environment."""
    home.mkdir(parents=True, exist_ok=True)
    for shared in _fetch_models():
        if (home / shared.name).exists():
            continue
        if sys.platform == "win32":  # Few users there may make symbolic links, and Wine only pretends to.
            shutil.copytree(shared, home / shared.name, copy_function=os.link)
        else:
            (home / shared.name).symlink_to(shared)
    (home / "settings.toml").write_text(settings)
    model = str(vosk_model_folder()) if vosk else ""
    return {"VOICEGM_HOME": str(home), "VOICEGM_VOSK_MODEL": model, "HF_HUB_OFFLINE": "" if online else "1"}


class Table:
    """`Table(room, home, "play", "whatwhat", "--players", "Ana,Ben")`, as a context manager."""

    def __init__(
        self, room, home, *arguments, settings="", vosk=True, network=None, output=None, command=COMMAND
    ):
        """In a sealed `network`, nothing tells the command to stay offline."""
        self.room = room
        self.events = []
        """All that `next` and `drain` have read."""
        inherited = bare_environment(home) if network else os.environ
        self._environment = inherited | room.env | furnish(home, settings, vosk, online=bool(network))
        self._log, self._output = home / "events.jsonl", home / "output.txt"
        self._stdout = output or self._output
        enter = network.enter if network else []
        self._command = [*enter, *command, *map(str, arguments), "--events", str(self._log)]

    def __enter__(self):
        self._log.write_text("")
        self._reader = self._log.open("rb")
        self.started = time.time()
        self._output.write_text("")
        with self._stdout.open("a") as output, self._output.open("a") as errors:
            self.process = subprocess.Popen(
                self._command, env=self._environment, stdin=subprocess.DEVNULL, stdout=output, stderr=errors
            )
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._reader.close()

    def next(self, *types, timeout=PATIENCE, **fields):
        """The next unread event of one of these types, with these values in its fields."""
        deadline = time.monotonic() + timeout
        while True:
            running = self.process.poll() is None
            while event := self._read():
                if event["type"] in types and fields.items() <= event.items():
                    return event
            assert running and time.monotonic() < deadline, f"no {types} {fields} came:\n{self.transcript()}"
            time.sleep(0.02)

    def drain(self):
        """The unread events."""
        return list(iter(self._read, None))

    def await_call(self):
        """Wait until the die call that follows a `question` event is over."""
        self.next("say")
        self.room.await_quiet(0.12)

    def worker(self, name):
        """The `devices`, `recogniser` or `synthesiser` process, or None."""
        for child in psutil.Process(self.process.pid).children():
            with contextlib.suppress(psutil.Error):
                if child.cmdline()[-1:] == [name]:
                    return child
        return None

    def transcript(self):
        lines = [
            f"{event['time'] - self.started:6.1f} {[value for key, value in event.items() if key != 'time']}"
            for event in self.events
        ]
        return "\n".join([*lines, self._output.read_text(errors="replace")[-2000:]])

    def _read(self):
        line = self._reader.readline()
        if not line.endswith(b"\n"):
            self._reader.seek(-len(line), os.SEEK_CUR)
            return None
        self.events.append(json.loads(line))
        return self.events[-1]
