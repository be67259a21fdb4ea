"""The devices of PipeWire or PulseAudio, which PortAudio sees only as one, named "pulse".

A device that PortAudio opens as hardware is taken from the server, or is missing because the server has it.
"""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass

GATEWAY = "pulse"
"""The PortAudio device through which they are all reached."""
ASK_SECONDS = 3.0


@dataclass(frozen=True)
class Node:
    id: str
    description: str
    channels: int
    hardware: str
    """PortAudio's name for the card behind it; empty for a wireless or virtual device."""


def nodes(inputs: bool) -> list[Node]:
    """Empty where there is no server, or no `pactl` to ask it with."""
    if not shutil.which("pactl"):
        return []
    try:
        listing = subprocess.run(
            ["pactl", "list", "sources" if inputs else "sinks"],
            env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""},
            capture_output=True,
            timeout=ASK_SECONDS,
        ).stdout
    except (OSError, subprocess.TimeoutExpired):
        return []
    return parse(listing.decode(errors="replace"))


def parse(listing: str) -> list[Node]:
    """Leaves out monitors, which only give back what a loudspeaker plays."""
    found = []
    for entry in re.split(r"^(?=\S)", listing, flags=re.MULTILINE):
        fields = dict(re.findall(r"^\t(\w[\w ]*): (.*)", entry, re.MULTILINE))
        card = dict(re.findall(r'^\t\talsa\.(\w+) = "(.*)"', entry, re.MULTILINE))
        channels = re.search(r"(\d+)ch", fields.get("Sample Specification", ""))
        if not channels or "Name" not in fields or fields.get("Monitor of Sink", "n/a") != "n/a":
            continue
        wired = card.keys() >= {"card_name", "name", "card", "device"}
        hardware = "{card_name}: {name} (hw:{card},{device})".format_map(card) if wired else ""
        found.append(Node(fields["Name"], fields.get("Description", ""), int(channels[1]), hardware))
    return found


def aim(inputs: bool, node: str) -> None:
    """Send the gateway's next stream to this node. ALSA's plug-in reads the variable at each opening."""
    variable = _VARIABLES[inputs]
    if target := node or _USERS_OWN[variable]:
        os.environ[variable] = target
    else:
        os.environ.pop(variable, None)


_VARIABLES = {True: "PULSE_SOURCE", False: "PULSE_SINK"}
_USERS_OWN = {variable: os.environ.get(variable) for variable in _VARIABLES.values()}
