"""Requests about how the host speaks. They are remembered."""

from dataclasses import replace

from voicegm.core.effects import Volume
from voicegm.host.lobby import regulars
from voicegm.host.requests.request import TableRequest
from voicegm.host.script import speaking
from voicegm.host.state import Host

_RATE_STEP = 0.15
_SLOWEST, _FASTEST = 0.7, 1.6
_VOLUMES = (0.25, 0.4, 0.65, 1.0, 1.4, 2.0)


def change_rate(host: Host, _: TableRequest, steps: int) -> None:
    rate = round(host.memory.rate + steps * _RATE_STEP, 2)
    if possible := _SLOWEST <= rate <= _FASTEST:
        regulars.remember(host, replace(host.memory, rate=rate))
    speaking.say(host, "rate" if possible else "rate_limit")


def change_volume(host: Host, _: TableRequest, steps: int) -> None:
    now = host.memory.volume
    volume = next((level for level in _VOLUMES[::steps] if (level - now) * steps > 0), None)
    if volume:
        regulars.remember(host, replace(host.memory, volume=volume))
        host.emit(Volume(volume))
    speaking.say(host, "rate" if volume else "rate_limit")
