"""Phones are lined up by when they heard a sound, whatever their clocks and the network do."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.phones import Device, carry
from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.browsers import merger
from voicegm.devices.browsers.pages import Pages
from voicegm.devices.capture import Block
from voicegm.devices.card import Progress
from voicegm.devices.ports import Clip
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


def test_without_phones_a_sound_card_passes_straight_through_and_a_lost_phone_gives_up_its_column():
    lining_up = merger.Merger(lambda *_: None)

    def merged(now):
        block = Block(np.ones((512, 2), np.float32), np.zeros(512, np.float32), now, ())
        lining_up.add_table(block, now)
        (result,) = lining_up.blocks(now)
        return "same" if result is block else result.owners

    assert merged(0) == "same"
    lining_up.add_phone("Ana", 0, np.ones(4096, np.float32), 1.1, 1.1)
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
    assert news == ["phone", "table", Progress([7], [7]), "phone", None]


def test_a_pages_clock_is_read_from_the_quickest_trip_each_way_and_afresh_after_a_jump():
    clock = PageClock()
    assert clock.ours(0) is None
    for sent, down, up in [(0, 0.01, 0.2), (1, 0.2, 0.01), (2, 0.1, 0.1)]:
        clock.observe(sent, 500 + sent + down, sent + down + up)
    assert clock.ours(503) == pytest.approx(3)
    clock.observe(4, 100.01, 4.02)
    assert clock.ours(101) == pytest.approx(5)
