"""What the loop needs from the outside. Every method is called on the loop's thread and returns at once."""

from collections.abc import Callable
from typing import Protocol

from voicegm.core.effects import Hush, Listen, Play, Prepare, Signal, Speak, Volume
from voicegm.core.events import Event
from voicegm.core.view import TableView

Post = Callable[[Event], None]
"""Hands the loop an event. Safe to call from any thread."""

AudioEffect = Speak | Play | Signal | Hush | Prepare | Volume | Listen


class Audio(Protocol):
    """Speaks for the host, and listens."""

    def perform(self, effect: AudioEffect) -> None: ...


class Display(Protocol):
    def show(self, view: TableView) -> None:
        """Called whenever the view has changed."""

    def level(self, level: float) -> None:
        """The microphone's level from 0 to 1, about ten times a second."""
