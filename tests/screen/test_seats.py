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

from tests.screen.served import PATIENCE
from tests.screen.stages import FOUR, whatwhat
from tests.support.phones import Microphones
from voicegm.core.events import LeftSeat, Pressed, Renamed, Seated, Trouble, Typed, Watched
from voicegm.screen import messages, network, seat_states, server, viewer
from voicegm.screen.microphones import Hearing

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
        return await self.next_order()

    async def next_order(self):
        order = (await self.next("orders"))[0]
        self.asked = order.pop("asked")
        return order

    async def ask(self, token, player, asks="seat", **role):
        return await self.join(token, player=player, asks=asks, **role)

    async def until_seats(self, **fields):
        while not fields.items() <= (await self.next("seats")).items():
            pass

    async def answer_ping(self):
        await self.send("pong", ping=await self.next("ping"), time=time.perf_counter() + AHEAD)


class Table:
    def __init__(self, screen, events, client):
        self.screen, self.events, self.client = screen, events, client
        self.microphones = screen.seats.hearing.microphones
        self.url = URL(screen.network.secure_link())

    async def page(self):
        return Page(await self.client.ws_connect(self.url / "live", origin=str(self.url.origin())))

    async def next_event(self):
        while isinstance(event := await self.events.get(), Watched):
            pass
        return event

    def news(self):
        events = (self.events.get_nowait() for _ in range(self.events.qsize()))
        return [event for event in events if not isinstance(event, Watched)]

    def seat(self, *players, **changes):
        self.screen.show(replace(whatwhat(), players=players, **changes))


@asynccontextmanager
async def table(home):
    events = asyncio.Queue()
    screen = server.Screen(events.put_nowait, 0, True)
    await screen.start()
    screen.seats.hearing = Hearing(Microphones(), table=True)
    screen.show(whatwhat())
    trust = ssl.create_default_context(cafile=home / "certificate.pem")
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trust)) as client:
        try:
            yield Table(screen, events, client)
        finally:
            await screen.close()


@pytest.fixture
def play(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "lan_addresses", lambda: ["127.0.0.1"])

    def run(scenario):
        async def main():
            async with table(tmp_path) as ready:
                await asyncio.wait_for(scenario(ready), PATIENCE)

        asyncio.run(main())

    return run


def test_without_the_link_nobody_listens_speaks_or_takes_a_seat(play):
    async def scenario(t):
        join = json.dumps({"type": "join", "token": "x", "player": "Ana", "microphone": "on"})
        for link in map(URL, (t.screen.network.secure_link(), t.screen.network.links[0])):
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
        assert page.asked == "ana"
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
        earlier = time.perf_counter() - 100
        await page.socket.send_json({**SOUND, "time": earlier + AHEAD})
        await page.send("press", command="buzz", time=earlier + AHEAD)
        _, pressed = await t.next_event(), await t.next_event()
        ((owner, captured),) = t.microphones.heard
        assert (owner, pressed.player) == ("Ana", "Ana")
        assert captured == pressed.at == pytest.approx(earlier, abs=viewer.SILENT_SECONDS)

    play(scenario)


def test_a_page_with_no_seat_cannot_act_as_a_player_whose_phone_is_there(play):
    async def scenario(t):
        phone, shared = await t.page(), await t.page()
        await phone.ask("a", "Ana")
        for player in ("Ana", "Ben"):
            await shared.send("type", text="yes", player=player)
        assert "only that phone" in await shared.next("refused")
        assert [await t.next_event(), await t.next_event()] == [Seated("Ana", True), Typed("yes", "Ben")]

    play(scenario)


def test_a_seat_is_kept_for_its_own_browser_and_a_bad_name_is_refused(play):
    async def scenario(t):
        first, second, again = [await t.page() for _ in range(3)]
        await first.ask("a", "Ana", microphone="on")
        for name, reason in [
            ("ANA", "another phone"),
            ("a:b", "cannot be"),
            (" ", "cannot be"),
            ("Shit", "another"),
        ]:
            assert reason in (await second.ask("b", name))["reason"]
        assert (await again.ask("a.tab", "Ana", microphone="on"))["order"] == "seat"
        assert "has moved" in (await first.next_order())["reason"]
        assert "has moved" in (await first.join("a", player="Ana", microphone="on"))["reason"]
        assert list(t.microphones.owners.values()) == ["Ana"]
        await second.ask("b", "zoë")
        assert t.news() == [Seated("Ana", True)] * 2 + [Seated("Zoë", True)]

    play(scenario)


@pytest.mark.parametrize(("hold", "keeper"), [(PATIENCE, "a"), (0, "b")])
def test_a_seat_is_held_for_a_while_and_a_phone_that_has_lost_it_is_told(play, monkeypatch, hold, keeper):
    monkeypatch.setattr(seat_states, "HOLD_SECONDS", hold)
    monkeypatch.setattr(seat_states, "GRACE_SECONDS", 0)

    async def scenario(t):
        first, other, back = [await t.page() for _ in range(3)]
        await first.ask("a", "Ana")
        await first.socket.close()
        assert [await t.next_event(), await t.next_event()] == [Seated("Ana", True), Seated("Ana", False)]
        replies = {"b": await other.ask("b", "Ana"), "a": await back.join("a", player="Ana")}
        assert replies.pop(keeper)["order"] == "seat"
        assert "another phone" in replies.popitem()[1]["reason"]

    play(scenario)


@pytest.mark.parametrize("away", [False, True])
def test_a_dropped_player_stays_out_until_they_ask_or_are_put_back(play, away):
    async def scenario(t):
        page = await t.page()
        await page.ask("b", "Ben", microphone="lost" if away else "on")
        t.seat("Ana", "Mia")
        page = await t.page()
        await page.join("b", player="Ben")
        assert t.news() == [Seated("Ben", True), Seated("Ben", False)]
        t.seat(*FOUR)
        t.seat("Ana", "Mia")
        await page.ask("b", "Ben")
        assert t.news() == [Seated("Ben", True), Seated("Ben", False), Seated("Ben", True)]

    play(scenario)


def test_a_host_that_sleeps_keeps_the_seats_and_leaving_one_is_told_at_once(play):
    async def scenario(t):
        page = await t.page()
        await page.ask("b", "Ben")
        t.seat(stage="asleep")
        await page.send("join", token="b")
        assert [await t.next_event(), await t.next_event()] == [Seated("Ben", True), LeftSeat("Ben")]
        assert (await (await t.page()).ask("c", "Ben"))["order"] == "seat"

    play(scenario)


def test_a_name_is_corrected_and_a_bad_correction_keeps_the_seat(play):
    async def scenario(t):
        page = await t.page()
        await (await t.page()).ask("a", "Ana")
        await page.ask("z", "ZOe")
        t.seat(*FOUR, "ZOe")
        t.news()
        for bad in ("a:b", "ana"):
            assert await page.ask("z", bad, "rename") == {"order": "seat", "player": "ZOe"}
        await page.socket.close()
        page = await t.page()
        await page.ask("z", "Zoe", "rename")
        t.seat(*FOUR, "Zoe")
        assert t.news() == [Renamed("ZOe", "Zoe"), Seated("ZOe", False), Seated("Zoe", True)]
        await page.ask("z", "ben", "rename")
        assert t.news() == [LeftSeat("Zoe"), Seated("Ben", True)]

    play(scenario)


def test_a_phone_follows_the_hosts_spelling_of_a_regular(play):
    async def scenario(t):
        page = await t.page()
        await page.ask("j", "Jo")
        t.seat(*FOUR, "Grandma Jo")
        assert await page.next_order() == {"order": "seat", "player": "Grandma Jo"}

    play(scenario)


def test_an_animal_in_use_is_marked_and_refused(play):
    async def scenario(t):
        first, second = await t.page(), await t.page()
        t.seat(*FOUR, animals={"Ana": 3})
        await first.ask("a", None, avatar=5)
        await second.until_seats(animals=[3, 5])
        for avatar in (3, 5):
            assert "that animal" in (await second.ask("b", None, avatar=avatar))["reason"]

    play(scenario)


def test_a_page_that_cannot_be_heard_is_shown_so_and_the_host_says_it_once(play):
    async def scenario(t):
        page = await t.page()
        await page.ask("a", "Ana", microphone="on")
        for fault in ("silent", None, "silent", "late"):
            t.microphones.faults = {"Ana": fault}
            await page.until_seats(fault=fault)
        silent, late = (event.message for event in t.news() if isinstance(event, Trouble))
        assert "nothing at all from Ana's phone" in silent and "too late" in late

    play(scenario)


@pytest.mark.parametrize("mishap", ["closes", "falls silent", "takes a call"])
def test_the_table_is_told_once_of_a_lost_phone_and_once_of_its_return(play, monkeypatch, mishap):
    async def scenario(t):
        page = await t.page()
        await page.join("a", player="Ana", microphone="on")
        monkeypatch.setattr(seat_states, "GRACE_SECONDS", 0)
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
        await first.join("a", table=True, microphone="on")
        await second.send("join", token="b", table=True, microphone="on", asks="seat")
        assert "Another page" in (await first.next_order())["reason"]
        assert "Another page" in (await first.join("a", table=True, microphone="on"))["reason"]
        assert list(t.microphones.owners.values()) == [None]

    play(scenario)


def test_a_name_that_is_said_goes_to_the_phone_that_heard_it(play):
    async def scenario(t):
        pages = [await t.page(), await t.page()]
        for avatar, page in enumerate(pages):
            await page.ask(str(avatar), None, avatar=avatar, microphone="on")
        assert t.screen.seats.speaker(list(t.microphones.owners.values())[1]) is None
        t.screen.show(replace(whatwhat(), players=(*FOUR, "Jo")))
        assert await pages[1].next_order() == {"order": "seat", "player": "Jo"}
        assert await t.next_event() == Seated("Jo", True, animal=1)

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
