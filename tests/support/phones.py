"""Simulated phones on a bad network, feeding the product's own clock, pages and merger in simulated time."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import soxr

from voicegm.core.speech import SAMPLE_RATE
from voicegm.devices.browsers.merger import Merger
from voicegm.devices.browsers.pages import Pages
from voicegm.hearing.echo.delay import echo_delay
from voicegm.screen.messages import SOUND_BYTES
from voicegm.screen.page_clock import PageClock
from voicegm.screen.viewer import PING_SECONDS

PIECE = SOUND_BYTES // 2
SLOWEST = 0.2
"""Seconds that a message can take, with its jitter."""
JITTER = 0.04


class Microphones:
    """Takes the place of hearing: notes whose microphones are on, and when each piece was captured."""

    def __init__(self):
        self.owners, self.heard, self.faults = {}, [], {}

    def join(self, key, owner, send, quiet):
        self.owners[key] = owner

    def leave(self, key, for_good=False):
        del self.owners[key]

    def hear(self, key, index, heard, played, captured):
        self.heard.append((self.owners[key], captured))

    def poll(self):
        return {key: self.faults.get(owner) for key, owner in self.owners.items()}


@dataclass(frozen=True)
class Device:
    owner: str | None
    input_delay: float = 0.0
    """Seconds from a sound to its samples, which no browser reports."""
    crystal: float = 1.0
    """The speed of its sampling."""
    clock: tuple[float, float] = (0.0, 1.0)
    """Its page's time at our zero, and that clock's speed."""
    network: tuple[float, float] = (0.0, 0.0)
    """The least delay up, and down."""
    outage: tuple[float, float] = (np.inf, np.inf)
    """Between these times nothing that it hears arrives."""
    congestion: float = 0.0
    """Seconds added to every trip."""

    @classmethod
    def drawn(cls, owner, random):
        crystal, speed = 1 + random.uniform(-100e-6, 100e-6, 2)
        clock = random.uniform(-1000, 1000), speed
        return cls(owner, random.uniform(0.01, 0.12), crystal, clock, tuple(random.uniform(0, 0.16, 2)))

    def reading(self, time):
        return self.clock[0] + time * self.clock[1]


def carry(devices, heard, played, random, *, by_arrival=False, stall=(0, 0), faults=None):
    """The blocks that hearing gets, each with when it does. `heard` has a column for each device.

    The first device is the loudspeaker. `by_arrival` is the baseline: sound is timed by when it arrives.
    During the `stall` the server reads nothing, and afterwards it reads one page's backlog at a time.
    `faults` is a set that collects each owner and fault that the pages report.
    """
    now, blocks = 0.0, []
    merger = Merger((lambda *_: None) if by_arrival else echo_delay)
    pages = Pages(
        merger, lambda block: blocks.append((now, block)), _ignore, _ignore, speak=True, clock=lambda: now
    )
    messages = []
    for column, device in enumerate(devices):
        pages.join(column, device.owner, _ignore)
        clock = PageClock()

        def hear(index, samples, reference, stamp, column=column, clock=clock):
            if (captured := now if by_arrival else clock.ours(stamp)) is not None:
                pages.hear(column, index, samples, reference, captured)

        messages += _sent(device, heard[:, column], None if column else played, clock, hear, random)
    messages = [(stall[1] if stall[0] <= when < stall[1] else when, deliver) for when, deliver in messages]
    for now, deliver in sorted(messages, key=lambda message: message[0]):
        deliver(now)
        if faults is not None:
            faults |= {(devices[column].owner, fault) for column, fault in pages.poll().items() if fault}
    return blocks


def _sent(device, heard, played, clock, hear, random):
    """Each message's arrival, and what then happens. None overtakes another, as on a socket."""

    def trip(way):
        return min(device.network[way] + random.exponential(JITTER), SLOWEST) + device.congestion

    def pieces(sound, delay):
        sampled = soxr.resample(np.pad(sound, (round(delay * SAMPLE_RATE), 0)), 1, device.crystal)
        whole = (np.clip(sampled, -1, 1) * 32767).round().astype("<i2")
        return [whole[at : at + PIECE].tobytes() for at in range(0, len(whole) - PIECE, PIECE)]

    sent, references = [], [] if played is None else pieces(played, 0)
    for number, samples in enumerate(pieces(heard, device.input_delay)):
        time = (number + 1) * PIECE / SAMPLE_RATE / device.crystal + random.exponential(0.004)
        piece = number * PIECE, samples, b"".join(references[number : number + 1]), device.reading(time)
        sent.append((time, lambda _, piece=piece: hear(*piece)))
    for ping in np.arange(0, len(heard) / SAMPLE_RATE, PING_SECONDS):
        time = ping + trip(1)
        sent.append((time, partial(clock.observe, ping, device.reading(time))))
    arrival = 0.0
    for time, deliver in sorted(sent, key=lambda message: message[0]):
        arrival = max(arrival, time + trip(0))
        if not device.outage[0] <= time < device.outage[1]:
            yield arrival, deliver


def _ignore(*_):
    pass
