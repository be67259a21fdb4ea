"""Phones are lined up by when they heard a sound, whatever their clocks and the network do."""

import asyncio
from dataclasses import replace

import numpy as np
import pytest

from tests.support.phones import Device, carry
from voicegm.core.events import Recovered, Trouble
from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.browsers import merger
from voicegm.devices.browsers.pages import Pages
from voicegm.devices.capture import Block
from voicegm.devices.card import Progress
from voicegm.devices.ports import Clip
from voicegm.runtime.audio import page_watch
from voicegm.runtime.health import Health
from voicegm.screen.page_clock import PageClock

OWNERS = (None, "Ana", "Ben", "Mia")
SECONDS, CLAP = 14, 12


def room(random):
    """The host speaks for eight seconds, and later somebody claps. Every device hears all of it."""
    played = np.zeros(SECONDS * SAMPLE_RATE, np.float32)
    played[SAMPLE_RATE : 9 * SAMPLE_RATE] = random.normal(0, 0.05, 8 * SAMPLE_RATE)
    sound = np.roll(played, 800) + random.normal(0, 0.001, len(played))
    sound[CLAP * SAMPLE_RATE] = 0.9
    return np.tile(sound[:, np.newaxis], len(OWNERS)).astype(np.float32), played


def claps(blocks):
    """When each column has the clap, in seconds."""
    late = [block for _, block in blocks if block.time > CLAP - 1]
    assert all(set(block.owners) == set(OWNERS) for block in late)
    return late[0].time + np.concatenate([block.samples for block in late]).argmax(axis=0) / SAMPLE_RATE


@pytest.mark.parametrize("seed", range(4))
def test_a_sound_reaches_every_column_at_once(seed):
    random = np.random.default_rng(seed)
    devices = [Device.drawn(owner, random) for owner in OWNERS]
    assert np.ptp(claps(carry(devices, *room(random), random))) < 2 * merger.TOLERANCE
    assert np.ptp(claps(carry(devices, *room(random), random, by_arrival=True))) > 2 * merger.TOLERANCE


def test_a_phone_that_drops_out_holds_nothing_up_and_comes_back_in_step():
    random = np.random.default_rng(0)
    devices = [Device.drawn(owner, random) for owner in OWNERS]
    devices[2] = replace(devices[2], outage=(8.0, 11.0))
    blocks = carry(devices, *room(random), random)
    waits = {round(block.time): when - block.time for when, block in blocks}
    assert max(waits.values()) < merger.PATIENCE + 0.4
    assert waits[10] < 0.4
    assert not any(b.samples[:, b.owners.index("Ben")].any() for _, b in blocks if 9 < b.time < 10)
    assert np.ptp(claps(blocks)) < 2 * merger.TOLERANCE


@pytest.mark.parametrize("stall", [(11.5, 12.5), (4, 13)])
def test_a_busy_computer_loses_no_phones_sound_and_blames_no_phone(stall):
    random, faults = np.random.default_rng(0), set()
    devices = [Device.drawn(owner, random) for owner in OWNERS]
    blocks = carry(devices, *room(random), random, stall=stall, faults=faults)
    assert np.ptp(claps(blocks)) < 2 * merger.TOLERANCE
    assert not faults


def test_a_phone_that_sends_only_zeros_or_lags_is_named():
    random, faults = np.random.default_rng(0), set()
    devices = [Device.drawn(owner, random) for owner in OWNERS]
    devices[3] = replace(devices[3], congestion=0.7)
    heard, played = room(random)
    heard[:, 1] = 0
    carry(devices, heard, played, random, faults=faults)
    assert faults == {("Ana", "silent"), ("Mia", "late")}


def test_an_iphone_is_the_loudspeaker_only_while_no_other_page_listens_and_is_still_heard():
    blocks, news, orders = [], [], []
    pages = Pages(
        merger.Merger(lambda *_: None), blocks.append, print, news.append, speak=True, clock=lambda: 1
    )
    pages.join("iPhone", None, lambda _: None, quiet=True)
    assert pages.poll() == {"iPhone": "quiet"}
    pages.join("other", "Ana", orders.append)
    pages.play(Clip(7, np.zeros(100, np.float32), SAMPLE_RATE))
    for key in ("iPhone", "other"):
        pages.hear(key, 0, np.ones(512, "<i2").tobytes(), b"", 1)
    assert [order["order"] for order in orders] == ["play"] and not any(pages.poll().values())
    assert (news, blocks[0].owners, blocks[0].samples.all()) == (["table", "table"], ("Ana", None), True)


def test_the_table_is_told_when_its_page_stops_listening_and_when_it_is_back(monkeypatch):
    monkeypatch.setattr(page_watch, "RELOAD_SECONDS", 0)
    events = []

    async def main():
        watch = page_watch.PageWatch(events.append, Health(events.append))
        for listeners in ("table", "phones", "phones", "table", "table", None, "table"):
            watch.changed(listeners)
            await asyncio.sleep(0.001)

    asyncio.run(main())
    assert events == [
        Trouble(page_watch.ONLY_PHONES),
        Trouble(page_watch.TABLE_BACK),
        Trouble(page_watch.NO_PAGE, deaf=True),
        Recovered(),
    ]


def test_without_phones_a_sound_card_passes_straight_through_and_a_lost_phone_gives_up_its_column():
    lining_up = merger.Merger(lambda *_: None)

    def merged(now):
        block = Block(np.ones((512, 2), np.float32), np.zeros(512, np.float32), now, ())
        lining_up.add_table(block, now)
        (result,) = lining_up.blocks(now)
        return "same" if result is block else result.owners

    assert merged(0) == "same"
    lining_up.add_phone("Ana", 0, np.ones(4096, np.float32), 1.1)
    assert merged(1) == (None, None, "Ana")
    lining_up.drop("Ana")
    assert [merged(2), merged(2 + merger.VACANT_SECONDS)] == [(None, None, "Ana"), "same"]


def test_the_table_speaks_or_else_a_phone_and_a_cut_line_starts_again():
    news, orders = [], {"phone": [], "table": []}
    pages = Pages(merger.Merger(lambda *_: None), news.append, news.append, news.append, speak=True)
    pages.join("phone", "Ana", orders["phone"].append)
    pages.play(Clip(7, np.zeros(100, np.float32), SAMPLE_RATE))
    pages.join("table", None, orders["table"].append)
    pages.report("phone", 7, ended=True)
    pages.report("table", 7, ended=True)
    pages.leave("table")
    pages.leave("phone")
    assert [[order["order"] for order in each] for each in orders.values()] == [
        ["play", "hush", "hush"],
        ["play", "hush"],
    ]
    assert news == ["phones", "table", Progress([7], [7]), "phones", None]


def test_a_pages_clock_is_read_from_the_quickest_trip_each_way_and_afresh_after_a_jump():
    clock = PageClock()
    assert clock.ours(0) is None
    for sent, down, up in [(0, 0.01, 0.2), (1, 0.2, 0.01), (2, 0.1, 0.1)]:
        clock.observe(sent, 500 + sent + down, sent + down + up)
    assert clock.ours(503) == pytest.approx(3)
    clock.observe(4, 100.01, 4.02)
    assert clock.ours(101) == pytest.approx(5)
