"""What a run has been asked to do, checked before any device is opened or any model fetched."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from voicegm.host.reducer import Launch
from voicegm.host.state import Venue
from voicegm.store.settings import Settings


@dataclass(frozen=True)
class Plan:
    venue: Venue
    launch: Launch
    settings: Settings
    """The settings file, with the flags laid over it."""
    refresh_decks: Callable[[], None]
    text: bool = False
    recording: Path | None = None
    events: Path | None = None
    open_browser: bool = False
    microphones: Mapping[str, str] = field(default_factory=dict)
    """The device of each player who has a microphone of their own."""
    keys: Mapping[str, str] = field(default_factory=dict)
    """The player of each key."""
