"""Real browsers against the sound card, in the virtual room: are adults heard as well, and judged as soon?"""

import contextlib
import os
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks import latency
from benchmarks.table import print_table, share
from tests.screen.served import serving
from tests.support.browsers import BrowserTable, Chromium, Firefox, link, until
from tests.support.models import both_engines, hear_clip
from tests.support.recordings import clips
from tests.support.room import Room
from tests.support.table import Table
from voicegm.decision.cases import situation_for, verdict_on
from voicegm.devices.browsers.merger import Merger
from voicegm.devices.browsers.pages import Pages
from voicegm.devices.card import Wiring
from voicegm.games.whatwhat.referee import AnswerReferee
from voicegm.hearing.echo.delay import echo_delay
from voicegm.runtime.health import Health
from voicegm.runtime.workers.sound_card import SoundSystem
from voicegm.screen.microphones import Hearing

CARD = "sound card"
BROWSERS = {kind.__name__: kind for kind in (Chromium, Firefox) if kind.program}
PAUSE = 0.4
"""Seconds between two recordings."""


def main():
    acceptance()
    delays()


def acceptance():
    """Each recording is played once, and every way of listening hears that same playing."""
    takes = [c for c in clips("words") if c.group == "adult" and c.category and not c.tuning]
    blocks, spans = {name: [] for name in (CARD, *BROWSERS)}, []
    with Room() as room, contextlib.ExitStack() as stack:
        for name, kind in BROWSERS.items():
            served, browser = stack.enter_context(serving()), stack.enter_context(kind(room))
            pages = Pages(Merger(echo_delay), blocks[name].append, print, lambda _: None, speak=True)
            served.screen.seats.hearing = Hearing(pages, table=True)
            browser.open(served.url)
            browser.tap("Start listening")
        stack.enter_context(mock.patch.dict(os.environ, room.env))
        card = SoundSystem(Wiring(), Health(lambda _: None), blocks[CARD].append, lambda _: None)
        stack.callback(card.close)
        card.start()
        until(lambda: all(blocks.values()), "Sound")
        for take in takes:
            samples, began = take.samples(), time.perf_counter()
            room.play(samples * latency.PEAK / np.abs(samples).max())
            time.sleep(PAUSE)
            spans.append((began, time.perf_counter()))
    tallies = {
        name: Counter(_verdict(take, span, heard) for take, span in zip(takes, spans, strict=True))
        for name, heard in blocks.items()
    }
    print_table(
        (f"{len(takes)} adults' answers, per cent", "Accepted", "Asked about"),
        ((name, share(tally, "accept"), share(tally, "ask")) for name, tally in tallies.items()),
    )


def _verdict(take, span, blocks):
    rule = situation_for(AnswerReferee(take.category, (take.text,), "right"))
    sound = [block.samples[:, :1] for block in blocks if span[0] <= block.time < span[1]]
    heard = hear_clip(both_engines(), np.concatenate(sound), rule.expectation()) if sound else []
    return verdict_on(heard, rule).kind


def delays(games=3):
    """Whole games of five cards, with the same recordings for each way of listening."""
    timed = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        answers = {name: latency.Answers() for name in (CARD, *BROWSERS)}
        for seed in range(games):
            for name, source in answers.items():
                timed[name] += filter(None, _game(name, Path(folder), seed, source))
    medians = {name: 1000 * np.median(each) for name, each in timed.items()}
    print_table(
        ("End of speech to the verdict's first sound", "Answers timed", "Median", "Against the sound card"),
        (
            (name, len(timed[name]), f"{ms:.0f} ms", f"{ms - medians[CARD]:+.0f} ms")
            for name, ms in medians.items()
        ),
    )


def _game(name, folder, seed, answers):
    with Room() as room, room.tape() as tape, contextlib.ExitStack() as stack:
        kind = Table if name == CARD else BrowserTable
        table = stack.enter_context(latency.pet_game(room, folder, seed, kind=kind))
        if name != CARD:
            browser = stack.enter_context(BROWSERS[name](room))
            browser.open(link(table))
            browser.tap("Start listening")
        return latency.play(table, tape, answers, defaultdict(list))
