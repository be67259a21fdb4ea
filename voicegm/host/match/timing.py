"""Starts, holds and stops the game's clock."""

from dataclasses import replace

from voicegm.core.script import StartClock, StopClock
from voicegm.host.match.clock import Clock
from voicegm.host.state import Host


def set_clock(host: Host, order: StartClock | StopClock) -> None:
    if isinstance(order, StartClock):
        _set(host, Clock(order.seconds, order.seconds, order.warning, lead=order.lead))
    else:
        _set(host, None)


def run_or_hold(host: Host) -> None:
    """The clock waits for a question and for speech that nobody asked for. Typed play times only a lead."""
    if host.match and (clock := host.match.clock):
        playing = host.speech.playing
        held = host.prompt or host.pause or (playing and not playing.queued.asked)
        counts = host.venue.timed or (clock.lead and clock.warning > 0)
        _set(host, clock.run(counts and not held, host.now))


def warned(host: Host) -> None:
    if clock := host.current.clock:
        _set(host, replace(clock, warning=0.0))


def refund(host: Host, seconds: float) -> None:
    """The clock stops while the host decides."""
    clock = host.current.clock
    if clock and clock.since is not None:
        _set(host, replace(clock, left=clock.left + max(seconds, 0.0)))


def elapsed(host: Host, at: float) -> float | None:
    clock = host.current.clock
    return round(max(clock.seconds - clock.remaining(at), 0.0), 2) if clock and host.venue.timed else None


def reading(host: Host) -> tuple[float | None, float]:
    """Seconds left and the warning, as they will be once the script has caught up with the state."""
    for queued in reversed(host.speech.script):
        if isinstance(queued.item, StartClock):
            return queued.item.seconds, queued.item.warning
        if isinstance(queued.item, StopClock):
            return None, 0.0
    clock = host.match.clock if host.match else None
    return (clock.shown(host.now), clock.warning) if clock else (None, 0.0)


def _set(host: Host, clock: Clock | None) -> None:
    host.match = replace(host.current, clock=clock)
