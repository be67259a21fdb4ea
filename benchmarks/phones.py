"""A phone each, on a slow network with wrong clocks: does a close race go to the right player?"""

import contextlib
import itertools
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import psutil
import pyroomacoustics
from scipy.signal import fftconvolve

from benchmarks.seating import REVERBERATION
from benchmarks.table import print_table
from tests.support.browsers import BrowserTable, link
from tests.support.hosted import Hosted, deck_of
from tests.support.models import both_engines
from tests.support.phones import Device, carry
from tests.support.players import speak
from tests.support.recordings import clips, loudest, trimmed
from tests.support.socket_phone import SocketPhone
from voicegm.core.events import Onset, Seated
from voicegm.core.speech import SAMPLE_RATE
from voicegm.hearing.listener import Listener
from voicegm.hearing.samples import frames_in

PLAYERS = ("Ana", "Ben", "Mia", "Omar", "Kate", "Tom", "Zoe", "Sam")
GAP = 0.1
ROOMS, FEWER_ROOMS, RACES = 10, 3, 10
COLUMNS = {
    "won": "Card to the first player, unasked",
    "asked": "Asked",
    "wrong": "Given to another",
    "refused": "Refused",
    "lost": "Not heard",
}
WELCOME = (
    "Welcome, everyone. I will ask a question about each picture, and then I will roll the die. "
    "If it smiles, give the right answer. If it frowns, any wrong answer will do."
)
CALL = "How many? Wrong!"
ROUND_SECONDS = 2.4
"""From the end of a call to the start of the next."""
LEVEL, HISS = 0.05, 2e-4
VOICE_DB, GAIN_DB = 3.0, 6.0
"""Each voice, and each microphone, is up to this much louder or softer."""
OUTPUT_DELAY = 0.04
SERVED_SECONDS = 10


@dataclass(frozen=True)
class Race:
    called: float
    """When the host begins to call the face."""
    players: tuple[str, ...]
    """The earlier first."""


def room_responses(seats, random):
    """By microphone and source. The table's device comes first in both, then each player's phone or mouth."""
    size = random.uniform((4.5, 4, 2.4), (6, 5, 2.8))
    centre = np.array([*(size[:2] / 2 + random.uniform(-0.3, 0.3, 2)), 0.76])
    angles = (
        random.uniform(0, 2 * np.pi)
        + (np.arange(seats) + random.uniform(-0.2, 0.2, seats)) * 2 * np.pi / seats
    )
    outward = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(seats)])
    heads = centre + outward * random.uniform(0.8, 1.1, (seats, 1)) + (0, 0, 0.35)
    phones = heads - (outward * 0.7 + (0, 0, 0.7)) * random.uniform(0.25, 0.4, (seats, 1))
    absorption, _ = pyroomacoustics.inverse_sabine(REVERBERATION, size)
    room = pyroomacoustics.ShoeBox(
        size, fs=SAMPLE_RATE, materials=pyroomacoustics.Material(absorption), max_order=25
    )
    room.add_microphone_array(np.array([centre, *phones]).T)
    for place in (centre + np.array([0.15, 0, 0]), *heads):
        room.add_source(place)
    room.compute_rir()
    return room.rir


def evening(seed, seats, answering, tuning):
    """What each microphone hears, what the host plays, and the races. The host's welcome comes first."""
    random = np.random.default_rng(seed)
    numbers = [c for c in clips("words") if (c.category, c.group, c.tuning) == ("number", "adult", tuning)]
    welcome, call = (speak(text, "flite-rms") * 0.6 for text in (WELCOME, CALL))
    at = frames_in(2.0) + len(welcome)
    sources = np.zeros((seats + 1, at + RACES * (len(call) + frames_in(ROUND_SECONDS)) + frames_in(1)))
    sources[0, frames_in(1.0) :][: len(welcome)] = welcome
    races = []
    for _ in range(RACES):
        sources[0, at:][: len(call)] = call
        at += len(call)
        start = at + frames_in(random.uniform(0.3, 0.6))
        takes = [numbers[each] for each in random.choice(len(numbers), answering, replace=False)]
        places = random.choice(seats, answering, replace=False)
        for order, (take, seat) in enumerate(zip(takes, places, strict=True)):
            word = trimmed(take.samples())
            gain = LEVEL / loudest(word) * 10 ** (random.uniform(-VOICE_DB, VOICE_DB) / 20)
            sources[seat + 1, start + frames_in(order * GAP) :][: len(word)] = word * gain
        races.append(Race((at - len(call)) / SAMPLE_RATE, tuple(PLAYERS[seat] for seat in places)))
        at += frames_in(ROUND_SECONDS)
    played = sources[0].astype(np.float32)
    sources[0] = np.roll(played, frames_in(OUTPUT_DELAY)) * LEVEL / loudest(played)
    heard = np.column_stack(
        [
            sum(
                fftconvolve(source, response)[: len(played)]
                for source, response in zip(sources, row, strict=True)
            )
            for row in room_responses(seats, random)
        ]
    )
    heard = heard * LEVEL / loudest(heard[:, 1:]) + random.normal(0, HISS, heard.shape)
    heard *= 10 ** (random.uniform(-GAIN_DB, GAIN_DB, seats + 1) / 20)
    return heard.astype(np.float32), played, races


def open_question(players):
    """The real host, at the moment that it calls a face on which any number but twelve wins."""
    for seed in itertools.count():
        host = Hosted(*players, deck=deck_of("twelve", category="number"), seed=seed)
        if host.last("question")["face"] == "wrong":
            break
    for player in players:
        host.send(Seated(player, connected=True))
    return host


def play(seed, seats=4, answering=2, by_arrival=False, tuning=False):
    """Each race's outcome, and the seconds of sound and of processor time that it all took."""
    heard, played, races = evening(seed, seats, answering, tuning)
    random, engines = np.random.default_rng(seed), both_engines()
    devices = [Device.drawn(owner, random) for owner in (None, *PLAYERS[:seats])]
    blocks = carry(devices, heard, played, random, by_arrival=by_arrival)
    began, listener, owners, hosts = time.process_time(), None, None, []
    for _, block in blocks:
        if block.owners != owners:
            owners = block.owners
            listener = Listener(engines, block.samples.shape[1], owners)
        if block.slipped:
            listener.forget_echo()
        if len(hosts) < len(races) and block.time >= races[len(hosts)].called:
            hosts.append(host := open_question(PLAYERS[:seats]))
            listener.expect(host.listening.id, host.listening.expectation, block.time)
            opened, start = set(), block.time
        events = listener.feed(block.samples, block.played, block.time)
        if hosts and not (host.of("score") or host.of("prompt")):
            host.wait(max(block.time - start - host.now, 0))
            for event in events:  # Each race has a host of its own, whose clock starts at the call.
                if isinstance(event, Onset):
                    opened.add(event.id)
                    host.send(replace(event, began=event.began - start))
                elif event.id in opened:
                    host.send(replace(event, ended=event.ended - start))
    outcomes = Counter(map(_outcome, races, hosts), races=len(races))
    return outcomes, len(played) / SAMPLE_RATE, time.process_time() - began


def _outcome(race, host):
    if host.of("score"):
        return "won" if host.cards[race.players[0]] else "wrong"
    return "asked" if host.of("prompt") else "refused" if host.of("verdict") else "lost"


def _row(name, rooms, tuning, **how):
    tally = sum((play(_seed(room, tuning), tuning=tuning, **how)[0] for room in range(rooms)), Counter())
    return name, tally["races"], *(f"{100 * tally[kind] / tally['races']:.0f}" for kind in COLUMNS)


def main(tuning=False):
    conditions = (
        ("two answers 100 ms apart", ROOMS, {}),
        ("the same, timed by arrival", FEWER_ROOMS, {"by_arrival": True}),
        ("one answer", FEWER_ROOMS, {"answering": 1}),
    )
    print_table(
        ("Four phones and a table, per cent", "Races", *COLUMNS.values()),
        (_row(name, rooms, tuning, **how) for name, rooms, how in conditions),
    )
    costs(tuning)


def costs(tuning=False):
    rows = []
    for seats in (4, 8):
        _, seconds, spent = play(_seed(0, tuning), seats, tuning=tuning)
        rows.append((seats, f"{spent / seconds:.2f}", f"{_server_share(seats):.2f}"))
    print_table(("Phones, and a table", "Share of a core for hearing", "For the server"), rows)


def _server_share(seats):
    """Of the real command's own process, while every page streams to it over the secure link."""
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        home = Path(folder)
        game = ("play", "whatwhat", "--lan", "--players", ",".join(PLAYERS[:seats]))
        table = stack.enter_context(BrowserTable(None, home, *game))
        for owner in (None, *PLAYERS[:seats]):
            stack.enter_context(SocketPhone(link(table, "https"), home, owner))
        table.next("question")
        process = psutil.Process(table.process.pid)
        process.cpu_percent()
        time.sleep(SERVED_SECONDS)
        return process.cpu_percent() / 100


def _seed(room, tuning):
    return room + 1000 * tuning
