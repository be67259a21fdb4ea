"""Phones and a TV as pages of one real Chromium, which runs inside a test's own sealed network."""

import base64
import contextlib
import shlex

from playwright.sync_api import expect, sync_playwright

from tests.support.browsers import QUIET, Chromium
from tests.support.table import PATIENCE
from voicegm.core.speech import SAMPLE_RATE

# Each page's microphone gives a faint hiss, and whatever `say` is handed. `offline` loses all traffic.
HARDWARE = """
window.tracks = [];
if (navigator.mediaDevices)
  navigator.mediaDevices.getUserMedia = async () => {
    const room = new AudioContext({ sampleRate: RATE });
    const microphone = room.createMediaStreamDestination();
    window.say = (samples, loop = false) => {
      const buffer = room.createBuffer(1, samples.length, RATE);
      buffer.copyToChannel(samples, 0);
      const source = new AudioBufferSourceNode(room, { buffer, loop });
      source.connect(microphone);
      source.start();
    };
    say(Float32Array.from({ length: RATE }, () => (Math.random() - 0.5) / 1000), true);
    tracks.push(...microphone.stream.getTracks());
    return microphone.stream;
  };
const request = fetch;
window.fetch = (...wanted) => (window.offline ? Promise.reject(new TypeError()) : request(...wanted));
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(window.offline ? new URL("nowhere", address) : address);
    this.addEventListener("message", (event) => window.offline && event.stopImmediatePropagation());
  }
  send(text) {
    if (!window.offline) super.send(text);
  }
};""".replace("RATE", str(SAMPLE_RATE))
SAY = "(data) => say(new Float32Array(Uint8Array.from(atob(data), (c) => c.charCodeAt(0)).buffer))"


class Devices(contextlib.ExitStack):
    """A script error on any page fails the test."""

    def __init__(self, network, folder):
        super().__init__()
        self._program = folder / "chromium"
        self._program.write_text(f'#!/bin/sh\nexec {shlex.join([*network.enter, Chromium.program])} "$@"\n')
        self._program.chmod(0o755)
        self._errors = []

    def __enter__(self):
        expect.set_options(timeout=PATIENCE * 1000)
        flags = [*QUIET, "--no-proxy-server", "--autoplay-policy=no-user-gesture-required"]
        self._browser = self.enter_context(sync_playwright()).chromium.launch(
            executable_path=self._program, args=flags
        )
        self.callback(self._browser.close)
        return self

    def __exit__(self, *failure):
        super().__exit__(*failure)
        assert not self._errors, self._errors

    def open(self, address, beside=None, width=390, height=750):
        """A new device's page, or another tab `beside` a page."""
        context = (
            beside.context
            if beside
            else self._browser.new_context(
                viewport={"width": width, "height": height}, ignore_https_errors=True, reduced_motion="reduce"
            )
        )
        page = context.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: self._errors.append(error.message))
        page.add_init_script(HARDWARE)
        page.goto(address)
        return page


def tap(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).click()


def say(page, samples):
    page.evaluate(SAY, base64.b64encode(samples.astype("<f4").tobytes()).decode())


def write(page, text):
    box = page.get_by_label("Type instead of speaking")
    box.fill(text)
    box.press("Enter")
    return box


def microphone_is_on(page):
    return page.evaluate("tracks.some((track) => track.readyState === 'live')")
