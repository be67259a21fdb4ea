"""The server's guards, tried from a client on loopback."""

import asyncio
import json
import os
from contextlib import asynccontextmanager
from dataclasses import replace
from types import SimpleNamespace

import aiohttp
import psutil
import pytest
from yarl import URL

from tests.screen.served import PATIENCE
from tests.screen.stages import CARDS, STAGES, said, whatwhat
from voicegm.cards.pictures import picture
from voicegm.core.errors import UserError
from voicegm.core.events import Arranged, Pressed, Typed, Watched
from voicegm.core.view import ClockView, TableView
from voicegm.screen import gallery, lines, messages, network, server
from voicegm.screen.countdown import Countdown


class Table:
    def __init__(self, screen, url, events, client):
        self.screen, self.url, self.events, self.client = screen, URL(url), events, client

    def connect(self, **changes):
        return self.client.ws_connect(self.url / "live", **{"origin": str(self.url.origin()), **changes})

    async def status(self, url, **headers):
        async with self.client.get(url, headers=headers) as response:
            return response.status

    async def next_event(self):
        return await asyncio.wait_for(self.events.get(), PATIENCE)


@asynccontextmanager
async def table(shared=False):
    events = asyncio.Queue()
    screen = server.Screen(events.put_nowait, 0, shared)
    url = await screen.start()
    screen.show(whatwhat())
    async with aiohttp.ClientSession() as client:
        try:
            yield Table(screen, url, events, client)
        finally:
            await screen.close()


@pytest.fixture
def play():
    """Runs a coroutine function against a fresh screen."""

    def run(scenario, shared=False):
        async def main():
            async with table(shared) as ready:
                await asyncio.wait_for(scenario(ready), PATIENCE)

        asyncio.run(main())

    return run


@pytest.fixture
def loopback_lan(monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["127.0.0.1"])


async def next_of(socket, kind):
    while kind not in (message := await socket.receive_json()):
        pass
    return message[kind]


async def until_closed(socket):
    async for _ in socket:
        pass
    return socket.close_code


@pytest.mark.skipif("WINEPREFIX" in os.environ, reason="Wine does not say which process owns a socket")
def test_it_listens_on_loopback_only(play):
    async def scenario(t):
        ours = [c.laddr for c in psutil.Process().net_connections() if c.laddr.port == t.url.port]
        assert [address.ip for address in ours] == ["127.0.0.1"]
        assert t.screen.network.links == []

    play(scenario)


def test_a_port_in_use_is_named(play):
    async def scenario(t):
        with pytest.raises(UserError, match=f"port {t.url.port}: another program is using it"):
            await server.Screen(print, t.url.port, False).start()

    play(scenario)


def test_an_impossible_port_is_named():
    with pytest.raises(UserError, match="port 70000"):
        asyncio.run(server.Screen(print, 70000, False).start())


def test_only_our_own_host_names_are_answered(play):
    async def scenario(t):
        assert await t.status(t.url) == 200
        assert await t.status(t.url, Host=f"localhost:{t.url.port}") == 200
        for host in (f"rebound.example:{t.url.port}", f"127.0.0.1.example:{t.url.port}", "127.0.0.1:1"):
            assert await t.status(t.url, Host=host) == 403

    play(scenario)


@pytest.mark.parametrize("origin", [None, "null", "http://elsewhere.example", "http://127.0.0.1:1"])
def test_another_page_cannot_connect(play, origin):
    async def scenario(t):
        with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
            await t.connect(origin=origin)
        assert refusal.value.status == 403
        assert t.events.empty()

    play(scenario)


def test_on_the_lan_everything_needs_the_secret(play, loopback_lan):
    async def scenario(t):
        secret = t.url.parts[1]
        assert len(secret) >= 14
        assert t.screen.network.links == [str(t.url)]
        for name in ("", "main.js", "link.svg", "faces/skull"):
            assert await t.status(t.url / name) == 200
            for guess in ("/", f"/{secret[:-1]}/", "/é/"):
                assert await t.status(t.url.with_path(guess + name)) == 403
        assert await t.status(str(t.url).rstrip("/")) == 200
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await t.client.ws_connect(t.url.with_path("/live"), origin=str(t.url.origin()))
        async with t.connect() as socket:
            assert (await socket.receive_json())["site"]["link"] == str(t.url)

    play(scenario, shared=True)


def test_only_the_pages_own_files_are_served(play):
    async def scenario(t):
        for path in ("/../server.py", "/%2e%2e/server.py", "/..%2fserver.py", "/vendor", "/faces/seven"):
            assert await t.status(URL(f"{t.url.origin()}{path}", encoded=True)) == 404
        async with t.client.get(t.url) as response:
            policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy

    play(scenario)


def test_a_picture_is_served_under_an_id_that_tells_nothing(play):
    async def scenario(t):
        async with t.connect() as socket:
            text = await socket.receive_str()
        assert "scene:" in CARDS[0].picture
        assert "scene:" not in text
        picture_id = json.loads(text)["view"]["board"]["card"]["picture"]
        async with t.client.get(t.url / "pictures" / picture_id) as response:
            assert (await response.read(), response.content_type) == picture(CARDS[0].picture)
            assert response.headers["Content-Security-Policy"].startswith("sandbox;")
        assert await t.status(t.url / "pictures" / CARDS[0].picture) == 404

    play(scenario)


def test_the_gallery_forgets_only_what_has_long_been_out_of_view():
    pictures = gallery.Gallery()
    first = pictures.disguise([{"picture": "held"}, {"picture": "discarded"}, {"picture": ""}])
    for number in range(gallery.REMEMBERED):
        pictures.disguise([{"picture": "held"}, {"picture": f"dealt {number}"}])
    assert [pictures.reference(card["picture"]) for card in first] == ["held", None, None]


def test_messages_become_events(play):
    async def scenario(t):
        async with t.connect() as socket:
            assert await t.next_event() == Watched(True)
            await socket.send_json({"type": "type", "text": " a\x1b\nchicken ", "player": "Ana"})
            assert await t.next_event() == Typed("a chicken", "Ana")
            await socket.send_json({"type": "press", "command": "claim", "player": "Ben"})
            assert await t.next_event() == Pressed("claim", "Ben")
            await socket.send_json({"type": "arrange", "game": "g", "players": ["Jo"], "options": {"n": 3}})
            assert await t.next_event() == Arranged("g", ("Jo",), {"n": 3})

    play(scenario)


MALFORMED = [
    "", "{", "null", "[]", "[" * 4000, '{"type": "launch"}', '{"type": "type"}',
    '{"type": "type", "text": 3}', '{"type": "type", "text": "  "}', '{"type": "type", "text": "\\ud800"}',
    '{"type": "type", "text": "hi", "player": "Nobody"}', '{"type": "press", "command": "shutdown"}',
    '{"type": "arrange", "game": "g", "players": "Ana", "options": {}}',
    '{"type": "arrange", "game": "g", "players": [], "options": {"n": [1]}}',
    json.dumps({"type": "type", "text": "x" * (messages.TEXT_CHARACTERS + 1)}),
]  # fmt: skip


def test_a_malformed_message_is_refused_and_the_page_plays_on(play):
    async def scenario(t):
        async with t.connect() as socket:
            await socket.receive_json()
            for message in MALFORMED:
                await socket.send_str(message)
                assert await next_of(socket, "refused"), message
            await socket.send_json({"type": "press", "command": "undo"})
            assert [await t.next_event(), await t.next_event()] == [Watched(True), Pressed("undo")]

    play(scenario)


def test_a_tap_made_before_the_host_has_started_is_refused_and_never_fires(play):
    async def scenario(t):
        t.screen.show(TableView("lobby"))
        async with t.connect() as socket:
            await socket.send_json({"type": "press", "command": "quit"})
            assert "not started" in await next_of(socket, "refused")
            t.screen.show(whatwhat())
            await socket.send_json({"type": "type", "text": "hen", "id": 4})
            assert await next_of(socket, "received") == 4
            assert [await t.next_event(), await t.next_event()] == [Watched(True), Typed("hen")]

    play(scenario)


def test_an_oversized_or_binary_message_ends_the_connection(play):
    async def scenario(t):
        async with t.connect() as socket:
            await socket.send_str(" " * (messages.MESSAGE_BYTES + 1))
            assert await until_closed(socket) == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
        async with t.connect() as socket:
            await socket.send_bytes(b"\0")
            assert await until_closed(socket) == aiohttp.WSCloseCode.UNSUPPORTED_DATA

    play(scenario)


def test_a_flood_ends_the_connection(play, monkeypatch):
    monkeypatch.setattr(messages, "MESSAGES_PER_SECOND", 0)

    async def scenario(t):
        async with t.connect() as socket:
            for _ in range(messages.MESSAGE_BURST + 5):
                await socket.send_json({"type": "press", "command": "score"})
            assert await until_closed(socket) == aiohttp.WSCloseCode.POLICY_VIOLATION
        assert t.events.qsize() == 1 + messages.MESSAGE_BURST

    play(scenario)


def test_the_allowance_refills_at_the_stated_rate():
    allowance = messages.Allowance(0, messages.MESSAGES_PER_SECOND, messages.MESSAGE_BURST)
    assert sum(allowance.spend(100) for _ in range(99)) == messages.MESSAGE_BURST
    assert sum(allowance.spend(101) for _ in range(99)) == messages.MESSAGES_PER_SECOND


def test_connections_are_limited(play):
    async def scenario(t):
        sockets = [await t.connect() for _ in range(server.MOST_VIEWERS)]
        with pytest.raises(aiohttp.WSServerHandshakeError) as refusal:
            await t.connect()
        assert refusal.value.status == 503
        await asyncio.gather(*(socket.close() for socket in sockets))

    play(scenario)


def test_a_page_that_stops_reading_holds_nothing_up_and_skips_to_the_newest_view(play):
    views, bulk = 60, "x" * 1_000_000  # Far more than the sockets' buffers hold.

    async def scenario(t):
        async with t.connect() as stuck, t.connect() as lively, t.connect():
            for number in range(views):
                t.screen.show(replace(STAGES["lobby"], captions=said(bulk), trouble=str(number)))
                while (await next_of(lively, "view"))["trouble"] != str(number):
                    pass
            received = 1
            while (await next_of(stuck, "view"))["trouble"] != str(views - 1):
                received += 1
            assert received < views / 2
            await t.screen.close()  # The third page has still read nothing.

    play(scenario)


def test_a_page_that_answers_no_ping_is_dropped(play, monkeypatch):
    monkeypatch.setattr(lines, "HEARTBEAT_SECONDS", 0.05)
    monkeypatch.setattr(server, "RELOAD_SECONDS", 0)

    async def scenario(t):
        async with t.connect(autoping=False):
            assert [await t.next_event(), await t.next_event()] == [Watched(True), Watched(False)]

    play(scenario)


def test_the_host_hears_of_the_first_page_and_the_last_but_not_of_a_reload(play, monkeypatch):
    async def scenario(t):
        monkeypatch.setattr(server, "RELOAD_SECONDS", 2 * PATIENCE)
        await (await t.connect()).close()
        async with t.connect() as socket:
            await socket.receive_json()
            monkeypatch.setattr(server, "RELOAD_SECONDS", 0)
            assert (t.events.qsize(), await t.next_event()) == (1, Watched(True))
        assert await t.next_event() == Watched(False)

    play(scenario)


def test_a_running_clock_is_read_less_its_age():
    time = SimpleNamespace(now=100)
    countdown = Countdown(lambda: time.now)
    running = ClockView(30, 45, True)
    for time.now, clock, left in [
        (100, running, 30), (112, running, 18), (200, running, 0), (201, ClockView(9, 45, False), 9),
        (300, ClockView(9, 45, False), 9), (301, running, 30),
    ]:  # fmt: skip
        countdown.tell(clock)
        assert countdown.read().seconds_left == left
