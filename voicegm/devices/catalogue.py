"""Finds microphones and loudspeakers by name. PortAudio lists them once, when it is first imported."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from voicegm.core.errors import UserError
from voicegm.devices import sound_server

Kind = Literal["microphone", "loudspeaker"]

MOST_CHANNELS = 4
"""A shared microphone is heard on this many channels, since more would cost time and add nothing."""
VIRTUAL_CHANNELS = 32
"""A sound server's device claims at least this many, whatever is behind it."""
VIRTUAL_RATE = 48_000
"""A sound server takes any rate, and most likely runs at this one itself."""
WASAPI, MME, CORE_AUDIO = "Windows WASAPI", "MME", "Core Audio"
"""Host APIs, as PortAudio names them."""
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
    api: str = ""
    latency: float = 0.0
    """The least that its host API is known to keep up with, in seconds."""
    node: str = ""
    """Its id in the sound server, if it is reached through one."""
    otherwise: "Device | None" = None
    """Another way to the same device, to try if this one will not open."""
    alias: str = ""
    """Another name for it."""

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
    """Each device once, by the best way to it."""
    library = portaudio()
    direction = _DIRECTION[kind]
    apis = library.query_hostapis()
    windows = any(api["name"] == WASAPI for api in apis)
    devices = []
    for each in library.query_devices():
        if channels := each[f"max_{direction}_channels"]:
            api = apis[each["hostapi"]]
            default = api[f"default_{direction}_device"] if windows else library.default.device[direction]
            rate = VIRTUAL_RATE if channels >= VIRTUAL_CHANNELS else round(each["default_samplerate"])
            index, latency = each["index"], each[f"default_low_{direction}_latency"]
            devices.append(
                Device(index, each["name"], channels, rate, index == default, api["name"], latency)
            )
    return _once_each(devices) if windows else _through_server(kind, devices)


def _once_each(devices: list[Device]) -> list[Device]:
    """Windows has four host APIs. WASAPI is the quickest, and MME the surest, though it cuts names short."""
    older = [device for device in devices if device.api == MME]
    return [
        replace(device, otherwise=next((old for old in older if device.name.startswith(old.name)), None))
        for device in devices
        if device.api == WASAPI
    ] or older


def _through_server(kind: Kind, devices: list[Device]) -> list[Device]:
    """The sound server's devices take the place of the cards behind them."""
    gateway = next((device for device in devices if device.name == sound_server.GATEWAY), None)
    if gateway is None:
        return devices
    served = []
    for node in sound_server.nodes(kind == "microphone"):
        name = node.description or node.id
        shared = replace(gateway, name=name, channels=node.channels, default=False, node=node.id)
        shared = replace(shared, alias=node.hardware)
        card = next((device for device in devices if device.name == node.hardware), None)
        if card and card.channels > 2:  # The server would mix an array's channels into surround sound.
            served.append(replace(card, alias=name, otherwise=shared))
        else:
            served.append(replace(shared, otherwise=card))
    taken = {name for device in served for name in (device.name, device.alias)}
    return served + [device for device in devices if device.name not in taken or device.default]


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
    names = [(device, each.casefold()) for device in devices for each in (device.name, device.alias) if each]
    exact = [device for device, each in names if each == wanted]
    return exact or [device for device, each in names if wanted in each]
