"""Finds microphones and loudspeakers by name. PortAudio lists them once, when it is first imported."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from voicegm.core.errors import UserError

Kind = Literal["microphone", "loudspeaker"]

MOST_CHANNELS = 4
"""Of a shared microphone: more would cost time and add nothing."""
VIRTUAL_CHANNELS = 32
"""A sound server's device claims at least this many, whatever is behind it."""
VIRTUAL_RATE = 48_000
"""It takes any rate, and most likely runs at this one itself."""
_DIRECTION: dict[Kind, str] = {"microphone": "input", "loudspeaker": "output"}


class NoAudio(UserError):
    """Spoken play is impossible for now. The message names the cause and the fix."""


@dataclass(frozen=True)
class Device:
    index: int
    name: str
    channels: int
    rate: int
    default: bool = False

    @property
    def useful_channels(self) -> int:
        return 2 if self.channels >= VIRTUAL_CHANNELS else min(self.channels, MOST_CHANNELS)


def portaudio() -> Any:
    """The sounddevice module."""
    try:
        import sounddevice
    except OSError as error:
        raise NoAudio(
            "The PortAudio library is not installed. "
            "Install it (on Debian or Ubuntu: sudo apt install libportaudio2)."
        ) from error
    except Exception as error:  # Its own error class cannot be named when the import fails.
        raise NoAudio(f"The sound system would not start ({error}). Restart the sound server.") from error
    return sounddevice


def list_devices(kind: Kind) -> list[Device]:
    library = portaudio()
    direction = _DIRECTION[kind]
    default = library.default.device[direction]
    devices = []
    for each in library.query_devices():
        if channels := each[f"max_{direction}_channels"]:
            rate = VIRTUAL_RATE if channels >= VIRTUAL_CHANNELS else round(each["default_samplerate"])
            devices.append(Device(each["index"], each["name"], channels, rate, each["index"] == default))
    return devices


def choose(kind: Kind, name: str | None, devices: list[Device]) -> Device:
    """The default device, or the one with this name or part of a name, in any case."""
    if not devices and not name:
        raise NoAudio(f"No {kind} was found. Plug one in, and check that the sound server is running.")
    if not name:
        return max(devices, key=lambda device: device.default)
    if matches := _matching(name, devices):
        return matches[0]
    others = ", ".join(dict.fromkeys(device.name for device in devices)) or "none"
    raise NoAudio(f'The {kind} "{name}" was not found. Plug it in, or choose another (found: {others}).')


def choose_input(name: str | None, devices: list[Device]) -> tuple[Device, int | None]:
    """Read DEVICE[:CHANNEL]. Users count channels from 1; the one returned is counted from 0."""
    suffixed = re.fullmatch(r"(.*):([0-9]{1,4})", name or "")
    if not suffixed or _matching(suffixed[0], devices):  # "hw:1" is part of a device's own name.
        return choose("microphone", name, devices), None
    device, channel = choose("microphone", suffixed[1], devices), int(suffixed[2])
    if not 1 <= channel <= device.channels:
        raise NoAudio(
            f'The microphone "{device.name}" has no channel {channel}. Choose from 1 to {device.channels}.'
        )
    return device, channel - 1


def _matching(name: str, devices: list[Device]) -> list[Device]:
    wanted = name.casefold()
    exact = [device for device in devices if device.name.casefold() == wanted]
    return exact or [device for device in devices if wanted in device.name.casefold()]
