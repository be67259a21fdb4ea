"""Real browsers as microphones and loudspeakers in a virtual room, for a command with no sound device."""

import contextlib
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

from tests.support.table import PATIENCE, Table

QUIET = [
    "--disable-background-networking", "--disable-component-update", "--disable-gpu", "--disable-quic",
    "--disable-sync", "--no-first-run",
]  # fmt: skip
NO_DEVICES = SimpleNamespace(env={"PULSE_SERVER": "unix:/nonexistent"})


def _which(*names):
    return next(filter(None, map(shutil.which, names)), None)


def until(read, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := read()):
        assert time.monotonic() < deadline, f"{what} never came"
        time.sleep(0.05)
    return found


class BrowserTable(Table):
    """A `Table` whose command can reach the room only through a browser."""

    def __init__(self, room, home, *arguments, **options):
        super().__init__(NO_DEVICES, home, *arguments, "--browser", "--port", 0, **options)
        self.room = room


def link(table, scheme="http", address="127.0.0.1"):
    """The link that the command printed, at this address."""
    found = until(lambda: re.search(rf"{scheme}://[\d.]+(:\S+)", table.transcript()), "The link")
    return f"{scheme}://{address}{found[1]}"


class _Browser(contextlib.ExitStack):
    """One page, whose user allows the microphone and has accepted the certificate."""

    def __init__(self, room):
        super().__init__()
        self._environment = os.environ | room.env
        # Browsers pass over a monitor, which is all that the room has.
        for command in (
            "load-module module-remap-source master=room.monitor source_name=mic",
            "set-default-source mic",
        ):
            subprocess.run(
                ["pactl", *command.split()], env=self._environment, check=True, capture_output=True
            )


class Chromium(_Browser):
    program = _which("chromium", "chromium-browser", "google-chrome")

    def __enter__(self):
        from playwright.sync_api import sync_playwright

        browser = self.enter_context(sync_playwright()).chromium.launch(
            executable_path=self.program,
            env=self._environment,
            args=[*QUIET, "--use-fake-ui-for-media-stream"],
            ignore_default_args=["--mute-audio"],
        )
        self.callback(browser.close)
        self.page = browser.new_page(ignore_https_errors=True, reduced_motion="reduce")
        self.page.set_default_timeout(PATIENCE * 1000)
        return self

    def open(self, address):
        self.page.goto(address)

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def text(self, selector):
        return " ".join(self.page.locator(selector).all_inner_texts())


class Firefox(_Browser):
    """Playwright drives only its own build, so this speaks WebDriver BiDi to the stock one."""

    program = _which("firefox-esr", "firefox")
    PREFERENCES = ("media.navigator.permission.disabled", "ui.prefersReducedMotion")

    def __enter__(self):
        from websockets.sync.client import connect

        profile = Path(self.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        lines = map('user_pref("{}", {});\n'.format, self.PREFERENCES, ("true", 1))
        (profile / "user.js").write_text("".join(lines))
        command = [
            self.program,
            "--headless",
            "--no-remote",
            "--profile",
            profile,
            "--remote-debugging-port=0",
        ]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        process = self.enter_context(subprocess.Popen(command, env=self._environment, **quiet))
        self.callback(process.terminate)
        server = profile / "WebDriverBiDiServer.json"
        port = json.loads(until(lambda: server.exists() and server.read_text(), "Firefox"))["ws_port"]
        self._socket = self.enter_context(connect(f"ws://127.0.0.1:{port}/session", proxy=None))
        self._ids = itertools.count()
        self._call("session.new", capabilities={"alwaysMatch": {"acceptInsecureCerts": True}})
        self._tab = self._call("browsingContext.getTree")["contexts"][0]["context"]
        return self

    def open(self, address):
        self._call("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def tap(self, name):
        button = (
            f"[...document.querySelectorAll('button')].find((b) => b.innerText.trim() == {json.dumps(name)})"
        )
        until(lambda: self._evaluate(f"Boolean({button})"), f"The button {name}")
        self._evaluate(f"{button}.click()")

    def text(self, selector):
        return self._evaluate(
            f"[...document.querySelectorAll('{selector}')].map((e) => e.innerText).join(' ')"
        )

    def _evaluate(self, expression):
        how = {"target": {"context": self._tab}, "awaitPromise": False, "userActivation": True}
        return self._call("script.evaluate", expression=expression, **how)["result"].get("value")

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        reply = json.loads(self._socket.recv(PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]
