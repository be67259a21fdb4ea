"""The satellite as a source and a sink, with no game: the real client library against a stand-in device."""

import base64
import contextlib
import http.client
import queue
import time
from urllib.parse import urlsplit

import numpy as np
import pytest

from tests.support.satellite import KEY, StandIn
from tests.support.typist import run
from voicegm.core.errors import UserError
from voicegm.core.events import Recovered, Trouble
from voicegm.devices.ports import Clip
from voicegm.devices.satellite import connection
from voicegm.devices.satellite.address import Address
from voicegm.devices.satellite.echoes import Echoes
from voicegm.devices.satellite.loudspeaker import Loudspeaker
from voicegm.runtime.audio import satellite
from voicegm.runtime.health import Health

RATE = 16_000


@contextlib.contextmanager
def connected(device, key=None, resting=False):
    news = queue.SimpleQueue()
    address = Address.parse(device.address, key)
    ports = Health(news.put), lambda block: None, news.put, lambda: news.put("wake")
    with contextlib.closing(satellite.Satellite(address, *ports, resting=resting)) as table:
        table.start()
        table.wait_open()
        yield table, lambda: news.get(timeout=20)


def eventually(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def level(value, seconds):
    return np.full(round(seconds * RATE), value, np.float32)


@pytest.mark.parametrize(
    ("device", "key", "cause"),
    [
        ({"key": KEY}, None, "needs its encryption key"),
        ({"key": KEY}, base64.b64encode(bytes([7] * 32)).decode(), "refused the encryption key"),
        ({"key": KEY}, "not a key", "refused the encryption key"),
        ({}, KEY, "uses no encryption key"),
        ({"held": True}, None, "Home Assistant probably still holds it"),
    ],
)
def test_each_refusal_is_named_and_the_key_is_not(monkeypatch, caplog, device, key, cause):
    monkeypatch.setattr(connection, "OPEN_SECONDS", 0.5)
    with StandIn(**device) as device, pytest.raises(UserError, match=cause) as refusal:
        connected(device, key, resting=True).__enter__()
    assert device.address in str(refusal.value)
    assert str(key) not in f"{refusal.value} {caplog.text}"


@pytest.mark.parametrize("command", ["play", "listen"])
def test_an_absent_one_is_one_message(tmp_path, command):
    with StandIn() as device:
        pass
    result = run(tmp_path, command, "--satellite", device.address)
    assert result.returncode == 1
    assert result.stderr.startswith(f"voicegm: The satellite at {device.address} cannot be reached.")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize("text", ["", "a:b", "a:99999", "http://a", "a b", "[::1"])
def test_a_mistyped_address_is_refused(text):
    with pytest.raises(UserError, match="HOST:PORT"):
        Address.parse(text, None)


def test_lines_are_served_to_the_device_alone():
    def status(url, path, source):
        with contextlib.closing(http.client.HTTPConnection(url.netloc, source_address=(source, 0))) as client:
            client.request("GET", path)
            return client.getresponse().status

    with StandIn(0.05, key=KEY) as device, connected(device, KEY):
        url = urlsplit(device.urls[0])
        assert len(url.path) > 32
        assert status(url, url.path, "127.0.0.1") == 200
        assert status(url, url.path, "127.0.0.2") == status(url, "/0.flac", "127.0.0.1") == 404


@pytest.mark.parametrize("linux", [False, True])
def test_the_microphone_stays_open_through_lines_and_a_hush_stops_one(linux):
    with StandIn(0.05, echo=0, linux=linux) as device, connected(device) as (table, news):
        table.play(Clip(1, level(0.1, 0.2), RATE))
        while not news().ended:
            pass
        table.play(Clip(2, level(0.1, 60), RATE))
        assert news().begun == [2]
        table.hush()
        eventually(lambda: len(device.urls) == 4 and not device.playing)
        assert device.streaming


def test_a_microphone_that_stops_is_opened_again(monkeypatch):
    monkeypatch.setattr(satellite, "STALLED_SECONDS", 1.0)
    with StandIn(0.05) as device, connected(device) as (_, news):
        device.wake_word()
        eventually(lambda: device.urls[1:] and device.chunks)
        device.stalled = True
        assert [news(), news()] == [Trouble(satellite.STALLED, deaf=True), Recovered()]
        device.switch_off()
        assert news() == Trouble(satellite.LOST, deaf=True)
        device.switch_on()
        assert news() == Recovered()


def test_at_rest_it_hears_nothing_until_its_wake_word():
    with StandIn(0.05) as device, connected(device, resting=True) as (table, news):
        assert (table.wake_word, device.streaming) == ("Okay Nabu", False)
        device.wake_word()
        assert news() == "wake"
        table.rest(False)
        eventually(lambda: device.streaming)
        table.rest(True)
        eventually(lambda: not device.streaming)
        assert device.urls == []


class Player:
    """A loudspeaker on a clock of the test's own. Each sound has one level, so a file shows what is in it."""

    def __init__(self):
        self.loudspeaker, self.now, self.files = Loudspeaker(Echoes(lambda *_: None)), 0.0, []

    def give(self, id, value, seconds):
        self.loudspeaker.play(Clip(id, level(value, seconds), RATE), self.now)

    def wait(self, seconds):
        self.now += seconds
        return self.loudspeaker.advance(self, self.now)

    def play(self, sound, rate):
        self.files.append((float(sound[0]), round(len(sound) / rate, 1)))

    def stop(self, replaced): ...


def test_a_cue_goes_out_at_once_with_the_rest_of_the_line():
    player = Player()
    player.give(1, 0.5, 2.0)
    player.wait(0.05)
    assert player.wait(1.25).begun == [1]
    player.give(None, 0.25, 0.2)
    player.wait(0.05)
    assert player.files == [(0.5, 2.0), (0.75, 1.0)]


def test_a_line_joins_its_cue_or_waits_for_it():
    player = Player()
    player.give(None, 0.25, 0.2)
    player.wait(0.05)
    player.give(1, 0.5, 1.0)
    player.loudspeaker.fell_idle(player.now + 0.1)  # This is too soon to be about the cue.
    player.wait(0.5)
    assert player.files == [(0.25, 0.2)]
    player.loudspeaker.fell_idle(player.now + 0.5)
    player.wait(0.5)
    assert player.files[1:] == [(0.5, 1.0)]
    assert player.loudspeaker.delay == pytest.approx(0.8)
    player.give(None, 0.25, 0.2)
    player.give(2, 0.125, 3.0)
    player.wait(0.05)
    assert player.files[2:] == [(0.375, 3.0)]
