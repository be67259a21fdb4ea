"""A page as a phone or as the table, in a real browser with a stand-in microphone."""

import re
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.screen.looking import button, findings
from tests.screen.served import PATIENCE, serving
from tests.screen.stages import STAGES, whatwhat
from tests.support.phones import Microphones
from voicegm.core.events import Seated, Typed
from voicegm.core.view import HeardView
from voicegm.devices.browsers.merger import Merger
from voicegm.devices.browsers.pages import Pages
from voicegm.devices.card import Progress
from voicegm.devices.ports import Clip
from voicegm.screen import network
from voicegm.screen.microphones import Hearing

pytestmark = pytest.mark.browser

WATCH_MICROPHONE = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
navigator.mediaDevices.getUserMedia = async (wanted) => {
  if (window.refusing) throw new DOMException("", "NotAllowedError");
  const stream = await open(wanted);
  [window.track] = stream.getTracks();
  return stream;
};"""
CALL = """(muted) => {
  Object.defineProperty(track, "muted", { value: muted, configurable: true });
  track.dispatchEvent(new Event(muted ? "mute" : "unmute"));
}"""
# WebKit grants the lock only while a tap is fresh.
WEBKIT_WAKE_LOCK = """
let tapped = -Infinity;
addEventListener("click", () => (tapped = performance.now()), { capture: true });
navigator.wakeLock.request = async () => {
  if (performance.now() - tapped > 1000) throw new DOMException("", "NotAllowedError");
  const lock = { released: false, release: () => (lock.released = true) };
  return (window.lock = lock);
};"""


@pytest.fixture
def shared(page, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["127.0.0.1"])
    page.set_viewport_size({"width": 390, "height": 750})
    page.add_init_script(WATCH_MICROPHONE)
    with serving(lan=True) as served:
        served.microphones = Microphones()
        served.screen.seats.hearing = Hearing(served.microphones, table=True)
        served.show(whatwhat())
        yield served


def until(page, condition):
    for _ in range(PATIENCE * 20):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("It never happened")


def hears(page, shared, owner):
    shared.microphones.heard.clear()
    until(page, lambda: owner in dict(shared.microphones.heard))
    expect(button(page, "Listening")).to_be_visible()


def sit(page, shared, player):
    page.goto(shared.screen.network.secure_link())
    button(page, player).click()


def test_a_phone_is_warned_takes_a_seat_and_comes_back_from_a_reload_and_a_call(page, shared):
    page.add_init_script(
        "Object.defineProperty(window, 'isSecureContext', { value: location.protocol == 'https:' })"
    )
    page.goto(shared.screen.network.join_link)
    expect(button(page, "Mia")).to_be_visible()
    assert findings(page) == []
    button(page, "Mia").click()
    expect(page.get_by_role("listitem")).to_contain_text(["Advanced", "Proceed to 127.0.0.1", "Allow"])
    assert findings(page) == []
    page.get_by_role("link", name="Continue").click()
    hears(page, shared, "Mia")
    assert page.url == shared.screen.network.secure_link() and shared.next_event() == Seated("Mia", True)
    page.reload()
    hears(page, shared, "Mia")
    page.evaluate(CALL, True)
    expect(page.get_by_role("alert")).to_contain_text("The microphone has stopped")
    until(page, lambda: not shared.microphones.owners)
    page.evaluate(CALL, False)
    hears(page, shared, "Mia")


def test_a_refused_microphone_says_what_to_tap_and_leaves_a_button(page, shared):
    page.goto(shared.screen.network.secure_link())
    page.evaluate("window.refusing = true")
    page.get_by_label("Your name").fill("ben")
    button(page, "Take a seat").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("blocked.*Tap the icon"))
    assert shared.next_event() == Seated("Ben", True)
    button(page, "It's me speaking!").click()
    page.get_by_label("Type instead of speaking").press_sequentially("hen\n")
    pressed = shared.next_event()
    assert (pressed.command, pressed.player) == ("buzz", "Ben")
    assert shared.next_event() == Typed("hen", "Ben", listening=0)
    assert findings(page) == []
    button(page, "Close the notice").click()
    expect(page.get_by_role("alert")).not_to_contain_text("blocked")
    page.evaluate("window.refusing = false")
    button(page, "Start listening").click()
    hears(page, shared, "Ben")
    expect(button(page, "It's me speaking!")).to_have_count(0)


def test_a_screen_that_may_stay_on_only_after_a_tap_asks_for_one(page, shared):
    page.add_init_script(WEBKIT_WAKE_LOCK)
    sit(page, shared, "Mia")
    hears(page, shared, "Mia")
    page.reload()
    page.get_by_text("Tap anywhere to keep this screen on").click()
    expect(page.get_by_role("alert")).to_have_text("")
    assert page.evaluate("lock.released") is False


def test_a_short_phone_shows_its_turn_what_was_heard_and_that_it_is_not_heard(page, shared):
    view = STAGES["wherewolf-open"]
    page.set_viewport_size({"width": 375, "height": 553})
    shared.show(replace(view, heard=HeardView(1, "a bashful sailor", "accept", "Ana")))
    sit(page, shared, view.board.player)
    hears(page, shared, view.board.player)
    for text in ("Your turn", "a bashful sailor"):
        shown = page.locator(".news, .heard q").filter(has_text=text)
        expect(shown).to_be_in_viewport(ratio=1)
        shown.click(trial=True)
    assert page.locator(".news").bounding_box()["height"] >= 28
    shared.microphones.faults = {view.board.player: "silent"}
    expect(page.get_by_role("alert")).to_contain_text("hears nothing")
    expect(button(page, "Not heard")).to_be_visible()
    assert findings(page) == []
    shared.microphones.faults = {}
    hears(page, shared, view.board.player)


def test_a_table_that_is_refused_sockets_still_hears_plays_and_reports(page, shared):
    blocks, progress = [], []
    pages = Pages(Merger(lambda *_: None), blocks.append, progress.append, lambda _: None, speak=True)
    shared.screen.seats.hearing = Hearing(pages, table=True)
    page.add_init_script(
        "window.WebSocket = class { constructor() { setTimeout(() => this.onclose()) } close() {} }"
    )
    page.goto(shared.screen.network.secure_link())
    button(page, "Start listening").click()
    until(page, lambda: blocks)
    pages.play(Clip(3, 0.5 * np.sin(np.arange(11_025) * 2 * np.pi * 1000 / 22_050), 22_050))
    until(page, lambda: Progress([3], [3]) in progress)
    played = np.concatenate([block.played for block in blocks])
    assert np.abs(np.fft.rfft(played)).argmax() * 16_000 / len(played) == pytest.approx(1000, abs=2)
    assert np.abs(played).max() == pytest.approx(0.5, abs=0.05)
