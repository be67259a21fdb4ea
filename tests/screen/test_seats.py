"""Seats, sound and the secure link, tried from a client on loopback that speaks as a page does."""

import asyncio
import base64
import json
import ssl
import time
from contextlib import asynccontextmanager
from dataclasses import replace

import aiohttp
import pytest
from yarl import URL

from tests.screen.served import PATIENCE, Microphones
from tests.screen.stages import FOUR, whatwhat
from voicegm.core.errors import UserError
from voicegm.core.events import Pressed, Seated, Typed, Watched
from voicegm.screen import certificate, messages, seats, server, viewer

PIECE = base64.b64encode(bytes(messages.SOUND_BYTES)).decode()
SOUND = {"type": "sound", "index": 0, "time": 0, "heard": PIECE}
AHEAD = 5000
"""Seconds by which the pages' clocks are wrong."""


class Page:
    def __init__(self, socket):
        self.socket = socket

    async def send(self, kind, **fields):
        await self.socket.send_json({**fields, "type": kind})

    async def next(self, kind):
        while kind not in (message := await self.socket.receive_json()):
            pass
        return message[kind]

    async def join(self, token, **role):
        """Gives the order that comes in reply."""
        await self.send("join", token=token, **role)
        return (await self.next("orders"))[0]

    async def answer_ping(self):
        await self.send("pong", ping=await self.next("ping"), time=time.monotonic() + AHEAD)


class Table:
    def __init__(self, screen, events, client):
        self.screen, self.events, self.client = screen, events, client
        self.microphones = screen.seats.hearing.microphones
        self.url = URL(screen.secure_link)

    async def page(self):
        return Page(await self.client.ws_connect(self.url / "live", origin=str(self.url.origin())))

    async def next_event(self):
        while isinstance(event := await self.events.get(), Watched):
            pass
        return event


@asynccontextmanager
async def table(home):
    events = asyncio.Queue()
    screen = server.Screen(events.put_nowait, 0, True)
    await screen.start()
    screen.seats.hearing = seats.Hearing(Microphones(), table=True)
    screen.show(whatwhat())
    trust = ssl.create_default_context(cafile=home / "certificate.pem")
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trust)) as client:
        try:
            yield Table(screen, events, client)
        finally:
            await screen.close()


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "lan_addresses", lambda: ["127.0.0.1"])

    def run(scenario):
        async def main():
            async with table(tmp_path) as ready:
                await asyncio.wait_for(scenario(ready), PATIENCE)

        asyncio.run(main())

    return run


def test_without_the_link_nobody_listens_speaks_or_takes_a_seat(play):
    async def scenario(t):
        join = json.dumps({"type": "join", "token": "x", "player": "Ana", "microphone": "on"})
        for link in map(URL, (t.screen.secure_link, t.screen.lan_link)):
            origin = str(link.origin())
            for start in ("", f"/{link.parts[1][:-1]}"):
                with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                    await t.client.ws_connect(link.with_path(f"{start}/live"), origin=origin)
                for path in ("/live/1", "/live/1/messages"):
                    reply = await t.client.post(
                        link.with_path(start + path), data=join, headers={"Origin": origin}
                    )
                    assert reply.status == 403
                assert (await t.client.get(link.with_path(f"{start}/link.svg"))).status == 403
            assert (await t.client.post(link / "live" / "1")).status == 403
        assert t.events.empty() and not t.microphones.owners

    play(scenario)


def test_a_seat_acts_only_as_its_player(play):
    async def scenario(t):
        page = await t.page()
        assert await page.join("a", player="ana") == {"order": "seat", "player": "Ana"}
        assert await t.next_event() == Seated("Ana", connected=True)
        for kind, fields in [("type", {"text": "a hen"}), ("press", {"command": "claim"})]:
            await page.send(kind, player="Ben", **fields)
            assert "Ana's seat" in await page.next("refused")
            await page.send(kind, **fields)
        assert [await t.next_event(), await t.next_event()] == [
            Typed("a hen", "Ana"),
            Pressed("claim", "Ana"),
        ]

    play(scenario)


def test_sound_and_presses_are_timed_on_our_clock_and_only_a_listening_page_is_heard(play):
    async def scenario(t):
        page = await t.page()
        await page.socket.send_json(SOUND)
        await page.join("a", player="Ana", microphone="on")
        await page.answer_ping()
        earlier = time.monotonic() - 100
        await page.socket.send_json({**SOUND, "time": earlier + AHEAD})
        await page.send("press", command="buzz", time=earlier + AHEAD)
        _, pressed = await t.next_event(), await t.next_event()
        ((owner, captured),) = t.microphones.heard
        assert (owner, pressed.player) == ("Ana", "Ana")
        assert captured == pressed.at == pytest.approx(earlier, abs=viewer.SILENT_SECONDS)

    play(scenario)


def test_a_seat_is_kept_for_its_own_page_and_a_bad_name_is_refused(play):
    async def scenario(t):
        first, second, again = [await t.page() for _ in range(3)]
        await first.join("a", player="Ana", microphone="on")
        for name, reason in [("ANA", "has a phone already"), ("a:b", "cannot be a name"), (" ", "cannot be")]:
            assert reason in (await second.join("b", player=name))["reason"]
        assert (await again.join("a", player="Ana", microphone="on"))["order"] == "seat"
        assert list(t.microphones.owners.values()) == ["Ana"]
        await second.join("b", player="zoë")
        assert [await t.next_event(), await t.next_event()] == [Seated("Ana", True), Seated("Zoë", True)]

    play(scenario)


@pytest.mark.parametrize("mishap", ["closes", "falls silent", "takes a call"])
def test_the_table_is_told_once_of_a_lost_phone_and_once_of_its_return(play, monkeypatch, mishap):
    async def scenario(t):
        page = await t.page()
        await page.join("a", player="Ana", microphone="on")
        monkeypatch.setattr(seats, "GRACE_SECONDS", 0)
        if mishap == "closes":
            await page.socket.close()
        elif mishap == "takes a call":
            await page.join("a", player="Ana", microphone="lost")
        with monkeypatch.context() as brief:
            brief.setattr(viewer, "SILENT_SECONDS", 0.5 if mishap == "falls silent" else PATIENCE)
            assert [await t.next_event(), await t.next_event()] == [Seated("Ana", True), Seated("Ana", False)]
        assert not t.microphones.owners
        await (await t.page()).join("a", player="Ana", microphone="on")
        assert await t.next_event() == Seated("Ana", True)

    play(scenario)


def test_the_newest_table_page_takes_over(play):
    async def scenario(t):
        first, second = await t.page(), await t.page()
        await first.send("join", token="a", table=True, microphone="on")
        while not (await second.next("seats"))["table"]:
            pass
        await second.send("join", token="b", table=True, microphone="on")
        assert "Another page" in (await first.next("orders"))[0]["reason"]
        assert list(t.microphones.owners.values()) == [None]

    play(scenario)


def test_a_name_that_is_said_goes_to_the_phone_that_heard_it(play):
    async def scenario(t):
        pages = [await t.page(), await t.page()]
        for avatar, page in enumerate(pages):
            await page.send("join", token=str(avatar), avatar=avatar, microphone="on")
            await page.next("ping")
        assert t.screen.seats.speaker(list(t.microphones.owners.values())[1]) is None
        t.screen.show(replace(whatwhat(), players=(*FOUR, "Jo")))
        assert await pages[1].next("orders") == [{"order": "seat", "player": "Jo"}]
        assert await t.next_event() == Seated("Jo", True)
        assert t.screen.seats.summary()["avatars"] == {"Jo": 1}

    play(scenario)


def test_too_much_sound_ends_the_connection_and_odd_sound_is_refused(play, monkeypatch):
    monkeypatch.setattr(messages, "SOUND_PER_SECOND", 0)

    async def scenario(t):
        page = await t.page()
        for change in ({"heard": "AAAA"}, {"played": "AAAA"}, {"index": -1}, {"time": 1e300}):
            await page.socket.send_json(SOUND | change)
            assert await page.next("refused")
        for _ in range(messages.SOUND_BURST + 1):
            await page.socket.send_json(SOUND)
        async for _ in page.socket:
            pass
        assert page.socket.close_code == aiohttp.WSCloseCode.POLICY_VIOLATION

    play(scenario)


def test_the_certificate_is_kept_private_and_made_afresh_only_for_a_new_address_or_damage(tmp_path):
    path = tmp_path / "certificate.pem"

    def kept(address):
        certificate.kept_certificate([address])
        return path.read_bytes()

    home = kept("192.168.1.20")
    assert kept("192.168.1.20") == home and path.stat().st_mode & 0o077 == 0
    away = kept("10.0.0.7")
    assert away != home and kept("192.168.1.20") == away
    path.write_bytes(away[:-200])
    assert len(kept("10.0.0.7")) > len(away) - 100


def test_a_users_own_certificate_is_served_under_its_name_or_its_fault_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "lan_addresses", lambda: ["127.0.0.1"])
    certificate.kept_certificate(["127.0.0.1"])
    public, _, secret = (tmp_path / "certificate.pem").read_text().partition("-----BEGIN PRIVATE")
    chain, key = tmp_path / "chain.pem", tmp_path / "key.pem"
    chain.write_text(public)
    for given, fault in [(None, "with its own key"), (key, "no such file")]:
        with pytest.raises(UserError, match=fault):
            certificate.own_certificate(chain, given)
    key.write_text(f"-----BEGIN PRIVATE{secret}")

    async def main():
        screen = server.Screen(print, 0, True, certificate.own_certificate(chain, key))
        await screen.start()
        async with aiohttp.ClientSession() as client:
            reply = await client.get(screen.join_link, ssl=ssl.create_default_context(cafile=chain))
        await screen.close()
        assert (reply.status, screen.join_link[:18]) == (200, "https://localhost:")

    asyncio.run(main())
